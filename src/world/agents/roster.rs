//! The things that are in the world, by id and by tag.

use std::{collections::HashMap, sync::Arc};

use crate::{
    id::Id,
    world::{Stage, Thing},
};

/// It follows from the stage, and is made again after a thing comes or goes.
#[derive(Default)]
pub(in crate::world) struct Roster {
    by_id: HashMap<Id, Thing>,
    /// By tag, and for bodies by team too. Each is in order.
    by_word: HashMap<Id, Vec<Thing>>,
}

impl Stage {
    fn roster(&self) -> &Roster {
        self.roster.get_or_init(|| {
            let mut roster = Roster::default();
            for thing in self.things() {
                roster.by_id.insert(self.id_of(thing).clone(), thing);
                for word in self.tags_of(thing).iter().chain(self.team_of(thing)) {
                    let bearers = roster.by_word.entry(word.clone()).or_default();
                    if bearers.last() != Some(&thing) {
                        bearers.push(thing);
                    }
                }
            }
            Arc::new(roster)
        })
    }

    /// Bodies, standing or fallen, and then props.
    pub(in crate::world) fn things(&self) -> impl Iterator<Item = Thing> {
        let bodies = (0..).zip(&self.bodies).filter(|(_, body)| body.is_present());
        let props = self.props().filter(|(_, plan, prop)| plan.has_place() && !prop.is_removed);
        bodies.map(|(index, _)| Thing::Body(index)).chain(props.map(|(index, ..)| Thing::Prop(index)))
    }

    pub(crate) fn thing_with_id(&self, id: &str) -> Option<Thing> {
        self.roster().by_id.get(id).copied()
    }

    /// Those that have a tag, or are of a team.
    pub(in crate::world) fn bearers_of(&self, word: &str) -> &[Thing] {
        self.roster().by_word.get(word).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn tags_of(&self, thing: Thing) -> &[Id] {
        match thing {
            Thing::Body(body) => &self.bodies[body as usize].traits.tags,
            Thing::Prop(prop) => &self.plan(prop).tags,
        }
    }

    pub(in crate::world) fn team_of(&self, thing: Thing) -> Option<&Id> {
        let Thing::Body(body) = thing else { return None };
        Some(&self.bodies[body as usize].traits.team)
    }

    /// Its id, its team and its tags.
    pub(crate) fn names_of(&self, thing: Thing) -> impl Iterator<Item = &Id> {
        [self.id_of(thing)].into_iter().chain(self.team_of(thing)).chain(self.tags_of(thing))
    }
}
