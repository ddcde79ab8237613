use std::sync::Arc;

use crate::{
    document::limits,
    expr::{Value, ValueType},
    tree::{Behavior, Host, Key, Message, Naming, NodeInfo, Param, Params, Status, Tick},
};

const HELP: &str = "Runs until an event arrives, and then succeeds. One node takes each event only once, however often it starts on that tick.";
const EVENT: &str =
    "Its name. The engine sends \"hurt\" to whoever another hurts, and \"died\" to the director.";

pub struct WaitForEvent {
    event: Param<Arc<str>>,
    into: Option<Key>,
    from: Option<Key>,
    all: Option<Key>,
    wait: Param<bool>,
}

impl<H: Host> Behavior<H> for WaitForEvent {
    const INFO: NodeInfo = NodeInfo::leaf("wait_for_event", "Signals", HELP).keeping_memory().letting_sleep();
    /// The tick on which it last took an event, and how many it took on that.
    type Memory = (u64, u64);

    fn new(params: &mut Params) -> Self {
        Self {
            event: params.name("event", EVENT).naming(Naming::EventToAwait).required(),
            into: params.optional_key_to_write("into", "The key for its value.", ValueType::Any),
            from: params.optional_key_to_write("from", "The key for its sender.", ValueType::Entity),
            all: params.optional_key_to_write(
                "all",
                "A key for the list of the values of all that arrive together.",
                ValueType::List,
            ),
            wait: params
                .flag("wait", "With false it fails unless the event is there, as a condition does.")
                .or(true),
        }
    }

    fn will_run(&self, taken: &Self::Memory, tick: &mut Tick<H>) -> bool {
        self.wait.get(tick) == Some(true)
            && self.event.get(tick).is_some_and(|event| self.arrived(&event, *taken, tick).is_empty())
    }

    fn update(&self, taken: &mut Self::Memory, tick: &mut Tick<H>) -> Status {
        let Some(event) = self.event.get(tick) else { return Status::Failure };
        let messages = self.arrived(&event, *taken, tick);
        let Some(first) = messages.first() else {
            tick.explain_with(|_| format!("no `{event}` arrived"));
            return if self.wait.get(tick) == Some(true) { tick.wait() } else { Status::Failure };
        };
        *taken = (tick.now(), taken_on(tick.now(), *taken) + messages.len() as u64);
        tick.explain_with(|_| first.arrival());
        let values = || Value::List(messages.iter().map(|message| message.value.clone()).collect());
        for (key, value) in
            [(self.into, first.value.clone()), (self.from, first.from.clone().into()), (self.all, values())]
        {
            if let Some(key) = key {
                tick.write(key, value);
            }
        }
        Status::Success
    }
}

fn taken_on(now: u64, (tick, count): (u64, u64)) -> u64 {
    if tick == now { count } else { 0 }
}

impl WaitForEvent {
    /// Those that it takes now.
    fn arrived<H: Host>(&self, event: &str, taken: (u64, u64), tick: &Tick<H>) -> Vec<Message> {
        // Before it reads the time, which would keep the task from sleeping.
        if tick.messages(event, 1).is_empty() {
            return Vec::new();
        }
        let (before, wanted) =
            (taken_on(tick.now(), taken) as usize, if self.all.is_some() { limits::VALUE_ITEMS } else { 1 });
        let mut messages = tick.messages(event, before + wanted);
        messages.drain(..before.min(messages.len()));
        messages
    }
}
