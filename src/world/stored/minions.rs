//! The player's minions, gold and orders.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    expr::Value,
    id::Id,
    world::{Army, Group, MinionRules, MinionType, Order},
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredMinionRules {
    gold: f64,
    income: f64,
    bounty: f64,
    range: f64,
    most: usize,
    types: Vec<StoredMinionType>,
}

impl From<&MinionRules> for StoredMinionRules {
    fn from(live: &MinionRules) -> Self {
        Self {
            gold: live.gold,
            income: live.income,
            bounty: live.bounty,
            range: live.range,
            most: live.most,
            types: live.types.iter().map(Into::into).collect(),
        }
    }
}

impl From<StoredMinionRules> for MinionRules {
    fn from(stored: StoredMinionRules) -> Self {
        Self {
            gold: stored.gold,
            income: stored.income,
            bounty: stored.bounty,
            range: stored.range,
            most: stored.most,
            types: stored.types.into_iter().map(Into::into).collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredMinionType {
    id: Id,
    cost: f64,
    count: usize,
    blueprint: usize,
}

impl From<&MinionType> for StoredMinionType {
    fn from(live: &MinionType) -> Self {
        Self { id: live.id.clone(), cost: live.cost, count: live.count, blueprint: live.blueprint }
    }
}

impl From<StoredMinionType> for MinionType {
    fn from(stored: StoredMinionType) -> Self {
        Self { id: stored.id, cost: stored.cost, count: stored.count, blueprint: stored.blueprint }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredArmy {
    gold: f64,
    orders: Vec<StoredOrder>,
}

impl From<&Army> for StoredArmy {
    fn from(live: &Army) -> Self {
        Self { gold: live.gold, orders: live.orders.iter().map(Into::into).collect() }
    }
}

impl From<StoredArmy> for Army {
    fn from(stored: StoredArmy) -> Self {
        Self { gold: stored.gold, orders: stored.orders.into_iter().map(Into::into).collect() }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredOrder {
    group: StoredGroup,
    serial: u64,
    points: Arc<[Value]>,
}

impl From<&Order> for StoredOrder {
    fn from(live: &Order) -> Self {
        Self { group: StoredGroup::from(&live.group), serial: live.serial, points: live.points.clone() }
    }
}

impl From<StoredOrder> for Order {
    fn from(stored: StoredOrder) -> Self {
        Self { group: stored.group.into(), serial: stored.serial, points: stored.points }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredGroup {
    kind: usize,
    number: u8,
}

impl From<&Group> for StoredGroup {
    fn from(live: &Group) -> Self {
        Self { kind: live.kind, number: live.number }
    }
}

impl From<StoredGroup> for Group {
    fn from(stored: StoredGroup) -> Self {
        Self { kind: stored.kind, number: stored.number }
    }
}
