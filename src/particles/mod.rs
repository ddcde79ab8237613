//! Particles: emitter files, and the effects that they describe.
//!
//! Nothing here knows of a world. An effect is a function of its emitter, a seed and its age, so it
//! pauses and steps with whatever clock its owner reads, and can never change a simulation.

#[cfg(feature = "app")]
mod burst;
mod emitter;
#[cfg(feature = "app")]
mod launch;
#[cfg(feature = "app")]
mod show;

#[cfg(feature = "app")]
pub(crate) use burst::{Burst, Speck};
pub(crate) use emitter::Emitter;
#[cfg(feature = "app")]
pub(crate) use emitter::{Form, RANGES, rgb};
#[cfg(feature = "app")]
pub(crate) use show::{Emitters, Show};

#[cfg(test)]
mod tests;
