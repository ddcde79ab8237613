//! One way out of a state.

use std::sync::Arc;

use super::{ACTIVE, StateName, abandon, deactivate_all, enter};
use crate::{
    document::limits,
    expr::{Expr, ValueType},
    tree::{
        Condition, Entry, Happening, Host, Key, Message, Naming, Param, Params, Status, Tick, TransitionTest,
        compiled::Node,
    },
};

pub(super) struct Transition {
    pub target_name: Option<StateName>,
    /// The states that it enters, from the target outwards. Linking fills it in.
    pub path: Box<[u32]>,
    /// The outermost state that it leaves.
    pub leaves: u32,
    /// The place among its siblings of the outermost state that it enters.
    pub enters_child: usize,
    event: Option<Arc<str>>,
    into: Option<Key>,
    when: Option<Condition>,
    after: Option<Param<f64>>,
    on: Option<Outcome>,
    /// Whether it waits for anything but its `when`.
    has_trigger: bool,
}

/// What a state's node has to finish with.
#[derive(Clone, Copy)]
enum Outcome {
    Only(Status),
    Either,
}

/// What a transition still waits for.
#[derive(Clone, Copy, PartialEq)]
enum Lack {
    Event,
    Outcome,
    Time,
    Condition,
}

impl Transition {
    pub fn new(params: &mut Params) -> Self {
        let to = params.name("to", "The id of a state of this machine, at any depth.").fixed().required();
        let event = params
            .name("event", "An event that must arrive on this tick.")
            .fixed()
            .naming(Naming::EventToAwait)
            .optional();
        let event = event.and_then(|event| event.constant().cloned());
        let into = params.optional_key_to_write(
            "into",
            "The key for that event's value, which `when` can read.",
            ValueType::Any,
        );
        if params.json().is_some_and(|json| json.get("event").is_none()) {
            params.refuse(
                "into",
                "this transition has no event whose value to keep",
                "add \"event\", or remove \"into\"",
            );
        }
        let when = params
            .with_fresh_dice(|params| params.optional_expression("when", "A condition that must be true."));
        let after = params.seconds("after", "How long the state must have been active.").optional();
        let on = params
            .keyword("on", "How the state's node must just have finished.", &["success", "failure", "done"])
            .optional();
        let on = on.as_ref().and_then(Param::constant).map(|word| match &**word {
            "success" => Outcome::Only(Status::Success),
            "failure" => Outcome::Only(Status::Failure),
            _ => Outcome::Either,
        });
        Self {
            target_name: StateName::new(Some(&to), "to", params),
            path: [].into(),
            leaves: 0,
            enters_child: 0,
            has_trigger: event.is_some() || after.is_some() || on.is_some(),
            event,
            into,
            when,
            after,
            on,
        }
    }

    /// Whether it waits for its state's node to give this result.
    pub fn awaits(&self, result: Status) -> bool {
        match self.on {
            Some(Outcome::Only(awaited)) => result == awaited,
            Some(Outcome::Either) => result != Status::Running,
            None => false,
        }
    }

    /// Its `when`, if it waits for nothing else.
    pub fn only_guard(&self) -> Option<Expr> {
        self.when.as_ref().filter(|_| !self.has_trigger).map(|when| when.expr.clone())
    }

    /// Whether it waits for its state's node to finish.
    pub fn has_on(&self) -> bool {
        self.on.is_some()
    }

    /// Whether it fires on every tick on which it is tested.
    pub fn is_unconditional(&self) -> bool {
        !self.has_trigger && self.when.is_none()
    }

    /// `index` is its place among the transitions of `state`.
    #[inline]
    pub fn is_due<H: Host>(&self, index: usize, state: &Node<H>, tick: &mut Tick<H>) -> bool {
        let mut lack = if self.has_trigger { self.lacking_trigger(state, tick) } else { None };
        if lack.is_none() && !self.passes_guard(tick) {
            lack = Some(Lack::Condition);
        }
        let is_news = lack.is_none() || (self.event.is_some() && lack != Some(Lack::Event));
        if tick.is_explained() || (tick.is_watched() && is_news) {
            self.record(index, lack, state, tick);
        }
        lack.is_none()
    }

    /// The event's value is written first, so that `when` can read it. Of several, it takes the first that passes.
    #[inline]
    fn passes_guard<H: Host>(&self, tick: &mut Tick<H>) -> bool {
        let holds = |tick: &Tick<H>| self.when.as_ref().is_none_or(|when| when.expr.holds(tick));
        let Some((key, event)) = self.into.zip(self.event.as_ref()) else { return holds(tick) };
        tick.messages(event, limits::VALUE_ITEMS).into_iter().any(|message| {
            tick.write(key, message.value);
            holds(tick)
        })
    }

