//! Keeps the world on screen in step with the level's draft, whether the Level tab or a text editor changes it.
//!
//! While the Level tab is open, the run is set aside and the world is the level at tick 0. Otherwise a
//! change starts the level again round the player. Walls and graphs have commands of their own, so a change
//! to those alone starts nothing again.

mod banner;
mod recast;

use std::path::PathBuf;

use egui::Context;
use glassmind_editor::drafts::{Backing, Content};

use self::recast::{has_graphs_of, new_archetypes, recast};
use super::{Editor, Event, tabs::Tab};
use crate::{
    document::{Document, Problem, Problems, Severity},
    geometry::Point,
    level_editor::{Culprit, Essence, Sources},
    playback::Playback,
    profile::{self, Component},
    project::{Loader, OpenedLevel, Origin},
    world::{Command, World},
};

/// A level that takes more seconds than this to link follows a drag only now and then.
const SLOW_LINK: f64 = 0.15;
/// Seconds between tries at a level with errors. It may be waiting for a file that nothing watches yet.
const RETRY_INTERVAL: f64 = 2.0;

/// Wall edges, props and agents together.
const MOST_REVIEWED: usize = 3_000;

#[derive(Default)]
pub(crate) struct Reload {
    pub(super) sources: Sources,
    /// Whether they have changed since they were last linked.
    is_behind: bool,
    /// The last version that had no errors, or else the ground of one that has never been without.
    latest: Option<(OpenedLevel, Essence)>,
    /// Of the version that the run started from.
    running: Essence,
    /// Of the last link, each with the row that it is about.
    pub(super) problems: Vec<(Problem, Culprit)>,
    /// What `latest` was linked from, until its design has been checked.
    unreviewed: Option<Document>,
    /// The run that the Level tab has interrupted.
    pub(super) set_aside: Option<Playback>,
    /// The level as it was then.
    before_drawing: Content,
    /// Whether that run is not to be taken up again.
    is_outdated: bool,
    /// Where the player starts in the next run, if not where the level says.
    start_at: Option<Point>,
    /// When the last link began, and how long its frame took, once that is known.
    last_link: Option<(f64, Option<f64>)>,
    /// Of the store, when the level's sources were last read.
    revision: u64,
    /// The same, of the tree files that hold other trees.
    holders: u64,
    /// What gives a new world the variables that were carried into the level.
    carried: Vec<Command>,
    /// What is added to the level's seed.
    round: u64,
    reloaded_at: Option<f64>,
    /// Where the level's draft was when the window last heard of it.
    path: PathBuf,
    /// The same for its file, while that is the project's own.
    saved_path: Option<PathBuf>,
    /// Whether the world may have been given graphs that need other bindings than it has.
    pub(super) wants_recast: bool,
    /// Whether a level that cannot be played has yet to be shown in the Level tab.
    wants_mending: bool,
}

impl Reload {
    pub(super) fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().map(|(problem, _)| problem).filter(|it| it.severity == Severity::Error)
    }

    pub(super) fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }

    fn note_problems(&mut self, problems: &Problems, document: Option<&Document>) {
        let culprit = |problem: &Problem| match document.filter(|it| it.source.file == problem.file) {
            Some(document) => Culprit::at(&document.root, problem.span),
            None => Culprit::elsewhere(problem),
        };
        self.problems.extend(problems.iter().map(|problem| (problem.clone(), culprit(problem))));
    }

    /// Adds the warnings of `glassmind check`, which cost too much to follow a drag, or a huge level.
    fn review(&mut self) {
        let Some((document, (opened, _))) = self.unreviewed.take().zip(self.latest.as_ref()) else { return };
        let (level, mut problems) = (&opened.level, Problems::default());
        if level.map.solid.edges().len() + level.map.terrain.props.len() + level.agents.len() <= MOST_REVIEWED
        {
            Loader::new(&opened.project).review(level, &document, &mut problems);
        }
        self.note_problems(&problems, Some(&document));
    }

    pub(super) fn is_unplayable(&self) -> bool {
        self.latest.as_ref().is_some_and(|(opened, _)| opened.is_broken)
    }

    fn latest_world(&self) -> Option<World> {
        let (opened, _) = self.latest.as_ref()?;
        let mut world = World::new(&opened.level, opened.level.seed().wrapping_add(self.round));
        world.apply(&self.carried);
        Some(world)
    }
}

