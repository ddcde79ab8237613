//! The emitter file. A field's doc comment is its help text.

use serde::Deserialize;

use crate::document::{
    Described, Document, FileKind, Problems, Shape, check, check_header, header_fields, misspelling_of,
    record, typed,
};

const LIFE: Shape = Shape::number(0.02, 30.0, "s");
const SIZE: Shape = Shape::metres(0.01, 4.0);
const DELAY: Shape = Shape::number(0.0, 30.0, "s");
const FORMS: Shape =
    Shape::Keyword(&["torus", "cone", "firework", "heart", "sphere", "angle_ring", "circle"]);

/// The fields that are the two ends of one range.
pub(crate) const RANGES: [[&str; 2]; 2] = [["life_min", "life_max"], ["size_min", "size_max"]];

/// An emitter's `shape`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Form {
    Torus,
    Cone,
    Firework,
    Heart,
    Sphere,
    AngleRing,
    Circle,
}

impl Form {
    /// Whether this field of an emitter changes anything for this shape.
    pub fn uses(self, field: &str) -> bool {
        match field {
            "angle" => matches!(self, Self::Cone | Self::Firework | Self::AngleRing),
            "thickness" => self == Self::Torus,
            _ => true,
        }
    }
}

record! {
    #[derive(PartialEq)]
    pub(crate) struct Emitter: Record {
        /// Whether it emits at all.
        on: bool = true,
        /// Where particles start, and which way they fly.
        shape: Form as (FORMS) = "circle",
        /// The size of the shape. For a cone, that of its mouth; for a firework, how far the rocket climbs.
        radius: f64 as (Shape::metres(0.0, 32.0)) = 0.5,
        /// The width of a torus's tube.
        thickness: f64 as (Shape::metres(0.0, 16.0)) = 0.3,
        /// The slope: of a cone's side from its axis, of an angle ring from the ground, of a rocket from upright.
        angle: f64 as (Shape::number(0.0, 90.0, "°")) = 30,
        /// How much of the way round the shape is used.
        arc: f64 as (Shape::number(0.0, 360.0, "°")) = 360,
        /// Turns the shape. A cone points this way, and an arc starts here.
        facing: f64 as (Shape::number(-360.0, 360.0, "°")) = 0,
        /// Whether particles take random places round the torus or other shape, and not even ones in order.
        random_placement: bool = false,
        /// How many batches it emits, one after another.
        batch_count: u64 as (Shape::Integer { min: 1, max: 200 }) = 1,
        /// The particles in each batch.
        batch_size: u64 as (Shape::Integer { min: 1, max: 2000 }) = 40,
        /// The time from a batch's first particle to its last.
        interval: f64 as (DELAY) = 0,
        /// The time from a batch's last particle to the next batch's first.
        pause: f64 as (DELAY) = 0.1,
        /// While this many of one effect are alive, those that fall due are left out.
        max_particles: u64 as (Shape::Integer { min: 1, max: 10_000 }) = 1000,
        /// The shortest that a particle lives.
        life_min: f64 as (LIFE) = 0.5,
        /// The longest that a particle lives.
        life_max: f64 as (LIFE) = 1,
        /// The smallest width of a particle.
        size_min: f64 as (SIZE) = 0.1,
        /// The largest width of a particle.
        size_max: f64 as (SIZE) = 0.2,
        /// How fast a particle starts. Below zero it flies inwards.
        speed: f64 as (Shape::number(-50.0, 50.0, "m/s")) = 2,
        /// How quickly a particle slows: its speed falls to 37% in 1 / drag seconds.
        drag: f64 as (Shape::number(0.0, 30.0, "/s")) = 0,
        /// A particle's colour at birth.
        color: String as (Shape::Color) = "#ffe9b0",
        /// Its colour as it fades out. Left out: it keeps its colour.
        end_color: Option<String> as (Shape::Color),
    }
}

impl Emitter {
    pub fn file_shape() -> Shape {
        Shape::Record(header_fields().into_iter().chain(Self::shape().fields().to_vec()).collect())
    }

    /// `None` if the file has an error.
    pub fn read(document: &Document, problems: &mut Problems) -> Option<Self> {
        let (json, errors_before) = (&document.root, problems.error_mark());
        let mut report = problems.about(&document.source);
        check_header(json, Some(FileKind::Emitter), false, &mut report)?;
        let shape = Self::file_shape();
        let plain = check(json, &shape, "the emitter", &mut report)?;
        let keys = json.members().iter().map(|member| member.key.to_lowercase());
        let refused: Vec<_> = keys.filter(|key| plain.get(key).is_none()).collect();
        // A bad or misspelt field has taken its default, which the checks below would blame on the author.
        let is_sound =
            |field: &str| !refused.iter().any(|key| key == field || misspelling_of(key, [field]).is_some());
        let emitter: Self = typed(plain, &shape);
        let ends = [(emitter.life_min, emitter.life_max), (emitter.size_min, emitter.size_max)];
        for ([low, high], (min, max)) in RANGES
            .into_iter()
            .zip(ends)
            .filter(|([low, high], (min, max))| min > max && is_sound(low) && is_sound(high))
        {
            report.error(
                json.get(low).map_or(json.span_of(high), |low| low.span),
                format!("\"{low}\" is {min}, which is more than \"{high}\", {max}"),
                format!("set both, with \"{low}\" no more than \"{high}\""),
            );
        }
        let is_unused = |key: &str| is_sound("shape") && !emitter.shape.uses(&key.to_lowercase());
        for member in json.members().iter().filter(|member| is_unused(&member.key)) {
            let message = format!("\"{}\" has no effect on this shape", member.key);
            report.warning(member.key_span, message, "remove it, or choose another \"shape\"");
        }
        (problems.error_mark() == errors_before).then_some(emitter)
    }

    /// When a particle is born, in seconds from the start. They are counted across batches.
    #[cfg(feature = "app")]
    pub fn birth(&self, index: u64) -> f64 {
        let (batch, place) = (index / self.batch_size, index % self.batch_size);
        let share = place as f64 / (self.batch_size - 1).max(1) as f64;
        batch as f64 * (self.interval + self.pause) + share * self.interval
    }

    #[cfg(feature = "app")]
    pub fn total(&self) -> u64 {
        self.batch_count * self.batch_size
    }

    /// Seconds after which no particle is left.
    #[cfg(feature = "app")]
    pub fn duration(&self) -> f64 {
        self.birth(self.total() - 1) + self.life_max
    }

    /// How far a speed of 1 m/s carries a particle in this time.
    #[cfg(feature = "app")]
    pub fn travel(&self, seconds: f64) -> f64 {
        if self.drag < 1e-9 { seconds } else { -(-self.drag * seconds).exp_m1() / self.drag }
    }

    /// No particle's centre gets further than this from the effect's.
    #[cfg(feature = "app")]
    pub fn reach(&self) -> f64 {
        let tube = if self.shape == Form::Torus { self.thickness / 2.0 } else { 0.0 };
        self.radius + tube + self.speed.abs() * self.travel(self.life_max)
    }
}

/// From `"#rrggbb"`.
#[cfg(feature = "app")]
pub(crate) fn rgb(color: &str) -> [u8; 3] {
    let [_, channels @ ..] =
        u32::from_str_radix(color.trim_start_matches('#'), 16).unwrap_or(0).to_be_bytes();
    channels
}
