//! Open Sound Control over UDP: how another app feeds the game.

mod decode;
mod inbox;
mod listener;

pub(crate) use decode::{MOST_VALUES, Reading, address_matches};
pub(crate) use inbox::{Channel, Traffic};
pub(crate) use listener::{Listener, listen_address};

#[cfg(test)]
mod tests;
