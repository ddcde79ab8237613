//! The night: wind, crickets, and now and then a few notes from far away. None of it repeats.

use super::{
    dsp::{BLOCK, Band, Block, Random},
    instruments::{BELL, BELL_CRICKET, FIELD_CRICKET, KOTO},
    placement::Placement,
    score::{self, Note, SCALE},
    voice::Voice,
};

/// The RMS of the strongest gust. More would mask footsteps from behind a wall.
const WIND: f32 = 0.005;
const WIND_Q: f32 = 0.9;
const CRICKETS: f32 = 0.011;
const MUSIC: f32 = 0.055;

#[derive(Default)]
pub(super) struct Ambience {
    random: Random,
    wind: [Band; 2],
    /// From 0 to 1, on each side.
    gust: [f32; 2],
    next_gust: [f32; 2],
    voices: Vec<Voice>,
    seconds: f64,
    gust_due: f64,
    crickets_due: [f64; 2],
    phrase_due: Option<f64>,
}

impl Ambience {
    pub fn add_to(&mut self, block: &mut Block, rate: f32) {
        self.seconds += BLOCK as f64 / f64::from(rate);
        self.blow(block, rate);
        self.chirp();
        self.play_phrase();
        for voice in self.voices.iter_mut() {
            voice.add_to(block, rate);
        }
        self.voices.retain(|voice| !voice.is_over());
    }

    fn later(&mut self, soonest: f32, latest: f32) -> f64 {
        self.seconds + f64::from(self.random.between(soonest, latest))
    }

    fn blow(&mut self, block: &mut Block, rate: f32) {
        if self.seconds >= self.gust_due {
            let strength = self.random.between(0.45, 0.92).powi(2);
            self.next_gust = [(); 2].map(|()| strength * self.random.vary(0.18));
            self.gust_due = self.later(2.0, 6.0);
        }
        for (side, band) in self.wind.iter_mut().enumerate() {
            let gust = &mut self.gust[side];
            *gust += (self.next_gust[side] - *gust) * 0.6 * BLOCK as f32 / rate;
            band.tune(220.0 + 520.0 * *gust, WIND_Q, rate);
            for frame in block.iter_mut() {
                frame[side] += band.pass(self.random.signed()) * WIND * *gust;
            }
        }
    }

    /// One of each kind, on either side. Each sings a few times and then rests.
    fn chirp(&mut self) {
        for (index, (song, gap, pan)) in
            [(BELL_CRICKET, 0.95, -0.5), (FIELD_CRICKET, 0.34, 0.55)].into_iter().enumerate()
        {
            if self.seconds >= self.crickets_due[index] {
                let (count, pitch) = (self.random.between(2.0, 6.0).floor(), 0.6 * self.random.signed());
                let chirp = |turn: u8| {
                    (
                        song,
                        gap * (f32::from(turn) + self.random.between(0.0, 0.1)),
                        pitch,
                        self.random.vary(0.25),
                    )
                };
                let notes: Vec<Note> = (0..count as u8).map(chirp).collect();
                let (gain, pan) = (CRICKETS * self.random.vary(0.35), pan * self.random.vary(0.4));
                self.start(&notes, Placement { gain, pan, ..Placement::HERE });
                self.crickets_due[index] = self.later(count * gap + 1.0, count * gap + 7.0);
            }
        }
    }

    /// A temple bell, or a koto that wanders down the scale and comes to rest on the tonic or the fifth.
    fn play_phrase(&mut self) {
        if self.seconds < *self.phrase_due.get_or_insert(self.seconds + 6.0) {
            return;
        }
        let mut notes: Vec<Note> = Vec::new();
        if self.random.between(0.0, 1.0) < 0.25 {
            notes.push((BELL, 0.0, -12.0, 1.0));
        } else {
            let (mut degree, mut start) = (self.random.between(3.0, 8.0) as i32, 0.0);
            let least = self.random.between(3.0, 6.0) as usize;
            loop {
                let (octave, place) = (degree.div_euclid(5), degree.rem_euclid(5) as usize);
                notes.push((KOTO, start, 12.0 * octave as f32 + SCALE[place], 0.8 * self.random.vary(0.25)));
                let is_ending = notes.len() >= least;
                if is_ending && matches!(place, 0 | 3) {
                    break;
                }
                degree +=
                    if is_ending { -1 } else { [-2, -1, -1, 1][self.random.between(0.0, 3.99) as usize] };
                start +=
                    [0.3, 0.6, 0.6, 1.1][self.random.between(0.0, 3.99) as usize] * self.random.vary(0.08);
            }
        }
        let pan = 0.3 * self.random.signed();
        self.start(&notes, Placement { gain: MUSIC, pan, cutoff: 2200.0 });
        self.phrase_due = Some(self.later(18.0, 40.0));
    }

    fn start(&mut self, notes: &[Note], placement: Placement) {
        self.voices.push(Voice::new(score::layers(notes), placement, self.random.fork()));
    }
}
