//! Checks a level's lights, props and floors, and what they refer to.

use std::collections::HashMap;

use super::{Cast, terrain::read_corners};
use crate::{
    crossword::Crossword,
    document::{Each, Json, Report, did_you_mean, quoted},
    geometry::{Point, Polygon, Rect},
    id::Id,
    sense::{Light, View},
    world::{
        Detects, Map, Prop, PropKind, PropPlan, SMALL_PROP,
        format::{Floor, LightFile, PropFile, TerminalFile},
    },
};

/// The lights and then the props, each with the JSON that it came from.
pub(super) struct Fixtures<'a> {
    plans: Vec<PropPlan>,
    sources: Vec<&'a Json>,
    /// Each with the index of its plan.
    terminals: Vec<(usize, TerminalFile)>,
    /// False if one is left out for an error.
    pub is_complete: bool,
}

impl<'a> Fixtures<'a> {
    pub fn read(
        level: &'a Json,
        lights: Each<LightFile>,
        props: Each<PropFile>,
        cast: &mut Cast,
        report: &mut Report,
    ) -> Self {
        let mut fixtures =
            Self { plans: Vec::new(), sources: Vec::new(), terminals: Vec::new(), is_complete: true };
        for (_, file, json) in lights.beside(level.items_of("lights")) {
            fixtures.add(light(file), json, cast, report);
        }
        for (_, file, json) in props.beside(level.items_of("props")) {
            if let PropFile::Terminal(file) = &file {
                fixtures.terminals.push((fixtures.plans.len(), file.clone()));
            }
            if let Some(plan) = prop(file, json, report) {
                fixtures.add(plan, json, cast, report);
            }
        }
        fixtures.is_complete =
            fixtures.plans.len() == level.items_of("lights").len() + level.items_of("props").len();
        fixtures
    }

    fn add(&mut self, mut plan: PropPlan, json: &'a Json, cast: &mut Cast, report: &mut Report) {
        if plan.id.is_empty() {
            plan.id = cast.generate_id(plan.kind.keyword());
        }
        cast.claim_id(&plan.id, json.span_of("id"), report);
        self.plans.push(plan);
        self.sources.push(json);
    }

    pub fn plans(&self) -> &[PropPlan] {
        &self.plans
    }

    /// Gives each terminal its crossword.
    pub fn set_puzzles(&mut self, mut make: impl FnMut(&TerminalFile, &Json) -> Crossword) {
        for (index, file) in &self.terminals {
            if let PropKind::Terminal { puzzle, .. } = &mut self.plans[*index].kind {
                *puzzle = make(file, self.sources[*index]).into();
            }
        }
    }

    /// Checks each door's key, and finds what each zone detects.
    pub fn resolve(&mut self, cast: &Cast, report: &mut Report) {
        let is_item = |(plan, _): &(&PropPlan, u32)| matches!(plan.kind, PropKind::Item { .. });
        let items: Vec<(Id, u32)> = self
            .plans
            .iter()
            .zip(0..)
            .filter(is_item)
            .map(|(plan, index)| (plan.id.clone(), index))
            .collect();
        let item_names = || items.iter().map(|(id, _)| id.as_str());
        let item_indices: HashMap<&str, u32> =
            items.iter().map(|(id, index)| (id.as_str(), *index)).collect();
        for (plan, json) in self.plans.iter_mut().zip(&self.sources) {
            match &mut plan.kind {
                PropKind::Door { key: Some(key), .. }
                    if cast.is_complete && !item_indices.contains_key(key.as_str()) =>
                {
                    let message = format!("the level has no item named {}", quoted(key));
                    report.error(json.span_of("key"), message, did_you_mean(key, item_names()));
                }
                PropKind::Zone { detects, .. } => {
                    let Some(name) = json.text_of("detects") else { continue };
                    let body = || cast.bodies.iter().position(|body| body.id.as_str() == name);
                    let found = (item_indices.get(name).copied().map(Detects::Item))
                        .or_else(|| body().map(|body| Detects::Body(body as u32)))
                        .or_else(|| cast.team_index(name).map(Detects::Team));
                    if found.is_none() && cast.is_complete {
                        let others = cast.teams.iter().chain(cast.bodies.iter().map(|body| &body.id));
                        let remedy = did_you_mean(name, item_names().chain(others.map(Id::as_str)));
                        let message = format!("the level has no body, team or item named {}", quoted(name));
                        report.error(json.span_of("detects"), message, remedy);
                    }
                    *detects = found.unwrap_or(Detects::Anyone);
                }
                _ => {}
            }
        }
    }

