//! Checks a level's lights, props and floors, and what they refer to.

use std::collections::{BTreeMap, BTreeSet};

use super::{Cast, terrain::read_corners};
use crate::{
    crossword::Crossword,
    document::{Described, Each, Json, Report, did_you_mean, quoted, read},
    geometry::{Point, Polygon, Rect},
    id::Id,
    project::Project,
    world::{
        Detects, Footprint, Map, PLAYER, Party, PropPlan,
        format::{Floor, LightFile, PROP_LOOK, PropFile, Sprite, Stop},
        linking::{Names, Need, Source, Supply},
    },
};

/// The lights and then the props, each with the JSON that it came from.
pub(super) struct Fixtures<'a> {
    plans: Vec<PropPlan>,
    sources: Vec<&'a Json>,
    /// Each with the index of its plan.
    needs: Vec<(usize, Need)>,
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
            Self { plans: Vec::new(), sources: Vec::new(), needs: Vec::new(), is_complete: true };
        for (_, file, json) in lights.beside(level.items_of("lights")) {
            fixtures.add(PropFile::Light(file), json, cast, report);
        }
        for (_, file, json) in props.beside(level.items_of("props")) {
            fixtures.add(file, json, cast, report);
        }
        fixtures.is_complete =
            fixtures.plans.len() == level.items_of("lights").len() + level.items_of("props").len();
        fixtures
    }

    fn add(&mut self, file: PropFile, json: &'a Json, cast: &mut Cast, report: &mut Report) {
        let mut source = PropSource { keyword: file.keyword(), json, report, needs: Vec::new() };
        let Some(mut plan) = file.read(&mut source) else { return };
        self.needs.extend(source.needs.into_iter().map(|need| (self.plans.len(), need)));
        if plan.id.is_empty() {
            plan.id = cast.generate_id(plan.kind.keyword());
        }
        let tags = json.get("tags").into_iter().flat_map(|tags| tags.items().iter().chain([tags]));
        plan.tags = tags.filter_map(Json::as_str).map(Id::from).collect();
        plan.look = json.get("look").and_then(|look| read(look, &PROP_LOOK, "\"look\"", report));
        plan.image = json.get("image").and_then(|image| read(image, &Sprite::shape(), "\"image\"", report));
        cast.claim_id(&plan.id, json.span_of("id"), report);
        self.plans.push(plan);
        self.sources.push(json);
    }

    pub fn plans(&self) -> &[PropPlan] {
        &self.plans
    }

    /// `make` is given the party's count and route, and gives `None` if it has an error.
    pub fn supply_parties(
        &mut self,
        mut make: impl FnMut(&PropPlan, usize, &[Stop], &'a Json) -> Option<Party>,
    ) {
        for (index, need) in &self.needs {
            let plan = &mut self.plans[*index];
            if let Need::Party { count, route } = need
                && let Some(party) = make(plan, *count, route, self.sources[*index])
            {
                plan.kind.supply(Supply::Party(party));
            }
        }
    }

    /// `make` is given the name of the word list, and the seed.
    pub fn supply_crosswords(&mut self, mut make: impl FnMut(&Id, u64, &Json) -> Crossword) {
        for (index, need) in &self.needs {
            if let Need::Crossword { words, seed } = need {
                let crossword = make(words, *seed, self.sources[*index]);
                self.plans[*index].kind.supply(Supply::Crossword(crossword));
            }
        }
    }

    pub fn check_files(&self, project: &Project, report: &mut Report) {
        for (index, need) in &self.needs {
            if let Need::File { field, kind, name } = need
                && let Err(remedy) = project.locate(*kind, name)
            {
                let message = format!("there is no {} named {}", kind.keyword(), quoted(name));
                report.error(self.sources[*index].span_of(field), message, remedy);
            }
        }
    }

    /// Lets each prop look up what it names.
    pub fn resolve(&mut self, cast: &Cast, tags: &[Id], report: &mut Report) {
        let items = self.plans.iter().filter(|plan| plan.is_item()).map(|plan| plan.id.clone()).collect();
        let loads = self.plans.iter().zip(0..).filter(|(plan, _)| plan.can_move());
        let bodies = cast.bodies.iter().zip(0..).map(|(body, index)| (body.id.clone(), Detects::Body(index)));
        let loads = loads.map(|(plan, index)| (plan.id.clone(), Detects::Item(index)));
        let movers = bodies.chain(loads).collect();
        for (plan, json) in self.plans.iter_mut().zip(&self.sources) {
            plan.kind.resolve(&mut LevelNames { items: &items, movers: &movers, tags, cast, json, report });
        }
    }

    pub fn check_places(&self, map: &Map, report: &mut Report) {
        let level = Rect { min: Point::ZERO, max: map.terrain.size };
        for (plan, json) in self.plans.iter().zip(&self.sources) {
            match plan.kind.footprint() {
                Footprint::Spot => check_spot(plan, json, map, report),
                Footprint::Area(shape) if !shape.bounds().overlaps(level) => {
                    let message = format!("{} is wholly outside the level", quoted(&plan.id));
                    report.warning(json.span, message, "move it, or make \"size\" larger");
                }
                Footprint::Area(_) | Footprint::Line(_) | Footprint::Nowhere => {}
            }
        }
    }
}

