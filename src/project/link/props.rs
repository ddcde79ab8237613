//! Checks a level's lights, props and floors, and what they refer to.

use std::collections::{BTreeMap, BTreeSet};

use super::{Cast, terrain::read_corners};
use crate::{
    crossword::Crossword,
    document::{Each, FileKind, Json, Report, did_you_mean, quoted},
    geometry::{Point, Polygon, Rect},
    id::Id,
    project::Project,
    sense::{Light, View},
    world::{
        Detects, Device, Map, Prop, PropKind, PropPlan, SMALL_PROP,
        format::{Floor, LightFile, PropFile, SpawnerFile, TerminalFile},
        ticks_in,
    },
};

/// The lights and then the props, each with the JSON that it came from.
pub(super) struct Fixtures<'a> {
    plans: Vec<PropPlan>,
    sources: Vec<&'a Json>,
    /// Those that have yet to be given a party, each with its plan's index.
    pub spawners: Vec<(usize, SpawnerFile, &'a Json)>,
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
        let mut fixtures = Self {
            plans: Vec::new(),
            sources: Vec::new(),
            spawners: Vec::new(),
            terminals: Vec::new(),
            is_complete: true,
        };
        for (_, file, json) in lights.beside(level.items_of("lights")) {
            fixtures.add(light(file), json, cast, report);
        }
        for (_, file, json) in props.beside(level.items_of("props")) {
            if let PropFile::Terminal(file) = &file {
                fixtures.terminals.push((fixtures.plans.len(), file.clone()));
            }
            if let PropFile::Spawner(file) = &file {
                fixtures.spawners.push((fixtures.plans.len(), file.clone(), json));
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

    pub fn plan_mut(&mut self, index: usize) -> &mut PropPlan {
        &mut self.plans[index]
    }

    pub fn check_emitters(&self, project: &Project, report: &mut Report) {
        for (plan, json) in self.plans.iter().zip(&self.sources) {
            if let PropKind::Device(Device::Emitter { emitter, .. }) = &plan.kind
                && let Err(remedy) = project.locate(FileKind::Emitter, emitter)
            {
                report.error(
                    json.span_of("emitter"),
                    format!("there is no emitter named {}", quoted(emitter)),
                    remedy,
                );
            }
        }
    }

    /// Checks each door's key, and finds what each zone, plate and tripwire detects.
    pub fn resolve(&mut self, cast: &Cast, report: &mut Report) {
        let is_item = |plan: &&PropPlan| matches!(plan.kind, PropKind::Item { .. });
        let items: BTreeSet<Id> = self.plans.iter().filter(is_item).map(|plan| plan.id.clone()).collect();
        let item_names = || items.iter().map(Id::as_str);
        let loads = self.plans.iter().zip(0..).filter(|(plan, _)| is_item(plan) || plan.is_crate());
        let bodies = cast.bodies.iter().zip(0..).map(|(body, index)| (body.id.clone(), Detects::Body(index)));
        let loads = loads.map(|(plan, index)| (plan.id.clone(), Detects::Item(index)));
        let movers: BTreeMap<Id, Detects> = bodies.chain(loads).collect();
        for (plan, json) in self.plans.iter_mut().zip(&self.sources) {
            match &mut plan.kind {
                PropKind::Door { key: Some(key), .. } if cast.is_complete && !items.contains(key) => {
                    let message = format!("the level has no item named {}", quoted(key));
                    report.error(json.span_of("key"), message, did_you_mean(key, item_names()));
                }
                PropKind::Zone { detects, .. } => {
                    let name = json.get("detects");
                    *detects = name
                        .and_then(|name| detected(name, &movers, cast, report))
                        .unwrap_or(Detects::Anyone);
                }
                PropKind::Device(Device::Plate { detects, .. } | Device::Tripwire { detects, .. }) => {
                    let Some(names) = json.get("detects") else { continue };
                    let names = names.items().iter().chain([names]);
                    *detects = names.filter_map(|name| detected(name, &movers, cast, report)).collect();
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
                PropKind::Door { shape, .. }
                | PropKind::Zone { shape, .. }
                | PropKind::Device(Device::Plate { shape, .. })
                    if !shape.bounds().overlaps(level) =>
                {
                    let remedy = "move it, or make \"size\" larger";
                    report.warning(json.span, format!("{name} is wholly outside the level"), remedy);
                }
                PropKind::Door { .. }
                | PropKind::Zone { .. }
                | PropKind::Device(Device::Plate { .. } | Device::Tripwire { .. }) => {}
                _ if !plan.has_place() => {}
                _ if plan.is_crate() && map.solid.clearance(at, plan.radius) < plan.radius - 1e-6 => report
                    .error(
                        json.span_of("at"),
                        format!("{name} overlaps a wall, or the level's edge"),
                        "move it onto open floor, or make it smaller",
                    ),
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

/// What one name in `detects` means. `movers` are the bodies, the items and the crates.
fn detected(
    json: &Json,
    movers: &BTreeMap<Id, Detects>,
    cast: &Cast,
    report: &mut Report,
) -> Option<Detects> {
    const CRATES: &str = "crates";
    let name = json.as_str()?;
    let found = (movers.get(name).copied())
        .or_else(|| cast.team_index(name).map(Detects::Team))
        .or((name == CRATES).then_some(Detects::Crates));
    if found.is_none() && cast.is_complete {
        let known = movers.keys().chain(&cast.teams);
        let remedy = did_you_mean(name, known.map(Id::as_str).chain([CRATES]));
        report.error(
            json.span,
            format!("the level has no body, team or item named {}", quoted(name)),
            remedy,
        );
    }
    found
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
    let device = |id, device, at, on, color| plan(id, PropKind::Device(device), at, on, color);
    // An interval too short to count in ticks is still not none.
    let interval = |seconds: f64| ticks_in(seconds).max((seconds > 0.0).into());
    let detects = vec![Detects::Anyone, Detects::Crates];
    Some(match file {
        PropFile::Door(file) => {
            let shape = shape("door", file.rect, file.polygon)?;
            let (Rect { min, max }, is_locked) = (shape.bounds(), file.locked.unwrap_or(file.key.is_some()));
            let kind = PropKind::Door { shape, key: file.key };
            let mut door = plan(file.id, kind, min.midpoint(max), file.on, file.color);
            door.radius = min.distance(max) / 2.0;
            door.start.is_locked = is_locked;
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
            let kind =
                PropKind::Terminal { title: file.title, solved: file.solved, puzzle: Default::default() };
            plan(file.id, kind, file.at, false, file.color)
        }
        PropFile::Zone(file) => {
            let shape = shape("zone", file.rect, file.polygon)?;
            let Rect { min, max } = shape.bounds();
            let kind = PropKind::Zone { shape, detects: Detects::Anyone, label: file.label };
            plan(file.id, kind, min.midpoint(max), false, file.color)
        }
        PropFile::Button(file) => {
            device(file.id, Device::Button { hold: ticks_in(file.hold) }, file.at, false, file.color)
        }
        PropFile::Lever(file) => device(file.id, Device::Lever, file.at, file.on, file.color),
        PropFile::Plate(file) => {
            let shape = shape("plate", file.rect, file.polygon)?;
            let Rect { min, max } = shape.bounds();
            let plate = Device::Plate { shape, detects, hold: ticks_in(file.hold) };
            PropPlan {
                radius: min.distance(max) / 2.0,
                ..device(file.id, plate, min.midpoint(max), false, file.color)
            }
        }
        PropFile::Tripwire(file) => {
            if file.from == file.to {
                report.error(json.span_of("to"), "this tripwire has no length", "move one of its ends");
            }
            let wire = Device::Tripwire { ends: [file.from, file.to], detects, hold: ticks_in(file.hold) };
            let wire = device(file.id, wire, file.from.midpoint(file.to), false, file.color);
            PropPlan { radius: file.from.distance(file.to) / 2.0, ..wire }
        }
        PropFile::Crate(file) => {
            PropPlan { radius: file.size / 2.0, ..device(file.id, Device::Crate, file.at, false, file.color) }
        }
        PropFile::Flag(file) => device(Some(file.id), Device::Flag, Point::ZERO, file.on, String::new()),
        PropFile::Alarm(file) => {
            let alarm = Device::Alarm { radius: file.radius, interval: interval(file.interval) };
            device(file.id, alarm, file.at, file.on, file.color)
        }
        PropFile::Emitter(file) => {
            let emitter = Device::Emitter { emitter: file.emitter, interval: interval(file.interval) };
            device(file.id, emitter, file.at, file.on, file.color)
        }
        PropFile::Message(file) => {
            let message = Device::Message { text: file.text, ticks: interval(file.seconds) };
            device(file.id, message, Point::ZERO, file.on, file.color)
        }
        PropFile::Spawner(file) => {
            let spawner = Device::Spawner { party: None, interval: interval(file.interval), most: file.most };
            device(file.id, spawner, file.at, file.on, file.color)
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
