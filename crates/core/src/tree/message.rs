//! Events: named messages that arrive on one tick and last for that tick.

use serde::{Deserialize, Serialize};

use super::{Host, Task, Tick};
use crate::{document::limits, expr::Value, id::Id};

/// One event, as it arrives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    /// Its name.
    pub event: Id,
    /// What it carries.
    pub value: Value,
    /// Who sent it, if the host knows.
    pub from: Option<Id>,
}

impl Message {
    /// "`lost` arrived from guard".
    pub(super) fn arrival(&self) -> String {
        match &self.from {
            Some(from) => format!("`{}` arrived from {from}", self.event),
            None => format!("`{}` arrived", self.event),
        }
    }
}

/// What is to arrive on a task's next tick.
#[derive(Clone, Debug, Default)]
#[expect(clippy::box_collection, reason = "most tasks never have any, and so spend one word on it")]
pub(super) struct Inbox(Option<Box<Vec<Message>>>);

impl Inbox {
    #[inline]
    pub fn messages(&self) -> &[Message] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    fn push(&mut self, event: Id, value: Value) {
        self.0.get_or_insert_default().push(Message { event, value, from: None });
    }
}

impl From<Vec<Message>> for Inbox {
    fn from(messages: Vec<Message>) -> Self {
        Self((!messages.is_empty()).then(|| Box::new(messages)))
    }
}

impl<H: Host> Task<H> {
    /// Has an event arrive on the next tick, for `wait_for_event` and the transitions of state machines.
    pub fn send(&mut self, event: &str, value: impl Into<Value>) {
        self.inbox.push(event.into(), value.into());
    }
}

/// Events.
impl<H: Host> Tick<'_, H> {
    /// The first `most` events of this name that have arrived on this tick: the task's own, and then the host's.
    #[inline]
    pub fn messages(&self, event: &str, most: usize) -> Vec<Message> {
        let from_host = self.host.messages(self.world, event, most);
        self.depend(|sleep| sleep.awaits_events = true);
        if !from_host.is_empty() {
            self.stay_awake();
        }
        if self.arrived.is_empty() {
            return from_host;
        }
        let own = self.arrived.iter().filter(|message| message.event.as_str() == event);
        own.cloned().chain(from_host).take(most).collect()
    }

    /// Sends an event to those named, or else to the agent itself. False if the host has no way to send it.
    pub fn send(&mut self, event: &Id, to: Option<&[Id]>, value: Value) -> bool {
        self.stay_awake();
        if self.host.send(self.world, event, to, &value) {
            return true;
        }
        let has_room = self.inbox.messages().len() < limits::VALUE_ITEMS;
        if to.is_none() && has_room {
            self.inbox.push(event.clone(), value);
        }
        to.is_none()
    }
}
