use std::net::SocketAddr;

use super::{Failure, tell};
use crate::{
    osc::{Listener, listen_address},
    world::Level,
};

#[derive(clap::Args, Default)]
pub(super) struct Listen {
    /// Take sensor readings as OSC over UDP. With no address, only from this computer.
    #[arg(long, value_name = "[ADDRESS:]PORT", value_parser = listen_address)]
    listen: Option<SocketAddr>,
}

impl Listen {
    pub fn open(&self, level: &Level) -> Result<Option<Listener>, Failure> {
        let Some(address) = self.listen else { return Ok(None) };
        let listener = Listener::bind(address).map_err(|error| {
            let remedy = "use a free port, and an address of this computer";
            Failure::Unavailable(format!("cannot listen on {address}: {error}; {remedy}"))
        })?;
        // Before the announcement, since a script may start to send as soon as it reads that.
        listener.take(level.rules.sensors.addresses());
        tell(&format!("listening for OSC on {}", listener.address));
        Ok(Some(listener))
    }
}
