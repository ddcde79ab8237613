//! Links those who are made from a blueprint: scattered agents, the player's minions, and the waves.

use std::sync::Arc;

use serde_json::Value as Plain;

use super::{Cast, Fixtures};
use crate::{
    document::{Described, Json, Problems, Report, did_you_mean, limits, quoted, typed},
    geometry::{Point, Rect},
    id::Id,
    project::Loader,
    tree::Tree,
    world::{
        Blueprint, Map, Mind, MinionRules, MinionType, PLAYER, Party, PatrolPlan, Scatter, Wave,
        format::{MinionTypeFile, MinionsFile, PartyFile, RouteMode, ScatterFile, WaveFile},
        ticks_in,
    },
};

#[derive(Default)]
pub(super) struct Forces<'a> {
    pub blueprints: Vec<Blueprint>,
    pub trees: Vec<Arc<Tree<Mind>>>,
    pub scatter: Vec<Scatter>,
    /// Where each of those is written.
    scatter_sources: Vec<&'a Json>,
    pub minions: Option<MinionRules>,
    /// In the order that they come.
    pub waves: Vec<Wave>,
    /// Each place where a party appears or that it walks to, and where that is written.
    places: Vec<(Point, &'a Json)>,
}

/// The entries of a list that passed their check, each with the JSON that it came from.
fn entries<'p, 'j>(plain: &'p Plain, json: &'j [Json]) -> impl Iterator<Item = (&'p Plain, &'j Json)> {
    plain.as_array().into_iter().flatten().zip(json).filter(|(plain, _)| plain.is_object())
}

fn find_sender(id: &Id, party: &Json, cast: &Cast, report: &mut Report) -> Option<u32> {
    let ids = cast.bodies.iter().map(|body| body.id.as_str());
    let found = ids.clone().position(|known| known == id.as_str());
    if found.is_none() {
        let message = format!("the level has no agent {}", quoted(id));
        report.error(party.span_of("sender"), message, did_you_mean(id, ids));
    }
    found.map(|body| body as u32)
}

impl<'a> Forces<'a> {
    /// `plain` is the level's `scatter`, checked.
    pub fn read_scatter(
        &mut self,
        plain: &Plain,
        cast: &mut Cast<'a>,
        loader: &mut Loader,
        problems: &mut Problems,
    ) {
        let (level, source) = (&cast.document.root, &cast.document.source);
        let mut agents = cast.agents.len();
        let mut nodes: usize = cast.agents.iter().map(|agent| agent.tree.labels.len()).sum();
        for (number, (plain, json)) in (1..).zip(entries(plain, level.items_of("scatter"))) {
            let ScatterFile { name, count, rect } = typed(plain.clone(), &ScatterFile::shape());
            let owner = format!("scatter.{number}").into();
            let Some(blueprint) = self.add((plain, json), [&owner, &"agent".into()], cast, loader, problems)
            else {
                continue;
            };
            if let Some(name) = name {
                self.blueprints[blueprint].stem = name;
            }
            let was_within_limits = agents <= limits::AGENTS && nodes <= limits::AGENT_NODES;
            agents += count;
            nodes = nodes.saturating_add(count.saturating_mul(self.trees[blueprint].labels.len()));
            let excess = if agents > limits::AGENTS {
                Some(format!("the level has more than {} agents", limits::AGENTS))
            } else {
                (nodes > limits::AGENT_NODES)
                    .then(|| format!("the agents' trees have more than {} nodes", limits::AGENT_NODES))
            };
            if let Some(excess) = excess.filter(|_| was_within_limits) {
                problems.about(source).error(
                    json.span_of("count"),
                    format!("with these, {excess}"),
                    "use fewer",
                );
            }
            let corner = |[x, y]: [f64; 2]| Point::new(x, y);
            let area = rect.map(|[x, y, width, height]| Rect {
                min: corner([x, y]),
                max: corner([x + width, y + height]),
            });
            self.scatter.push(Scatter { blueprint, count, share: count, area });
            self.scatter_sources.push(json);
        }
    }

