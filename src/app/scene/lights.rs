//! The light map, which colours the ground. It is drawn from the geometry that the senses test, so light
//! ends where they say. It covers a little more than the view, and is drawn again only when something changes.

use macroquad::prelude::{Color, WHITE, clear_background};

use super::{
    batch::{Batch, faded, mix, shaded},
    floors::shared,
    palette::{MOONLIGHT, color_named},
    studio::{Brush, LIGHT_MAP, Studio, draw_onto},
};
use crate::{
    geometry::{Point, Rect},
    sense::{LIT, Light, merge_areas},
    world::{Map, Stage, Terrain, format::Theme},
};

/// On the map, a half leaves a colour as it is.
const NIGHT: Color = Color::new(0.115, 0.14, 0.225, 1.0);
const OPEN_MOONLIGHT: Color = Color::new(0.31, 0.375, 0.52, 1.0);
const PLAIN_NIGHT: Color = Color::new(0.15, 0.155, 0.19, 1.0);
const SHADE: Color = Color::new(0.04, 0.06, 0.14, 1.0);
/// The strength of a directional light, of a lamp at the edge of its reach, and what a lamp adds at its centre.
const MOON_STRENGTH: f64 = 0.5;
const EDGE_STRENGTH: f64 = 0.4;
const CORE_STRENGTH: f64 = 0.62;
/// How many times wider than the view the map is made, and may become by zooming.
const ROOM: [f64; 2] = [1.4, 2.2];

#[derive(Default)]
pub(super) struct Lights {
    /// The fingerprint of the doors that the areas were worked out with.
    doors: u64,
    /// By prop. Each is worked out when it first comes onto the map.
    areas: Vec<Option<Vec<[Point; 3]>>>,
    /// The lights on the map.
    shown: Vec<u32>,
    /// All that they light, once it has been asked for.
    merged: Option<Vec<(Rect, [Point; 3])>>,
    /// The map's edition, and what it covers.
    drawn: Option<(u64, Rect)>,
}

impl Lights {
    /// Brings the map up to date, and gives what it covers.
    pub fn prepare(&mut self, stage: &Stage, view: Rect) -> Rect {
        let studio = Studio::get();
        if std::mem::replace(&mut self.doors, stage.doors.closed.fingerprint) != self.doors {
            self.areas.clear();
            self.merged = None;
            self.drawn = self.drawn.filter(|_| self.shown.is_empty());
        }
        let level = Rect { min: Point::ZERO, max: stage.map.terrain.size };
        let kept = self
            .drawn
            .filter(|&(edition, area)| edition == studio.light_edition.get() && serves(area, view, level));
        let area = kept.map_or_else(|| area_for(view), |(_, area)| area);
        let reaches = |light| match light {
            Light::Lamp(view) => view.bounds().overlaps(area),
            Light::Directional { .. } => true,
        };
        let shown: Vec<u32> = stage
            .props()
            .filter(|(_, plan, prop)| prop.on && plan.kind.light().is_some_and(reaches))
            .map(|(index, ..)| index)
            .collect();
        if shown != self.shown {
            self.shown = shown;
            self.merged = None;
        } else if kept.is_some() {
            return area;
        }
        draw_onto(&studio.sharp_light, || self.draw(stage, area));
        draw_onto(&studio.soft_light, || soften(area, &stage.map.terrain));
        studio.light_edition.set(studio.light_edition.get() + 1);
        self.drawn = Some((studio.light_edition.get(), area));
        area
    }

    fn draw(&mut self, stage: &Stage, area: Rect) {
        let batch =
            &mut Batch::new(area, Point::ZERO, f64::from(LIGHT_MAP[0]) / (area.max.x - area.min.x), 1.0);
        let ambient = stage.map.terrain.ambient;
        // It drops sharply where shadow begins to hide a body.
        let is_dark = ambient < LIT;
        let is_moonlit = stage.map.terrain.theme == Theme::Moonlit;
        clear_background(match (is_moonlit, is_dark) {
            (true, true) => shaded(NIGHT, 0.95 + ambient),
            (true, false) => shaded(OPEN_MOONLIGHT, 0.75 + 0.3 * ambient),
            (false, true) => shaded(PLAIN_NIGHT, 0.95 + ambient),
            // In full light, an image has exactly its own colours.
            (false, false) => shaded(WHITE, 0.25 + 0.25 * ambient),
        });
        self.areas.resize(stage.props.len(), None);
        let mut lights = Vec::new();
        for &index in &self.shown {
            if let Some(light) = stage.plan(index).kind.light() {
                self.areas[index as usize].get_or_insert_with(|| light.lit_area(stage.opaque()));
                lights.push((index as usize, light, color_named(&stage.plan(index).color)));
            }
        }
        let floor = |index: usize| {
            self.areas[index]
                .iter()
                .flatten()
                .copied()
                .filter(|&triangle| Rect::around(triangle).overlaps(area))
        };
        if is_dark {
            // As for the senses, lights that overlap do not add up. The moon goes over the lamps' edges.
            lights.sort_by_key(|(_, light, _)| matches!(light, Light::Directional { .. }));
            for &(index, light, color) in &lights {
                let strength = if matches!(light, Light::Lamp(_)) { EDGE_STRENGTH } else { MOON_STRENGTH };
                for triangle in floor(index) {
                    batch.flat(triangle, shaded(pale(color), strength));
                }
            }
        } else if is_moonlit {
            // Where darkness hides a body, no shadow may be for show.
            cast_shadows(batch, &stage.map);
        }
        for &(index, light, color) in &lights {
            if let Light::Lamp(view) = light {
                let color = faded(
                    if is_dark {
                        color
                    } else {
                        mix(color, Color::new(color.r, color.g * 0.8, 0.0, 1.0), 0.7)
                    },
                    if is_moonlit { CORE_STRENGTH } else { 0.45 * CORE_STRENGTH },
                );
                for triangle in floor(index) {
                    batch.shine_on(triangle, view.origin, view.range, color);
                }
            }
        }
        if is_moonlit {
            stage.map.solid.edges_near(area, |edge| {
                batch.fade(edge.a, edge.b, edge.direction().perp() * 0.4, faded(SHADE, 0.4));
            });
        }
        batch.flush();
    }

