//! The records of lights, props and floors.

use serde::{Deserialize, Serialize};

use super::{PickupFile, SignFile, TerminalFile, devices::*};
use crate::{
    document::{Described, Shape, limits, record},
    geometry::Point,
    id::Id,
};

const CORNERS: usize = 1_000;
const LIGHT_RADIUS: Shape = Shape::metres(0.01, 1024.0);

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum LightFile {
    Point(PointLightFile),
    Spot(SpotLightFile),
    Directional(DirectionalLightFile),
}

impl Described for LightFile {
    fn shape() -> Shape {
        Shape::Tagged(vec![
            ("point", PointLightFile::shape()),
            ("spot", SpotLightFile::shape()),
            ("directional", DirectionalLightFile::shape()),
        ])
    }
}

record! {
    pub(crate) struct PointLightFile: Record {
        /// Where it stands.
        at: Point,
        /// How far it lights.
        radius: f64 as (LIGHT_RADIUS) = 5,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Whether it shines at the start.
        on: bool = true,
        /// Whether a thrown stone breaks it.
        breakable: bool = true,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#ffb45e",
    }
}

record! {
    pub(crate) struct SpotLightFile: Record {
        /// Where it stands.
        at: Point,
        /// How far it lights.
        radius: f64 as (LIGHT_RADIUS) = 8,
        /// The way it points.
        facing: f64 as (Shape::DEGREES) = 0,
        /// The whole cone.
        angle: f64 as (Shape::number(0.0, 360.0, "°")) = 60,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Whether it shines at the start.
        on: bool = true,
        /// Whether a thrown stone breaks it.
        breakable: bool = true,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#ffd98a",
    }
}

record! {
    pub(crate) struct DirectionalLightFile: Record {
        /// The way the light travels.
        facing: f64 as (Shape::DEGREES) = 45,
        /// The length of a wall's shadow.
        shadow: f64 as (Shape::metres(0.0, 1024.0)) = 3,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Whether it shines at the start.
        on: bool = true,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#a9c4ff",
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum PropFile {
    Door(DoorFile),
    Item(ItemFile),
    Breakable(BreakableFile),
    Zone(ZoneFile),
    Button(ButtonFile),
    Lever(LeverFile),
    Plate(PlateFile),
    Tripwire(TripwireFile),
    Crate(CrateFile),
    Flag(FlagFile),
    Alarm(AlarmFile),
    Emitter(EmitterPropFile),
    Message(MessageFile),
    Spawner(SpawnerFile),
    Pickup(PickupFile),
    Sign(SignFile),
    Terminal(TerminalFile),
}

impl Described for PropFile {
    fn shape() -> Shape {
        Shape::Tagged(vec![
            ("door", DoorFile::shape()),
            ("item", ItemFile::shape()),
            ("breakable", BreakableFile::shape()),
            ("zone", ZoneFile::shape()),
            ("button", ButtonFile::shape()),
            ("lever", LeverFile::shape()),
            ("plate", PlateFile::shape()),
            ("tripwire", TripwireFile::shape()),
            ("crate", CrateFile::shape()),
            ("flag", FlagFile::shape()),
            ("alarm", AlarmFile::shape()),
            ("emitter", EmitterPropFile::shape()),
            ("message", MessageFile::shape()),
            ("spawner", SpawnerFile::shape()),
            ("pickup", PickupFile::shape()),
            ("sign", SignFile::shape()),
            ("terminal", TerminalFile::shape()),
        ])
    }
}

record! {
    pub(crate) struct DoorFile: Record {
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Its shape, as a rectangle.
        rect: Option<[f64; 4]> as (Shape::Rect),
        /// Its shape, as corners in either direction.
        polygon: Option<Vec<Point>> as (Shape::list(Shape::Point, CORNERS)),
        /// Whether it is open at the start.
        on: bool = false,
        /// Whether it cannot be moved by hand. Left out: only if it has a key.
        locked: Option<bool>,
        /// The id of the item whose carrier can unlock it.
        key: Option<Id>,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#d9cba8",
    }
}

record! {
    pub(crate) struct ItemFile: Record {
        /// Where it lies.
        at: Point,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Whether it is seen from afar even in shadow.
        glows: bool = false,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#f2d16b",
    }
}

record! {
    pub(crate) struct BreakableFile: Record {
        /// Where it stands.
        at: Point,
        /// Its size, to a stone and to the eye.
        radius: f64 as (Shape::metres(0.05, limits::BODY_RADIUS)) = 0.3,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#a9714b",
    }
}

record! {
    pub(crate) struct ZoneFile: Record {
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Its shape, as a rectangle.
        rect: Option<[f64; 4]> as (Shape::Rect),
        /// Its shape, as corners in either direction.
        polygon: Option<Vec<Point>> as (Shape::list(Shape::Point, CORNERS)),
        /// The body, team, item or crate that turns it on by being inside. Left out: any living body.
        #[untyped = "looked up in the document, once the bodies are known"]
        detects: Option<Id>,
        /// A word or two to show on it. Left out: the zone is not drawn.
        label: Option<String>,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#d9503f",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Surface {
    Tatami,
    Boards,
    Gravel,
    Paving,
    Moss,
}

record! {
    /// For the eye, and for the sound of footsteps. Agents hear no difference.
    #[derive(Serialize)]
    pub(crate) struct Floor: Record {
        /// Where it lies.
        rect: [f64; 4] as (Shape::Rect),
        /// What it looks like.
        surface: Surface as (Shape::Keyword(&["tatami", "boards", "gravel", "paving", "moss"])),
    }
}
