//! The sounds that the game can ask for, and how often each sort may start.

use crate::world::{Outcome, Stance};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Effect {
    Step(Stance, Walker),
    Swing,
    Hit,
    /// A hit on the player.
    Hurt,
    Death,
    Spawn,
    Throw,
    Land,
    Break,
    Shot,
    Blast,
    Door {
        opens: bool,
    },
    Locked,
    Lever {
        on: bool,
    },
    Button,
    Plate {
        on: bool,
    },
    Tripwire,
    Lamp {
        on: bool,
    },
    PickUp,
    PutDown,
    /// A quest has moved on, or a terminal is solved.
    Progress,
    Glance,
    Suspect,
    Alert,
    GiveUp,
    Flee,
    Call,
    Alarm,
    Ended(Outcome),
    /// A file of the project's, which a tree plays.
    Own,
}

/// A menu's answer to a key or a click.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum Click {
    /// To another row, or another value of a setting.
    Move,
    Select,
    Back,
}

impl Click {
    /// That of the file which replaces it.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Move => "menu_move",
            Self::Select => "menu_select",
            Self::Back => "menu_back",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Walker {
    Player,
    Ally,
    /// A foe, or anyone in a level with no player.
    Stranger,
}

/// Effects that share one allowance, so that a flood of one sort cannot drown another. The first matter most.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    Verdict,
    Hurt,
    Alert,
    Alarm,
    Call,
    Doubt,
    Death,
    Hit,
    Own,
    Prop,
    OwnStep,
    Step,
    Swing,
    Spawn,
    AllyStep,
}

impl Family {
    pub const COUNT: usize = Self::AllyStep as usize + 1;

    /// The seconds that must pass between two, over time. A few may come at once.
    pub fn spacing(self) -> f64 {
        match self {
            Self::Verdict => 0.0,
            Self::Step | Self::Own => 0.06,
            Self::Hit | Self::Prop | Self::Swing | Self::OwnStep => 0.12,
            Self::Hurt | Self::AllyStep => 0.15,
            Self::Death | Self::Spawn | Self::Alarm => 0.3,
            Self::Doubt | Self::Call => 0.7,
            Self::Alert => 1.2,
        }
    }

    /// How many may follow the first at once. A tune played over itself is only noise.
    pub fn burst(self) -> f64 {
        match self {
            Self::Step | Self::Own | Self::Prop => 4.0,
            Self::Hit | Self::Swing | Self::Death | Self::AllyStep => 2.0,
            _ => 0.5,
        }
    }
}

impl Effect {
    /// By the name that a `play` node gives.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "pick_up" => Self::PickUp,
            "put_down" => Self::PutDown,
            "chime" => Self::Progress,
            "click" => Self::Button,
            "swing" => Self::Swing,
            "hit" => Self::Hit,
            "hurt" => Self::Hurt,
            "death" => Self::Death,
            "spawn" => Self::Spawn,
            "throw" => Self::Throw,
            "land" => Self::Land,
            "break" => Self::Break,
            "shot" => Self::Shot,
            "blast" => Self::Blast,
            "door" => Self::Door { opens: true },
            "alert" => Self::Alert,
            "flee" => Self::Flee,
            "call" => Self::Call,
            "alarm" => Self::Alarm,
            _ => return None,
        })
    }

    /// That of the file which replaces it.
    pub fn name(self) -> Option<&'static str> {
        Some(match self {
            Self::Step(..) => "step",
            Self::Swing => "swing",
            Self::Hit => "hit",
            Self::Hurt => "hurt",
            Self::Death => "death",
            Self::Spawn => "spawn",
            Self::Throw => "throw",
            Self::Land => "land",
            Self::Break => "break",
            Self::Shot => "shot",
            Self::Blast => "blast",
            Self::Door { .. } => "door",
            Self::Locked => "locked",
            Self::Lever { .. } => "lever",
            Self::Button => "click",
            Self::Plate { .. } => "plate",
            Self::Tripwire => "tripwire",
            Self::Lamp { .. } => "lamp",
            Self::PickUp => "pick_up",
            Self::PutDown => "put_down",
            Self::Progress => "chime",
            Self::Glance => "glance",
            Self::Suspect => "suspect",
            Self::Alert => "alert",
            Self::GiveUp => "give_up",
            Self::Flee => "flee",
            Self::Call => "call",
            Self::Alarm => "alarm",
            Self::Ended(Outcome::Won) => "win",
            Self::Ended(Outcome::Lost) => "lose",
            Self::Own => return None,
        })
    }

    pub fn family(self) -> Family {
        match self {
            Self::Step(_, Walker::Player) => Family::OwnStep,
            Self::Step(_, Walker::Ally) => Family::AllyStep,
            Self::Step(_, Walker::Stranger) => Family::Step,
            Self::Swing | Self::Shot => Family::Swing,
            Self::Hit => Family::Hit,
            Self::Hurt => Family::Hurt,
            Self::Death | Self::Blast => Family::Death,
            Self::Spawn => Family::Spawn,
            Self::Glance | Self::Suspect | Self::GiveUp => Family::Doubt,
            Self::Alert | Self::Flee => Family::Alert,
            Self::Call => Family::Call,
            Self::Alarm => Family::Alarm,
            Self::Ended(_) => Family::Verdict,
            Self::Own => Family::Own,
            Self::Throw
            | Self::Land
            | Self::Break
            | Self::Door { .. }
            | Self::Locked
            | Self::Lever { .. }
            | Self::Button
            | Self::Plate { .. }
            | Self::Tripwire
            | Self::Lamp { .. }
            | Self::PickUp
            | Self::PutDown
            | Self::Progress => Family::Prop,
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_sound_that_a_tree_can_play_is_heard_and_can_be_replaced() {
        for name in crate::sounds::PLAYABLE {
            assert_eq!(super::Effect::named(name).and_then(super::Effect::name), Some(*name));
        }
    }
}
