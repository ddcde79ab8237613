//! How far a run has come through its level's guide.
//!
//! It notes the tick on which each condition first held, so that it reads true at any tick of a rewind.

use std::sync::Arc;

use crate::{
    history::{Bookmark, GuidePart, Headway},
    link::Clock,
    world::{
        Goal, Outcome, World,
        guide::{Control, Guide, Objective, Piece, Prompt, signal_in_words, spelled},
    },
};

/// The tick on which something first held.
#[derive(Clone, Copy, Default)]
struct Since(Option<u64>);

impl Since {
    fn by(self, tick: u64) -> Option<u64> {
        self.0.filter(|&since| since <= tick)
    }

    fn note(&mut self, tick: u64, holds: impl FnOnce() -> bool) {
        if self.by(tick).is_none() && holds() {
            self.0 = Some(tick);
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Reading {
    done: Since,
    /// What the player has read stays read, whatever is rewound.
    seconds_shown: f64,
    is_dismissed: bool,
}

#[derive(Default)]
pub(crate) struct Guidance {
    pub(super) guide: Arc<Guide>,
    /// When each objective was listed, and when it was done.
    objectives: Vec<[Since; 2]>,
    prompts: Vec<Reading>,
    checkpoints: Vec<Since>,
    /// The last tick of the run that it has seen, with all before it.
    seen: u64,
    ended: Since,
    outcome: Option<Outcome>,
    /// The words for the outcome, with its signals as they stood then.
    ending: Vec<Piece>,
}

impl Guidance {
    pub fn new(guide: Arc<Guide>) -> Self {
        Self {
            objectives: vec![Default::default(); guide.objectives.len()],
            prompts: vec![Default::default(); guide.prompts.len()],
            checkpoints: vec![Default::default(); guide.checkpoints.len()],
            guide,
            ..Self::default()
        }
    }

    /// The last tick that it has seen, if it could miss anything by passing over the next ones.
    pub(super) fn seen(&self) -> Option<u64> {
        let Guide { objectives, checkpoints, endings, .. } = &*self.guide;
        let has_marks = !(objectives.is_empty() && checkpoints.is_empty() && endings.is_empty());
        (has_marks && self.ended.0.is_none()).then_some(self.seen)
    }

    pub(super) fn observe(&mut self, world: &World) {
        let (tick, outcome) = (world.tick(), world.outcome());
        self.seen = self.seen.max(tick);
        let holds = |goal: &Option<Goal>, otherwise| {
            goal.as_ref().map_or(otherwise, |goal| goal.is_met(&world.stage))
        };
        // The world runs on after its end, and the guide does not.
        if self.ended.by(tick).is_some() {
            return;
        }
        for (objective, [listed, done]) in self.guide.objectives.iter().zip(&mut self.objectives) {
            listed.note(tick, || holds(&objective.show, true));
            done.note(tick, || holds(&objective.done, outcome == Some(Outcome::Won)));
        }
        for (prompt, reading) in self.guide.prompts.iter().zip(&mut self.prompts) {
            reading.done.note(tick, || holds(&prompt.done, false));
        }
        for (goal, reached) in self.guide.checkpoints.iter().zip(&mut self.checkpoints) {
            reached.note(tick, || outcome.is_none() && goal.is_met(&world.stage));
        }
        if let Some(outcome) = outcome {
            let mut endings = self.guide.endings.iter();
            let ending = endings.find(|ending| ending.outcome == outcome && holds(&ending.when, true));
            let settled = |piece: &Piece| match piece {
                Piece::Signal(name) => Piece::Words(signal_in_words(name, &world.stage)),
                other => other.clone(),
            };
            self.ending = ending.into_iter().flat_map(|ending| &ending.text).map(settled).collect();
            self.ended = Since(Some(tick));
            self.outcome = Some(outcome);
        }
    }

    /// For a save of this tick.
    pub fn bookmarks(&self, tick: u64) -> Vec<Bookmark> {
        let mark = |of, text: &[Piece], is_listed: bool, is_done: bool| {
            let state = match (is_listed, is_done) {
                (_, true) => Headway::Done,
                (true, _) => Headway::Listed,
                _ => Headway::Waiting,
            };
            Bookmark { of, text: spelled(text), state }
        };
        let held = |since: Since| since.by(tick).is_some();
        let objectives = self
            .guide
            .objectives
            .iter()
            .zip(&self.objectives)
            .map(|(it, &[listed, done])| mark(GuidePart::Objective, &it.text, held(listed), held(done)));
        let prompts = self.guide.prompts.iter().zip(&self.prompts).map(|(it, reading)| {
            mark(GuidePart::Prompt, &it.text, false, reading.is_dismissed || held(reading.done))
        });
        let checkpoints =
            self.checkpoints.iter().map(|&reached| mark(GuidePart::Checkpoint, &[], false, held(reached)));
        objectives.chain(prompts).chain(checkpoints).collect()
    }

    /// Goes on from a save of `world`. The recording starts there, so that is where its checkpoints lead.
    pub fn resume(&mut self, bookmarks: &[Bookmark], world: &World) {
        let mut left: Vec<_> = bookmarks.iter().collect();
        let mut take = |of, text: &[Piece]| {
            let text = spelled(text);
            let found = left.iter().position(|mark| mark.of == of && mark.text == text);
            found.map_or(Headway::Waiting, |index| left.remove(index).state)
        };
        // Tick 0, so that the HUD does not announce them as news.
        let long_ago = Since(Some(0));
        for (objective, marks) in self.guide.objectives.iter().zip(&mut self.objectives) {
            match take(GuidePart::Objective, &objective.text) {
                Headway::Waiting => {}
                Headway::Listed => marks[0] = long_ago,
                Headway::Done => *marks = [long_ago; 2],
            }
        }
        for (prompt, reading) in self.guide.prompts.iter().zip(&mut self.prompts) {
            reading.is_dismissed |= take(GuidePart::Prompt, &prompt.text) == Headway::Done;
        }
        for reached in &mut self.checkpoints {
            if take(GuidePart::Checkpoint, &[]) == Headway::Done && world.outcome().is_none() {
                *reached = Since(Some(world.tick()));
            }
        }
    }

    /// For when the run may go another way from here.
    pub(super) fn forget_after(&mut self, tick: u64) {
        self.seen = self.seen.min(tick);
        let prompts = self.prompts.iter_mut().map(|reading| &mut reading.done);
        let marks = self.objectives.iter_mut().flatten().chain(prompts).chain(&mut self.checkpoints);
        for since in marks.chain([&mut self.ended]) {
            since.0 = since.by(tick);
        }
    }

    /// Those that are listed at a tick, each with the tick on which it was done.
    pub fn objectives(&self, tick: u64) -> impl Iterator<Item = (&Objective, Option<u64>)> {
        let all = self.guide.objectives.iter().zip(&self.objectives);
        all.filter(move |(_, [listed, done])| listed.by(tick).or(done.by(tick)).is_some())
            .map(move |(objective, [_, done])| (objective, done.by(tick)))
    }

    fn prompt_index(&self, world: &World, in_editor: bool) -> Option<usize> {
        self.guide.prompts.iter().zip(&self.prompts).position(|(prompt, reading)| {
            prompt.in_editor == in_editor
                && world.outcome().is_none()
                && !reading.is_dismissed
                && reading.done.by(world.tick()).is_none()
                && prompt.show.as_ref().is_none_or(|goal| goal.is_met(&world.stage))
        })
    }

    pub fn prompt(&self, world: &World, in_editor: bool) -> Option<&Prompt> {
        self.prompt_index(world, in_editor).map(|index| &self.guide.prompts[index])
    }

    /// Call on each frame that shows [`Self::prompt`].
    pub fn read_prompt(
        &mut self,
        world: &World,
        in_editor: bool,
        seconds: f64,
        was_pressed: impl Fn(Control) -> bool,
    ) {
        let Some(index) = self.prompt_index(world, in_editor) else { return };
        let (prompt, reading) = (&self.guide.prompts[index], &mut self.prompts[index]);
        reading.seconds_shown += seconds.clamp(0.0, Clock::LONGEST_FRAME);
        reading.is_dismissed = prompt.press.is_some_and(was_pressed)
            || prompt.seconds.is_some_and(|most| reading.seconds_shown >= most);
    }

    /// The latest that had been reached by a tick.
    pub fn checkpoint(&self, tick: u64) -> Option<u64> {
        self.checkpoints.iter().filter_map(|reached| reached.by(tick)).max()
    }

    /// Whether the run is lost by its end, however far it has been rewound.
    pub fn ends_in_defeat(&self) -> bool {
        self.ended.0.is_some() && self.outcome == Some(Outcome::Lost)
    }

    /// The tick on which the level ended, and the level's words for that.
    pub fn ending(&self, tick: u64) -> Option<(u64, &[Piece])> {
        Some((self.ended.by(tick)?, &self.ending))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{playback::Playback, project::tests::level};

    #[test]
    fn an_ending_keeps_its_numbers_while_the_world_runs_on() {
        let level = level(serde_json::json!({
            "variables": { "wave": 0 }, "lose": "var.wave >= 3", "tree": { "root": { "type": "add", "key": "var.wave" } },
            "guide": { "endings": [{ "outcome": "lost", "text": "Wave {var.wave}" }] },
        }));
        let mut playback = Playback::new(World::new(&level, 0)).guided(level.guide.clone());
        for _ in 0..9 {
            playback.step(&[], &|_, _| false);
        }
        assert_eq!(playback.world.signal("var.wave"), Some(9.0.into()));
        assert_eq!(spelled(playback.guidance.ending(9).unwrap().1), "Wave 3");
    }
}
