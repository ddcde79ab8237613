//! `[ADDRESS:]PORT`.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr, ToSocketAddrs},
};

/// What `7700`, `192.168.0.5:7700`, `[::1]:7700` or `localhost:7700` means. A port alone is on this computer.
///
/// # Errors
/// It is none of those, or its name is not known.
pub fn socket_address(text: &str) -> io::Result<SocketAddr> {
    if let Ok(port) = text.parse::<u16>() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    // A name that has both kinds of address must mean the same as a port alone does.
    let found = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.ok_or_else(|| {
        io::Error::new(io::ErrorKind::InvalidInput, "write a port, such as 7700, or a known ADDRESS:PORT")
    })
}
