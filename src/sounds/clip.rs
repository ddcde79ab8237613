//! A sound as its file holds it. It is decoded while it plays, so a long one costs no wait and little memory.

use std::sync::Arc;

use super::stream::Stream;
use crate::{assets::Fault, document::limits};

const EXPORT: &str = "export it again, as WAV or Ogg Vorbis";

#[derive(Clone)]
pub(crate) struct Clip {
    /// What messages call it.
    file: Arc<str>,
    bytes: Bytes,
    /// Frames a second.
    pub rate: u32,
    pub frames: u64,
}

/// Shared by all that play it.
#[derive(Clone)]
pub(super) struct Bytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Clip {
    pub fn open(file: String, bytes: Vec<u8>) -> Result<Self, Fault> {
        let mut clip = Self { file: file.as_str().into(), bytes: Bytes(Arc::new(bytes)), rate: 0, frames: 0 };
        let refusal = |why: String, remedy: &str| Err(Fault::new(format!("{file} {why}"), remedy));
        let bytes = clip.bytes.as_ref();
        if bytes.starts_with(b"OggS") {
            if let Some(why) = ogg_fault(bytes) {
                return refusal(why.to_owned(), EXPORT);
            }
        } else if !bytes.starts_with(b"RIFF") {
            return refusal("is neither WAV nor Ogg Vorbis".to_owned(), EXPORT);
        }
        let stream = Stream::open(clip.bytes.clone()).map_err(|why| clip.damage(&why))?;
        let (rate, channels) = (stream.rate, stream.channels());
        if !limits::SOUND_RATES.contains(&rate) {
            let (least, most) = limits::SOUND_RATES.into_inner();
            let why = format!("has a sample rate of {rate} Hz, which is not from {least} to {most}");
            return refusal(why, "export it at 48000 Hz");
        }
        if channels > limits::SOUND_CHANNELS {
            let why = format!("has {channels} channels, and the most is {}", limits::SOUND_CHANNELS);
            return refusal(why, "export it in mono or stereo");
        }
        clip.rate = rate;
        clip.frames = stream.length();
        if clip.frames > u64::from(clip.rate) * 60 * limits::SOUND_MINUTES {
            return refusal(format!("is longer than {} minutes", limits::SOUND_MINUTES), "shorten it");
        }
        if clip.frames == 0 {
            return refusal("holds no sound".to_owned(), EXPORT);
        }
        Ok(clip)
    }

    pub fn stream(&self) -> Result<Stream, Fault> {
        let mut stream = Stream::open(self.bytes.clone()).map_err(|why| self.damage(&why))?;
        stream.expect(self.frames);
        Ok(stream)
    }

    /// Decodes all of it, to find damage that its header does not show.
    pub fn verify(&self) -> Result<(), Fault> {
        let (mut stream, mut frames) = (self.stream()?, Vec::new());
        while stream.decode_more(&mut frames).map_err(|why| self.damage(&why))? {
            frames.clear();
        }
        Ok(())
    }

    pub fn damage(&self, why: &str) -> Fault {
        Fault::new(format!("{} is damaged, or of a kind that cannot be played: {why}", self.file), EXPORT)
    }

    #[cfg(feature = "app")]
    pub fn size(&self) -> usize {
        self.bytes.as_ref().len()
    }
}

/// What the decoder would pass over in silence, or have no good words for.
fn ogg_fault(mut rest: &[u8]) -> Option<&'static str> {
    const HEADER: usize = 27;
    const CUT_SHORT: &str = "is cut short";
    let mut is_first = true;
    while rest.starts_with(b"OggS") {
        let table = rest.get(HEADER - 1).and_then(|&count| rest.get(HEADER..HEADER + usize::from(count)));
        let Some(table) = table else { return Some(CUT_SHORT) };
        let (body, starts_stream) = (&rest[HEADER + table.len()..], rest[5] & 2 != 0);
        if is_first && !body.starts_with(b"\x01vorbis") {
            return Some("holds something other than Vorbis, such as Opus");
        }
        if starts_stream && !is_first {
            return Some("holds more than one stream");
        }
        let Some(next) = body.get(table.iter().map(|&bytes| usize::from(bytes)).sum()..) else {
            return Some(CUT_SHORT);
        };
        rest = next;
        is_first = false;
    }
    None
}
