//! A point, spot or directional light, which is on while it shines.

use serde::Deserialize;

pub(crate) use crate::sense::Light;
use crate::{
    document::{Described, Shape, record},
    geometry::Point,
    id::Id,
    sense::View,
    world::{
        PropPlan,
        format::with_looks,
        props::{
            kind::{Footprint, Kind, KindInfo, SwitchSound},
            linking::Source,
        },
    },
};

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
            ("point", with_looks(&PointLightFile::shape())),
            ("spot", with_looks(&SpotLightFile::shape())),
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

impl Kind for Light {
    type File = LightFile;
    const INFO: KindInfo = KindInfo {
        is_in_props: false,
        is_visible: true,
        can_be_switched: true,
        switch_sound: Some(SwitchSound::Lamp),
        ..KindInfo::DEFAULT
    };

    fn read(file: LightFile, _: &mut dyn Source) -> Option<PropPlan> {
        Some(match file {
            LightFile::Point(file) => {
                let lamp = Self::Lamp(View::new(file.at, 0.0, 360.0, file.radius));
                PropPlan {
                    is_breakable: file.breakable,
                    ..PropPlan::new(lamp, file.id, file.at, file.on, file.color)
                }
            }
            LightFile::Spot(file) => {
                let lamp = Self::Lamp(View::new(file.at, file.facing, file.angle, file.radius));
                PropPlan {
                    is_breakable: file.breakable,
                    ..PropPlan::new(lamp, file.id, file.at, file.on, file.color)
                }
            }
            LightFile::Directional(file) => {
                let light = Self::Directional { facing: file.facing, shadow: file.shadow };
                PropPlan::new(light, file.id, Point::ZERO, file.on, file.color)
            }
        })
    }

    fn footprint(&self) -> Footprint<'_> {
        match self {
            Self::Lamp(_) => Footprint::Spot,
            Self::Directional { .. } => Footprint::Nowhere,
        }
    }

    /// Even when it is dark, as its light is missed.
    fn stands_out(&self) -> bool {
        true
    }

    fn light(&self) -> Option<Light> {
        Some(*self)
    }
}
