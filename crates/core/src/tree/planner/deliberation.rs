//! A planner's account of one moment, and the questions that can be put to it afterwards.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Decision, Planner,
    domain::{Cost, Domain, Offer, number_of},
    facts::{Facts, Literal, Literals},
    plan::{Cause, Intentions, Plan},
    search::{Found, search},
};
use crate::{
    id::Id,
    tree::{Evaluation, Happening, Host, Tick},
};

/// How a planner stood at one moment of a watched tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deliberation {
    /// A trace leaves it out, as the tree has it.
    #[serde(skip)]
    domain: Arc<Domain>,
    facts: Facts,
    budget: usize,
    /// A bit for each goal.
    over_budget: u64,
    /// For each fact.
    pub(crate) tests: Vec<Evaluation>,
    /// For each action.
    pub(crate) offers: Vec<Offer>,
    /// For each action: its `usable` if that is false, or else its `cost` if that is computed.
    pub(crate) terms: Vec<Option<Evaluation>>,
    /// Those that it would try first come first.
    pub(crate) goals: Vec<GoalAccount>,
    pub(crate) plan: Option<Plan>,
    /// Why it planned, if it has just done so.
    pub(crate) cause: Option<Cause>,
    pub(crate) is_queued: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GoalAccount {
    pub index: usize,
    pub priority: Option<f64>,
    pub standing: Standing,
    /// Its `while` if that is false, or else its `priority` if that is computed.
    pub terms: Option<Evaluation>,
}

/// How a planner's goal stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    /// What it wants is so.
    Met,
    /// The plan is for it.
    Pursued,
    /// It is unmet, and has not had its turn.
    Waiting,
    /// Its `while` is false, or its priority is no number.
    Unwanted,
    /// It was searched for, and no plan was found.
    NoPlan,
}

/// Why a goal has no plan.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Trouble {
    /// The search reached this many states.
    OverBudget(usize),
    /// Each of its facts can be brought about, but no order of actions leaves them all so.
    Conflict,
    /// From a fact that it wants down to `root`: each fact, and an action that gives it but needs the next.
    OutOfReach { chain: Vec<(Literal, usize)>, root: Literal, givers: Vec<usize> },
}

impl Planner {
    #[inline]
    pub(super) fn record<H: Host>(
        &self,
        memory: &Intentions,
        facts: Facts,
        decision: Decision,
        tick: &mut Tick<H>,
    ) {
        if !tick.is_explained() {
            return;
        }
        tick.record_of(tick.node.index, |tick| {
            Happening::Deliberated(Box::new(self.account(memory, facts, decision, tick)))
        });
    }

    fn account<H: Host>(
        &self,
        memory: &Intentions,
        facts: Facts,
        decision: Decision,
        tick: &Tick<H>,
    ) -> Deliberation {
        let offers = self.offers(tick);
        let mut dead_ends = memory.dead_ends;
        dead_ends.renew(facts, &offers);
        let pursued = memory.plan.map(|plan| plan.goal);
        let goal = |index: usize| {
            let (priority, terms) = (self.priority(index, tick), &self.goals[index]);
            let standing = match priority {
                _ if self.domain.goals[index].wants.hold_in(facts) => Standing::Met,
                None => Standing::Unwanted,
                Some(_) if pursued == Some(index) => Standing::Pursued,
                Some(_) if dead_ends.goals >> index & 1 == 1 => Standing::NoPlan,
                Some(_) => Standing::Waiting,
            };
            let closed = terms.guard.as_ref().filter(|guard| !guard.expr.holds(tick));
            let evaluation =
                closed.map(|guard| tick.test_of(guard)).or_else(|| terms.priority.evaluation(tick));
            GoalAccount { index, priority: terms.priority.peek(tick), standing, terms: evaluation }
        };
        let mut goals: Vec<_> = (0..self.goals.len()).map(goal).collect();
        goals.sort_by(|a, b| b.priority.unwrap_or(f64::MIN).total_cmp(&a.priority.unwrap_or(f64::MIN)));
        let terms = self.actions.iter().zip(&offers).map(|(terms, offer)| match (&terms.usable, offer) {
            (Some(usable), Offer::Unusable) => Some(tick.test_of(usable)),
            _ => terms.cost.evaluation(tick),
        });
        Deliberation {
            domain: self.domain.clone(),
            facts,
            budget: self.budget,
            over_budget: dead_ends.over_budget,
            tests: self.facts.iter().map(|fact| tick.test_of(&fact.test)).collect(),
            terms: terms.collect(),
            offers,
            goals,
            plan: memory.plan,
            cause: if let Decision::Planned(cause) = decision { Some(cause) } else { None },
            is_queued: decision == Decision::Queued,
        }
    }
}

