//! Circuits: gates joined by wires that are on or off. Nothing here knows about the game.
//!
//! A [`Registry`] compiles JSON to a [`Circuit`], which is immutable and shared. A [`Board`] runs one.
//! Add node types by implementing [`Gate`].
//!
//! ```
//! use glassmind_core::circuit::{Board, Gate, GateInfo, Inputs, Params, Pin, Registry};
//!
//! struct Majority(Pin);
//!
//! impl Gate for Majority {
//!     const INFO: GateInfo = GateInfo::new("majority", "Logic", "On while most of its wires are.");
//!     type Memory = ();
//!
//!     fn new(params: &mut Params) -> Self {
//!         Self(params.pin("in", "The votes."))
//!     }
//!
//!     fn update(&self, _: &mut (), inputs: &mut Inputs) -> bool {
//!         2 * inputs.count_on(self.0) > inputs.wires(self.0)
//!     }
//! }
//!
//! let json = r#"{ "kind": "circuit", "wires": [["a", "vote"], ["b", "vote"], ["c", "vote"]],
//!     "nodes": [{ "id": "a", "type": "input" }, { "id": "b", "type": "input" },
//!               { "id": "c", "type": "input" }, { "id": "vote", "type": "majority" }] }"#;
//! let mut board = Board::new(Registry::new().add::<Majority>().compile("ballot", json)?);
//! board.listen("vote");
//! let mut heard = Vec::new();
//! for (tick, voter) in (1..).zip(["a", "b", "c"]) {
//!     board.set_input(voter, true);
//!     board.tick(tick, |_, on| heard.push((tick, on)));
//! }
//! assert_eq!(heard, [(1, false), (2, true)]);
//! # Ok::<(), glassmind_core::Problems>(())
//! ```

mod board;
mod compile;
mod compiled;
pub mod format;
mod gate;
mod gates;
mod influence;
mod params;
mod registry;
mod start;
mod state;

pub use board::Board;
pub use compile::{CircuitFiles, compile};
pub use compiled::{Channel, Port, Role};
pub use compiled::{Circuit, CircuitSource};
pub use gate::{Gate, GateInfo, Inputs, Pin};
pub use params::{Params, PinInfo};
pub use registry::{GateType, Registry};
pub use start::Cause;
pub use state::BoardState;

pub use crate::memory::Memory;

#[cfg(test)]
mod tests;
