//! Dialogue, quests, the inventory and terminals. They read the level's signals and have signals of their own.

mod crafting;
mod dialogue;
mod input;
mod presses;
mod quests;
mod state_line;
mod terminal;

use std::collections::{BTreeMap, BTreeSet};

pub(super) use self::quests::RouteState;
#[cfg(feature = "app")]
pub(crate) use self::{dialogue::Offer, terminal::Terminal};
pub(crate) use self::{
    input::{CraftLine, SensorLine, WriteLine, check_line},
    quests::{QuestState, Standing},
};
use super::{
    Body, Event, Goal, Handling, Stage, Thing, World,
    format::{Adventure, MOST_HELD, Ware, Wares},
};
use crate::{expr::Fault, id::Id};

/// How much further than arm's reach, in metres, the player may drift before a talk or a puzzle ends.
const LEEWAY: f64 = 1.5;
const NEWS_KEPT: usize = 5;

/// How far the player has come. It names things by id, so no snapshot can hold an index that is out of range.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    /// None of them is at 0.
    pub wares: Wares,
    /// Wares that the player has held at some time.
    pub found: BTreeSet<Id>,
    pub focus: Option<Focus>,
    /// By dialogue, the lines that have been said, each with the numbers of the options chosen at it.
    pub said: BTreeMap<Id, BTreeMap<Id, BTreeSet<u32>>>,
    pub quests: BTreeMap<Id, QuestState>,
    /// By terminal, the letters written, by square in reading order.
    pub(in crate::world) letters: BTreeMap<Id, BTreeMap<u32, char>>,
    /// By signal, the ticks left of its presses. Each takes two: on, and then off.
    pub(in crate::world) presses: BTreeMap<Id, u32>,
    /// The last few things worth telling the player, each with its tick.
    pub news: Vec<(u64, News)>,
}

/// What has the player's attention.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Focus {
    Talk { dialogue: Id, line: Id },
    Terminal(Id),
}

#[derive(Clone, Debug)]
pub(crate) enum News {
    Gained { ware: Id, count: u64 },
    Quest { quest: Id, standing: Standing },
}

impl Progress {
    pub(super) fn new(adventure: &Adventure) -> Self {
        let held = adventure.wares.iter().filter(|ware| ware.count > 0);
        let wares: Wares = held.map(|ware| (ware.id.clone(), ware.count)).collect();
        Self { found: wares.keys().cloned().collect(), wares, ..Self::default() }
    }

    pub fn count(&self, ware: &str) -> u64 {
        self.wares.get(ware).copied().unwrap_or(0)
    }

    fn spend(&mut self, ware: &Id, count: u64) {
        match self.count(ware).saturating_sub(count) {
            0 => self.wares.remove(ware),
            left => self.wares.insert(ware.clone(), left),
        };
    }
}

/// An adventure's expressions, compiled, by their text.
#[derive(Default)]
pub(crate) struct Conditions(BTreeMap<String, Goal>);

impl Conditions {
    pub fn compile(adventure: &Adventure) -> Result<Self, Fault> {
        let compiled = adventure.conditions().map(|text| Ok((text.clone(), Goal::compile(text, None)?)));
        compiled.collect::<Result<_, _>>().map(Self)
    }

    pub fn goals(&self) -> impl Iterator<Item = &Goal> {
        self.0.values()
    }
}

impl Adventure {
    pub fn ware(&self, id: &str) -> Option<&Ware> {
        self.wares.iter().find(|ware| ware.id.as_str() == id)
    }

    pub fn name_of(&self, ware: &str) -> String {
        self.ware(ware).and_then(|ware| ware.name.clone()).unwrap_or_else(|| ware.replace(['_', '-'], " "))
    }

    /// `Bamboo ×2`, and no count for one.
    pub fn amount_of(&self, ware: &str, count: u64) -> String {
        if count == 1 { self.name_of(ware) } else { format!("{} ×{count}", self.name_of(ware)) }
    }

