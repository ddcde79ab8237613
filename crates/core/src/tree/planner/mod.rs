//! Goal-oriented action planning (GOAP).

mod deliberation;
mod domain;
mod facts;
mod plan;
mod reading;
mod search;

use std::sync::Arc;

pub use self::deliberation::{Deliberation, Standing};
pub(crate) use self::{deliberation::Trouble, domain::Offer, plan::Cause};
use self::{
    domain::{Domain, cost_of},
    facts::Facts,
    plan::{DeadEnds, Intentions, Plan},
    search::{Found, search},
};
use super::{Behavior, Condition, Ending, Host, Key, NodeInfo, Param, Params, Status, Tick};

/// The type of the node whose children are actions.
pub const PLANNER: &str = "planner";

const HELP: &str = "Runs a cheapest plan, made of its children, for the unmet goal of highest priority that has one. Succeeds when that goal is met, or none is unmet. Fails if no unmet goal has a plan.";

/// An action's mark is the tick on which it last failed, above these bits, which count its failures in a row.
const FAILURE_BITS: u32 = u8::BITS;

pub(super) struct Planner {
    domain: Arc<Domain>,
    facts: Vec<Fact>,
    goals: Vec<GoalTerms>,
    actions: Vec<ActionTerms>,
    budget: usize,
    stickiness: Param<f64>,
    tries: u64,
    rest: Param<f64>,
    signature: u64,
}

struct Fact {
    test: Condition,
    /// What an action that gives it writes, if it is a key that can be written.
    key: Option<Key>,
}

/// What of a goal is worked out on each tick.
struct GoalTerms {
    priority: Param<f64>,
    guard: Option<Condition>,
}

/// The same of an action.
struct ActionTerms {
    cost: Param<f64>,
    usable: Option<Condition>,
}

/// What comes of looking over the goals.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Decision {
    Satisfied,
    CarryOn,
    Planned(Cause),
    /// The host has no search to spare on this tick.
    Queued,
    NoPlan,
}

impl<H: Host> Behavior<H> for Planner {
    const INFO: NodeInfo = NodeInfo::composite(PLANNER, HELP).keeping_memory().marking_children();
    type Memory = Intentions;

    fn new(params: &mut Params) -> Self {
        reading::read(params)
    }

    fn update(&self, memory: &mut Intentions, tick: &mut Tick<H>) -> Status {
        let facts = self.sense(tick);
        let decision = self.decide(memory, facts, tick);
        self.record(memory, facts, decision, tick);
        match decision {
            Decision::Satisfied => self.succeed(memory, facts, tick),
            Decision::NoPlan => tick.fail(|| "no unmet goal has a plan".to_owned()),
            Decision::Queued if self.fault(memory, facts, tick).is_some() => {
                tick.halt_children();
                tick.explain_with(|_| "it waits for its turn to plan".to_owned());
                Status::Running
            }
            _ => self.act(memory, tick),
        }
    }

    fn exit(&self, memory: &mut Intentions, _: &mut Tick<H>, _: Ending) {
        memory.plan = None;
    }
}

impl Planner {
    fn sense<H: Host>(&self, tick: &Tick<H>) -> Facts {
        let mut facts = Facts::default();
        for (index, fact) in self.facts.iter().enumerate() {
            facts.set(index, fact.test.expr.holds(tick));
        }
        facts
    }

    /// `None` while it is not wanted.
    fn priority<H: Host>(&self, goal: usize, tick: &Tick<H>) -> Option<f64> {
        let GoalTerms { priority, guard } = &self.goals[goal];
        priority.peek(tick).filter(|_| guard.as_ref().is_none_or(|guard| guard.expr.holds(tick)))
    }

    /// The goals that are wanted and unmet, the first to try first.
    fn ranking<H: Host>(&self, pursued: Option<usize>, facts: Facts, tick: &Tick<H>) -> Vec<(usize, f64)> {
        let mut ranking = Vec::new();
        for (index, goal) in self.domain.goals.iter().enumerate() {
            if let Some(priority) = self.priority(index, tick).filter(|_| !goal.wants.hold_in(facts)) {
                let bonus = self.stickiness.peek(tick).filter(|_| pursued == Some(index));
                ranking.push((index, priority + bonus.unwrap_or(0.0)));
            }
        }
        ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranking
    }

    fn is_usable<H: Host>(&self, action: usize, tick: &Tick<H>) -> bool {
        self.actions[action].usable.as_ref().is_none_or(|usable| usable.expr.holds(tick))
    }

    fn offers<H: Host>(&self, tick: &Tick<H>) -> Vec<Offer> {
        let offer = |(action, terms): (usize, &ActionTerms)| {
            let mark = tick.mark(tick.node.children[action]);
            let is_over = || tick.has_elapsed(mark >> FAILURE_BITS, self.rest.peek(tick).unwrap_or(0.0));
            match terms.cost.peek(tick) {
                _ if !self.is_usable(action, tick) => Offer::Unusable,
                None => Offer::Unpriced,
                Some(_) if u64::from(mark as u8) >= self.tries && !is_over() => Offer::Resting,
                Some(cost) => Offer::At(cost_of(cost)),
            }
        };
        self.actions.iter().enumerate().map(offer).collect()
    }

