//! The socket between a program and the editor. `docs/protocol.md` says what passes over it.
//!
//! The program's end is a [`Link`]. Its `server` has the connection, its `guard` holds every request against the
//! limits, and its `session` has what lasts as long as one editor stays. The editor's end is a [`Client`].

mod address;
mod channel;
mod client;
mod connection;
mod guard;
mod link;
mod protocol;
mod server;
mod session;
mod survey;
mod watchlist;

pub use self::{
    address::socket_address,
    client::{Client, News},
    connection::LinkError,
    link::Link,
    protocol::PROTOCOL_VERSION,
};

#[cfg(test)]
mod tests;
