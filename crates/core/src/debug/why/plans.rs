//! Why a planner has the plan that it has, or none.

use super::{Inquiry, keys::Detail, phrase::reads, visit::Visit};
use crate::{
    debug::{Simulation, words},
    expr::Value,
    tree::{Cause, Deliberation, Evaluation, Happening, Offer, Standing, Trouble},
};

/// A planner's account, and where it was given.
#[derive(Clone, Copy)]
struct Account<'a, S: Simulation> {
    planner: &'a Visit<S>,
    place: usize,
    of: &'a Deliberation,
}

impl<S: Simulation> Visit<S> {
    /// If it is a planner: one from before it acted, and one after each step that it finished.
    fn accounts(&self) -> impl Iterator<Item = Account<'_, S>> {
        self.events().filter_map(|(place, event)| match &event.what {
            Happening::Deliberated(of) => Some(Account { planner: self, place, of }),
            _ => None,
        })
    }

    pub fn is_planner(&self) -> bool {
        self.accounts().next().is_some()
    }
}

impl<'a, S: Simulation> Account<'a, S> {
    fn action_id(&self, action: usize) -> &'a str {
        let thought = &self.planner.thought;
        thought.id(thought.tree().children_of(self.planner.node())[action])
    }

    /// "`a`, then `b`".
    fn chain(&self, actions: &[u16]) -> String {
        Vec::from_iter(actions.iter().map(|&action| format!("`{}`", self.action_id(action.into()))))
            .join(", then ")
    }

    fn priced(&self, actions: &[u16]) -> String {
        format!("{}, at a cost of {}", self.chain(actions), Value::from(self.of.cost(actions)))
    }

    fn words_for(&self, cause: Cause) -> String {
        let id = |action: u16| self.action_id(action.into());
        match cause {
            Cause::Start => "it had no plan".to_owned(),
            Cause::Edited => "the planner was edited".to_owned(),
            Cause::Failed(action) => format!("`{}` had failed", id(action)),
            Cause::Unmet(action, lack) => {
                format!("`{}` would have lacked {}", id(action), self.of.words_for(lack))
            }
            Cause::Unusable(action) => format!("`{}` was no longer usable", id(action)),
            Cause::Short(lack) => format!("its plan no longer led to {}", self.of.words_for(lack)),
            Cause::Undelivered(action, lack) => {
                format!("`{}` had succeeded, yet it still lacked {}", id(action), self.of.words_for(lack))
            }
            Cause::Continued => "it had reached the next stretch of a long plan".to_owned(),
            Cause::Displaced(goal) => format!("the goal `{}` no longer came first", self.of.goal_id(goal)),
        }
    }
}

