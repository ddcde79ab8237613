//! Events. One is kept once under each name that it is addressed to, however many bear that name.

use std::collections::BTreeMap;

use crate::{
    expr::Value,
    id::Id,
    world::{Mind, Stage, Thing},
};

#[derive(Clone, Debug)]
pub(crate) struct Letter {
    /// Its place among the tick's. Copies to several addresses share one.
    pub number: u32,
    pub from: Option<Id>,
    pub value: Value,
}

/// What was sent since the agents last thought.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mail {
    /// By event, and then by id, team or tag.
    pub(in crate::world) by_event: BTreeMap<Id, BTreeMap<Id, Vec<Letter>>>,
    pub(in crate::world) count: u32,
}

impl Mail {
    pub(in crate::world) fn post(&mut self, event: &Id, to: &[Id], from: Option<Id>, value: Value) {
        let letter = Letter { number: self.count, from, value };
        self.count += 1;
        let addresses = self.by_event.entry(event.clone()).or_default();
        for address in to {
            addresses.entry(address.clone()).or_default().push(letter.clone());
        }
    }

    pub(in crate::world) fn letters_mut(&mut self) -> impl Iterator<Item = &mut Letter> {
        self.by_event.values_mut().flat_map(BTreeMap::values_mut).flatten()
    }
}

impl Mind {
    /// For a mind with no world around it: has the events that it sent arrive on its next tick.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn deliver_alone(&mut self, stage: &mut Stage) {
        let me = self.id(stage).clone();
        stage.mail = Mail::default();
        for deed in self.deeds.drain(..) {
            if let crate::world::Deed::Send { event, to, value } = deed {
                stage.mail.post(&event, &to, Some(me.clone()), value);
            }
        }
    }

    /// The first `most` of an event that have come for it on this tick, in the order that they were sent.
    pub(crate) fn letters<'a>(&self, event: &str, most: usize, stage: &'a Stage) -> Vec<&'a Letter> {
        let Some(addresses) = stage.mail.by_event.get(event) else { return Vec::new() };
        // The director's team is only nominal.
        let count = if self.knows_everything(stage) { 1 } else { usize::MAX };
        let names = stage.names_of(Thing::Body(self.acts_as)).take(count).chain([self.id(stage)]);
        let mut letters: Vec<_> =
            names.filter_map(|name| addresses.get(name)).flat_map(|all| all.iter().take(most)).collect();
        letters.sort_by_key(|letter| letter.number);
        letters.dedup_by_key(|letter| letter.number);
        letters.truncate(most);
        letters
    }
}