    /// `plain` is the level's `minions` checked, or null if it is missing or failed its check.
    pub fn read_minions(
        &mut self,
        plain: &Plain,
        cast: &mut Cast<'a>,
        loader: &mut Loader,
        problems: &mut Problems,
    ) {
        let (level, source) = (&cast.document.root, &cast.document.source);
        let Some(json) = level.get("minions").filter(|_| plain.is_object()) else { return };
        let span = level.span_of("minions");
        if level.get("player").is_none() {
            problems.about(source).error(
                span,
                "the level has minions, and no player to spawn them",
                "add \"player\"",
            );
        }
        if json.items_of("types").is_empty() {
            let remedy = "add one, such as {\"id\": \"attack\", \"archetype\": \"attacker\"}";
            problems.about(source).error(json.span_of("types"), "there is no type of minion", remedy);
        }
        let MinionsFile { gold, income, bounty, range, most } = typed(plain.clone(), &MinionsFile::shape());
        let mut types: Vec<MinionType> = Vec::new();
        for (plain, json) in entries(&plain["types"], json.items_of("types")) {
            let MinionTypeFile { id, cost, count } = typed(plain.clone(), &MinionTypeFile::shape());
            let mut report = problems.about(source);
            if types.iter().any(|known| known.id == id) {
                report.error(
                    json.span_of("id"),
                    format!("duplicate id {}", quoted(&id)),
                    "rename one of the types",
                );
            }
            if count > most {
                let message = format!("one click spawns {count}, and only {most} may be alive");
                report.error(json.span_of("count"), message, "lower \"count\", or raise \"most\"");
            }
            // Whatever its archetype fights for, a minion is the player's unless it says otherwise.
            let mut plain = plain.clone();
            if plain.get("team").is_none() {
                plain["team"] = PLAYER.into();
            }
            let owner = format!("minions.{id}").into();
            if let Some(blueprint) = self.add((&plain, json), [&owner, &id], cast, loader, problems) {
                types.push(MinionType { id, cost, count, blueprint });
            }
        }
        self.minions = Some(MinionRules { gold, income, bounty, range, most, types });
    }

    /// `plain` is the level's `waves`, checked.
    pub fn read_waves(
        &mut self,
        plain: &Plain,
        cast: &mut Cast<'a>,
        loader: &mut Loader,
        problems: &mut Problems,
    ) {
        let (level, source) = (&cast.document.root, &cast.document.source);
        let mut agents = cast.agents.len() + self.scatter.iter().map(|scatter| scatter.count).sum::<usize>();
        for (number, (plain, json)) in (1..).zip(entries(plain, level.items_of("waves"))) {
            let WaveFile { time, label } = typed(plain.clone(), &WaveFile::shape());
            let mut parties = Vec::new();
            for (plain, json) in entries(&plain["parties"], json.items_of("parties")) {
                let PartyFile { count, at, route, sender } = typed(plain.clone(), &PartyFile::shape());
                self.places.extend(json.get("at").map(|json| (at, json)));
                self.places.extend(route.iter().map(|stop| stop.at).zip(json.items_of("route")));
                if agents <= limits::AGENTS && agents + count > limits::AGENTS {
                    let message =
                        format!("with this party, the level has more than {} agents", limits::AGENTS);
                    problems.about(source).error(json.span, message, "use fewer");
                }
                agents += count;
                let sender = sender.and_then(|id| find_sender(&id, json, cast, &mut problems.about(source)));
                let owner = format!("waves.{number}.{}", parties.len() + 1).into();
                if let Some(blueprint) =
                    self.add((plain, json), [&owner, &"agent".into()], cast, loader, problems)
                {
                    let patrol = Arc::new(PatrolPlan::new(route, RouteMode::Loop, at, 0.0));
                    parties.push((Party { blueprint, count, at, facing: 0.0, patrol }, sender));
                }
            }
            // The first step is tick 1.
            self.waves.push(Wave { tick: ticks_in(time).max(1), label, parties });
        }
        self.waves.sort_by_key(|wave| wave.tick);
    }

