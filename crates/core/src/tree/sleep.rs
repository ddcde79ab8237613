//! Finds out whether a task's next ticks would do nothing, so that a host can leave them out.
//!
//! A tick is a function of the task and of what it reads. So if one changes nothing, the next changes nothing either,
//! until something that it read is otherwise.

use std::cell::{Cell, RefCell};

use super::{Host, Task, Tick, TraceDepth, TreeEvent};
use crate::id::Id;

/// What has to wake a task that [`Task::tick_drowsily`] has found to be asleep. So does any change to the task
/// from outside, such as to its blackboard. Until then, to tick it and to leave it alone come to the same.
///
/// ```
/// use glassmind_core::tree::{Registry, Task, TraceDepth};
///
/// let json = r#"{ "kind": "tree", "root": { "type": "wait", "seconds": 2 } }"#;
/// let mut task = Task::new(Registry::<()>::new().compile("cat", json)?, 0);
/// task.tick(&mut (), &(), 0);
/// let sleep = task.tick_drowsily(&mut (), &(), 1, TraceDepth::Off, &mut Vec::new());
/// assert_eq!(sleep.map(|sleep| sleep.until), Some(120));
/// # Ok::<(), glassmind_core::Problems>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sleep {
    /// The tick on which its first timer runs out, or `u64::MAX`.
    pub until: u64,
    /// A change to one of these, by their places in [`Tree::host_keys`](super::Tree::host_keys). Some may repeat.
    pub host_keys: Vec<u32>,
    /// A change to one of these, by their whole names. Some may repeat.
    pub shared_keys: Vec<Id>,
    /// Whether an event does.
    pub awaits_events: bool,
    /// Whether a change to what [`Host::locate`] or [`Host::field`] gives does.
    pub asks_of_entities: bool,
}

/// What a tick has depended on so far.
pub(super) struct Vigil {
    sleep: RefCell<Sleep>,
    is_restless: Cell<bool>,
}

impl<H: Host> Tick<'_, H> {
    #[inline(always)]
    pub(super) fn depend(&self, note: impl FnOnce(&mut Sleep)) {
        if let Some(vigil) = self.vigil {
            std::hint::cold_path();
            note(&mut vigil.sleep.borrow_mut());
        }
    }

    #[inline(always)]
    pub(super) fn depend_on_host_key(&self, index: u32) {
        self.depend(|sleep| sleep.host_keys.push(index));
    }

    /// For a tick that does or reads something that a [`Sleep`] cannot tell of.
    #[inline(always)]
    pub(super) fn stay_awake(&self) {
        if let Some(vigil) = self.vigil {
            vigil.is_restless.set(true);
        }
    }
}

impl<H: Host> Task<H> {
    /// As [`tick_to_depth`](Self::tick_to_depth), and says whether the task may now sleep. It may if the tick changed
    /// nothing, and ran only nodes that [let it](super::NodeInfo::letting_sleep). It takes about twice as long as a
    /// plain tick, so call it only when there is a fair chance.
    pub fn tick_drowsily(
        &mut self,
        host: &mut H,
        world: &H::World,
        now: u64,
        depth: TraceDepth,
        events: &mut Vec<TreeEvent>,
    ) -> Option<Sleep> {
        let sleep = Sleep {
            until: u64::MAX,
            host_keys: Vec::new(),
            shared_keys: Vec::new(),
            awaits_events: false,
            asks_of_entities: false,
        };
        let vigil = Vigil { sleep: sleep.into(), is_restless: Cell::new(!self.inbox.messages().is_empty()) };
        let (words, random, phase) = (self.words.clone(), self.random.clone(), self.phase);
        self.tick_with(host, world, now, depth, Some(events), Some(&vigil));
        let is_unchanged = words == self.words && random == self.random && phase == self.phase;
        (is_unchanged && !vigil.is_restless.get()).then(|| vigil.sleep.into_inner())
    }
}
