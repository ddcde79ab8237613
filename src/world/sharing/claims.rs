//! Slots that agents share, such as attack tokens or beds.
//!
//! One who is refused goes off and asks again later, so giving each free slot to whoever asks first could starve it.
//! A slot is therefore kept for whoever has waited longest, for as long as that one has shown that it takes to return.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    expr::Value,
    id::Id,
    world::{Deed, Mind, Stage},
};

/// No slot is kept for one who asks less often than once in this many ticks.
const LONGEST_ABSENCE: u64 = 10 * 60 + 30;
/// One who has not asked for this many ticks loses its place.
const FORGOTTEN: u64 = 60 * 60;

/// By the fingerprint of what is claimed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claims(pub(in crate::world) BTreeMap<u64, Claim>);

#[derive(Clone, Debug, Default)]
pub(in crate::world) struct Claim {
    /// With how many nodes each holds its one slot.
    pub holders: BTreeMap<Id, u32>,
    pub waiters: BTreeMap<Id, Waiter>,
    /// Those that slots are kept for on the next tick, each after its `since`, in order. It follows from the waiters.
    line: Vec<(u64, Id)>,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Waiter {
    pub since: u64,
    pub asked: u64,
    /// The ticks that it takes to ask again, or 0 if it has not shown that.
    pub absence: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    claim: u64,
    act: Act,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    /// For one of this many slots.
    Ask(usize),
    /// It has been refused, and only keeps its place.
    Wait,
    /// Another node of a holder.
    Share,
    Release,
}

pub(crate) enum Answer {
    Held,
    /// It is told on the next tick.
    Asked,
    Refused,
}

impl Claim {
    pub fn new(holders: BTreeMap<Id, u32>, waiters: BTreeMap<Id, Waiter>, tick: u64) -> Self {
        let mut claim = Self { holders, waiters, line: Vec::new() };
        claim.line_up(tick + 1);
        claim
    }

    fn line_up(&mut self, tick: u64) {
        let is_expected =
            |waiter: &Waiter| waiter.absence > 0 && tick <= waiter.asked + waiter.absence * 3 / 2 + 2;
        let expected = self.waiters.iter().filter(|(_, waiter)| is_expected(waiter));
        self.line = expected.map(|(id, waiter)| (waiter.since, id.clone())).collect();
        self.line.sort_unstable();
    }

    /// Those that go before an agent.
    fn ahead_of(&self, agent: &Id) -> &[(u64, Id)] {
        let Some(own) = self.waiters.get(agent) else { return &self.line };
        &self.line[..self.line.partition_point(|(since, id)| (*since, id) < (own.since, agent))]
    }

    fn note_waiting(&mut self, agent: &Id, tick: u64) {
        let waiter =
            self.waiters.entry(agent.clone()).or_insert(Waiter { since: tick, asked: tick, absence: 0 });
        let gap = tick - std::mem::replace(&mut waiter.asked, tick).min(tick);
        if gap > 0 {
            waiter.absence = if gap > LONGEST_ABSENCE { 0 } else { gap.max(waiter.absence / 2) };
        }
    }

