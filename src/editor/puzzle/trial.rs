//! Decides whether runs count. Edits apply at once, but only an unchanged solution that wins from the start, on
//! every seed, solves a puzzle. Otherwise a player could steer by editing.

use crate::{playback::Playback, world::Outcome};

/// The world runs on for this many ticks after its ending, so that it can be seen.
const LINGERING_TICKS: u64 = 50;

/// How a puzzle stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Standing {
    #[default]
    Running,
    /// The solution has changed since the run began.
    Changed,
    Lost,
    Solved,
}

/// What is to happen now that a run has ended.
#[derive(Debug, PartialEq)]
pub(super) enum Sequel {
    Stop,
    /// It was won, but with changes on the way.
    RunAgain,
    NextSeed,
    Solved,
}

#[derive(Debug)]
pub(super) struct Trial {
    pub seeds: u64,
    /// Of the seed that is being played. A new trial starts with the one that was lost.
    pub round: u64,
    /// How many seeds have been won, up to that one.
    pub won: u64,
    pub standing: Standing,
    is_fair: bool,
    /// The tick on which the ending was first seen, and whether it has been answered.
    ending: Option<(u64, bool)>,
}

impl Trial {
    pub fn new(seeds: u64) -> Self {
        Self { seeds, round: 0, won: 0, standing: Standing::Running, is_fair: true, ending: None }
    }

    pub fn start_again(&mut self) {
        *self = Self { round: self.round, ..Self::new(self.seeds) };
    }

    pub fn note_change(&mut self) {
        self.is_fair = false;
        self.won = 0;
        self.standing = Standing::Changed;
    }

    pub fn has_won(&self, round: u64) -> bool {
        let newest = if self.standing == Standing::Solved { self.round + 1 } else { self.round };
        (newest + self.seeds - 1 - round) % self.seeds < self.won
    }

    /// Call on every frame.
    pub fn follow(&mut self, playback: &Playback) -> Option<Sequel> {
        if playback.is_past() {
            return None;
        }
        let Some(outcome) = playback.world.outcome() else {
            // Someone has gone back, and taken over.
            if self.ending.take().is_some() && self.standing == Standing::Lost {
                self.standing = if self.is_fair { Standing::Running } else { Standing::Changed };
            }
            return None;
        };
        let now = playback.world.tick();
        let (since, is_answered) = self.ending.get_or_insert((now, false));
        let is_lingering = now < *since + LINGERING_TICKS && !playback.clock.paused;
        if is_lingering || std::mem::replace(is_answered, true) || self.standing == Standing::Solved {
            return None;
        }
        Some(match outcome {
            Outcome::Lost if self.is_fair => {
                self.standing = Standing::Lost;
                Sequel::Stop
            }
            Outcome::Lost => Sequel::Stop,
            Outcome::Won if !self.is_fair => Sequel::RunAgain,
            Outcome::Won if self.won + 1 == self.seeds => {
                self.won += 1;
                self.standing = Standing::Solved;
                Sequel::Solved
            }
            Outcome::Won => {
                self.won += 1;
                self.round = (self.round + 1) % self.seeds;
                self.ending = None;
                Sequel::NextSeed
            }
        })
    }
}