    /// Gives each spawner its party.
    pub fn read_spawners(
        &mut self,
        fixtures: &mut Fixtures<'a>,
        cast: &mut Cast<'a>,
        loader: &mut Loader,
        problems: &mut Problems,
    ) {
        fixtures.supply_parties(|plan, count, route, json| {
            let name = json.text_of("archetype").map_or_else(|| serde_json::json!({}), Plain::from);
            let plain = serde_json::json!({ "archetype": name, "tree": {} });
            self.places.extend(route.iter().map(|stop| stop.at).zip(json.items_of("route")));
            let blueprint = self.add((&plain, json), [&plan.id, &plan.id], cast, loader, problems)?;
            let at = plan.start.at;
            let patrol = Arc::new(PatrolPlan::new(route.to_vec(), RouteMode::Loop, at, 0.0));
            Some(Party { blueprint, count, at, facing: 0.0, patrol })
        });
    }

    /// Gives the new blueprint's index. `owner` names an inline tree, and `stem` the agents if no archetype does.
    fn add(
        &mut self,
        (plain, json): (&Plain, &Json),
        [owner, stem]: [&Id; 2],
        cast: &mut Cast,
        loader: &mut Loader,
        problems: &mut Problems,
    ) -> Option<usize> {
        let (traits, tree, blackboard) = cast.inherit(loader, plain, json, owner, problems);
        let (team, tree) = (cast.team_of(&traits), tree?);
        let stem = plain["archetype"].as_str().map_or(stem.clone(), Id::from);
        self.blueprints.push(Blueprint {
            stem,
            team,
            traits,
            tree: tree.name().clone(),
            blackboard,
            archetype: None,
        });
        self.trees.push(tree);
        loader.blueprint_spans.push(Some(json.span));
        Some(self.blueprints.len() - 1)
    }

    fn check_room(&self, map: &Map, report: &mut Report) {
        let level = Rect { min: Point::ZERO, max: map.solid.size() };
        for (scatter, json) in self.scatter.iter().zip(&self.scatter_sources) {
            let (area, radius) =
                (scatter.area.unwrap_or(level), self.blueprints[scatter.blueprint].traits.radius);
            let size = area.max - area.min;
            if size.min_element() <= 0.0 || !level.contains(area.min) || !level.contains(area.max) {
                let remedy = format!(
                    "write [x, y, width, height], within the level's {} by {} m",
                    level.max.x, level.max.y
                );
                report.error(json.span_of("rect"), "this is not an area inside the level", remedy);
                continue;
            }
            let room = Scatter::room(area, radius, map);
            let is_inside = |other: &&Scatter| {
                let Rect { min, max } = other.area.unwrap_or(level);
                area.contains(min) && area.contains(max)
            };
            let count: usize = self.scatter.iter().filter(is_inside).map(|other| other.count).sum();
            if room == 0 {
                report.error(json.span_of("rect"), "this area is inside a wall", "move it onto open floor");
            } else if count > room {
                let message =
                    format!("there is open floor for about {room} of these, and {count} are scattered here");
                report.error(json.span_of("count"), message, "use fewer, or give them more room");
            }
        }
    }

    pub fn check_places(&self, map: &Map, report: &mut Report) {
        self.check_room(map, report);
        for (_, json) in self
            .places
            .iter()
            .filter(|(at, _)| map.solid.clearance(*at, 1e-3) < 1e-3 || map.solid.contains(*at))
        {
            report.error(
                json.span,
                "this point of a wave or a route is inside a wall, or outside the level",
                "move it onto open floor",
            );
        }
    }
}
