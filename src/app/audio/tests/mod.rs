mod mixing;
mod playing;
mod recorded;

use super::{dsp::Frame, mixer::Mixer};

/// Low, so that tests are quick.
const RATE: u32 = 16_000;

fn take(mixer: &mut Mixer, frames: usize) -> Vec<Frame> {
    let mut sound = vec![[0.0; 2]; frames];
    mixer.fill(&mut sound);
    sound
}

fn peak(sound: &[Frame]) -> f32 {
    assert!(sound.as_flattened().iter().all(|sample| sample.is_finite()));
    sound.as_flattened().iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// Of the left and of the right.
fn rms(sound: &[Frame]) -> [f32; 2] {
    [0, 1]
        .map(|side| (sound.iter().map(|frame| frame[side].powi(2)).sum::<f32>() / sound.len() as f32).sqrt())
}

fn loudness(sound: &[Frame]) -> f32 {
    let [left, right] = rms(sound);
    left.hypot(right)
}

/// The change from each frame to the next, which is what high pitches and clicks are made of.
fn slopes(sound: &[Frame]) -> Vec<Frame> {
    sound.windows(2).map(|pair| [pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]]).collect()
}