    /// The floor that the lights on the map reach, as triangles that do not overlap, each with its bounds.
    pub fn lit_floor(&mut self) -> &[(Rect, [Point; 3])] {
        self.merged.get_or_insert_with(|| {
            let areas = self.shown.iter().filter_map(|&index| self.areas.get(index as usize)?.as_ref());
            let triangles = merge_areas(areas.flatten().copied());
            triangles.into_iter().map(|triangle| (Rect::around(triangle), triangle)).collect()
        })
    }
}

/// A light of any colour shows a body, so it has to look brighter than the dark.
fn pale(color: Color) -> Color {
    let brightness = f64::from(0.3 * color.r + 0.6 * color.g + 0.1 * color.b);
    mix(color, WHITE, (0.8 - brightness) / (1.001 - brightness))
}

fn cast_shadows(batch: &mut Batch, map: &Map) {
    let (fall, color) = (MOONLIGHT * 0.8, faded(SHADE, 0.42));
    map.opaque.edges_near(batch.visible.grown(2.0), |edge| {
        if edge.direction().perp().dot(MOONLIGHT) > 0.0 {
            batch.flat([edge.a, edge.b, edge.b + fall, edge.a + fall], color);
            batch.fade(edge.a + fall, edge.b + fall, 0.8 * fall, color);
        }
    });
}

fn soften(area: Rect, terrain: &Terrain) {
    let [width, height] = LIGHT_MAP.map(|side| side as f32);
    let batch = &mut Batch::new(area, Point::ZERO, f64::from(width) / 2.0 / (area.max.x - area.min.x), 1.0);
    // Mottling must never be taken for shadow.
    let mottle = match terrain.theme {
        Theme::Moonlit => shaded(WHITE, if terrain.ambient < LIT { 0.45 } else { 1.0 }),
        Theme::Plain => shaded(WHITE, 0.0),
    };
    let first = batch.begin(Brush::Soften);
    for at in area.corners() {
        let extra = [at.x as f32, at.y as f32, 1.7 / width, 1.7 / height];
        batch.corner(at, (at - area.min) / (area.max - area.min), mottle, extra);
    }
    batch.end(first);
    batch.flush();
}

/// The width of the smallest map that holds a view.
fn width_for(view: Rect) -> f64 {
    let size = view.max - view.min;
    size.x.max(size.y * f64::from(LIGHT_MAP[0]) / f64::from(LIGHT_MAP[1]))
}

fn area_for(view: Rect) -> Rect {
    let texel = 2.0 * ROOM[0] * width_for(view) / f64::from(LIGHT_MAP[0]);
    let size = Point::from(LIGHT_MAP.map(f64::from)) / 2.0 * texel;
    // On whole texels, so that edges do not shift when it moves.
    let min = ((view.min.midpoint(view.max) - size / 2.0) / texel).round() * texel;
    Rect { min, max: min + size }
}

fn serves(area: Rect, view: Rect, level: Rect) -> bool {
    let is_covered =
        shared(view, level).is_none_or(|needed| area.contains(needed.min) && area.contains(needed.max));
    is_covered && area.max.x - area.min.x < ROOM[1] * width_for(view)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_light_map_lasts_until_the_view_leaves_it_or_closes_in() {
        let level = Rect { min: Point::ZERO, max: Point::splat(500.0) };
        for size in [Point::new(39.0, 22.0), Point::new(9.0, 22.0), Point::new(90.0, 4.0)] {
            let view = |shift: f64, zoom: f64| Rect {
                min: 200.0 + shift - size / zoom,
                max: 200.0 + shift + size / zoom,
            };
            let area = area_for(view(0.0, 2.0));
            assert!(serves(area, view(0.0, 2.0), level) && serves(area, view(3.0, 2.0), level));
            assert!(!serves(area, view(30.0, 2.0), level) && !serves(area, view(0.0, 4.0), level));
        }
    }
}
