//! Agents by the hundred, spread evenly over open floor when the level starts.

use std::sync::Arc;

use crate::{
    document::limits,
    geometry::{Point, Rect},
    world::{Blueprint, Body, Level, Map, PatrolPlan, World, format::RouteMode},
};

/// The steps of the R2 sequence, which fills a square evenly however many of its points are taken.
const STRIDE: Point = Point::new(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);
/// After this many places in walls in a row, an agent takes the open floor nearest the last.
const TRIES: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Scatter {
    /// An index into the rules' blueprints.
    pub blueprint: usize,
    pub count: usize,
    /// The count in the file, which is its share of any other total.
    pub share: usize,
    /// `None` is the whole level.
    pub area: Option<Rect>,
}

impl Scatter {
    /// About how many bodies stand side by side on the open floor of an area.
    pub fn room(area: Rect, radius: f64, map: &Map) -> usize {
        const SAMPLES: u32 = 1024;
        let size = area.max - area.min;
        let places = (1..=SAMPLES).map(|nth| area.min + (STRIDE * f64::from(nth)).fract() * size);
        let open = places.filter(|&at| !map.solid.contains(at)).count() as f64 / f64::from(SAMPLES);
        (open * size.element_product() / (4.0 * radius * radius)).ceil() as usize
    }
}

impl Level {
    /// How many agents its `scatter` places.
    pub fn scattered(&self) -> usize {
        self.scatter.iter().map(|scatter| scatter.count).sum()
    }

    fn scattered_in_file(&self) -> usize {
        self.scatter.iter().map(|scatter| scatter.share).sum()
    }

    /// The most that [`Self::set_scattered`] gives: 0 without a `scatter`, or else what fills its floor or reaches a limit.
    pub fn most_scattered(&self) -> usize {
        let fits = |scatter: &Scatter| {
            let blueprint = &self.rules.blueprints[scatter.blueprint];
            let area = scatter.area.unwrap_or(Rect { min: Point::ZERO, max: self.map.terrain.size });
            // Entries may share their area, so each is given room for all.
            let room = Scatter::room(area, blueprint.traits.radius, &self.map);
            let tree = self.spawnable_trees.iter().find(|tree| *tree.name() == blueprint.tree);
            let by_nodes = limits::AGENT_NODES / tree.map_or(1, |tree| tree.labels.len().max(1));
            room.min(by_nodes)
        };
        let most = self.scatter.iter().map(fits).min().unwrap_or(0);
        most.min(limits::AGENTS.saturating_sub(self.agents.len())).max(self.scattered_in_file())
    }

    /// Changes how many its `scatter` places in all, up to [`Self::most_scattered`]. Each entry keeps its share.
    pub fn set_scattered(&mut self, count: usize) {
        let (mut wanted, mut shares) = (count.min(self.most_scattered()), self.scattered_in_file());
        for scatter in &mut self.scatter {
            let own = (wanted as u64 * scatter.share as u64).checked_div(shares as u64).unwrap_or(0) as usize;
            wanted -= own;
            shares -= scatter.share;
            scatter.count = own;
        }
    }
}

impl World {
    /// All entries draw on one sequence, so that those which share an area keep apart as well.
    pub(in crate::world) fn scatter(&mut self, level: &Level) {
        if level.scatter.is_empty() {
            return;
        }
        let chance = |salt: u64| (crate::hash::of(&(self.seed, salt)) >> 11) as f64 / (1u64 << 53) as f64;
        let (mut share, mut turn) = (Point::new(chance(0), chance(1)), chance(2));
        let (rules, solid) = (self.stage.rules.clone(), self.stage.map.solid.clone());
        self.agents.reserve_exact(level.scattered());
        self.stage.bodies.reserve_exact(level.scattered());
        let mut newcomers = Vec::with_capacity(level.scattered());
        for Scatter { blueprint, count, area, .. } in &level.scatter {
            let blueprint: &Blueprint = &rules.blueprints[*blueprint];
            let area = area.unwrap_or(Rect { min: Point::ZERO, max: solid.size() });
            let radius = blueprint.traits.radius;
            for id in self.stage.new_ids(&blueprint.stem, *count) {
                let mut at = area.min;
                let is_placed = (0..TRIES).any(|_| {
                    share = (share + STRIDE).fract();
                    at = area.min + share * (area.max - area.min);
                    self.stage.solid().clearance(at, radius) >= radius
                });
                let at = if is_placed { at } else { self.stage.out_of_walls(at, radius) };
                turn = (turn + std::f64::consts::FRAC_1_SQRT_2).fract();
                let body = Body::new(id, blueprint.team, blueprint.traits.clone(), at, 360.0 * turn);
                newcomers.push((body, blueprint));
            }
        }
        // Neighbours in the level are then neighbours in memory, and so share the processor's caches.
        newcomers.sort_by_cached_key(|(body, _)| z_order(body.at / solid.size().max_element()));
        for (body, blueprint) in newcomers {
            let patrol = Arc::new(PatrolPlan::new(Vec::new(), RouteMode::Loop, body.at, body.facing));
            self.enlist(body, blueprint, patrol, None);
        }
        self.stage.light_bodies();
    }
}

/// The place of a point of the unit square along a curve that keeps near points near.
pub(in crate::world) fn z_order(share: Point) -> u32 {
    let [x, y] = (share * 65_535.0).to_array().map(|coordinate| coordinate as u32);
    (0..16).map(|bit| (x >> bit & 1) << (2 * bit) | (y >> bit & 1) << (2 * bit + 1)).sum()
}
