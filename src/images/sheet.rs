//! The frames of a sprite sheet, and its animations.

use std::{collections::BTreeMap, sync::Arc};

use crate::document::limits;

/// How long a frame lasts where nothing says.
const FRAME_SECONDS: f64 = 0.1;

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    /// Its place in the image: x, y, width and height.
    pub rect: [u32; 4],
    /// Its size before its empty edges were trimmed, and where `rect` lies within that.
    pub size: [u32; 2],
    pub offset: [u32; 2],
    pub seconds: f64,
}

impl Frame {
    fn untrimmed(rect: [u32; 4]) -> Self {
        Self { rect, size: [rect[2], rect[3]], offset: [0, 0], seconds: FRAME_SECONDS }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Facing {
    Right,
    Down,
    Left,
    Up,
}

impl Facing {
    /// A diagonal counts as sideways.
    fn of(degrees: f64) -> Self {
        match degrees.rem_euclid(360.0) {
            46.0..=134.0 => Self::Down,
            134.0..=226.0 => Self::Left,
            226.0..=314.0 => Self::Up,
            _ => Self::Right,
        }
    }

    fn named(word: &str) -> Option<Self> {
        match word {
            "right" | "east" | "side" => Some(Self::Right),
            "down" | "south" | "front" => Some(Self::Down),
            "left" | "west" => Some(Self::Left),
            "up" | "north" | "back" => Some(Self::Up),
            _ => None,
        }
    }
}

/// How far an animation has got.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Playhead {
    /// Seconds of going round and round, unless the sheet says how often.
    Looping(f64),
    /// Seconds of playing once. It stays on its last frame.
    Once(f64),
    /// From 0 to 1, however long its frames are meant to last.
    Share(f64),
}

#[derive(Debug)]
pub(crate) struct Animation {
    /// Never empty. Each has the time at which it ends.
    frames: Vec<(Frame, f64)>,
    /// After this many seconds it stays on its last frame.
    end: f64,
}

impl Animation {
    fn new(frames: impl IntoIterator<Item = Frame>, repeats: Option<f64>) -> Option<Arc<Self>> {
        let mut length = 0.0;
        let timed = frames.into_iter().map(|frame| {
            length += frame.seconds;
            (frame, length)
        });
        let frames: Vec<_> = timed.collect();
        let end = repeats.map_or(f64::INFINITY, |repeats| repeats * length);
        (!frames.is_empty()).then(|| Arc::new(Self { frames, end }))
    }

    pub fn frame(&self, playhead: Playhead) -> Frame {
        let last = self.frames.len() - 1;
        let length = self.frames[last].1;
        let time = match playhead {
            Playhead::Looping(seconds) if seconds < self.end => seconds.max(0.0) % length,
            Playhead::Looping(_) => length,
            Playhead::Once(seconds) => seconds,
            Playhead::Share(share) => share * length,
        };
        self.frames[self.frames.partition_point(|&(_, end)| end <= time).min(last)].0
    }
}

/// The animations that share a name.
#[derive(Clone, Debug, Default)]
struct Views {
    any: Option<Arc<Animation>>,
    by_facing: [Option<Arc<Animation>>; 4],
}

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    /// Never empty.
    frames: Vec<Frame>,
    whole: Arc<Animation>,
    /// By name in lower case. `walk_left` is there under that name, and as a view of `walk`.
    animations: BTreeMap<String, Views>,
}

impl Sheet {
    /// `None` if there are no frames.
    pub fn new(frames: Vec<Frame>) -> Option<Self> {
        Some(Self {
            whole: Animation::new(frames.iter().copied(), None)?,
            frames,
            animations: BTreeMap::new(),
        })
    }

    /// An image that is all one frame.
    pub fn single([width, height]: [u32; 2]) -> Self {
        Self::new(vec![Frame::untrimmed([0, 0, width, height])]).expect("it has a frame")
    }

    /// Cuts an image into frames, row by row. `Err` says why it cannot be.
    pub fn grid(image: [u32; 2], [width, height]: [u32; 2]) -> Result<Self, String> {
        let columns = image[0].checked_div(width).unwrap_or(0);
        let count = columns * image[1].checked_div(height).unwrap_or(0);
        if count as usize > limits::IMAGE_FRAMES {
            return Err(format!("this makes {count} frames, and the limit is {}", limits::IMAGE_FRAMES));
        }
        let frame =
            |index| Frame::untrimmed([index % columns * width, index / columns * height, width, height]);
        Self::new((0..count).map(frame).collect()).ok_or_else(|| {
            format!("no frame of {width} by {height} pixels fits in an image of {} by {}", image[0], image[1])
        })
    }

    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// Names a run of frames. `seconds` replaces the time of each. `Err` says why it cannot be.
    pub fn add(
        &mut self,
        name: &str,
        order: &[usize],
        seconds: Option<f64>,
        repeats: Option<f64>,
    ) -> Result<(), String> {
        if let Some(beyond) = order.iter().find(|&&index| index >= self.frames.len()) {
            return Err(format!("there is no frame {beyond}: they go from 0 to {}", self.frames.len() - 1));
        }
        let frames = order.iter().map(|&index| self.frames[index]);
        let frames = frames.map(|frame| Frame { seconds: seconds.unwrap_or(frame.seconds), ..frame });
        let animation = Animation::new(frames, repeats).ok_or("this animation has no frames")?;
        let name = name.trim().to_lowercase();
        if let Some((stem, word)) = name.rsplit_once(['_', '-', ' '])
            && let Some(facing) = Facing::named(word)
        {
            let views = self.animations.entry(stem.to_owned()).or_default();
            views.by_facing[facing as usize] = Some(animation.clone());
        }
        self.animations.entry(name).or_default().any = Some(animation);
        Ok(())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.animations.keys().map(String::as_str)
    }

    /// The view of an animation that best suits a heading in degrees, and whether it has to be mirrored.
    /// One that names no way is taken to face right.
    pub fn animation(&self, name: &str, heading: f64) -> Option<(&Animation, bool)> {
        let has_capitals = name.chars().any(char::is_uppercase);
        let views =
            if has_capitals { self.animations.get(&name.to_lowercase()) } else { self.animations.get(name) }?;
        let view =
            |facing: Facing, is_mirrored| Some((views.by_facing[facing as usize].as_deref()?, is_mirrored));
        let (facing, is_left) = (Facing::of(heading), is_leftward(heading));
        let (near, far) = if is_left { (Facing::Left, Facing::Right) } else { (Facing::Right, Facing::Left) };
        let sideways = || view(near, false).or(view(far, true));
        view(facing, false)
            .or_else(|| sideways().filter(|_| facing == near))
            .or_else(|| Some((views.any.as_deref()?, is_left)))
            .or_else(sideways)
            .or(view(Facing::Down, false))
            .or(view(Facing::Up, false))
    }

    /// What shows when no animation is called for, and whether it has to be mirrored: all the frames in
    /// turn, or the first if they are divided into animations.
    pub fn fallback(&self, seconds: f64, heading: f64) -> (Frame, bool) {
        let seconds = if self.animations.is_empty() { seconds } else { 0.0 };
        (self.whole.frame(Playhead::Looping(seconds)), is_leftward(heading))
    }
}

/// With a margin, so that one who walks straight up or down does not flicker.
fn is_leftward(heading: f64) -> bool {
    (95.0..265.0).contains(&heading.rem_euclid(360.0))
}
