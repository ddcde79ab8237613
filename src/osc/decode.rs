//! From a packet's bytes to the numbers in it.

#[cfg(not(target_arch = "wasm32"))]
use rosc::{OscMessage, OscPacket, OscType};

/// Also bounds how deep bundles nest, which the decoder follows by recursion.
#[cfg(not(target_arch = "wasm32"))]
pub(super) const LARGEST_PACKET: usize = 4_096;
#[cfg(not(target_arch = "wasm32"))]
const LONGEST_ADDRESS: usize = 256;
/// A message's later arguments are not read.
pub(crate) const MOST_VALUES: usize = 16;

/// One message. Every value is finite.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reading {
    pub address: String,
    pub values: Vec<f64>,
}

/// The messages of a packet, in order, or `None` if any part of it is malformed. Time tags are ignored.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn decode(bytes: &[u8]) -> Option<Vec<Reading>> {
    if bytes.len() > LARGEST_PACKET {
        return None;
    }
    let (rest, packet) = rosc::decoder::decode_udp(bytes).ok()?;
    // The decoder stops without complaint at a bundle's first bad element.
    if rest.iter().any(|&byte| byte != 0) {
        return None;
    }
    let (mut waiting, mut readings) = (vec![packet], Vec::new());
    while let Some(packet) = waiting.pop() {
        match packet {
            OscPacket::Bundle(bundle) => waiting.extend(bundle.content.into_iter().rev()),
            OscPacket::Message(message) => readings.push(reading(message)?),
        }
    }
    Some(readings)
}

#[cfg(not(target_arch = "wasm32"))]
fn reading(OscMessage { addr: address, mut args }: OscMessage) -> Option<Reading> {
    let mut values = Vec::new();
    args.reverse();
    while let Some(argument) = args.pop().filter(|_| values.len() < MOST_VALUES) {
        match argument {
            OscType::Array(array) => args.extend(array.content.into_iter().rev()),
            OscType::Int(number) => values.push(number.into()),
            OscType::Long(number) => values.push(number as f64),
            // By way of its digits, so that 0.1 is 0.1 and is not above a threshold of 0.1.
            OscType::Float(number) => values.push(number.to_string().parse().ok()?),
            OscType::Double(number) => values.push(number),
            OscType::Bool(on) => values.push(on.into()),
            OscType::Inf => values.push(1.0),
            // What is no number still takes its place, so that the others keep theirs.
            OscType::String(text) => {
                values.push(text.trim().parse().ok().filter(|number: &f64| number.is_finite()).unwrap_or(0.0))
            }
            _ => values.push(0.0),
        }
    }
    let is_sound = address.len() <= LONGEST_ADDRESS
        && !address.contains(char::is_control)
        && values.iter().all(|value| value.is_finite());
    is_sound.then_some(Reading { address, values })
}

/// In `pattern`, a part that is `*` stands for any one part: some apps put a device's id in the address.
pub(crate) fn address_matches(pattern: &str, address: &str) -> bool {
    let mut parts = address.split('/');
    pattern.split('/').all(|wanted| parts.next().is_some_and(|part| wanted == "*" || wanted == part))
        && parts.next().is_none()
}
