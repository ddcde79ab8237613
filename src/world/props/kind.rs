//! What the rest of the game may ask of a kind of prop. Each kind answers in its own file, in `kinds`.

use serde::de::DeserializeOwned;

use super::{
    Detects, Prop, PropPlan,
    detection::Traffic,
    handling::Handling,
    linking::{Names, Source, Supply},
    rules::LiveProp,
    spawns::Spawns,
};
use crate::{
    document::Described,
    expr::{Value, ValueType},
    geometry::{Polygon, Segment},
    id::Id,
    sense::Light,
    world::{Body, Party, Stage},
};

/// A kind of prop. The type holds what never changes about one prop of the kind, and [`Prop`] holds its state.
///
/// The type is also what a save holds and the hash reads. So its fields keep their names and their order, and a new
/// one needs `#[serde(default)]`.
///
/// The defaults are those of a prop that stands at a spot and does nothing. A new method also goes in `dispatch`.
pub(crate) trait Kind {
    /// Its record in a level file.
    type File: Described + DeserializeOwned;
    const INFO: KindInfo;

    /// `None` if it has an error, which has been reported.
    fn read(file: Self::File, source: &mut dyn Source) -> Option<PropPlan>;

    /// Takes what `read` said that it needs.
    fn supply(&mut self, _supply: Supply) {}

    /// Looks up what it names, once the level's bodies and props are known.
    fn resolve(&mut self, _names: &mut dyn Names) {}

    /// On each step, after the bodies have moved and before the circuits run. It may be called again within a tick.
    #[inline]
    fn sense(&self, _prop: &mut LiveProp, _traffic: &Traffic) {}

    /// On each step, after the circuits have run.
    #[inline]
    fn act(&self, _prop: &mut LiveProp, _spawns: &mut Spawns) {}

    /// What a body in reach can do to it now.
    fn handling(&self, _index: u32, _prop: &Prop) -> Option<Handling> {
        None
    }

    /// The body `actor` does what `handling` offered. Another may have used the prop since, on the same tick.
    fn handle(&self, _prop: &mut LiveProp, _actor: u32, _handling: Handling) {}

    #[inline]
    fn footprint(&self) -> Footprint<'_> {
        Footprint::Spot
    }

    /// Whether it is seen from afar even in shadow.
    #[inline]
    fn stands_out(&self) -> bool {
        false
    }

    /// What turns it on by entering its footprint.
    fn detects(&self) -> &[Detects] {
        &[]
    }

    /// The item whose carrier can unlock it.
    fn key(&self) -> Option<&Id> {
        None
    }

    /// What it shines while it is on.
    fn light(&self) -> Option<Light> {
        None
    }

    /// The agents that it may bring into the level.
    fn party(&self) -> Option<&Party> {
        None
    }

    /// What the HUD calls its [`Handling::Work`] or [`Handling::Attend`].
    fn prompt(&self, _stage: &Stage) -> String {
        "use".to_owned()
    }

    /// What the HUD writes at the foot of its area.
    fn label(&self) -> Option<&str> {
        None
    }

    /// The words on an arrow to it while it is out of view, if the player should have one now.
    fn signpost(&self, _index: u32, _plan: &PropPlan, _player: &Body) -> Option<String> {
        None
    }
}

/// What is the same for every prop of a kind.
pub(crate) struct KindInfo {
    /// Whether a level lists it under `props`. Lights have a list of their own.
    pub is_in_props: bool,
    /// Whether agents see and remember it.
    pub is_visible: bool,
    /// Whether its area stops bodies and sight while it is off. Such a prop has a `locked` pin that can be set.
    pub is_door: bool,
    pub mobility: Mobility,
    /// Whether circuits, trees and commands can turn it on and off.
    pub can_be_switched: bool,
    /// Those that follow `on`, `off`, `broken` and `locked`, which every prop has.
    pub pins: &'static [PropPin],
    pub switched_by: SwitchedBy,
    /// How the HUD offers a dialogue with it. `None` if it can have none, as the player attends to the prop itself.
    pub talk: Option<&'static str>,
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the window uses it"))]
    pub switch_sound: Option<SwitchSound>,
}

impl KindInfo {
    pub const DEFAULT: Self = Self {
        is_in_props: true,
        is_visible: false,
        is_door: false,
        mobility: Mobility::Fixed,
        can_be_switched: false,
        pins: &[],
        switched_by: SwitchedBy::Anything,
        talk: Some("talk to"),
        switch_sound: None,
    };
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mobility {
    Fixed,
    /// As an item is. It can be a door's key.
    Carried,
    /// As a crate is: a square that bodies push and paths go round.
    Pushed,
}

/// What `check` may assume has to happen for a prop's `on` to change, if no circuit or script sets it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SwitchedBy {
    /// It assumes nothing, so it never warns falsely.
    Anything,
    /// A body that can use things gets within reach.
    Hands,
    /// Something that it [detects](Kind::detects) gets to its footprint.
    Detection,
    /// Nothing but circuits and scripts changes it.
    Wiring,
}

/// What the player hears when a prop's `on` changes. Agents do not hear it.
#[derive(Clone, Copy)]
pub(crate) enum SwitchSound {
    Door,
    Item,
    Lamp,
    Chime,
    Lever,
    Button,
    Plate,
    Tripwire,
}

/// The ground that a prop takes up.
#[derive(Clone, Copy)]
pub(crate) enum Footprint<'a> {
    Nowhere,
    /// The plan's radius round [`Prop::at`].
    Spot,
    Area(&'a Polygon),
    Line(Segment),
}

/// A pin that only some kinds have.
pub(crate) struct PropPin {
    pub name: &'static str,
    pub value_type: ValueType,
    pub read: fn(&Stage, &Prop) -> Value,
    /// `None` if circuits and trees can only read it.
    pub drive: Option<fn(&mut LiveProp, bool)>,
    /// Whether `check` may assume that it changes only if the prop's `on` can.
    pub follows_on: bool,
}