    fn conditions(&self) -> impl Iterator<Item = &String> {
        let openings = self.dialogues.iter().flat_map(|dialogue| &dialogue.start);
        let lines = self.dialogues.iter().flat_map(|dialogue| &dialogue.lines);
        let routes = || self.quests.iter().flat_map(|quest| &quest.routes);
        (self.recipes.iter().map(|recipe| &recipe.r#if))
            .chain(openings.map(|opening| &opening.r#if))
            .chain(lines.flat_map(|line| &line.options).map(|option| &option.r#if))
            .chain(self.quests.iter().flat_map(|quest| [&quest.start, &quest.goal, &quest.fail]))
            .chain(routes().map(|route| &route.reveal))
            .flatten()
            .chain(routes().flat_map(|route| &route.steps).map(|step| &step.done))
    }
}

impl Stage {
    /// The nearest pickup, terminal or talker in reach, and how far it is. They answer only to the player.
    pub(super) fn nearest_attraction(&self, body: &Body) -> Option<(Thing, f64)> {
        let props = self.props().filter(|&(index, plan, prop)| {
            matches!(plan.kind.handling(index, prop), Some(Handling::Attend(_)))
        });
        let talkers =
            self.rules.adventure.dialogues.iter().filter_map(|dialogue| self.thing_named(&dialogue.with));
        let things = props.map(|(index, ..)| Thing::Prop(index)).chain(talkers);
        let in_reach = things.filter_map(|thing| Some((thing, self.distance_in_reach(body, thing, 0.0)?)));
        in_reach.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn thing_named(&self, id: &Id) -> Option<Thing> {
        let prop = self.props().find(|(_, plan, _)| plan.id == *id).map(|(index, ..)| Thing::Prop(index));
        prop.or_else(|| {
            self.bodies.iter().position(|body| body.id == *id).map(|body| Thing::Body(body as u32))
        })
    }

    fn distance_in_reach(&self, body: &Body, thing: Thing, leeway: f64) -> Option<f64> {
        let (point, radius) = match thing {
            Thing::Body(other) => {
                let other = Some(&self.bodies[other as usize]).filter(|other| other.is_alive())?;
                (other.at, other.radius())
            }
            Thing::Prop(prop) => (self.plan(prop).nearest_point(&self.props[prop as usize], body.at), 0.0),
        };
        let distance = point.distance(body.at) - radius;
        let is_near = body.is_alive() && distance <= body.radius() + body.traits.reach + leeway;
        (is_near && self.solid().is_clear(body.at, point, 0.0)).then_some(distance)
    }

    pub(super) fn gain(&mut self, ware: &Id, count: u64) {
        let held = self.progress.count(ware).saturating_add(count).min(MOST_HELD);
        self.progress.wares.insert(ware.clone(), held);
        self.progress.found.insert(ware.clone());
        self.announce(News::Gained { ware: ware.clone(), count });
    }

    fn announce(&mut self, news: News) {
        let kept = &mut self.progress.news;
        kept.push((self.tick, news));
        kept.drain(..kept.len().saturating_sub(NEWS_KEPT));
    }
}

impl World {
    /// Whether one of the adventure's conditions holds. One that is left out does.
    pub(crate) fn allows(&self, condition: Option<&String>) -> bool {
        condition.is_none_or(|text| self.conditions.0.get(text).is_some_and(|goal| goal.is_met(&self.stage)))
    }

    /// The player takes a pickup, turns to a terminal or starts to talk.
    pub(super) fn attend(&mut self, thing: Thing, events: &mut Vec<Event>) {
        let Some(player) = self.player.as_ref().map(|player| player.body) else { return };
        if let Thing::Prop(prop) = thing
            && self.stage.plan(prop).kind.info().talk.is_none()
        {
            self.stage.handle_prop(prop, player, Handling::Attend(thing), events);
        } else {
            self.start_talk(&self.stage.id_of(thing).clone());
        }
    }

    /// Once a tick, after the bodies have moved.
    pub(super) fn advance_adventure(&mut self, events: &mut Vec<Event>) {
        if let Some(focus) = &self.stage.progress.focus {
            let id = match focus {
                Focus::Terminal(id) => Some(id),
                Focus::Talk { .. } => self.talk().map(|(dialogue, _)| &dialogue.with),
            };
            let pair = self.player_body().zip(id.and_then(|id| self.stage.thing_named(id)));
            if pair
                .is_none_or(|(player, thing)| self.stage.distance_in_reach(player, thing, LEEWAY).is_none())
            {
                self.stage.progress.focus = None;
            }
        }
        self.advance_quests(events);
        self.advance_presses(events);
    }

    fn reward(
        &mut self,
        wares: &Wares,
        signals: &BTreeMap<Id, bool>,
        presses: &[Id],
        events: &mut Vec<Event>,
    ) {
        for (ware, &count) in wares.iter() {
            self.stage.gain(ware, count);
        }
        for (name, &on) in signals {
            if let Err(reason) = self.set_signal(name, on, events) {
                events.push(Event::Refused(reason));
            }
        }
        for name in presses.iter() {
            self.stage.queue_press(name);
        }
    }
}