#[cfg(feature = "link")]
impl Deliberation {
    /// For one from a trace: takes the domain of this node's planner. False unless it can be an account of that.
    pub(crate) fn rejoin(&mut self, behavior: &dyn std::any::Any) -> bool {
        let Some(Planner { domain, .. }) = behavior.downcast_ref() else { return false };
        self.domain = domain.clone();
        let is_action = |action: u16| usize::from(action) < domain.actions.len();
        let is_fact = |literal: Literal| literal.fact < domain.facts.len();
        let cause_fits = match self.cause {
            Some(Cause::Failed(action) | Cause::Unusable(action)) => is_action(action),
            Some(Cause::Unmet(action, lack) | Cause::Undelivered(action, lack)) => {
                is_action(action) && is_fact(lack)
            }
            Some(Cause::Short(lack)) => is_fact(lack),
            Some(Cause::Displaced(goal)) => goal < domain.goals.len(),
            Some(Cause::Start | Cause::Edited | Cause::Continued) | None => true,
        };
        cause_fits
            && self.budget as u64 <= crate::document::limits::PLANNER_STATES
            && self.tests.len() == domain.facts.len()
            && [self.offers.len(), self.terms.len()] == [domain.actions.len(); 2]
            // No sum of costs may overflow.
            && self.offers.iter().all(|offer| offer.cost() < Some(Cost::MAX >> 12))
            && self.goals.iter().all(|goal| goal.index < domain.goals.len())
            && self.plan.is_none_or(|plan| plan.fits(domain) && plan.step <= plan.steps().len())
    }

    pub(crate) fn evaluations(&self) -> impl Iterator<Item = &Evaluation> {
        let of_goals = self.goals.iter().flat_map(|goal| &goal.terms);
        self.tests.iter().chain(self.terms.iter().flatten()).chain(of_goals)
    }
}

/// Actions are known by their place among the planner's children.
impl Deliberation {
    pub(crate) fn goal_id(&self, goal: usize) -> &Id {
        &self.domain.goals[goal].id
    }

    pub(crate) fn facts(&self) -> impl Iterator<Item = (&Id, bool)> {
        self.domain.facts.iter().enumerate().map(|(fact, name)| (name, self.facts.has(fact)))
    }

    /// "`armed`", or "not `armed`".
    pub(crate) fn words_for(&self, literal: Literal) -> String {
        format!("{}`{}`", if literal.value { "" } else { "not " }, self.domain.facts[literal.fact])
    }

    pub(crate) fn unmet_wants(&self, goal: usize) -> impl Iterator<Item = Literal> {
        self.domain.goals[goal].wants.unmet_in(self.facts).iter()
    }

    pub(crate) fn unmet_needs(&self, action: usize) -> impl Iterator<Item = Literal> {
        self.domain.actions[action].needs.unmet_in(self.facts).iter()
    }

    /// Whether any plan for the goal could have a use for the action.
    pub(crate) fn serves(&self, action: usize, goal: usize) -> bool {
        self.domain.goals[goal].actions.contains(&(action as u16))
    }

    /// `None` if one of them is not on offer.
    pub(crate) fn cost(&self, actions: &[u16]) -> Option<f64> {
        self.exact_cost(actions).map(number_of)
    }

    fn exact_cost(&self, actions: &[u16]) -> Option<Cost> {
        actions.iter().map(|&action| self.offers[usize::from(action)].cost()).sum()
    }

