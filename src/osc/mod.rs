//! Open Sound Control over UDP: how another app feeds the game.

mod decode;
mod inbox;
mod listener;

pub(crate) use decode::{MOST_VALUES, Reading, address_matches};
#[cfg(feature = "app")]
pub(crate) use inbox::Channel;
pub(crate) use inbox::Traffic;
pub(crate) use listener::Listener;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use listener::listen_address;

#[cfg(test)]
mod tests;
