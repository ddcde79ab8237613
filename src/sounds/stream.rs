//! Decodes a file a packet at a time, and mixes its channels down to two.

use std::{f32::consts::FRAC_1_SQRT_2, io::Cursor, panic::AssertUnwindSafe};

use symphonia::{
    core::{
        audio::{Channels, Position},
        codecs::audio::AudioDecoder,
        errors::Error,
        formats::{FormatReader, TrackType},
        io::MediaSourceStream,
    },
    default::formats::{OggReader, WavReader},
};

use super::{Frame, clip::Bytes};

/// Samples that are not whole numbers may be of any size. The limiter should not have to duck for long.
const LOUDEST: f32 = 4.0;
/// Encoders disagree by about a packet on where a sound starts and ends.
const SLACK: u64 = 2048;

pub(crate) struct Stream {
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    pub(super) rate: u32,
    /// How much of each channel goes to the left and to the right.
    shares: Vec<Frame>,
    /// By the header, if that says.
    length: Option<u64>,
    decoded: u64,
    samples: Vec<f32>,
}

impl Stream {
    pub(super) fn open(bytes: Bytes) -> Result<Self, String> {
        guarded(|| {
            let is_ogg = bytes.as_ref().starts_with(b"OggS");
            let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
            let reader: Box<dyn FormatReader> = match is_ogg {
                true => Box::new(OggReader::try_new(source, Default::default())?),
                false => Box::new(WavReader::try_new(source, Default::default())?),
            };
            let lack = || Error::DecodeError("its header is incomplete");
            let track = reader.default_track(TrackType::Audio).ok_or_else(lack)?;
            let format = track.codec_params.as_ref().and_then(|it| it.audio()).ok_or_else(lack)?;
            Ok(Self {
                decoder: symphonia::default::get_codecs().make_audio_decoder(format, &Default::default())?,
                rate: format.sample_rate.ok_or_else(lack)?,
                shares: format.channels.as_ref().filter(|it| it.count() > 0).map(shares).ok_or_else(lack)?,
                length: track.num_frames,
                decoded: 0,
                samples: Vec::new(),
                reader,
            })
        })
    }

    pub(super) fn channels(&self) -> usize {
        self.shares.len()
    }

    /// In frames. A WAV file that was written to a pipe does not say, so its packets are counted.
    pub(super) fn length(mut self) -> u64 {
        self.length.unwrap_or_else(|| {
            let packets = std::iter::from_fn(|| guarded(|| self.reader.next_packet()).ok()?);
            packets.take_while(|packet| !packet.data.is_empty()).map(|packet| packet.dur.get()).sum()
        })
    }

    /// No more than this is decoded, and much less is a fault.
    pub(super) fn expect(&mut self, frames: u64) {
        self.length = Some(frames);
    }

    /// Adds a packet's frames. False at the end.
    pub fn decode_more(&mut self, frames: &mut Vec<Frame>) -> Result<bool, String> {
        let left = self.length.unwrap_or(u64::MAX) - self.decoded;
        if left == 0 {
            return Ok(false);
        }
        let decode = || {
            let Some(packet) = self.reader.next_packet()?.filter(|it| !it.data.is_empty()) else {
                return Ok(false);
            };
            let sound = self.decoder.decode(&packet)?;
            self.samples.resize(sound.samples_interleaved(), 0.0);
            sound.copy_to_slice_interleaved(&mut self.samples);
            Ok(true)
        };
        match guarded(decode) {
            Ok(true) => {}
            _ if left <= SLACK && self.decoded > 0 => return Ok(false),
            Ok(false) => return Err("a part of it is missing".to_owned()),
            Err(why) => return Err(why),
        }
        let most = usize::try_from(left).unwrap_or(usize::MAX);
        for samples in self.samples.chunks_exact(self.shares.len()).take(most) {
            let mut frame = [0.0; 2];
            for (sample, [left, right]) in samples.iter().zip(&self.shares) {
                let sample = if sample.is_finite() { sample.clamp(-LOUDEST, LOUDEST) } else { 0.0 };
                frame[0] += sample * left;
                frame[1] += sample * right;
            }
            frames.push(frame);
            self.decoded += 1;
        }
        Ok(true)
    }
}

/// A fault in the decoder must not take the game, or the thread that plays all sound, with it.
fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, String> {
    match std::panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(Error::IoError(_))) => Err("a part of it is missing".to_owned()),
        Ok(Err(Error::DecodeError(why) | Error::Unsupported(why))) => Err(why.to_owned()),
        Ok(Err(error)) => Err(error.to_string()),
        Err(_) => Err("the decoder failed".to_owned()),
    }
}

/// The usual downmix: the centre and the surrounds are 3 dB down, and the subwoofer is left out.
fn shares(channels: &Channels) -> Vec<Frame> {
    const DOWN: f32 = FRAC_1_SQRT_2;
    let share = |position: Position| match position {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        Position::LFE1 => [0.0; 2],
        Position::REAR_LEFT | Position::SIDE_LEFT | Position::FRONT_LEFT_CENTER => [DOWN, 0.0],
        Position::REAR_RIGHT | Position::SIDE_RIGHT | Position::FRONT_RIGHT_CENTER => [0.0, DOWN],
        _ => [DOWN; 2],
    };
    match (channels, channels.count()) {
        (_, 1) => vec![[1.0; 2]],
        (_, 2) => vec![[1.0, 0.0], [0.0, 1.0]],
        (Channels::Positioned(positions), _) => positions.iter().map(share).collect(),
        (_, count) => vec![[1.0 / (count as f32).sqrt(); 2]; count],
    }
}
