//! What one tick of one tree did, by the names of its nodes and keys.

use std::{collections::HashMap, fmt};

use serde::{Deserialize, Serialize};

use crate::{
    expr::Value,
    id::Id,
    tree::{Happening, Host, Status, Task, Tree, TreeEvent},
};

/// What one tick of one tree did. `Display` gives a line to each entry.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trace {
    /// In the order that they happened, so a child returns before its parent.
    pub entries: Vec<TraceEntry>,
}

/// One thing that befell one node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TraceEntry {
    /// Its id, which is `call/inner` inside a subtree.
    pub node: Id,
    /// What befell it.
    pub what: Traced,
}

/// What a [`TraceEntry`] tells of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Traced {
    /// It was not running, and began.
    Started,
    /// Its turn ended.
    Returned {
        /// Its result.
        status: Status,
        /// What it, its `while` or a debugger gave as the reason.
        reason: Option<String>,
    },
    /// It was running, and was stopped (aborted).
    Halted,
    /// It wrote a key, on the blackboard or shared.
    Wrote {
        /// The key's whole name.
        key: Id,
        /// What it wrote.
        value: Value,
    },
    /// It added to a shared key.
    Added {
        /// The key's whole name.
        key: Id,
        /// How much.
        by: f64,
    },
}

impl Trace {
    /// `events` are what [`Task::tick_watched`] gave for a task on this tree.
    pub fn new<H: Host>(tree: &Tree<H>, events: &[TreeEvent]) -> Self {
        let mut entries = Vec::new();
        let mut reasons = HashMap::new();
        for event in events {
            let what = match &event.what {
                Happening::Reason(reason) => {
                    reasons.entry(event.node).or_insert(reason);
                    continue;
                }
                Happening::Started => Traced::Started,
                Happening::Returned(status) => {
                    Traced::Returned { status: *status, reason: reasons.remove(&event.node).cloned() }
                }
                Happening::Halted => Traced::Halted,
                Happening::Wrote { slot, value } => {
                    Traced::Wrote { key: tree.keys.names()[*slot as usize].clone(), value: value.clone() }
                }
                Happening::WroteShared { key, value } => {
                    Traced::Wrote { key: key.clone(), value: value.clone() }
                }
                Happening::AddedShared { key, by } => Traced::Added { key: key.clone(), by: *by },
                _ => continue,
            };
            entries.push(TraceEntry { node: tree.labels[event.node as usize].id.clone(), what });
        }
        Self { entries }
    }

    /// The nodes that failed for a reason of their own, each with that reason.
    pub fn failures(&self) -> impl Iterator<Item = (&Id, &str)> {
        self.entries.iter().filter_map(|entry| match &entry.what {
            Traced::Returned { status: Status::Failure, reason: Some(reason) } => {
                Some((&entry.node, reason.as_str()))
            }
            _ => None,
        })
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for TraceEntry { node, what } in &self.entries {
            match what {
                Traced::Started => writeln!(f, "{node}: started")?,
                Traced::Returned { status, reason: None } => writeln!(f, "{node}: {status:?}")?,
                Traced::Returned { status, reason: Some(reason) } => {
                    writeln!(f, "{node}: {status:?}: {reason}")?
                }
                Traced::Halted => writeln!(f, "{node}: halted")?,
                Traced::Wrote { key, value } => writeln!(f, "{node}: wrote {value} to {key}")?,
                Traced::Added { key, by } => writeln!(f, "{node}: added {by} to {key}")?,
            }
        }
        Ok(())
    }
}

impl<H: Host> Task<H> {
    /// As [`tick`](Self::tick), with what each node did and why it failed. Tracing changes no result.
    pub fn tick_traced(&mut self, host: &mut H, world: &H::World, now: u64) -> (Status, Trace) {
        let mut events = Vec::new();
        let status = self.tick_watched(host, world, now, Some(&mut events));
        (status, Trace::new(self.tree(), &events))
    }
}