impl<S: Simulation> Inquiry<'_, S> {
    /// Its plan and its goals. It says nothing of a node that is no planner.
    pub(super) fn planning(&mut self, depth: usize, planner: &Visit<S>) {
        let Some(account) = planner.accounts().last() else { return };
        if let Some(plan) = &account.of.plan {
            let (goal, chain) = (account.of.goal_id(plan.goal), account.chain(plan.steps()));
            let more = if plan.is_whole { "" } else { ", and more" };
            let progress = match plan.action() {
                Some(_) => format!("It is at step {}", plan.step + 1),
                None => "It has taken those steps".to_owned(),
            };
            self.say_of(
                depth,
                planner,
                format!("The plan of `{}` for the goal `{goal}` is {chain}{more}. {progress}.", planner.id()),
            );
            self.making(depth + 1, planner, plan.made_on);
        }
        self.goals(depth, &account);
        for (action, _) in account.of.offers.iter().enumerate().filter(|(_, offer)| **offer == Offer::Resting)
        {
            self.say_of(
                depth,
                planner,
                format!(
                    "`{}` is left out of plans for a while, as it has failed.",
                    account.action_id(action)
                ),
            );
        }
    }

    /// Why it planned on that tick, and what else it could have done.
    fn making(&mut self, depth: usize, planner: &Visit<S>, tick: u64) {
        let then = if tick == planner.tick() {
            Some(planner.clone())
        } else {
            self.thought(tick).and_then(|then| then.last_visit_of(planner.id()))
        };
        let Some(account) = then.as_ref().and_then(|then| then.accounts().next()) else { return };
        let Some((cause, plan)) = account.of.cause.zip(account.of.plan) else { return };
        let chosen = account.of.whole_plan();
        let cost = Value::from(account.of.cost(&chosen));
        self.say_of(
            depth,
            account.planner,
            format!("It was made {}, at a cost of {cost}, as {}.", self.when(tick), account.words_for(cause)),
        );
        match cause {
            Cause::Unmet(_, lack) | Cause::Short(lack) | Cause::Undelivered(_, lack) => {
                self.fact(depth + 1, &account, lack.fact)
            }
            Cause::Unusable(action) => {
                self.term(depth + 1, &account, account.of.terms[usize::from(action)].as_ref())
            }
            Cause::Failed(action) => {
                if let Some(failure) = self
                    .thought(tick - 1)
                    .and_then(|then| then.last_visit_of(account.action_id(action.into())))
                {
                    self.finished(depth + 1, &failure, Detail::Brief);
                }
            }
            _ => {}
        }
        let text = match account.of.next_best(plan.goal, &chosen) {
            Ok(Some(actions)) => format!("The next best plan was {}.", account.priced(&actions)),
            Ok(None) => "No plan could do without any of those actions.".to_owned(),
            Err(states) => format!(
                "The next best plan is not known: it takes more than the budget of {states} states to find."
            ),
        };
        self.say_of(depth, account.planner, text);
    }

    fn goals(&mut self, depth: usize, account: &Account<S>) {
        let (planner, of) = (account.planner, account.of);
        for goal in &of.goals {
            let from =
                goal.terms.as_ref().filter(|it| goal.standing != Standing::Unwanted && !it.reads.is_empty());
            let from = from.map_or(String::new(), |it| format!(", from {}", reads(&planner.thought, it)));
            let opening = format!(
                "The goal `{}` (priority {}{from})",
                of.goal_id(goal.index),
                Value::from(goal.priority)
            );
            let lacks =
                || words::listed(&Vec::from_iter(of.unmet_wants(goal.index).map(|lack| of.words_for(lack))));
            let trouble = (goal.standing == Standing::NoPlan).then(|| of.trouble(goal.index));
            let text = match (goal.standing, &trouble) {
                (_, Some(trouble)) => format!(
                    "has no plan: {}",
                    of.words_for_trouble(trouble, |action| account.action_id(action))
                ),
                (Standing::Met, _) => "is met".to_owned(),
                (Standing::Unwanted, _) => "is not wanted".to_owned(),
                (Standing::Pursued, _) => format!("is pursued, and lacks {}", lacks()),
                _ => format!("waits, and lacks {}", lacks()),
            };
            self.say_of(depth, planner, format!("{opening} {text}."));
            match (goal.standing, trouble) {
                (_, Some(Trouble::OutOfReach { chain, root, givers })) => {
                    for (given, action) in chain {
                        self.say_of(
                            depth + 1,
                            planner,
                            format!("`{}` would give {}.", account.action_id(action), of.words_for(given)),
                        );
                    }
                    self.fact(depth + 1, account, root.fact);
                    for giver in givers.into_iter().filter(|&giver| of.offers[giver].cost().is_none()) {
                        self.term(depth + 1, account, of.terms[giver].as_ref());
                    }
                }
                (Standing::Unwanted, _) => self.term(depth + 1, account, goal.terms.as_ref()),
                (Standing::Pursued, _) => {
                    for lack in of.unmet_wants(goal.index) {
                        self.fact(depth + 1, account, lack.fact);
                    }
                }
                _ => {}
            }
        }
    }

    fn fact(&mut self, depth: usize, account: &Account<S>, fact: usize) {
        let (thought, test) = (&account.planner.thought, &account.of.tests[fact]);
        let Some((name, value)) = account.of.facts().nth(fact) else { return };
        let phrase = self.phrase(thought, test);
        // The phrase for a fact that is a key would only repeat this.
        if !phrase.starts_with(&format!("`{name}` was")) {
            self.say_of(depth, account.planner, format!("The fact `{name}` was {value}: {phrase}."));
            return self.causes(depth + 1, thought, (account.place, test), Detail::Brief);
        }
        self.causes(depth, thought, (account.place, test), Detail::Brief);
    }

    /// The `while`, `usable`, `priority` or `cost` that ruled something out.
    fn term(&mut self, depth: usize, account: &Account<S>, term: Option<&Evaluation>) {
        let Some(term) = term else { return };
        let thought = &account.planner.thought;
        self.say_of(depth, account.planner, words::capitalised(&self.phrase(thought, term)) + ".");
        self.causes(depth + 1, thought, (account.place, term), Detail::Brief);
    }

    /// Why a planner did not run its child `node`, which is called `subject`, or stopped it.
    pub(super) fn unplanned(&mut self, opening: &str, planner: &Visit<S>, node: u32, subject: &str) {
        let siblings = planner.thought.tree().children_of(planner.node());
        let Some((account, action)) =
            planner.accounts().last().zip(siblings.iter().position(|&it| it == node))
        else {
            return;
        };
        let (of, id) = (account.of, planner.id());
        let steps = of.plan.as_ref().map_or(&[][..], |plan| plan.steps());
        let is_it = |&step: &u16| usize::from(step) == action;
        let ahead = of.plan.and_then(|plan| Some(plan.step + steps[plan.step..].iter().position(is_it)?));
        let reason = match (&of.plan, ahead, of.offers[action]) {
            _ if planner.status() != crate::tree::Status::Running && planner.reason().is_some() => {
                format!("it is inside `{id}`, and {}", planner.reason().unwrap_or_default())
            }
            (_, _, Offer::Unusable) => format!("{subject} is not usable"),
            (_, Some(step), _) => format!("{subject} is step {} of the plan of `{id}`", step + 1),
            _ if steps.iter().any(is_it) => format!("{subject} has been done"),
            (_, _, Offer::Unpriced) => format!("the cost of {subject} is no number"),
            (_, _, Offer::Resting) => format!("{subject} has failed, and rests"),
            (Some(plan), ..) if !of.serves(action, plan.goal) => {
                format!("{subject} gives nothing that leads to the goal `{}`", of.goal_id(plan.goal))
            }
            (Some(_), ..) => format!("the plan of `{id}` does without {subject}"),
            (None, ..) => format!("`{id}` waits for its turn to plan"),
        };
        self.say_of(0, planner, format!("{opening}{reason}."));
        if of.offers[action].cost().is_none() {
            self.term(1, &account, of.terms[action].as_ref());
        } else if ahead.is_none() && !steps.iter().any(is_it) {
            let lacks = Vec::from_iter(of.unmet_needs(action).map(|lack| of.words_for(lack)));
            let lacks = if lacks.is_empty() {
                String::new()
            } else {
                format!(", and lacks {}", words::listed(&lacks))
            };
            self.say_of(
                1,
                planner,
                format!(
                    "`{}` costs {}{lacks}.",
                    account.action_id(action),
                    Value::from(of.cost(&[action as u16]))
                ),
            );
        }
        self.planning(1, planner);
    }
}