fn check_spot(plan: &PropPlan, json: &Json, map: &Map, report: &mut Report) {
    let (name, at) = (quoted(&plan.id), plan.start.at);
    // A light shines from within glass.
    let walls = if plan.kind.light().is_some() { &map.opaque } else { &map.solid };
    if plan.is_crate() && map.solid.clearance(at, plan.radius) < plan.radius - 1e-6 {
        let message = format!("{name} overlaps a wall, or the level's edge");
        report.error(json.span_of("at"), message, "move it onto open floor, or make it smaller");
    } else if walls.contains(at) {
        let message = format!("{name} is inside a wall, or outside the level");
        report.error(json.span_of("at"), message, "move it onto open floor");
    }
}

struct PropSource<'a, 'r> {
    keyword: &'static str,
    json: &'a Json,
    report: &'a mut Report<'r>,
    needs: Vec<Need>,
}

impl Source for PropSource<'_, '_> {
    fn polygon(&mut self, rect: Option<[f64; 4]>, polygon: Option<Vec<Point>>) -> Option<Polygon> {
        Polygon::new(read_corners(self.keyword, rect, polygon, self.json, self.report)?).ok()
    }

    fn error(&mut self, field: &str, message: &str, remedy: &str) {
        self.report.error(self.json.span_of(field), message, remedy);
    }

    fn need(&mut self, need: Need) {
        self.needs.push(need);
    }
}

struct LevelNames<'a, 'r> {
    items: &'a BTreeSet<Id>,
    /// The bodies, the items and the crates.
    movers: &'a BTreeMap<Id, Detects>,
    /// Those of bodies, in order.
    tags: &'a [Id],
    cast: &'a Cast<'a>,
    /// The prop that asks.
    json: &'a Json,
    report: &'a mut Report<'r>,
}

impl LevelNames<'_, '_> {
    /// What one name means.
    fn detectable(&mut self, json: &Json) -> Option<Detects> {
        const CRATES: &str = "crates";
        let name = json.as_str()?;
        let found = (self.movers.get(name).copied())
            .or_else(|| self.cast.team_index(name).map(Detects::Team))
            .or((name == CRATES).then_some(Detects::Crates))
            .or_else(|| Some(Detects::Tag(self.tags.binary_search(&name.into()).ok()? as u32)));
        if found.is_none() && self.cast.is_complete {
            let known = self.movers.keys().chain(&self.cast.teams).chain(self.tags);
            let remedy = did_you_mean(name, known.map(Id::as_str).chain([CRATES]));
            let message = format!("the level has no body, team, tag or item named {}", quoted(name));
            self.report.error(json.span, message, remedy);
        }
        found
    }
}

impl Names for LevelNames<'_, '_> {
    fn check_item(&mut self, field: &str, item: &Id) {
        if self.cast.is_complete && !self.items.contains(item) {
            let message = format!("the level has no item named {}", quoted(item));
            let remedy = did_you_mean(item, self.items.iter().map(Id::as_str));
            self.report.error(self.json.span_of(field), message, remedy);
        }
    }

    fn detected(&mut self, field: &str) -> Option<Vec<Detects>> {
        let names = self.json.get(field)?;
        Some(names.items().iter().chain([names]).filter_map(|name| self.detectable(name)).collect())
    }

    fn player(&self) -> Option<Detects> {
        self.movers.get(PLAYER).copied()
    }
}

pub(super) fn read_floors(level: &Json, floors: Each<Floor>, report: &mut Report) -> Vec<Floor> {
    let floors = floors.beside(level.items_of("floors"));
    let has_area = |floor: &Floor, json, report: &mut Report| {
        read_corners("floor", Some(floor.rect), None, json, report)
    };
    floors.filter_map(|(_, floor, json)| has_area(&floor, json, report).map(|_| floor)).collect()
}
