//! Stands in for a phone: sends an accelerometer reading as OSC once a second.
//!
//! ```sh
//! cargo run --release -- play workshop --listen 9000
//! cargo run --example sensor                       # to 127.0.0.1:9000
//! cargo run --example sensor 192.168.1.255:9000    # to every game on that network
//! ```

use std::{env, error::Error, f32::consts::TAU, net::SocketAddr, net::UdpSocket, thread, time::Duration};

use rosc::{OscMessage, OscPacket};

const GRAVITY: f32 = 9.81;

fn main() -> Result<(), Box<dyn Error>> {
    let target = env::args().nth(1).unwrap_or_else(|| "127.0.0.1:9000".to_owned());
    let target: SocketAddr =
        target.parse().map_err(|_| "the target is ADDRESS:PORT, such as 127.0.0.1:9000")?;
    let socket = if target.ip().is_loopback() {
        UdpSocket::bind((target.ip(), 0))?
    } else {
        let socket = UdpSocket::bind(if target.is_ipv4() { "0.0.0.0:0" } else { "[::]:0" })?;
        socket.set_broadcast(target.is_ipv4())?;
        socket
    };

    // The phone leans round in a circle, and is shaken once on each turn.
    for second in (0..8_u8).cycle() {
        let (y, x) = (TAU * f32::from(second) / 8.0).sin_cos();
        let values = [3.0 * x, 3.0 * y, if second == 7 { 3.0 * GRAVITY } else { GRAVITY }];
        let message = OscMessage { addr: "/accelerometer".to_owned(), args: values.map(Into::into).into() };
        let packet =
            rosc::encoder::encode(&OscPacket::Message(message)).map_err(|error| error.to_string())?;
        socket.send_to(&packet, target)?;
        println!("/accelerometer {values:.2?} to {target}");
        thread::sleep(Duration::from_secs(1));
    }
    Ok(())
}
