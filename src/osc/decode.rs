//! From a packet's bytes to the numbers in it.

#[cfg(not(target_arch = "wasm32"))]
use rosc::{OscMessage, OscPacket, OscType};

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
    let (mut waiting, mut readings) = (vec![bytes], Vec::new());
    while let Some(packet) = waiting.pop() {
        match packet.strip_prefix(b"#bundle\0") {
            Some(bundle) => waiting.extend(elements(bundle)?.into_iter().rev()),
            None => readings.push(reading(message(packet)?)?),
        }
    }
    Some(readings)
}

/// rosc can open a bundle, but not one that holds a message with no type tags.
#[cfg(not(target_arch = "wasm32"))]
fn elements(bundle: &[u8]) -> Option<Vec<&[u8]>> {
    const TIME_TAG: usize = 8;
    let (mut rest, mut elements) = (bundle.get(TIME_TAG..)?, Vec::new());
    while !is_padding(rest) {
        let (size, after) = rest.split_first_chunk()?;
        let (element, after) = after.split_at_checked(u32::from_be_bytes(*size) as usize)?;
        elements.push(element);
        rest = after;
    }
    Some(elements)
}

#[cfg(not(target_arch = "wasm32"))]
fn is_padding(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}

#[cfg(not(target_arch = "wasm32"))]
fn message(packet: &[u8]) -> Option<OscMessage> {
    let address = std::ffi::CStr::from_bytes_until_nul(packet).ok()?.to_str().ok()?;
    let arguments = packet.get((address.len() + 1).next_multiple_of(4)..)?;
    if arguments.starts_with(b",") {
        return match rosc::decoder::decode_udp(packet).ok()? {
            (rest, OscPacket::Message(message)) if is_padding(rest) => Some(message),
            _ => None,
        };
    }
    // Older senders have no type tags. A whole number below eight million has bits that no usual float has.
    let number = |&word: &[u8; 4]| match f32::from_be_bytes(word) {
        float if float.is_normal() || word == (-0.0_f32).to_be_bytes() => OscType::Float(float),
        _ => OscType::Int(i32::from_be_bytes(word)),
    };
    let (words, rest) = arguments.as_chunks();
    (address.starts_with('/') && rest.is_empty())
        .then(|| OscMessage { addr: address.to_owned(), args: words.iter().map(number).collect() })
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
