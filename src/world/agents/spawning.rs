//! Agents that join a level while it runs, and the waves that bring them.

use std::{collections::BTreeMap, sync::Arc};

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
    /// What `spawn` nodes call it, if they can make it.
    pub archetype: Option<Id>,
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
    /// How many agents there are, the fallen included.
    agents: usize,
    /// The places of removed bodies that nothing refers to any more, the lowest last.
    vacancies: Vec<u32>,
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
        let mut census = self.census();
        self.admit(party, group, &mut census, events)?;
        self.settle_newcomers();
        Ok(())
    }

    pub(in crate::world) fn census(&mut self) -> Census {
        let nodes = self.agents.iter().map(|agent| agent.task.tree().labels.len()).sum();
        let agents = self.agents.len() - self.stage.vacant.len();
        Census { nodes, agents, vacancies: self.vacancies() }
    }

    /// For after one party or more has been admitted.
    pub(in crate::world) fn settle_newcomers(&mut self) {
        self.stage.light_bodies();
        self.regroup();
    }

    /// All of the party appears, or none of it.
    pub(in crate::world) fn admit(
        &mut self,
        party: &Party,
        group: Option<Group>,
        census: &mut Census,
        events: &mut Vec<Event>,
    ) -> Result<(), String> {
        self.make_room(party, census)?;
        let stem = self.stage.rules.blueprints[party.blueprint].stem.clone();
        let ids = self.stage.new_ids(&stem, party.count);
        for body in self.place_party(party, ids, None, census, events) {
            self.stage.bodies[body as usize].group = group;
        }
        Ok(())
    }

    /// Counts the party in, if it is within the limits.
    pub(in crate::world) fn make_room(&self, party: &Party, census: &mut Census) -> Result<(), String> {
        let tree = &self.stage.rules.blueprints[party.blueprint].tree;
        let tree = self.trees.get(tree).ok_or_else(|| format!("there is no tree named {tree}"))?;
        if census.agents + party.count > limits::AGENTS {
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
        census.agents += party.count;
        Ok(())
    }

    /// The one way in which agents join a running level. It gives their bodies.
    pub(in crate::world) fn place_party(
        &mut self,
        party: &Party,
        ids: Vec<Id>,
        maker: Option<Id>,
        census: &mut Census,
        events: &mut Vec<Event>,
    ) -> Vec<u32> {
        let rules = self.stage.rules.clone();
        let blueprint @ Blueprint { team, traits, .. } = &rules.blueprints[party.blueprint];
        let centre = self.stage.standing_place(party.at, traits.radius);
        let facing = party.patrol.stops.first().filter(|stop| stop.at != party.at);
        let facing = facing.map_or(party.facing, |stop| heading(stop.at - party.at));
        let mut bodies = Vec::new();
        for (place, id) in ids.into_iter().enumerate() {
            let at = self.stage.formation_place(centre, place, traits.spacing(), traits.radius);
            let body = Body::new(id.clone(), *team, traits.clone(), at, facing);
            bodies.push(self.enlist(body, blueprint, party.patrol.clone(), census.vacancies.pop()));
            events.push(Event::Spawned { id, at, by: maker.clone() });
        }
        self.stage.band_newcomers(&bodies);
        bodies
    }

    /// Gives a body the mind of its blueprint, whose tree the world has, and a place: that `vacancy`, or a new one.
    pub(in crate::world) fn enlist(
        &mut self,
        mut body: Body,
        blueprint: &Blueprint,
        patrol: Arc<PatrolPlan>,
        vacancy: Option<u32>,
    ) -> u32 {
        let (tree, blackboard) = (self.trees[&blueprint.tree].clone(), blueprint.blackboard.clone());
        let index = vacancy.unwrap_or(self.stage.bodies.len() as u32);
        let agent = Agent::new(&AgentSpawn { body: index, tree, blackboard, patrol }, &body.id, self.seed);
        body.show(agent.task.blackboard());
        if let Some(place) = self.agent_of_body(index as usize) {
            self.stage.vacant.remove(&index);
            self.agents[place] = agent;
            self.stage.bodies[index as usize] = body;
        } else {
            self.agents.push(agent);
            self.stage.bodies.push(body);
        }
        self.stage.roster.take();
        self.stage.forget_tracks();
        index
    }
}

impl Stage {
    /// The nearest place at which a body is clear of the walls.
    pub(in crate::world) fn standing_place(&self, at: Point, radius: f64) -> Point {
        // A place that is only beside a wall would leave a body half in it until it first moves.
        let at = self.out_of_walls(at, radius);
        self.map.colliders().sweep(at, Point::ZERO, radius, self.solid(), &mut Vec::new())
    }

    /// `None` if the level has something of that name.
    pub(in crate::world) fn numbered_id(&self, stem: &str, number: u32) -> Option<Id> {
        let id = format!("{stem}_{number}");
        (self.owners_named(&id) == 0).then(|| id.into())
    }

    pub(in crate::world) fn new_ids(&mut self, stem: &Id, count: usize) -> Vec<Id> {
        let (mut last, mut ids) = (self.numbering.get(stem).copied().unwrap_or(0), Vec::new());
        while ids.len() < count {
            last = last.wrapping_add(1);
            ids.extend(self.numbered_id(stem, last));
        }
        self.numbering.insert(stem.clone(), last);
        ids
    }
}