impl Editor {
    /// Whether the world is the level being drawn, and not a run.
    pub fn is_drawing(&self) -> bool {
        self.reload.set_aside.is_some()
    }

    /// Whether a win would say nothing of the level as it is saved.
    pub fn is_test_run(&self, playback: &Playback) -> bool {
        playback.is_test || self.workspace.level().is_some_and(|draft| draft.is_dirty())
    }

    /// Call with each world that is made from a level, which was opened [with the drafts](Self::with_drafts).
    pub fn enter_level(&mut self, playback: &mut Playback, opened: OpenedLevel) {
        let was_current = self.workspace.enter_level(&opened.project, &opened.origin);
        self.runs.enter(opened.project.level_reference(&opened.origin));
        self.forget_the_last_level(was_current);
        let Some(draft) = self.workspace.level() else { return };
        self.reload.sources.follow(draft, &self.workspace.drafted(), true);
        if !opened.is_broken {
            self.reload.running = self.reload.sources.essence(draft);
        }
        // A puzzle's wins are judged apart.
        playback.is_test = draft.is_dirty() || opened.has_puzzle;
        self.reload.wants_mending = opened.is_broken;
        self.reload.is_behind = opened.is_broken;
        self.workspace.place_inline_graphs(&opened.inline_graphs);
        self.reload.latest = Some((opened, self.reload.running));
        self.enter_world(playback);
    }

    /// Call after [`Self::enter_level`], with what its world was given before its first tick. Reloads get it too.
    pub fn carry_in(&mut self, commands: Vec<Command>) {
        self.reload.carried = commands;
    }

    /// Starts a run of the level that the workspace has just gone to.
    pub(super) fn begin_level(&mut self, playback: &mut Playback) {
        self.forget_the_last_level(false);
        self.reload.path = PathBuf::new();
        let Some(draft) = self.workspace.level() else { return };
        let (project, root) = (self.workspace.drafted(), draft.content().root());
        self.reload.sources.follow(draft, &project, true);
        if !self.link_level() {
            let ground = project.ground_of(&root).map(|ground| OpenedLevel { is_broken: true, ..ground });
            self.reload.latest = ground.map(|ground| (ground, Essence::default()));
        }
        self.start_run(playback, |_, _| {});
        self.is_view_stale = true;
    }

    fn forget_the_last_level(&mut self, is_the_same: bool) {
        let path = self.workspace.level().map(|draft| draft.path().to_owned()).unwrap_or_default();
        self.reload = Reload { path, ..Reload::default() };
        self.tabs.tools.enter_level(is_the_same);
        self.tabs.level.reset();
        self.sharing.forget_levels();
    }

    /// For a new run of the current level.
    pub fn enter_world(&mut self, playback: &mut Playback) {
        let level = std::mem::take(&mut self.runs.level);
        self.runs.enter(level);
        self.workspace.enter_world(&playback.world);
        self.watch_new_run(playback);
        self.settle(playback);
    }

    /// The last version of the level that could be shown.
    pub fn level(&self) -> Option<&OpenedLevel> {
        self.reload.latest.as_ref().map(|(opened, _)| opened)
    }

    /// Says where the level's file was and is, if a save has just moved it.
    fn follow_level_file(&mut self) {
        let draft = self.workspace.level().filter(|draft| matches!(draft.backing(), Backing::File(_)));
        let new = draft.map(|draft| draft.saved().path.clone());
        let old = std::mem::replace(&mut self.reload.saved_path, new.clone());
        if let Some((old, new)) = old.zip(new).filter(|(old, new)| old != new) {
            self.events.push(Event::LevelMoved([Origin::Disk(old), Origin::Disk(new)]));
        }
    }

    /// What opens the level at the next start, which knows nothing of an unsaved rename.
    #[cfg(target_arch = "wasm32")]
    pub fn saved_level_name(&self) -> Option<&str> {
        self.workspace.level().filter(|it| it.path() != it.saved().path).map(|it| it.saved().name())
    }

