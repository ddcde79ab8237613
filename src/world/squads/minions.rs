//! The player's minions: what they cost, where they appear, and the paths that their groups are given.

use std::sync::Arc;

use crate::{
    expr::Value,
    geometry::{Point, heading},
    id::Id,
    world::{
        Body, Event, Party, PatrolPlan, Rules, Stage, TICKS_PER_SECOND, World,
        format::{GROUPS, RouteMode},
    },
};

/// The most points in one path.
const LONGEST_PATH: usize = 64;
/// How far short of a wall, in metres, the reticle stops.
const WALL_GAP: f64 = 0.6;

#[derive(Clone, Debug)]
pub(crate) struct MinionRules {
    pub gold: f64,
    pub income: f64,
    pub bounty: f64,
    pub range: f64,
    pub most: usize,
    /// Never empty.
    pub types: Vec<MinionType>,
}

#[derive(Clone, Debug)]
pub(crate) struct MinionType {
    pub id: Id,
    pub cost: f64,
    pub count: usize,
    /// An index into the rules' blueprints.
    pub blueprint: usize,
}

/// The minions that take one path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    /// An index into the types of minion.
    pub kind: usize,
    /// From 1.
    pub number: u8,
}

#[derive(Clone, Debug)]
pub(crate) struct Order {
    pub group: Group,
    /// Tells a new path from one that has only grown longer.
    pub serial: u64,
    pub points: Arc<[Value]>,
}

impl Order {
    #[cfg(feature = "app")]
    pub fn places(&self) -> impl Iterator<Item = Point> {
        self.points.iter().filter_map(Value::as_point)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Army {
    pub gold: f64,
    /// At most one to a group.
    pub orders: Vec<Order>,
}

impl Army {
    pub(in crate::world) fn new(rules: &Rules) -> Self {
        Self { gold: rules.minions.as_ref().map_or(0.0, |minions| minions.gold), orders: Vec::new() }
    }

    pub fn order_of(&self, group: Group) -> Option<&Order> {
        self.orders.iter().find(|order| order.group == group)
    }
}

impl Stage {
    /// The living minions, each with its group.
    pub(crate) fn minions(&self) -> impl Iterator<Item = (&Body, Group)> {
        self.bodies.iter().filter(|body| body.is_alive()).filter_map(|body| Some((body, body.group?)))
    }

    /// Where minions appear for a player at `from` who aims at `aim`: within range, and short of any wall.
    pub(crate) fn spawning_place(&self, from: Point, aim: Point) -> Point {
        let wanted = from.move_towards(aim, self.rules.minions.as_ref().map_or(0.0, |minions| minions.range));
        let reached = self.solid().reach(from, wanted);
        if reached == wanted { wanted } else { reached.move_towards(from, WALL_GAP) }
    }

    /// Why the player cannot have more minions of this type now.
    pub(crate) fn spawning_fault(&self, minions: &MinionRules, kind: &MinionType) -> Option<String> {
        // Sixty sixtieths of a coin must buy what one coin does.
        if self.army.gold + 1e-6 < kind.cost {
            return Some(format!("not enough gold: {} minions cost {}", kind.id, kind.cost));
        }
        (self.minions().count() + kind.count > minions.most)
            .then(|| format!("no more than {} minions can be alive at once", minions.most))
    }

    pub(in crate::world) fn pay_income(&mut self) {
        if let Some(minions) = &self.rules.minions {
            self.army.gold += minions.income / TICKS_PER_SECOND;
        }
    }
}

impl World {
    pub(in crate::world) fn pay_bounty(&mut self, fallen: usize) {
        let stage = &self.stage;
        if let Some((minions, player)) = stage.rules.minions.as_ref().zip(self.player_body())
            && stage.rules.are_hostile(player, &stage.bodies[fallen])
        {
            self.stage.army.gold += minions.bounty;
        }
    }

    /// The rules, the group and the player's place, if the player can command that group.
    fn commanded(&self, kind: &Id, number: u8) -> Result<(&MinionRules, Group, Point), String> {
        let minions = self.stage.rules.minions.as_ref().ok_or("this level has no minions")?;
        let index = minions.types.iter().position(|known| known.id == *kind);
        let kind = index.ok_or_else(|| format!("there is no type of minion named {kind}"))?;
        if !(1..=GROUPS).contains(&number) {
            return Err(format!("there is no group {number}: they go from 1 to {GROUPS}"));
        }
        let player = self.player_body().filter(|player| player.is_alive()).ok_or("the player is dead")?;
        Ok((minions, Group { kind, number }, player.at))
    }

    pub(in crate::world) fn spawn_minions(
        &mut self,
        kind: &Id,
        number: u8,
        aim: Point,
        events: &mut Vec<Event>,
    ) -> Result<(), String> {
        let (minions, group, player) = self.commanded(kind, number)?;
        let kind = &minions.types[group.kind];
        if let Some(fault) = self.stage.spawning_fault(minions, kind) {
            return Err(fault);
        }
        let (at, facing, cost) = (self.stage.spawning_place(player, aim), heading(aim - player), kind.cost);
        let patrol = Arc::new(PatrolPlan::new(Vec::new(), RouteMode::Loop, at, facing));
        let party = Party { blueprint: kind.blueprint, count: kind.count, at, facing, patrol };
        self.spawn(&party, Some(group), events)?;
        self.stage.army.gold = (self.stage.army.gold - cost).max(0.0);
        Ok(())
    }

    pub(in crate::world) fn give_path(
        &mut self,
        kind: &Id,
        number: u8,
        to: Point,
        adds: bool,
    ) -> Result<(), String> {
        let (_, group, _) = self.commanded(kind, number)?;
        if self.stage.map.solid.contains(to) {
            return Err("a path cannot lead into a wall, or out of the level".to_owned());
        }
        let army = &mut self.stage.army;
        let old = army.order_of(group);
        let kept = old.filter(|_| adds).map_or(&[][..], |order| &order.points);
        if kept.len() >= LONGEST_PATH {
            return Err(format!("a path has at most {LONGEST_PATH} points"));
        }
        let serial = old.map_or(1, |order| order.serial + u64::from(!adds));
        let order = Order { group, serial, points: kept.iter().cloned().chain([to.into()]).collect() };
        army.orders.retain(|order| order.group != group);
        army.orders.push(order);
        Ok(())
    }
}
