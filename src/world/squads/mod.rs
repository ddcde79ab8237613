//! Who is in which squad, who leads it, and the blackboard that its members share.
//!
//! What a squad does is up to its members' trees.

pub(super) mod formation;
pub(super) mod minions;

use std::collections::BTreeMap;

use super::{Body, Stage, World, movement::neighbours::Neighbours};
use crate::{expr::Value, geometry::Point, id::Id};

/// Squads split and merge once in this many ticks.
const REGROUP_TICKS: u64 = 15;

#[derive(Clone, Debug)]
pub(crate) struct Squad {
    /// Living bodies, and never none. The first leads.
    pub members: Vec<u32>,
    /// The `squad.…` keys that trees have written, by their whole names.
    pub blackboard: BTreeMap<Id, Value>,
    /// The mean of its members' positions.
    pub centre: Point,
    /// How many places of its formation are taken by older squads that gather on the same spot.
    pub first_place: usize,
}

impl Squad {
    pub fn leader(&self) -> u32 {
        self.members[0]
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Squads {
    pub by_number: BTreeMap<u32, Squad>,
    /// A number is never used twice.
    pub(in crate::world) last_number: u32,
}

impl Squads {
    /// Whether the squads and the bodies agree on who is in which.
    pub(super) fn fit(&self, bodies: &[Body]) -> bool {
        let has_its_members = |(&number, squad): (&u32, &Squad)| {
            let belongs = |body: &Body| body.squad == Some(number) && body.traits.squad.is_some();
            number <= self.last_number
                && !squad.members.is_empty()
                && squad.members.iter().all(|&member| bodies.get(member as usize).is_some_and(belongs))
        };
        self.by_number.iter().all(has_its_members)
    }
}

impl Stage {
    pub(crate) fn squad_of(&self, body: &Body) -> Option<&Squad> {
        self.squads.by_number.get(&body.squad?)
    }

    pub(crate) fn is_leader(&self, body: u32) -> bool {
        self.squad_of(&self.bodies[body as usize]).is_some_and(|squad| squad.leader() == body)
    }

    /// The last member takes the leaver's place, and so the lead if it led. Nobody else has to move.
    pub(super) fn leave_squad(&mut self, body: u32) {
        let Some(number) = self.bodies[body as usize].squad.take() else { return };
        let Some(squad) = self.squads.by_number.get_mut(&number) else { return };
        if let Some(rank) = squad.members.iter().position(|&member| member == body) {
            squad.members.swap_remove(rank);
        }
        if squad.members.is_empty() {
            self.squads.by_number.remove(&number);
        }
    }

    fn found_squad(&mut self, members: Vec<u32>, blackboard: BTreeMap<Id, Value>) {
        self.squads.last_number += 1;
        let (number, centre) = (self.squads.last_number, self.bodies[members[0] as usize].at);
        for &member in members.iter() {
            self.bodies[member as usize].squad = Some(number);
        }
        self.squads.by_number.insert(number, Squad { members, blackboard, centre, first_place: 0 });
    }

    /// They came together, so they join another squad together or not at all.
    pub(super) fn band_newcomers(&mut self, newcomers: &[u32]) {
        let settings = newcomers.first().and_then(|&body| self.bodies[body as usize].traits.squad.as_ref());
        let Some(size) = settings.map(|settings| settings.size) else { return };
        for members in newcomers.chunks(size) {
            self.found_squad(members.to_vec(), BTreeMap::new());
        }
    }

    /// Gives a squad of its own to each body that has none or has strayed. A stray keeps a copy of
    /// the blackboard, so it carries on with what its squad was doing.
    fn found_squads(&mut self) {
        for index in 0..self.bodies.len() as u32 {
            let body = &self.bodies[index as usize];
            let Some(settings) = body.traits.squad.as_ref().filter(|_| body.is_alive()) else { continue };
            let (old, centre) = (self.squad_of(body), body.at);
            let range = settings.leave.max(settings.join);
            if old.is_some_and(|squad| self.bodies[squad.leader() as usize].at.distance(centre) <= range) {
                continue;
            }
            let blackboard = old.map(|squad| squad.blackboard.clone()).unwrap_or_default();
            self.leave_squad(index);
            self.found_squad(vec![index], blackboard);
        }
    }

    fn merge_squads(&mut self, kept: u32, absorbed: u32) {
        let Some(absorbed) = self.squads.by_number.remove(&absorbed) else { return };
        for &member in absorbed.members.iter() {
            self.bodies[member as usize].squad = Some(kept);
        }
        self.squads.by_number.entry(kept).and_modify(|squad| squad.members.extend(absorbed.members));
    }

    fn centre_squads(&mut self) {
        for squad in self.squads.by_number.values_mut() {
            let sum: Point = squad.members.iter().map(|&member| self.bodies[member as usize].at).sum();
            squad.centre = sum / squad.members.len() as f64;
        }
    }
}

impl World {
    /// For the end of a step. Of two writes to one key, that of the later agent stands.
    /// `writers` has at least the agents that have written one, in order.
    pub(super) fn update_squads(&mut self, writers: &[usize]) {
        for &agent in writers {
            let agent = &mut self.agents[agent];
            let number = agent.mind.body(&self.stage).squad;
            let writes = agent.mind.squad_writes.drain(..);
            let Some(squad) = number.and_then(|number| self.stage.squads.by_number.get_mut(&number)) else {
                continue;
            };
            for (key, value) in writes {
                match value {
                    Value::Null => squad.blackboard.remove(&key),
                    value => squad.blackboard.insert(key, value),
                };
            }
        }
        if self.stage.tick.is_multiple_of(REGROUP_TICKS) && !self.stage.squads.by_number.is_empty() {
            self.regroup();
        } else {
            self.stage.centre_squads();
        }
    }

    /// Afterwards, every living body that takes part in squads is in one.
    pub(super) fn regroup(&mut self) {
        self.stage.found_squads();
        self.merge_neighbours();
        self.stage.centre_squads();
        self.share_out_places();
    }

    /// Oldest first, each squad takes in the nearest that fit. The larger keeps its leader and blackboard.
    fn merge_neighbours(&mut self) {
        let leader = |stage: &Stage, number: u32| stage.squads.by_number.get(&number).map(Squad::leader);
        let leaders: Vec<_> = (self.stage.squads.by_number.iter())
            .map(|(&number, squad)| (number, self.stage.bodies[squad.leader() as usize].at, 0.0))
            .collect();
        let index = Neighbours::new(leaders.iter().copied());
        let mut near = Vec::new();
        for &(number, at, _) in &leaders {
            let Some(body) = leader(&self.stage, number) else { continue };
            let Some(settings) = &self.stage.bodies[body as usize].traits.squad else { continue };
            near.clear();
            near.extend(index.within(at, settings.join).filter(|&other| other != number).filter_map(
                |other| {
                    Some((self.stage.bodies[leader(&self.stage, other)? as usize].at.distance(at), other))
                },
            ));
            near.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            for &(_, other) in &near {
                let squads = &self.stage.squads.by_number;
                let Some((ours, theirs)) = squads.get(&number).zip(squads.get(&other)) else { break };
                if self.can_merge(ours, theirs) {
                    let is_larger = ours.members.len() >= theirs.members.len();
                    let (kept, absorbed) = if is_larger { (number, other) } else { (other, number) };
                    self.stage.merge_squads(kept, absorbed);
                }
            }
        }
    }

    /// Only those on the same walk mix: one team, one kind, one route and one group.
    fn can_merge(&self, a: &Squad, b: &Squad) -> bool {
        let body = |index: u32| &self.stage.bodies[index as usize];
        let walk = |squad: &Squad| {
            let (leader, agent) =
                (body(squad.leader()), &self.agents[self.agent_of_body(squad.leader() as usize)?]);
            let plan = &agent.mind.patrol.plan;
            Some((
                leader.team,
                leader.group,
                &leader.traits.squad.as_ref()?.kind,
                (&plan.points, plan.waits(), plan.facings(), plan.named_mode()),
            ))
        };
        let size = a.members.len() + b.members.len();
        let has_room = |&member: &u32| body(member).traits.squad.as_ref().is_some_and(|own| size <= own.size);
        a.members.iter().chain(&b.members).all(has_room)
            && walk(a) == walk(b)
            && self.stage.solid().is_clear(body(a.leader()).at, body(b.leader()).at, 0.0)
    }

    /// Squads of one team that gather on one spot make one formation, the younger round the older.
    fn share_out_places(&mut self) {
        let mut taken = BTreeMap::new();
        let first_places: Vec<_> = (self.stage.squads.by_number.values())
            .map(|squad| {
                let leader = squad.leader() as usize;
                let spot = self.agent_of_body(leader).and_then(|agent| self.agents[agent].mind.gathers_at);
                spot.map_or(0, |spot| {
                    let cell = (spot / 2.0).round().to_array().map(|coordinate| coordinate as i64);
                    let count = taken.entry((self.stage.bodies[leader].team, cell)).or_insert(0);
                    *count += squad.members.len();
                    *count - squad.members.len()
                })
            })
            .collect();
        for (squad, first_place) in self.stage.squads.by_number.values_mut().zip(first_places) {
            squad.first_place = first_place;
        }
    }
}