    fn follow_level_name(&mut self) {
        let Some(path) =
            self.workspace.level().map(|draft| draft.path()).filter(|it| *it != self.reload.path)
        else {
            return;
        };
        let origin = Origin::Disk(path.to_owned());
        self.runs.level = self.workspace.project.level_reference(&origin);
        self.reload.path = path.to_owned();
        self.events.push(Event::NewLevel);
        if let Some((opened, _)) = &mut self.reload.latest {
            opened.origin = origin;
        }
    }

    /// Leaves the Level tab. With no edit, the run goes on unless a new one `is_wanted`.
    pub(super) fn play_level(&mut self, from: Option<Point>, is_wanted: bool) {
        if self.link_level() {
            self.reload.is_outdated |= is_wanted;
            self.reload.start_at = from;
            self.is_open = false;
            // Tab is for looking into minds.
            self.show_tab(Tab::NodeGraph);
        } else {
            self.tabs.level.message = Some("Not played: mend the errors first.".to_owned());
        }
    }

    /// Call on every frame. `polls` says that the files have just been looked at.
    pub(super) fn follow_level(&mut self, context: &Context, playback: &mut Playback, polls: bool) {
        let (now, is_dragging) = context.input(|input| (input.time, input.pointer.primary_down()));
        if std::mem::take(&mut self.reload.wants_mending) {
            self.is_open = true;
            self.show_tab(Tab::Level);
        }
        let Some(draft) = self.workspace.level() else { return };
        let (draws, reload) = (self.is_open && self.tabs.open == Tab::Level, &mut self.reload);
        let (linked_at, cost) =
            reload.last_link.as_mut().map_or((0.0, 0.0), |(at, cost)| (*at, *cost.get_or_insert(now - *at)));
        // An archetype's draft may have changed.
        let revision = self.workspace.store.revision();
        let reads = std::mem::replace(&mut reload.revision, revision) != revision || polls;
        reload.is_behind |=
            reads && reload.sources.follow_spawned(playback.world.trees.values().map(|tree| &**tree));
        // An edit to a tree can move one that is written inside it.
        let holders = self.workspace.revision_of_trees_with_inline_graphs();
        reload.is_behind |= std::mem::replace(&mut reload.holders, holders) != holders;
        reload.is_behind |= reload.sources.follow(draft, &self.workspace.drafted(), reads);
        let retries = polls && reload.has_errors() && now > linked_at + RETRY_INTERVAL.max(10.0 * cost);
        let is_slow = cost > SLOW_LINK && now < linked_at + 3.0 * cost;
        let rests = (is_dragging && self.tabs.open == Tab::Tools) || (is_slow && (is_dragging || !draws));
        let is_due = (reload.is_behind || retries) && !rests;

        if let Some(run) = reload.set_aside.take_if(|_| !draws) {
            let is_edited = *draft.content() != reload.before_drawing;
            *playback = run;
            self.stop_drawing(playback, is_edited);
        } else if draws && reload.set_aside.is_none() {
            let stand_in = Playback::new(playback.world.clone());
            reload.set_aside = Some(std::mem::replace(playback, stand_in));
            reload.before_drawing = draft.content().clone();
            reload.last_link = Some((now, None));
            self.link_level();
            self.show_latest(playback);
        } else if is_due {
            reload.last_link = Some((now, None));
            match self.link_level() {
                true if draws => self.show_latest(playback),
                true => self.take_in_level(playback, now),
                false => {}
            }
        }
        self.follow_level_name();
        self.follow_level_file();
        if draws && !is_dragging {
            self.reload.review();
        }
        if !draws && !self.reload.is_behind && std::mem::take(&mut self.reload.wants_recast) {
            self.recast(playback);
        }
        playback.clock.paused |= draws || self.reload.is_unplayable();
        // Away from the tabs that edit them, walls wait until the whole level is sound.
        let is_held_back = if draws { self.reload.is_behind } else { self.reload.has_errors() };
        if let Some(draft) = self
            .workspace
            .level_mut()
            .filter(|_| !is_held_back || (self.is_open && self.tabs.open == Tab::Tools))
        {
            self.tabs.tools.apply(&draft, playback);
        }
    }

    /// Starts the level again as the drafts have it, with the seed that comes `round` after its own.
    pub(super) fn play_seed(&mut self, playback: &mut Playback, round: u64) {
        self.reload.round = round;
        self.link_level();
        self.start_run(playback, |_, _| {});
    }

