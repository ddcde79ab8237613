//! Agents that join a level while it runs, and the waves that bring them.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use crate::{
    document::limits,
    expr::Value,
    geometry::{Point, heading},
    id::Id,
    world::{Agent, AgentSpawn, Body, Event, Group, PatrolPlan, Stage, World, format::Traits},
};

/// All that it takes to make an agent, apart from a place.
#[derive(Clone, Debug)]
pub(crate) struct Blueprint {
    /// Its agents are called this, with a number.
    pub stem: Id,
    pub team: u32,
    pub traits: Arc<Traits>,
    /// By name, so that a newcomer gets the version that is current.
    pub tree: Id,
    pub blackboard: Vec<(Id, Value)>,
}

impl Blueprint {
    /// Whether one of its agents could have this id.
    pub fn may_name(&self, id: &str) -> bool {
        id.rsplit_once('_')
            .is_some_and(|(stem, number)| stem == self.stem.as_str() && number.parse::<u32>().is_ok())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Wave {
    pub tick: u64,
    pub label: Option<String>,
    /// Each with the body that must be alive for it to come, if any.
    pub parties: Vec<(Party, Option<u32>)>,
}

/// Agents of one blueprint that appear together.
#[derive(Clone, Debug)]
pub(crate) struct Party {
    /// An index into the rules' blueprints.
    pub blueprint: usize,
    pub count: usize,
    pub at: Point,
    pub facing: f64,
    pub patrol: Arc<PatrolPlan>,
}

/// The last number given to an agent of each stem.
pub(in crate::world) type Numbering = BTreeMap<Id, u32>;

/// What newcomers must be checked against, found once for all the parties that come together.
pub(in crate::world) struct Census {
    /// Of all the agents' trees.
    nodes: usize,
    /// Those of the newcomers need not be added, as no number is given twice.
    ids: HashSet<Id>,
}

impl Wave {
    /// Those of its parties whose senders are alive.
    pub fn coming(&self, stage: &Stage) -> impl Iterator<Item = &Party> {
        let is_alive = |body: u32| stage.bodies.get(body as usize).is_some_and(Body::is_alive);
        self.parties.iter().filter(move |(_, sender)| sender.is_none_or(is_alive)).map(|(party, _)| party)
    }
}

impl Stage {
    /// How many waves' times have come.
    pub(crate) fn waves_come(&self) -> usize {
        self.rules.waves.partition_point(|wave| wave.tick <= self.tick)
    }
}

impl World {
    /// Whether an agent was scattered or spawned from this blueprint, or from another of its name and team.
    pub(crate) fn is_made_from(&self, agent: &Agent, blueprint: &Blueprint) -> bool {
        let body = self.body_of(agent);
        agent.mind.body as usize >= self.stage.circuits.named_bodies
            && body.team == blueprint.team
            && blueprint.may_name(&body.id)
    }

    /// For just after the tick has advanced.
    pub(in crate::world) fn send_waves(&mut self, events: &mut Vec<Event>) {
        let (stage, waves) = (&self.stage, &self.stage.rules.waves);
        let due = &waves[waves.partition_point(|wave| wave.tick < stage.tick)..stage.waves_come()];
        let parties: Vec<_> = due.iter().flat_map(|wave| wave.coming(stage)).cloned().collect();
        for party in &parties {
            if let Err(reason) = self.spawn(party, None, events) {
                events.push(Event::Refused(reason));
            }
        }
    }

    pub(in crate::world) fn spawn(
        &mut self,
        party: &Party,
        group: Option<Group>,
        events: &mut Vec<Event>,
    ) -> Result<(), String> {
        self.admit(party, group, &mut self.census(), events)?;
        self.settle_newcomers();
        Ok(())
    }

    pub(in crate::world) fn census(&self) -> Census {
        let stage = &self.stage;
        let ids = stage.bodies.iter().map(|body| &body.id).chain(stage.props().map(|(_, plan, _)| &plan.id));
        let nodes = self.agents.iter().map(|agent| agent.task.tree().labels.len()).sum();
        Census { nodes, ids: ids.cloned().collect() }
    }

    /// For after one party or more has been admitted.
    pub(in crate::world) fn settle_newcomers(&mut self) {
        self.stage.light_bodies();
        self.regroup();
    }

    /// The one way in which agents join a running level. All of the party appears, or none of it.
    pub(in crate::world) fn admit(
        &mut self,
        party: &Party,
        group: Option<Group>,
        census: &mut Census,
        events: &mut Vec<Event>,
    ) -> Result<(), String> {
        let rules = self.stage.rules.clone();
        let blueprint @ Blueprint { stem, team, traits, tree, .. } = &rules.blueprints[party.blueprint];
        let tree = self.trees.get(tree).ok_or_else(|| format!("there is no tree named {tree}"))?.clone();
        if self.agents.len() + party.count > limits::AGENTS {
            return Err(format!("a level holds at most {} agents, the fallen included", limits::AGENTS));
        }
        let nodes = census.nodes.saturating_add(party.count * tree.labels.len());
        if nodes > limits::AGENT_NODES {
            return Err(format!(
                "the agents' trees may have at most {} nodes between them",
                limits::AGENT_NODES
            ));
        }
        census.nodes = nodes;
        let (stage, radius) = (&self.stage, traits.radius);
        // A place that is only beside a wall would leave a body half in it until it first moves.
        let centre = stage.out_of_walls(party.at, radius);
        let centre = stage.map.colliders().sweep(centre, Point::ZERO, radius, stage.solid(), &mut Vec::new());
        for (place, id) in self.new_ids(stem, party.count, census).into_iter().enumerate() {
            let at = self.stage.formation_place(centre, place, traits.spacing(), traits.radius);
            let facing = party.patrol.stops.first().filter(|stop| stop.at != party.at);
            let facing = facing.map_or(party.facing, |stop| heading(stop.at - party.at));
            let body = Body { group, ..Body::new(id.clone(), *team, traits.clone(), at, facing) };
            self.enlist(body, blueprint, party.patrol.clone());
            events.push(Event::Spawned { id, at });
        }
        self.stage.band_newcomers(party.count);
        Ok(())
    }

    /// Gives a body the mind of its blueprint, whose tree the world has.
    pub(in crate::world) fn enlist(&mut self, body: Body, blueprint: &Blueprint, patrol: Arc<PatrolPlan>) {
        let (tree, blackboard) = (self.trees[&blueprint.tree].clone(), blueprint.blackboard.clone());
        let spawn = AgentSpawn { body: self.stage.bodies.len() as u32, tree, blackboard, patrol };
        self.agents.push(Agent::new(&spawn, &body.id, self.seed));
        self.stage.bodies.push(body);
    }

    pub(in crate::world) fn new_ids(&mut self, stem: &Id, count: usize, census: &Census) -> Vec<Id> {
        let last = self.numbering.entry(stem.clone()).or_default();
        let numbered = std::iter::repeat_with(|| {
            *last += 1;
            Id::from(format!("{stem}_{last}"))
        });
        numbered.filter(|id| !census.ids.contains(id)).take(count).collect()
    }
}
