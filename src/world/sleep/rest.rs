//! How much of one agent is asleep, and what will wake it.

use super::stirs::{Cells, Round};
use crate::{
    expr::Value,
    tree,
    world::{Mind, Stage, agents::keys::KEYS},
};

#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Rest {
    /// Before this tick it has nothing to sense.
    pub next_look: u64,
    /// If its next look would be as its last was.
    pub gaze: Option<Gaze>,
    /// If its tree's next tick would do nothing.
    pub nap: Option<Nap>,
    /// Whether nothing has changed its body or its mind from outside since the last tick.
    pub is_undisturbed: bool,
    /// Whether its tree has been woken, and may well go back to sleep.
    pub is_drowsy: bool,
    /// Whether it has sensed or thought on this tick, or been disturbed.
    pub acts: bool,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Gaze {
    pub(super) view: Cells,
    /// Of the last look that it really took.
    pub(super) since: Round,
    pub interval: u16,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Nap {
    pub until: u64,
    /// One bit for each of the watched keys that it has read.
    pub(super) keys: u32,
    /// Whether it has asked about what it may touch.
    pub feels: bool,
    pub(super) awaits_events: bool,
}

impl Rest {
    pub const AWAKE: Self =
        Self { next_look: 0, gaze: None, nap: None, is_undisturbed: false, is_drowsy: false, acts: true };

    #[inline]
    pub fn wake_tree(&mut self) {
        self.is_drowsy |= self.nap.take().is_some();
    }

    /// A look is due only on its own ticks, so this makes it listen.
    pub(super) fn wake_senses(&mut self) {
        self.next_look = 0;
        self.gaze = None;
    }
}

/// What a host key's value follows.
enum Source {
    /// The agent's own body and mind, any change to which wakes it.
    Own,
    /// The same while it is null or false, and otherwise the time.
    OwnOrTime,
    Touch,
    Other,
}

fn source_of(key: &str) -> Source {
    match key {
        "self.id"
        | "self.at"
        | "self.home"
        | "self.facing"
        | "self.health"
        | "self.max_health"
        | "self.speed"
        | "self.route"
        | "self.route_waits"
        | "self.route_facings"
        | "self.route_mode"
        | "self.in_light"
        | "self.crouching"
        | "self.swinging"
        | "self.carrying"
        | "self.group"
        | "self.velocity"
        | "squad.id"
        | "sense.target"
        | "sense.target_distance"
        | "sense.other_foe"
        | "sense.awareness"
        | "sense.sees"
        | "sense.crouching"
        | "sense.last_seen"
        | "sense.glimpse"
        | "sense.heard"
        | "sense.heard_kind"
        | "sense.called"
        | "sense.struck"
        | "sense.oddity"
        | "sense.oddity_kind"
        | "sense.near_miss" => Source::Own,
        "self.invulnerable"
        | "sense.last_seen_age"
        | "sense.glimpse_age"
        | "sense.heard_age"
        | "sense.called_age"
        | "sense.struck_age"
        | "sense.near_miss_age" => Source::OwnOrTime,
        "sense.touching" => Source::Touch,
        _ => Source::Other,
    }
}

impl Nap {
    /// Of the dead, whom only a change to their bodies wakes.
    pub const FOR_EVER: Self = Self { until: u64::MAX, keys: 0, feels: false, awaits_events: false };

    /// `None` if the tree has read anything of which the world would not tell it. Its shared keys have yet to be
    /// [watched](super::Sleep::watch).
    pub fn of(sleep: &tree::Sleep, mind: &Mind, stage: &Stage) -> Option<Self> {
        let me = mind.body(stage);
        if !mind.has_nothing_to_note(stage) || (sleep.asks_of_entities && !me.traits.knows.is_empty()) {
            return None;
        }
        let mut feels = sleep.asks_of_entities;
        for &index in &sleep.host_keys {
            let key = KEYS.get(index as usize)?;
            match source_of(key.name) {
                Source::Own => {}
                Source::OwnOrTime if matches!((key.read)(mind, stage), Value::Null | Value::Bool(false)) => {}
                Source::Touch => feels = true,
                Source::OwnOrTime | Source::Other => return None,
            }
        }
        if feels && me.radius() > super::LARGEST_SLEEPER {
            return None;
        }
        Some(Self { until: sleep.until, keys: 0, feels, awaits_events: sleep.awaits_events })
    }
}