    fn show_latest(&mut self, playback: &mut Playback) {
        if let Some(world) = self.reload.latest_world() {
            *playback = Playback::new(world);
            self.events.push(Event::NewWorld);
        }
    }

    /// `playback` is the run that the Level tab interrupted.
    fn stop_drawing(&mut self, playback: &mut Playback, is_edited: bool) {
        self.events.push(Event::NewWorld);
        self.tabs.level.leave();
        let from = self.reload.start_at.take();
        self.link_level();
        let is_other =
            self.reload.latest.as_ref().is_some_and(|(_, essence)| *essence != self.reload.running);
        if std::mem::take(&mut self.reload.is_outdated) || is_edited || is_other {
            self.start_run(playback, |world, _| {
                if let Some(at) = from {
                    world.put_player(at);
                }
            });
        }
    }

    /// For a level that has changed while it is played.
    fn take_in_level(&mut self, playback: &mut Playback, now: f64) {
        let Some(&(_, essence)) = self.reload.latest.as_ref() else { return };
        let before = std::mem::replace(&mut self.reload.running, essence);
        if let Some((opened, _)) =
            self.reload.latest.as_ref().filter(|_| before.content == essence.content && !playback.is_past())
        {
            for command in new_archetypes(&playback.world, &opened.level) {
                playback.command(command);
            }
            self.workspace.watch(&playback.world);
        }
        if before == essence || (before.content == essence.content && self.recast(playback)) {
            return;
        }
        let (paused, speed) = (playback.clock.paused && before != Essence::default(), playback.clock.speed);
        self.start_run(playback, World::keep_player_of);
        playback.clock.paused = paused;
        playback.clock.speed = speed;
        self.reload.reloaded_at = Some(now);
    }

    /// Gives the world the graphs and bindings that the level names. Gives whether it now has them all.
    fn recast(&mut self, playback: &mut Playback) -> bool {
        // A save or a replay may be of a level that is not at hand.
        let is_its_level =
            |opened: &OpenedLevel| opened.project.level_reference(&opened.origin) == self.runs.level;
        let Some((opened, _)) = self.reload.latest.as_ref().filter(|(it, _)| is_its_level(it)) else {
            return false;
        };
        if recast(playback, &opened.level) {
            self.workspace.watch(&playback.world);
            self.workspace.graphs.apply_again();
        }
        has_graphs_of(&playback.world, &opened.level)
    }

    /// Gives whether the draft has no errors.
    fn link_level(&mut self) -> bool {
        let _scope = profile::scope(Component::Level);
        let (mut problems, reload) = (Problems::default(), &mut self.reload);
        let Some(draft) = self.workspace.level() else { return false };
        let project = self.workspace.drafted();
        reload.sources.follow(draft, &project, false);
        let document = self.workspace.level_document(&mut problems);
        let opened = document.as_ref().and_then(|document| project.link_level(document, &mut problems));
        reload.problems.clear();
        reload.note_problems(&problems, document.as_ref());
        reload.is_behind = false;
        reload.unreviewed = document.filter(|_| opened.is_some());
        let Some(mut opened) = opened else { return false };
        if let Some(count) = self.scattered {
            opened.level.set_scattered(count);
        }
        let essence = reload.sources.essence(draft);
        // So that a built-in level is still known as one.
        if let Some((last, _)) = reload.latest.take().filter(|_| reload.path == draft.path()) {
            opened.origin = last.origin;
        }
        self.workspace.place_inline_graphs(&opened.inline_graphs);
        reload.latest = Some((opened, essence));
        true
    }

    /// From the last version that had no errors. `prepare` is given the new world and the old.
    fn start_run(&mut self, playback: &mut Playback, prepare: impl FnOnce(&mut World, &World)) {
        let Some(((opened, essence), mut world)) =
            self.reload.latest.as_ref().zip(self.reload.latest_world())
        else {
            return;
        };
        prepare(&mut world, &playback.world);
        *playback = Playback::new(world).guided(opened.level.guide.clone());
        self.reload.running = *essence;
        self.events.push(Event::NewWorld);
        playback.is_test = true;
        self.enter_world(playback);
    }
}
