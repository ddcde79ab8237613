//! Particles: emitter files, and the effects that they describe.
//!
//! Nothing here knows of a world. An effect is a function of its emitter, a seed and its age, so it
//! pauses and steps with whatever clock its owner reads, and can never change a simulation.

mod burst;
mod emitter;
mod launch;
mod show;

pub(crate) use burst::{Burst, Speck};
pub(crate) use emitter::{Emitter, Form, RANGES, rgb};
pub(crate) use show::{Emitters, Show};

#[cfg(test)]
mod tests;
