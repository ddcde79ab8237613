//! The past of a program that cannot be run again: what its trees did on each tick, as it was noted then.
//!
//! The program's `Recorder` keeps frames, and a `Cursor` reads them out for a socket or a file. The [`TracePlayer`]
//! makes a simulation of them, whose step only takes the next frame. So the timeline, why and heat work on a trace
//! as they do on any run, and cost the program nothing.

mod file;
mod format;
mod log;
mod player;
mod recorder;
mod world;

pub(super) use self::{
    file::write,
    format::{FrameKind, LATEST_TICK, RATES},
    log::Cursor,
    recorder::Recorder,
};
pub use self::{format::TRACE_VERSION, player::TracePlayer};

#[cfg(test)]
mod tests;
