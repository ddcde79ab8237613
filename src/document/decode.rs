//! Bytes to text: UTF-8 or UTF-16 of either byte order, with or without a byte-order mark.

pub(super) struct DecodeFault {
    pub encoding: &'static str,
    /// The text with U+FFFD in place of what could not be read.
    pub lossy_text: String,
    /// Where the first such place is in `lossy_text`.
    pub offset: usize,
}

pub(super) fn to_text(bytes: &[u8]) -> Result<String, DecodeFault> {
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => utf8(rest),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // Our files start with an ASCII character, so a zero byte beside it gives UTF-16 away.
        [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    }
}

fn utf8(bytes: &[u8]) -> Result<String, DecodeFault> {
    std::str::from_utf8(bytes).map(str::to_owned).map_err(|error| DecodeFault {
        encoding: "UTF-8",
        lossy_text: String::from_utf8_lossy(bytes).into_owned(),
        offset: error.valid_up_to(),
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, DecodeFault> {
    const LONE_SURROGATE: u16 = 0xDC00;
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let units = pairs.iter().copied().map(unit).chain(odd_byte.iter().map(|_| LONE_SURROGATE));
    let mut text = String::with_capacity(pairs.len());
    let mut first_fault = None;
    for decoded in char::decode_utf16(units) {
        if decoded.is_err() {
            first_fault.get_or_insert(text.len());
        }
        text.push(decoded.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    match first_fault {
        None => Ok(text),
        Some(offset) => Err(DecodeFault { encoding: "UTF-16", lossy_text: text, offset }),
    }
}
