//! Debug lines and shapes. They are no part of the simulation's state.

pub(super) mod marks;
pub(super) mod shapes;
pub(super) mod sketch;
