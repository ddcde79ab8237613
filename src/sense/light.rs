//! Which places are lit.

use super::View;
use crate::geometry::{Blockers, BoxTree, Point, Rect, direction};
#[cfg(feature = "app")]
use i_overlay::{
    core::{fill_rule::FillRule, overlay_rule::OverlayRule},
    float::single::SingleFloatOverlay,
};

/// From this brightness up, a place is lit. Every light gives at least this wherever it reaches.
pub(crate) const LIT: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Light {
    /// A point or a spot light.
    Lamp(View),
    /// It travels towards `facing`, and a wall's shadow is `shadow` metres long.
    Directional { facing: f64, shadow: f64 },
}

impl Light {
    /// 1 at a lamp, falling to [`LIT`] at its edge; 0 where the light does not reach.
    pub fn brightness(&self, at: Point, blockers: Blockers) -> f64 {
        match *self {
            Self::Lamp(view) if view.sees_point(at, blockers) => {
                LIT + (1.0 - LIT) * (1.0 - at.distance(view.origin) / view.range).max(0.0)
            }
            Self::Directional { facing, shadow }
                if blockers.is_clear(at, at - direction(facing) * shadow, 0.0) =>
            {
                LIT
            }
            _ => 0.0,
        }
    }

    /// Triangles that cover the floor which the light reaches. They may also cover walls.
    #[cfg(feature = "app")]
    pub fn lit_area(&self, blockers: Blockers) -> Vec<[Point; 3]> {
        match *self {
            Self::Lamp(view) => {
                view.rim(blockers).windows(2).map(|pair| [view.origin, pair[0], pair[1]]).collect()
            }
            Self::Directional { facing, shadow } => outside_shadows(direction(facing) * shadow, blockers),
        }
    }
}

#[cfg(feature = "app")]
fn outside_shadows(shadow: Point, blockers: Blockers) -> Vec<[Point; 3]> {
    let level = Rect { min: Point::ZERO, max: blockers.walls.size() };
    let contour = |corners: [Point; 4]| corners.map(|corner| corner.to_array()).to_vec();
    let mut shadows = Vec::new();
    blockers.edges_near(level, |edge| {
        if (edge.b - edge.a).perp_dot(shadow) > 0.0 {
            shadows.push(contour([edge.a, edge.b, edge.b + shadow, edge.a + shadow]));
        }
    });
    triangulate(vec![contour(level.corners())].overlay(&shadows, OverlayRule::Difference, FillRule::NonZero))
}

/// Triangles that cover what these do, and do not overlap.
#[cfg(feature = "app")]
pub(crate) fn merge_areas(triangles: impl Iterator<Item = [Point; 3]>) -> Vec<[Point; 3]> {
    use i_overlay::float::simplify::SimplifyShape;

    let wound_alike =
        |[a, b, c]: [Point; 3]| if (b - a).perp_dot(c - a) < 0.0 { [a, c, b] } else { [a, b, c] };
    let contours: Vec<Vec<[f64; 2]>> =
        triangles.map(|triangle| wound_alike(triangle).map(|corner| corner.to_array()).to_vec()).collect();
    if contours.is_empty() { Vec::new() } else { triangulate(contours.simplify_shape(FillRule::NonZero)) }
}

/// Each shape is its outline, then its holes.
#[cfg(feature = "app")]
fn triangulate(shapes: Vec<Vec<Vec<[f64; 2]>>>) -> Vec<[Point; 3]> {
    let (mut triangles, mut indices, mut earcut) = (Vec::new(), Vec::<usize>::new(), earcut::Earcut::new());
    for shape in shapes {
        let (mut corners, mut holes) = (Vec::<[f64; 2]>::new(), Vec::new());
        for contour in shape {
            holes.extend((!corners.is_empty()).then_some(corners.len()));
            corners.extend(contour);
        }
        earcut.earcut(corners.iter().copied(), &holes, &mut indices);
        triangles
            .extend(indices.as_chunks::<3>().0.iter().map(|ends| ends.map(|end| Point::from(corners[end]))));
    }
    triangles
}

/// A level's lights, indexed by place. Each has the number of the switch that turns it on.
pub(crate) struct Lighting {
    ambient: f64,
    lamps: Vec<(u32, Light)>,
    lamp_tree: BoxTree,
    directional: Vec<(u32, Light)>,
}

impl Lighting {
    pub fn new(ambient: f64, lights: impl Iterator<Item = (u32, Light)>) -> Self {
        let (lamps, directional): (Vec<_>, _) =
            lights.partition(|(_, light)| matches!(light, Light::Lamp(_)));
        let bounds = lamps.iter().filter_map(|(_, light)| match light {
            Light::Lamp(view) => Some(view.bounds()),
            Light::Directional { .. } => None,
        });
        Self { ambient, lamp_tree: BoxTree::new(bounds), lamps, directional }
    }

    /// From 0 to 1: the brightest of the ambient light and the lights that reach the place.
    pub fn brightness(&self, at: Point, blockers: Blockers, is_on: impl Fn(u32) -> bool) -> f64 {
        let mut brightest = self.ambient;
        let mut test = |&(switch, light): &(u32, Light)| {
            if brightest < 1.0 && is_on(switch) {
                brightest = brightest.max(light.brightness(at, blockers));
            }
        };
        for light in &self.directional {
            test(light);
        }
        self.lamp_tree.within(Rect::around([at]), |lamp| test(&self.lamps[lamp]));
        brightest
    }
}
