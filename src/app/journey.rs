//! Follows the player through exits. A level that has been left waits as it was.

use std::collections::BTreeMap;

use super::App;
use crate::{
    document::{FileKind, Problems},
    history::{Elsewhere, LeftLevel},
    playback::Playback,
    project::{OpenedLevel, Project},
    world::Traveller,
};

#[derive(Default)]
pub(super) struct Journey {
    pub elsewhere: Elsewhere,
    /// By level, the hash of its file when it was left. A level that has been edited since starts afresh.
    editions: BTreeMap<String, Option<u64>>,
    /// How the player came into the level that is open, and that level as it was waiting.
    arrival: Option<(Traveller, Option<LeftLevel>)>,
    /// From the step that has just been taken.
    pub leaving: Option<Traveller>,
}

fn edition(project: &Project, level: &str) -> Option<u64> {
    let (_, document) = project.resolve(FileKind::Level, level, &mut Problems::default())?;
    Some(xxhash_rust::xxh3::xxh3_64(document.source.text.as_bytes()))
}

impl Journey {
    /// As a save has it.
    pub fn resumed(elsewhere: Elsewhere, project: &Project) -> Self {
        let editions =
            elsewhere.levels.keys().map(|level| (level.clone(), edition(project, level))).collect();
        Self { elsewhere, editions, ..Self::default() }
    }
}

impl App {
    /// Call after the frame's steps, once a win has been noted.
    pub(super) fn travel(&mut self) {
        let Some(mut traveller) = self.journey.leaving.take() else { return };
        let mut problems = Problems::default();
        let opened = self.project.open_level(traveller.level(), &mut problems);
        if opened.as_ref().is_some_and(|it| it.has_puzzle) {
            return self.play_level(traveller.level().to_owned());
        }
        let Some((start, opened)) = opened.and_then(|it| Some((it.level.player_start()?, it))) else {
            let why = problems.first_error().map(|error| format!("{}: {}", error.file, error.message));
            let why = why.unwrap_or_else(|| format!("the level {} has no player", traveller.level()));
            return self.editor.runs.report(Err(why), "The exit leads nowhere");
        };
        let (journey, playback) = (&mut self.journey, &self.playback);
        let here = self.saves.lasting_reference(&self.editor.runs.level);
        let guide = playback.guidance.bookmarks(playback.world.tick());
        journey.editions.insert(here.clone(), edition(&self.project, &here));
        journey.elsewhere.levels.insert(here, LeftLevel { world: playback.world.clone(), guide });
        journey.elsewhere.wares.append(&mut traveller.wares);
        traveller.wares.clone_from(&journey.elsewhere.wares);

        let there = self.saves.lasting_reference(&opened.project.level_reference(&opened.origin));
        let is_unedited = journey.editions.get(&there) == Some(&edition(&self.project, &there));
        let left = journey.elsewhere.levels.remove(&there).filter(|_| is_unedited);
        let is_test = self.editor.is_test_run(playback);
        self.arrive(there, opened, left.clone(), &traveller, start);
        self.playback.is_test |= is_test;
        self.journey.arrival = Some((traveller, left));
    }

    /// Of the levels that the player has been through, the one with the newest save, or else the present one.
    pub(super) fn level_to_load(&self) -> String {
        let here = &self.editor.runs.level;
        let levels = self.journey.elsewhere.levels.keys().chain([here]);
        let saved = levels.filter_map(|level| Some((self.saves.newest_of(level)?.number(), level)));
        saved.max().map_or(here, |(_, level)| level).clone()
    }

    /// Goes back to when the player came in. Afresh, the level might leave them on the wrong side of a locked door.
    pub(super) fn restart(&mut self) {
        let (name, journey) = (self.current.name.clone(), std::mem::take(&mut self.journey));
        if self.open_level(name.clone(), self.editor.scattered)
            && let Some((traveller, left)) = &journey.arrival
            && let Some(opened) = self.project.open_level(&name, &mut Problems::default())
            && let Some(start) = opened.level.player_start()
        {
            let is_unedited = journey.editions.get(&name) == Some(&edition(&self.project, &name));
            self.arrive(name, opened, left.clone().filter(|_| is_unedited), &traveller.rested(), start);
        }
        self.journey = journey;
    }

    fn arrive(
        &mut self,
        name: String,
        opened: OpenedLevel,
        left: Option<LeftLevel>,
        traveller: &Traveller,
        start: crate::Point,
    ) {
        let (journey, speed) = (std::mem::take(&mut self.journey), self.playback.clock.speed);
        self.editor.scattered = None;
        self.enter_level(name, opened);
        let LeftLevel { mut world, guide } =
            left.unwrap_or_else(|| LeftLevel { world: self.playback.world.clone(), guide: Vec::new() });
        world.welcome(traveller, start);
        let is_test = self.playback.is_test;
        self.playback = Playback::new(world).guided(self.current.guide.clone());
        self.playback.guidance.resume(&guide, &self.playback.world);
        self.playback.is_test = is_test;
        self.playback.clock.speed = speed;
        self.current.awaits_win = self.playback.world.outcome().is_none();
        self.camera = self.camera.restarted(&self.playback.world);
        self.forget_the_last_run();
        self.editor.enter_world(&mut self.playback);
        self.journey = journey;
    }
}