    /// For a state that is active, and was not tested on this tick. `fired` is the transition that was taken instead.
    #[cold]
    pub fn note_if_missed<H: Host>(
        &self,
        index: usize,
        state: u32,
        fired: Option<&Self>,
        tick: &mut Tick<H>,
    ) {
        let Some(message) =
            self.message(tick).filter(|_| fired.is_none_or(|fired| fired.event != self.event))
        else {
            return;
        };
        let cause = if fired.is_some() {
            "another transition fired first, and only one fires on a tick"
        } else {
            "none is tested on a machine's first tick"
        };
        let clauses = vec![format!("{}, but {cause}", message.arrival())];
        let test = TransitionTest {
            index,
            to: self.path[0],
            fired: false,
            has_event: true,
            clauses,
            awaited_result: false,
            when: None,
        };
        tick.record_of(state, |_| Happening::Transition(Box::new(test)));
    }

    fn lacking_trigger<H: Host>(&self, state: &Node<H>, tick: &mut Tick<H>) -> Option<Lack> {
        if self.event.is_some() && self.message(tick).is_none() {
            return Some(Lack::Event);
        }
        if self.on.is_some() && !state.result.get(tick.words).is_some_and(|result| self.awaits(result)) {
            return Some(Lack::Outcome);
        }
        let entered = tick.mark(state.index).saturating_sub(ACTIVE);
        let is_early = self.after.is_some()
            && !self.delay(state, tick).is_some_and(|seconds| tick.has_elapsed(entered, seconds));
        is_early.then_some(Lack::Time)
    }

    fn message<H: Host>(&self, tick: &Tick<H>) -> Option<Message> {
        tick.messages(self.event.as_ref()?, 1).pop()
    }

    /// Its `after`, in which `random` gives one number for each stay in the state.
    fn delay<H: Host>(&self, state: &Node<H>, tick: &mut Tick<H>) -> Option<f64> {
        tick.candidate = tick.mark(state.index);
        let seconds = self.after.as_ref().and_then(|after| after.peek(tick));
        tick.candidate = 0;
        seconds
    }

    #[inline]
    pub fn fire<H: Host>(&self, tick: &mut Tick<H>) {
        let nodes = &tick.tree.nodes;
        let left = &nodes[self.leaves as usize];
        if left.result.is_running(tick.words) {
            tick.halt(left);
        } else {
            abandon(left, tick);
        }
        tick.set_mark(left.index, 0);
        for &state in self.path.iter().rev() {
            enter(state, Entry::Transition, tick);
            if state != self.path[0] {
                deactivate_all(&nodes[state as usize], tick);
            }
        }
    }

    #[cold]
    fn record<H: Host>(&self, index: usize, lack: Option<Lack>, state: &Node<H>, tick: &mut Tick<H>) {
        let delay = self.delay(state, tick);
        let id = &tick.tree.labels[state.index as usize].id;
        let ending = match state.result.get(tick.words) {
            Some(Status::Success) => format!("`{id}` succeeded"),
            Some(Status::Failure) => format!("`{id}` failed"),
            _ => format!("`{id}` has not finished"),
        };
        let stay = tick.now.saturating_sub(tick.mark(state.index).saturating_sub(ACTIVE)) as f64
            / tick.ticks_per_second();
        let clauses = match (lack, delay) {
            (Some(Lack::Event), _) => {
                Vec::from_iter(self.event.as_ref().map(|event| format!("no `{event}` arrived on this tick")))
            }
            (Some(Lack::Outcome), _) if state.result.is_running(tick.words) => vec![ending],
            (Some(Lack::Outcome), _) => {
                let awaited = if self.awaits(Status::Success) { "success" } else { "failure" };
                vec![ending, format!("the transition waits for a {awaited}")]
            }
            (Some(Lack::Time), Some(seconds)) => {
                vec![format!("`{id}` has been active for {stay:.2} s of {} s", crate::Value::from(seconds))]
            }
            (Some(Lack::Time), None) => vec!["its `after` is no number".to_owned()],
            (Some(Lack::Condition), _) => Vec::new(),
            (None, _) => {
                let time = delay.map(|seconds| {
                    format!("`{id}` had been active for at least {} s", crate::Value::from(seconds))
                });
                [self.message(tick).map(|it| it.arrival()), self.on.map(|_| ending), time]
                    .into_iter()
                    .flatten()
                    .collect()
            }
        };
        let when = self.when.as_ref().filter(|_| matches!(lack, None | Some(Lack::Condition)));
        tick.record_of(state.index, |tick| {
            let when = when.map(|when| tick.test_of(when));
            Happening::Transition(Box::new(TransitionTest {
                index,
                to: self.path[0],
                fired: lack.is_none(),
                has_event: self.event.is_some() && lack != Some(Lack::Event),
                clauses,
                awaited_result: lack.is_none() && self.on.is_some(),
                when,
            }))
        });
    }
}
