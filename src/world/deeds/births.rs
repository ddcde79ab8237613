//! Agents that `spawn` nodes make.

use std::sync::Arc;

use crate::{
    document::limits,
    expr::Value,
    geometry::Point,
    id::Id,
    world::{Deed, Event, Mind, Party, PatrolPlan, Stage, World, format::RouteMode},
};

#[derive(Clone, Debug)]
pub(crate) struct Birth {
    /// An index into the rules' blueprints.
    pub blueprint: usize,
    pub count: usize,
    /// Empty if it was asked for by a tree that was being halted, which has no [`Births`].
    pub ids: Vec<Id>,
    pub at: Point,
    pub facing: f64,
    pub velocity: Point,
    pub blackboard: Vec<(Id, Value)>,
}

/// Lets a leaf name what it makes at once, while others think on other threads. Each block of agents draws from a
/// lane of numbers that no other uses, so in a level of one block they follow on with no gaps.
#[derive(Clone, Debug)]
pub(in crate::world) struct Births {
    lane: u32,
    lanes: u32,
    /// For each stem, how many numbers it has drawn.
    drawn: Vec<(Id, u32)>,
    /// How many agents its block has asked for.
    count: usize,
}

impl Births {
    pub fn new(lane: usize, lanes: usize) -> Self {
        Self { lane: lane as u32, lanes: lanes as u32, drawn: Vec::new(), count: 0 }
    }

    fn next_id(&mut self, stem: &Id, stage: &Stage) -> Id {
        let place = self.drawn.iter().position(|(known, _)| known == stem).unwrap_or_else(|| {
            self.drawn.push((stem.clone(), 0));
            self.drawn.len() - 1
        });
        let (last, drawn) = (stage.numbering.get(stem).copied().unwrap_or(0), &mut self.drawn[place].1);
        loop {
            let number = last.wrapping_add(drawn.wrapping_mul(self.lanes)).wrapping_add(self.lane + 1);
            *drawn += 1;
            if let Some(id) = stage.numbered_id(stem, number) {
                return id;
            }
        }
    }
}

fn limit_fault(stage: &Stage, count: usize) -> Option<String> {
    let limit = stage.rules.spawn_limit;
    if stage.spawned + count > limit {
        Some(format!("the level has reached its limit of {limit} spawned agents, which is its `spawn_limit`"))
    } else {
        (stage.bodies.len() - stage.vacant.len() + count > limits::AGENTS)
            .then(|| format!("the level has reached the limit of {} agents", limits::AGENTS))
    }
}

impl Mind {
    /// Gives the ids that they will have, if those are known yet.
    pub(crate) fn ask_for_birth(&mut self, mut birth: Birth, stage: &Stage) -> Result<Vec<Id>, String> {
        let asked = self.births.as_ref().map_or(0, |births| births.count);
        if let Some(fault) = limit_fault(stage, asked + birth.count) {
            return Err(fault);
        }
        if let Some(births) = &mut self.births {
            let stem = &stage.rules.blueprints[birth.blueprint].stem;
            birth.ids = (0..birth.count).map(|_| births.next_id(stem, stage)).collect();
            births.count += birth.count;
        }
        let ids = birth.ids.clone();
        self.deeds.push(Deed::Spawn(Box::new(birth)));
        Ok(ids)
    }

    /// Whether it has asked on this tick for an agent of this id.
    pub(crate) fn is_making(&self, id: &Id) -> bool {
        self.deeds.iter().any(|deed| matches!(deed, Deed::Spawn(birth) if birth.ids.contains(id)))
    }
}

impl World {
    /// Each comes with the agent that asked for it. Blocks that ask at once may overrun a limit, and the later lose.
    pub(super) fn bear(&mut self, births: Vec<(usize, Birth)>, events: &mut Vec<Event>) {
        if births.is_empty() {
            return;
        }
        for (_, birth) in &births {
            let number = birth.ids.last().and_then(|id| id.rsplit('_').next()?.parse().ok());
            let last = self
                .stage
                .numbering
                .entry(self.stage.rules.blueprints[birth.blueprint].stem.clone())
                .or_default();
            *last = number.unwrap_or(0).max(*last);
        }
        let mut census = self.census();
        for (maker, Birth { blueprint, count, mut ids, at, facing, velocity, blackboard }) in births {
            let patrol = Arc::new(PatrolPlan::new(Vec::new(), RouteMode::Loop, at, facing));
            let party = Party { blueprint, count, at, facing, patrol };
            let room =
                limit_fault(&self.stage, count).map_or_else(|| self.make_room(&party, &mut census), Err);
            if let Err(reason) = room {
                events.push(Event::Refused(reason));
                self.aftermath.stale_ids.append(&mut ids);
                continue;
            }
            if ids.is_empty() {
                ids = self.stage.new_ids(&self.stage.rules.blueprints[blueprint].stem.clone(), count);
            }
            self.stage.spawned += count;
            let by = self.agents[maker].mind.id(&self.stage).clone();
            for index in self.place_party(&party, ids, Some(by), &mut census, events) {
                self.endow(index, velocity, &blackboard);
                let (stage, mind) = (&self.stage, &mut self.agents[maker].mind);
                let me = mind.body(stage);
                if me.is_alive() {
                    let is_foe = |body: u32| stage.rules.are_hostile(me, &stage.bodies[body as usize]);
                    mind.perception.note_birth(index, stage.bodies[index as usize].at, stage.tick, is_foe);
                }
            }
        }
        self.regroup();
    }

    fn endow(&mut self, index: u32, velocity: Point, blackboard: &[(Id, Value)]) {
        let Some(agent) = self.agent_of_body(index as usize) else { return };
        let (body, task) = (&mut self.stage.bodies[index as usize], &mut self.agents[agent].task);
        for (key, value) in blackboard {
            task.blackboard_mut().set(key, value.clone());
        }
        body.is_spawned = true;
        body.push(velocity);
        body.show(task.blackboard());
    }
}
