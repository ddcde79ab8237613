//! What the keys and buttons do, and what to call them.

pub(crate) mod action_keys;
pub(crate) mod bindings;
pub(crate) mod hotkeys;
mod labels;
mod movement_keys;
pub(crate) mod pad;

pub(crate) use self::{
    action_keys::{ActionKeys, Trigger, click_strikes, is_taken, works},
    bindings::{Bindings, Button, described},
    labels::{Device, Labels},
    movement_keys::MovementKeys,
};
