//! Bytes to text: UTF-8, unless a byte-order mark says UTF-16.

use encoding_rs::{DecoderResult, UTF_8};

pub(super) struct Decoded {
    /// It stops before the first bad byte.
    pub text: String,
    pub is_whole: bool,
    pub encoding: &'static str,
}

pub(super) fn to_text(bytes: &[u8]) -> Decoded {
    let mut decoder = UTF_8.new_decoder();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    text.shrink_to_fit();
    Decoded { text, is_whole: result == DecoderResult::InputEmpty, encoding: decoder.encoding().name() }
}
