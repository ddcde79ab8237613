//! How a sound reaches the listener: how loud, from which side and how dull.
//!
//! It takes the three ways that agents hear by, in [`Acoustics::carries`], but has a keener ear.

use crate::{geometry::Point, sense::Acoustics};

/// A sound is heard out to `NEAR + KEENNESS * radius` metres. With a guard's ear, the player would hear
/// a crouching thief only at arm's length.
const NEAR: f64 = 7.0;
const KEENNESS: f64 = 2.5;
/// Metres at which a sound with no limit to its reach would have half its amplitude.
const HALVING: f64 = 7.0;
/// Within about this many metres, a sound moves to the middle.
const HEAD: f64 = 1.5;
/// A sound wholly in one ear is unpleasant in headphones.
const WIDEST: f64 = 0.85;

/// Cut-off frequencies in Hz: in the open, just round a corner, and behind one wall.
const OPEN: f64 = 12_000.0;
const CORNER: f64 = 2_600.0;
const WALL: f64 = 750.0;
const CORNER_GAIN: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Placement {
    pub gain: f32,
    /// From -1, on the left, to 1.
    pub pan: f32,
    /// What is above this many Hz is lost.
    pub cutoff: f32,
}

impl Placement {
    pub const HERE: Self = Self { gain: 1.0, pan: 0.0, cutoff: OPEN as f32 };
}

#[derive(Clone, Copy)]
pub(super) struct Listener {
    pub at: Point,
    /// Metres that count as one. It is above 1 for someone who watches from high up.
    pub scale: f64,
}

impl Listener {
    /// The most that [`Self::place`] can give. It costs no look at the walls.
    pub fn gain_in_the_open(&self, source: Point, radius: f64) -> f64 {
        self.gain(source.distance(self.at), radius)
    }

    fn gain(&self, distance: f64, radius: f64) -> f64 {
        let distance = distance / self.scale;
        let share = distance / (NEAR + KEENNESS * radius);
        if share < 1.0 { (1.0 - share * share) / (1.0 + distance / HALVING) } else { 0.0 }
    }

    /// None if it is not heard. Like an agent, the listener can tell where a sound was made, whichever
    /// way it came. Without `finds_ways` it searches for no path.
    pub fn place(
        &self,
        source: Point,
        radius: f64,
        acoustics: Acoustics,
        finds_ways: bool,
    ) -> Option<Placement> {
        let (offset, blockers) = (source - self.at, acoustics.blockers);
        let distance = offset.length();
        // The centre of a view can be inside a wall, which would muffle everything.
        let (gain, cutoff) = if blockers.is_clear(source, self.at, 0.0) || blockers.contains(self.at) {
            (self.gain(distance, radius), OPEN / (1.0 + distance / self.scale / 20.0))
        } else {
            let walls = f64::from(blockers.count_entered(source, self.at).max(1));
            let through = (self.gain(distance / acoustics.muffling.powf(walls), radius), WALL / walls.sqrt());
            let way =
                finds_ways.then(|| acoustics.navigator.find_path(source, self.at, 0.0, blockers.closed));
            let round = way.flatten().map(|way| {
                let detour = (way.length - distance).max(0.0);
                (CORNER_GAIN * self.gain(way.length, radius), WALL + (CORNER - WALL) / (1.0 + detour / 4.0))
            });
            round.filter(|round| round.0 > through.0).unwrap_or(through)
        };
        let pan = WIDEST * offset.x / distance.hypot(HEAD * self.scale * self.scale);
        (gain > 0.0).then_some(Placement { gain: gain as f32, pan: pan as f32, cutoff: cutoff as f32 })
    }
}
