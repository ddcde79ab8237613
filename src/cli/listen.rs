use std::net::SocketAddr;

use super::{Failure, tell};
use crate::osc::{Listener, listen_address};

#[derive(clap::Args, Default)]
pub(super) struct Listen {
    /// Take sensor readings as OSC over UDP. With no address, only from this computer.
    #[arg(long, value_name = "[ADDRESS:]PORT", value_parser = listen_address)]
    listen: Option<SocketAddr>,
}

impl Listen {
    pub fn open(&self) -> Result<Option<Listener>, Failure> {
        let Some(address) = self.listen else { return Ok(None) };
        let listener = Listener::bind(address).map_err(|error| {
            Failure::Unavailable(format!("cannot listen on {address}: {error}; use a free port, and an address of this computer"))
        })?;
        Ok(Some(listener))
    }
}

/// Call once it knows the level's addresses: a script may start to send as soon as it reads this.
pub(super) fn announce(listener: &Listener) {
    tell(&format!("listening for OSC on {}", listener.address));
}