    /// Why it has no plan that it can go on with, if it has none.
    fn fault<H: Host>(&self, memory: &Intentions, facts: Facts, tick: &Tick<H>) -> Option<Cause> {
        let Some(plan) = &memory.plan else { return Some(Cause::Start) };
        if self.priority(plan.goal, tick).is_none() {
            return Some(Cause::Displaced(plan.goal));
        }
        let is_under_way = tick.running_child() == plan.action();
        plan.fault(&self.domain, facts, is_under_way, |action| self.is_usable(action, tick))
    }

    fn decide<H: Host>(&self, memory: &mut Intentions, facts: Facts, tick: &mut Tick<H>) -> Decision {
        let is_stale =
            memory.signature != self.signature || memory.plan.is_some_and(|plan| !plan.fits(&self.domain));
        let was_edited = is_stale && memory.plan.is_some();
        if is_stale {
            *memory = Intentions { signature: self.signature, ..Intentions::default() };
        }
        let pursued = memory.plan.map(|plan| plan.goal);
        let ranking = self.ranking(pursued, facts, tick);
        if ranking.is_empty() || pursued.is_some_and(|goal| self.domain.goals[goal].wants.hold_in(facts)) {
            return Decision::Satisfied;
        }
        let fault = if was_edited { Some(Cause::Edited) } else { self.fault(memory, facts, tick) };
        if fault.is_none() && pursued == Some(ranking[0].0) {
            return Decision::CarryOn;
        }
        let mut offers = self.offers(tick);
        // Once it has started it goes on, or a goal that never has a plan could keep those below it waiting.
        let may_search = tick.host.planning_ration().is_none_or(|left| *left > 0);
        loop {
            memory.dead_ends.renew(facts, &offers);
            for &(goal, _) in &ranking {
                if fault.is_none() && pursued == Some(goal) {
                    return Decision::CarryOn;
                } else if memory.dead_ends.goals >> goal & 1 == 1 {
                    continue;
                } else if !may_search {
                    return Decision::Queued;
                } else if let Some(plan) = self.plan_for(goal, facts, &offers, &mut memory.dead_ends, tick) {
                    memory.plan = Some(plan);
                    return Decision::Planned(
                        fault.or(pursued.map(Cause::Displaced)).unwrap_or(Cause::Start),
                    );
                }
            }
            if !offers.contains(&Offer::Resting) {
                memory.plan = None;
                return Decision::NoPlan;
            }
            // With nothing else to do, it tries again what has failed.
            for &action in &tick.node.children {
                tick.set_mark(action, 0);
            }
            offers = self.offers(tick);
        }
    }

    fn plan_for<H: Host>(
        &self,
        goal: usize,
        facts: Facts,
        offers: &[Offer],
        dead_ends: &mut DeadEnds,
        tick: &mut Tick<H>,
    ) -> Option<Plan> {
        let (found, states) = search(&self.domain, &self.domain.goals[goal], facts, offers, self.budget);
        if let Some(left) = tick.host.planning_ration() {
            // Setting out costs about as much as a state for each action.
            *left = left.saturating_sub((states + offers.len()) as u32);
        }
        if let Found::Plan(actions) = found {
            return Some(Plan::new(goal, &actions, tick.now()));
        }
        dead_ends.goals |= 1 << goal;
        dead_ends.over_budget |= u64::from(found == Found::OverBudget) << goal;
        None
    }

    fn succeed<H: Host>(&self, memory: &Intentions, facts: Facts, tick: &mut Tick<H>) -> Status {
        let goal =
            memory.plan.map(|plan| &self.domain.goals[plan.goal]).filter(|goal| goal.wants.hold_in(facts));
        tick.explain_with(|_| match goal {
            Some(goal) => format!("its goal `{}` is met", goal.id),
            None => "no goal that it wants is unmet".to_owned(),
        });
        Status::Success
    }

    /// Runs the plan from its present step, for as long as its actions succeed at once.
    fn act<H: Host>(&self, memory: &mut Intentions, tick: &mut Tick<H>) -> Status {
        while let Some(plan) = &mut memory.plan
            && let Some(action) = plan.action()
        {
            if tick.running_child() != Some(action) {
                tick.halt_children();
            }
            let node = tick.node.children[action];
            match tick.tick_child(action) {
                Status::Running => break,
                Status::Failure => {
                    plan.has_failed = true;
                    let failures = (tick.mark(node) as u8).saturating_add(1);
                    tick.set_mark(node, tick.now() << FAILURE_BITS | u64::from(failures));
                    break;
                }
                Status::Success => tick.set_mark(node, 0),
            }
            plan.step += 1;
            for given in self.domain.actions[action].gives.iter() {
                if let Some(key) = self.facts[given.fact].key {
                    tick.write(key, given.value);
                }
            }
            let facts = self.sense(tick);
            if self.domain.goals[plan.goal].wants.hold_in(facts) {
                self.record(memory, facts, Decision::Satisfied, tick);
                return self.succeed(memory, facts, tick);
            }
            self.record(memory, facts, Decision::CarryOn, tick);
            // What the action did to the world shows on the next tick, so it is too soon to plan again.
            if self.fault(memory, facts, tick).is_some() {
                break;
            }
        }
        Status::Running
    }
}

impl DeadEnds {
    /// Forgets them, unless the facts and the actions on offer are as they were.
    fn renew(&mut self, facts: Facts, offers: &[Offer]) {
        let absent =
            offers.iter().enumerate().filter(|(_, offer)| offer.cost().is_none()).map(|(action, _)| action);
        let fingerprint = crate::hash::of(&(facts.0, Vec::from_iter(absent)));
        if self.fingerprint != fingerprint {
            *self = Self { fingerprint, ..Self::default() };
        }
    }
}