    fn grant(&mut self, mut askers: Vec<(Id, usize)>) {
        askers.sort_by_cached_key(|(agent, _)| {
            (self.waiters.get(agent).map(|waiter| waiter.since), agent.clone())
        });
        for (agent, slots) in askers {
            if self.holders.contains_key(&agent) || self.holders.len() + self.ahead_of(&agent).len() < slots {
                let place = self.ahead_of(&agent).len();
                if self.line.get(place).is_some_and(|(_, id)| *id == agent) {
                    self.line.remove(place);
                }
                self.waiters.remove(&agent);
                *self.holders.entry(agent).or_default() += 1;
            }
        }
    }
}

impl Claims {
    /// Each request comes after its agent's id, in the order that it was made.
    pub(in crate::world) fn settle(&mut self, requests: Vec<(Id, Request)>, tick: u64) {
        let mut askers: BTreeMap<u64, Vec<(Id, usize)>> = BTreeMap::new();
        for (agent, Request { claim: key, act }) in requests {
            let (claim, asking) = (self.0.entry(key).or_default(), askers.entry(key).or_default());
            match act {
                Act::Ask(slots) => {
                    claim.note_waiting(&agent, tick);
                    asking.push((agent, slots));
                }
                Act::Wait => claim.note_waiting(&agent, tick),
                Act::Share => *claim.holders.entry(agent).or_default() += 1,
                Act::Release => match claim.holders.get_mut(&agent) {
                    Some(nodes @ 2..) => *nodes -= 1,
                    Some(_) => _ = claim.holders.remove(&agent),
                    // It was halted on the tick that it asked.
                    None => asking.retain(|(asker, _)| *asker != agent),
                },
            }
        }
        self.0.retain(|key, claim| {
            if let Some(askers) = askers.remove(key) {
                claim.line_up(tick);
                claim.grant(askers);
            }
            claim.waiters.retain(|_, waiter| tick < waiter.asked + FORGOTTEN);
            claim.line_up(tick + 1);
            !(claim.holders.is_empty() && claim.waiters.is_empty())
        });
    }

    /// For agents that have left the world.
    pub(in crate::world) fn forget(&mut self, agents: &BTreeSet<Id>) {
        for claim in self.0.values_mut() {
            claim.waiters.retain(|id, _| !agents.contains(id));
            claim.line.retain(|(_, id)| !agents.contains(id));
        }
    }

    /// Why an agent cannot have a slot.
    pub(crate) fn refusal(&self, what: &Value, agent: &Id, slots: usize) -> String {
        let Some(claim) = self.0.get(&what.fingerprint()).filter(|_| slots > 0) else {
            return format!("{what} has no slot to give");
        };
        let holders = listed(claim.holders.keys());
        if claim.holders.len() >= slots {
            let all =
                if slots == 1 { format!("{what} is") } else { format!("all {slots} slots of {what} are") };
            return format!("{all} held by {holders}");
        }
        let ahead = listed(claim.ahead_of(agent).iter().map(|(_, id)| id).take(slots - claim.holders.len()));
        let held = if claim.holders.is_empty() {
            String::new()
        } else {
            format!(", and the rest held by {holders}")
        };
        format!("what is free of {what} is kept for {ahead}, who asked first{held}")
    }
}

fn listed<'a>(ids: impl ExactSizeIterator<Item = &'a Id>) -> String {
    const MOST: usize = 8;
    let more = ids.len().checked_sub(MOST).filter(|&more| more > 0).map(|more| format!("{more} more"));
    glassmind_core::debug::words::listed(&ids.take(MOST).map(Id::to_string).chain(more).collect::<Vec<_>>())
}

impl Mind {
    /// Counting what it has done on this tick.
    pub(crate) fn holds(&self, claim: u64, stage: &Stage) -> bool {
        let Some(&nodes) = stage.claims.0.get(&claim).and_then(|it| it.holders.get(self.id(stage))) else {
            return false;
        };
        let count = |wanted| {
            let is_it = |deed: &&Deed| matches!(deed, Deed::Claim(request) if request.claim == claim && request.act == wanted);
            self.deeds.iter().filter(is_it).count()
        };
        nodes as usize + count(Act::Share) > count(Act::Release)
    }

    /// It is refused at once if it has no chance, so that asking does not interrupt what it is doing.
    pub(crate) fn ask_for_slot(&mut self, key: u64, slots: usize, stage: &Stage) -> Answer {
        let id = self.id(stage);
        let taken = stage.claims.0.get(&key).map_or(0, |claim| {
            claim.holders.len() - usize::from(claim.holders.contains_key(id)) + claim.ahead_of(id).len()
        });
        let (act, answer) = if self.holds(key, stage) {
            (Act::Share, Answer::Held)
        } else if taken < slots {
            (Act::Ask(slots), Answer::Asked)
        } else {
            (Act::Wait, Answer::Refused)
        };
        self.deeds.push(Deed::Claim(Request { claim: key, act }));
        answer
    }

    pub(crate) fn release_slot(&mut self, claim: u64) {
        self.deeds.push(Deed::Claim(Request { claim, act: Act::Release }));
    }
}
