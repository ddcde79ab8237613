//! Light on the ground. It is drawn from the geometry that the senses test, so it ends where they say.

use macroquad::prelude::Color;

use super::{
    batch::{Batch, faded},
    color_named,
};
use crate::{
    geometry::{Point, Rect},
    sense::{LIT, Light, merge_areas},
    world::{PropKind, Stage},
};

const DIRECTIONAL_OPACITY: f64 = 0.42;
/// A lamp's opacity at the edge of its reach, and what it adds at its centre.
const EDGE_OPACITY: f64 = 0.38;
const CORE_OPACITY: f64 = 0.28;

#[derive(Default)]
pub(super) struct Lights {
    /// The fingerprint of the doors that the areas were worked out with.
    doors: u64,
    /// By prop. Each is worked out when it is first in view.
    areas: Vec<Option<Vec<[Point; 3]>>>,
    /// The lights that were drawn last.
    shown: Vec<u32>,
    /// All that they light, once it has been asked for.
    merged: Option<Vec<(Rect, [Point; 3])>>,
}

impl Lights {
    pub fn draw(&mut self, batch: &mut Batch, stage: &Stage) {
        if std::mem::replace(&mut self.doors, stage.doors.closed.fingerprint) != self.doors {
            self.areas.clear();
            self.merged = None;
        }
        let mut shown = Vec::new();
        self.areas.resize(stage.props.len(), None);
        // Where nothing is in shadow, a light is only an ornament.
        let strength = if stage.map.terrain.ambient < LIT { 1.0 } else { 0.3 };
        for (index, plan, _) in stage.props().filter(|(.., prop)| prop.on) {
            let PropKind::Light(light) = plan.kind else { continue };
            if matches!(light, Light::Lamp(view) if !view.bounds().overlaps(batch.visible)) {
                continue;
            }
            shown.push(index);
            let color = faded(color_named(&plan.color), strength);
            for &triangle in
                self.areas[index as usize].get_or_insert_with(|| light.lit_area(stage.opaque())).iter()
            {
                if Rect::around(triangle).overlaps(batch.visible) {
                    batch.fan(triangle.map(|corner| (corner, shade(light, corner, color))));
                }
            }
        }
        if shown != self.shown {
            (self.shown, self.merged) = (shown, None);
        }
    }

    /// The floor that the lights last drawn reach, as triangles that do not overlap, each with its bounds.
    pub fn lit_floor(&mut self) -> &[(Rect, [Point; 3])] {
        self.merged.get_or_insert_with(|| {
            let areas = self.shown.iter().filter_map(|&index| self.areas[index as usize].as_ref());
            let triangles = merge_areas(areas.flatten().copied());
            triangles.into_iter().map(|triangle| (Rect::around(triangle), triangle)).collect()
        })
    }
}

fn shade(light: Light, at: Point, color: Color) -> Color {
    let opacity = match light {
        Light::Lamp(view) => EDGE_OPACITY + CORE_OPACITY * (1.0 - at.distance(view.origin) / view.range),
        Light::Directional { .. } => DIRECTIONAL_OPACITY,
    };
    faded(color, opacity)
}