    /// A cheapest plan from here with these offers.
    fn cheapest(&self, goal: usize, offers: &[Offer]) -> Found {
        search(&self.domain, &self.domain.goals[goal], self.facts, offers, self.budget).0
    }

    /// All the steps of the plan that has just been made.
    pub(crate) fn whole_plan(&self) -> Vec<u16> {
        let Some(plan) = &self.plan else { return Vec::new() };
        match Some(plan).filter(|plan| !plan.is_whole).map(|plan| self.cheapest(plan.goal, &self.offers)) {
            Some(Found::Plan(actions)) => actions,
            _ => plan.steps().to_vec(),
        }
    }

    /// The cheapest plan that does without one of these actions, so not the same in another order. `Err` if a search
    /// ran out of budget, so that it is not known.
    pub(crate) fn next_best(&self, goal: usize, chosen: &[u16]) -> Result<Option<Vec<u16>>, usize> {
        let mut plans = Vec::new();
        for &action in &std::collections::BTreeSet::from_iter(chosen) {
            let mut offers = self.offers.clone();
            offers[usize::from(*action)] = Offer::Unusable;
            match self.cheapest(goal, &offers) {
                Found::Plan(actions) => plans.push(actions),
                Found::Nothing => {}
                Found::OverBudget => return Err(self.budget),
            }
        }
        Ok(plans.into_iter().min_by_key(|actions| self.exact_cost(actions)))
    }

    /// For a goal that has [no plan](Standing::NoPlan).
    pub(crate) fn trouble(&self, goal: usize) -> Trouble {
        if self.over_budget >> goal & 1 == 1 {
            return Trouble::OverBudget(self.budget);
        }
        let goal = &self.domain.goals[goal];
        let reach = self.domain.within_reach(goal, self.facts, &self.offers);
        let Some(mut root) = goal.wants.without(reach).iter().next() else { return Trouble::Conflict };
        let (mut chain, mut seen) = (Vec::new(), Literals::default());
        loop {
            seen.insert(root.fact, root.value);
            let givers: Vec<_> = (0..self.offers.len())
                .filter(|&action| self.domain.actions[action].gives.contains(root))
                .collect();
            let lack_of =
                |action: usize| self.domain.actions[action].needs.without(reach).without(seen).iter().next();
            let mut offered = givers.iter().filter(|&&action| self.offers[action].cost().is_some());
            let Some((action, lack)) = offered.find_map(|&action| Some((action, lack_of(action)?))) else {
                return Trouble::OutOfReach { chain, root, givers };
            };
            chain.push((root, action));
            root = lack;
        }
    }

    /// A goal's trouble in one clause. `id_of` names an action.
    pub(crate) fn words_for_trouble<'a>(
        &self,
        trouble: &Trouble,
        id_of: impl Fn(usize) -> &'a str,
    ) -> String {
        let (chain, root, givers) = match trouble {
            Trouble::OverBudget(states) => return format!("the budget of {states} states ran out"),
            Trouble::Conflict => {
                return "each fact that it wants can be had, but no order of actions gives them all"
                    .to_owned();
            }
            Trouble::OutOfReach { chain, root, givers } => (chain, *root, givers),
        };
        let needer =
            chain.last().map_or(String::new(), |&(_, action)| format!(", which `{}` needs", id_of(action)));
        let lack = format!("{}{needer}", self.words_for(root));
        let hindrance = |&action: &usize| match self.offers[action] {
            Offer::Unusable => format!("`{}` is not usable", id_of(action)),
            Offer::Unpriced => format!("the cost of `{}` is no number", id_of(action)),
            Offer::Resting => format!("`{}` rests after failing", id_of(action)),
            Offer::At(_) => format!("`{}` needs what it should lead to", id_of(action)),
        };
        if givers.is_empty() {
            format!("no action gives {lack}")
        } else {
            format!(
                "nothing can give {lack}: {}",
                givers.iter().map(hindrance).collect::<Vec<_>>().join(", ")
            )
        }
    }
}
