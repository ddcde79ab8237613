//! The socket, read on a thread of its own so that no traffic can hold up a frame.

#[cfg(not(target_arch = "wasm32"))]
use std::{
    io::{self, ErrorKind},
    net::{Ipv4Addr, UdpSocket},
    sync::Weak,
    thread,
    time::{Duration, Instant},
};
use std::{
    net::SocketAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

#[cfg(not(target_arch = "wasm32"))]
use super::decode::{LARGEST_PACKET, decode};
use super::{Reading, Traffic};

/// No more packets than this are decoded in each `PERIOD`. The rest are only counted.
#[cfg(not(target_arch = "wasm32"))]
const MOST_PACKETS: u32 = 500;
#[cfg(not(target_arch = "wasm32"))]
const PERIOD: Duration = Duration::from_millis(100);

/// Reads `[ADDRESS:]PORT`. A port alone is on loopback, which no other machine can reach.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn listen_address(text: &str) -> Result<SocketAddr, String> {
    let port = text.strip_prefix("localhost:").unwrap_or(text);
    let on_loopback = port.parse().map(|port: u16| (Ipv4Addr::LOCALHOST, port).into());
    on_loopback.or_else(|_| text.parse()).map_err(|_| {
        "write a port, such as 9000, or an IP address and a port, such as 192.168.1.20:9000".to_owned()
    })
}

/// Listens until it is dropped.
pub(crate) struct Listener {
    pub address: SocketAddr,
    traffic: Arc<Mutex<Traffic>>,
}

impl Listener {
    #[cfg(not(target_arch = "wasm32"))]
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        // So that the thread notices when the listener has gone.
        socket.set_read_timeout(Some(PERIOD))?;
        let listener = Self { address: socket.local_addr()?, traffic: Arc::default() };
        let traffic = Arc::downgrade(&listener.traffic);
        thread::Builder::new().name("osc".to_owned()).spawn(move || receive(&socket, &traffic))?;
        Ok(listener)
    }

    /// What has come since the last call to addresses that match one of `patterns`.
    pub fn take<'a>(&self, patterns: impl Iterator<Item = &'a str> + Clone) -> Vec<Reading> {
        let mut traffic = locked(&self.traffic);
        traffic.map(patterns);
        traffic.take()
    }

    pub fn traffic(&self) -> Traffic {
        locked(&self.traffic).clone()
    }
}

fn locked(traffic: &Mutex<Traffic>) -> MutexGuard<'_, Traffic> {
    traffic.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(not(target_arch = "wasm32"))]
fn receive(socket: &UdpSocket, traffic: &Weak<Mutex<Traffic>>) {
    // One byte over, to tell a packet that was cut short from one that just fits.
    let mut buffer = [0; LARGEST_PACKET + 1];
    let (mut period_start, mut packets) = (Instant::now(), 0);
    loop {
        let received = socket.recv_from(&mut buffer);
        let Some(traffic) = traffic.upgrade() else { return };
        let now = Instant::now();
        if now - period_start >= PERIOD {
            period_start = now;
            packets = 0;
        }
        match received {
            Ok(_) if packets == MOST_PACKETS => locked(&traffic).dropped += 1,
            Ok((length, sender)) => {
                packets += 1;
                match decode(&buffer[..length]) {
                    Some(readings) => {
                        for reading in readings {
                            locked(&traffic).add(reading, sender.ip(), now);
                        }
                    }
                    None => locked(&traffic).malformed += 1,
                }
            }
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
                ) => {}
            // Windows reports an oversized packet as an error. The pause keeps a lasting one from spinning.
            Err(_) => {
                locked(&traffic).malformed += 1;
                thread::sleep(Duration::from_millis(1));
            }
        }
    }
}
