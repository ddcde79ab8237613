//! The tiles of a layer, in each of Tiled's encodings.

use std::io::{self, Read as _};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::{
    document::quoted,
    import::entry::{Entry, Read, SAVE_AGAIN},
};

/// Exactly `count` global tile ids, row by row. `piece` is the layer itself, or one of its chunks.
pub(super) fn gids(layer: Entry, piece: Entry, count: usize) -> Read<Vec<u32>> {
    let data = piece.need("data")?;
    let damaged = |cause: String| data.fault(format!("these tiles cannot be read: {cause}"), SAVE_AGAIN);
    let gids: Vec<u32> = match (data.json.as_str(), layer.text("encoding")?) {
        (None, _) => data.items().map(Entry::as_whole).collect::<Read<_>>()?,
        (Some(text), "csv") => {
            let gid =
                |word: &str| word.parse().map_err(|_| damaged(format!("{} is not a tile", quoted(word))));
            text.trim().trim_end_matches(',').split(',').map(str::trim).map(gid).collect::<Read<_>>()?
        }
        (Some(text), "base64") => {
            let packed = STANDARD.decode(text.split_whitespace().collect::<String>());
            let packed = packed.map_err(|error| damaged(error.to_string()))?;
            let bytes = unpack(&packed, layer.text("compression")?, 4 * count as u64);
            let bytes = bytes.map_err(|error| damaged(error.to_string()))?;
            bytes.as_chunks::<4>().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect()
        }
        (Some(_), other) => return Err(damaged(format!("the encoding {} is unknown", quoted(other)))),
    };
    match gids.len() {
        found if found < count => {
            Err(damaged(format!("the layer's size calls for {count}, and there are {found}")))
        }
        found if found > count => {
            Err(damaged(format!("the layer's size calls for {count}, and there are more")))
        }
        _ => Ok(gids),
    }
}

/// Stops one tile past what is expected, however much the data would unpack to.
fn unpack(packed: &[u8], compression: &str, expected: u64) -> io::Result<Vec<u8>> {
    let reader: Box<dyn io::Read + '_> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => {
            Box::new(StreamingDecoder::new(packed).map_err(|error| io::Error::other(error.to_string()))?)
        }
        other => return Err(io::Error::other(format!("the compression {} is unknown", quoted(other)))),
    };
    let mut bytes = Vec::new();
    reader.take(expected + 4).read_to_end(&mut bytes)?;
    Ok(bytes)
}