    pub fn check_places(&self, map: &Map, report: &mut Report) {
        let level = Rect { min: Point::ZERO, max: map.terrain.size };
        for (plan, json) in self.plans.iter().zip(&self.sources) {
            let (name, at) = (quoted(&plan.id), plan.start.at);
            let walls = if matches!(plan.kind, PropKind::Light(_)) { &map.opaque } else { &map.solid };
            match &plan.kind {
                PropKind::Door { shape, .. } | PropKind::Zone { shape, .. }
                    if !shape.bounds().overlaps(level) =>
                {
                    let remedy = "move it, or make \"size\" larger";
                    report.warning(json.span, format!("{name} is wholly outside the level"), remedy);
                }
                PropKind::Door { .. }
                | PropKind::Zone { .. }
                | PropKind::Light(Light::Directional { .. }) => {}
                _ if walls.contains(at) => report.error(
                    json.span_of("at"),
                    format!("{name} is inside a wall, or outside the level"),
                    "move it onto open floor",
                ),
                _ => {}
            }
        }
    }
}

/// With no id yet, if the file gives none.
fn plan(id: Option<Id>, kind: PropKind, at: Point, on: bool, color: String) -> PropPlan {
    let start = Prop { at, on, ..Prop::default() };
    PropPlan { id: id.unwrap_or_default(), kind, radius: SMALL_PROP, is_breakable: false, color, start }
}

fn light(file: LightFile) -> PropPlan {
    let lamp =
        |origin, range, facing, angle| PropKind::Light(Light::Lamp(View::new(origin, facing, angle, range)));
    match file {
        LightFile::Point(file) => {
            let kind = lamp(file.at, file.radius, 0.0, 360.0);
            PropPlan { is_breakable: file.breakable, ..plan(file.id, kind, file.at, file.on, file.color) }
        }
        LightFile::Spot(file) => {
            let kind = lamp(file.at, file.radius, file.facing, file.angle);
            PropPlan { is_breakable: file.breakable, ..plan(file.id, kind, file.at, file.on, file.color) }
        }
        LightFile::Directional(file) => {
            let kind = PropKind::Light(Light::Directional { facing: file.facing, shadow: file.shadow });
            plan(file.id, kind, Point::ZERO, file.on, file.color)
        }
    }
}

fn prop(file: PropFile, json: &Json, report: &mut Report) -> Option<PropPlan> {
    let mut shape = |what, rect, polygon| Polygon::new(read_corners(what, rect, polygon, json, report)?).ok();
    Some(match file {
        PropFile::Door(file) => {
            let shape = shape("door", file.rect, file.polygon)?;
            let (Rect { min, max }, is_locked) = (shape.bounds(), file.locked.unwrap_or(file.key.is_some()));
            let kind = PropKind::Door { shape, key: file.key };
            let mut door = plan(file.id, kind, min.midpoint(max), file.on, file.color);
            (door.radius, door.start.is_locked) = (min.distance(max) / 2.0, is_locked);
            door
        }
        PropFile::Item(file) => {
            plan(file.id, PropKind::Item { glows: file.glows }, file.at, false, file.color)
        }
        PropFile::Breakable(file) => {
            let pot = plan(file.id, PropKind::Breakable, file.at, true, file.color);
            PropPlan { radius: file.radius, is_breakable: true, ..pot }
        }
        PropFile::Pickup(file) => plan(
            file.id,
            PropKind::Pickup { ware: file.ware, count: file.count },
            file.at,
            false,
            String::new(),
        ),
        PropFile::Sign(file) => plan(Some(file.id), PropKind::Sign, file.at, false, file.color),
        PropFile::Terminal(file) => {
            let kind = PropKind::Terminal { title: file.title, puzzle: Default::default() };
            plan(file.id, kind, file.at, false, file.color)
        }
        PropFile::Zone(file) => {
            let shape = shape("zone", file.rect, file.polygon)?;
            let Rect { min, max } = shape.bounds();
            let kind = PropKind::Zone { shape, detects: Detects::Anyone, label: file.label };
            plan(file.id, kind, min.midpoint(max), false, file.color)
        }
    })
}

pub(super) fn read_floors(level: &Json, floors: Each<Floor>, report: &mut Report) -> Vec<Floor> {
    let floors = floors.beside(level.items_of("floors"));
    let has_area = |floor: &Floor, json, report: &mut Report| {
        read_corners("floor", Some(floor.rect), None, json, report)
    };
    floors.filter_map(|(_, floor, json)| has_area(&floor, json, report).map(|_| floor)).collect()
}
