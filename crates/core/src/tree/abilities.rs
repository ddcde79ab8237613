//! What a host may offer to leaves beyond its keys. Each trait gives [`Tick`] methods that need no import.

use super::{Happening, Host, Status, Tick};
use crate::{
    expr::Value,
    geometry::{Point, heading, within_turn},
    id::Id,
};

/// A host with a body that leaves turn and move.
pub trait Embodied: Host {
    /// Where the body is.
    fn position(&self, world: &Self::World) -> Point;
    /// The way it faces in degrees, counting any turn already asked for on this tick.
    fn facing(&self, world: &Self::World) -> f64;
    /// Notes a turn to a direction from 0 to 360 degrees.
    fn face(&mut self, degrees: f64);
    /// Notes this tick's velocity, which is finite.
    fn steer(&mut self, velocity: Point);
    /// Whether nothing bars the straight way to a point.
    fn has_room_to(&self, world: &Self::World, point: Point) -> bool;
}

/// The agent's own body. What a leaf asks for happens after every agent has thought.
///
/// Its health and its senses are keys, such as `self.health` and `sense.target`. Take them through a
/// parameter, so that a tree can bind another key in their place.
impl<H: Embodied> Tick<'_, H> {
    /// Where the agent is.
    #[inline]
    pub fn position(&self) -> Point {
        self.host.position(self.world)
    }

    /// The way it faces in degrees, counting any turn already asked for on this tick.
    #[inline]
    pub fn facing(&self) -> f64 {
        self.host.facing(self.world)
    }

    /// Turns to a direction in degrees.
    #[inline]
    pub fn face(&mut self, degrees: f64) {
        if degrees.is_finite() {
            self.host.face(within_turn(degrees));
        }
    }

    /// Turns towards a point.
    pub fn face_towards(&mut self, point: Point) {
        if point != self.position() {
            self.face(heading(point - self.position()));
        }
    }

    /// Moves at this velocity, in m/s, for this tick. The game cuts it to 100 m/s.
    #[inline]
    pub fn steer(&mut self, velocity: Point) {
        if velocity.length().is_finite() {
            self.host.steer(velocity);
        }
    }

    /// Whether the agent can walk straight to a point without meeting a wall, a closed door, a crate or a
    /// `fixed` body.
    pub fn has_room_to(&self, point: Point) -> bool {
        self.host.has_room_to(self.world, point)
    }
}

/// A host that can strike.
pub trait Armed: Host {
    /// Notes that a swing is to start, unless one is in progress.
    fn strike(&mut self);
    /// Whether a swing is in progress.
    fn is_swinging(&self, world: &Self::World) -> bool;
    /// Whether a swing could reach the entity.
    fn can_strike(&self, world: &Self::World, entity: &Id) -> bool;
}

/// The agent's weapon.
impl<H: Armed> Tick<'_, H> {
    /// Starts a swing, unless one is in progress.
    pub fn strike(&mut self) {
        self.host.strike();
    }

    /// Whether a swing is in progress.
    pub fn is_swinging(&self) -> bool {
        self.host.is_swinging(self.world)
    }

    /// Whether an entity is in sight and within reach, with no wall between.
    pub fn can_strike(&self, entity: &Id) -> bool {
        self.host.can_strike(self.world, entity)
    }
}

/// A host whose world has signals: named values, such as `gate.on`, that trees share with circuits.
pub trait Wired: Host {
    /// The signal's value, if there is such a signal.
    fn signal(&self, world: &Self::World, name: &str) -> Option<Value>;
    /// Notes a write, for the host to apply once every agent has thought. An `Err` says why it is refused.
    fn set_signal(&mut self, world: &Self::World, name: &str, on: bool) -> Result<(), String>;
    /// The shared key that the signal is in a trace.
    fn signal_key(&self, world: &Self::World, name: &str) -> Id;
}

/// The level's signals. Take the name from a parameter that is declared with
/// [`naming`](super::Declaration::naming), so that `glassmind check` knows of it.
impl<H: Wired> Tick<'_, H> {
    /// The value of a signal such as `"gate.on"`. `None` if the level lacks it and no tree has set it.
    pub fn signal(&mut self, name: &str) -> Option<Value> {
        let value = self.host.signal(self.world, name);
        self.depend(|sleep| sleep.shared_keys.push(self.host.signal_key(self.world, name)));
        if self.is_explained() {
            let key = self.host.signal_key(self.world, name);
            self.record(Happening::ReadShared { key, value: value.clone().unwrap_or_default() });
        }
        value
    }

    /// Turns a signal on or off from the next tick. Fails if it can only be read, or is a pin that the level lacks.
    pub fn set_signal(&mut self, name: &str, on: bool) -> Status {
        if let Err(reason) = self.host.set_signal(self.world, name, on) {
            return self.fail(|| reason);
        }
        self.record_shared_write(|tick| Happening::WroteShared {
            key: tick.host.signal_key(tick.world, name),
            value: on.into(),
        });
        Status::Success
    }
}

/// A shape that is drawn for debugging.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// From one point to another.
    Line(Point, Point),
    /// A centre and a radius.
    Circle(Point, f64),
    /// A marker of a fixed size on the screen.
    Dot(Point),
    /// A label.
    Text(Point, String),
}

impl Figure {
    /// Whether all its numbers are.
    pub fn is_finite(&self) -> bool {
        match self {
            Self::Line(a, b) => a.is_finite() && b.is_finite(),
            Self::Circle(centre, radius) => centre.is_finite() && radius.is_finite(),
            Self::Dot(at) | Self::Text(at, _) => at.is_finite(),
        }
    }
}

/// A host that shows what its leaves draw.
pub trait Drawing: Host {
    /// Where to put a figure that is drawn on the tick `now`. `None` if it would not be shown.
    fn figures(&mut self, now: u64) -> Option<&mut Vec<Figure>>;
}

/// Drawing for this tick, which the game shows in the debug layer "Leaf lines". It never changes the world
/// or its hash, and while the layer is hidden it does nothing.
impl<H: Drawing> Tick<'_, H> {
    /// Draws a line.
    pub fn debug_line(&mut self, from: Point, to: Point) {
        self.draw(|| Figure::Line(from, to));
    }

    /// Draws a circle.
    pub fn debug_circle(&mut self, centre: Point, radius: f64) {
        self.draw(|| Figure::Circle(centre, radius));
    }

    /// Writes a label. `text` is called only if it will be shown.
    pub fn debug_text(&mut self, at: Point, text: impl FnOnce() -> String) {
        self.draw(|| Figure::Text(at, text()));
    }

    #[inline]
    fn draw(&mut self, figure: impl FnOnce() -> Figure) {
        if let Some(figures) = self.host.figures(self.now) {
            figures.extend(Some(figure()).filter(Figure::is_finite));
        }
    }
}
