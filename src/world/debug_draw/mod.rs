//! Debug lines and shapes. They are no part of the simulation's state.

#[cfg(feature = "app")]
pub(super) mod marks;
#[cfg(feature = "app")]
pub(super) mod shapes;
pub(super) mod sketch;
