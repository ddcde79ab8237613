//! What each part of the program costs: its live memory, and its time in each tick.
//!
//! Memory is counted only in a program that installs the [`Allocator`]:
//!
//! ```
//! #[global_allocator]
//! static ALLOCATOR: glassmind::profile::Allocator = glassmind::profile::Allocator::new();
//!
//! fn main() {
//!     for row in glassmind::profile::memory().expect("the allocator is installed") {
//!         println!("{}: {} bytes in {} allocations", row.name, row.bytes, row.allocations);
//!     }
//! }
//! ```
#![allow(clippy::needless_doctest_main, reason = "the example shows where the allocator stands")]

mod allocator;
mod component;
mod ledger;
mod system;

pub use allocator::Allocator;
pub(crate) use component::{Component, scope};
pub use ledger::{Row, memory};
pub(crate) use system::{System, system};
#[cfg(feature = "app")]
pub(crate) use system::{TickTimes, install_clock, take_times};
