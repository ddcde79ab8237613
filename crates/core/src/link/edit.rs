//! The changes that the editor makes to a running world.

use std::{collections::HashMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{GraphSource, Renames};
use crate::{
    expr::Value,
    id::Id,
    tree::{Host, Migration, Registry, Status, Task, TreeSource},
};

/// A change to a running world. It is recorded as a command, so that it rewinds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// All that runs a graph of this name moves to this version, and keeps its state.
    Graph(GraphSource),
    /// An agent takes another tree.
    Assign {
        /// Its id.
        agent: Id,
        /// The tree.
        tree: TreeSource,
    },
    /// A key on an agent's blackboard takes a value.
    SetKey {
        /// Its id.
        agent: Id,
        /// The key's name.
        key: Id,
        /// What it is to hold.
        value: Value,
    },
    /// A node gives a result in place of running.
    Force {
        /// The agent's id.
        agent: Id,
        /// The node's id, which is `call/inner` inside a subtree.
        node: Id,
        /// `None` frees it.
        succeeds: Option<bool>,
    },
    /// Trees have other names, and do all that they did. It is made to every tick of a run, and is no event in it.
    Rename(Renames),
}

/// A simulation's command that may be an [`Edit`]. `Edit` is one itself, for a world with no commands of its own.
pub trait CarriesEdits: From<Edit> {
    /// The edit that it is, if it is one.
    fn as_edit(&mut self) -> Option<&mut Edit>;
}

impl CarriesEdits for Edit {
    fn as_edit(&mut self) -> Option<&mut Edit> {
        Some(self)
    }
}

impl Edit {
    /// Carries it out. `agents` gives every agent's id, task and host, and `now` is the world's tick.
    ///
    /// An edit that no longer fits, such as one to an agent that a what-if has removed, does nothing.
    pub fn apply<'a, H: Host, N: AsRef<str> + ?Sized + 'a>(
        &self,
        registry: &Registry<H>,
        world: &H::World,
        now: u64,
        agents: impl IntoIterator<Item = (&'a N, &'a mut Task<H>, &'a mut H)>,
    ) {
        let mut agents = agents.into_iter();
        match self {
            Self::Graph(GraphSource::Tree(source)) => {
                let Ok(tree) = registry.compile_source(source) else { return };
                let mut migration = None;
                for (_, task, host) in agents.filter(|(_, task, _)| *task.tree().name() == source.name) {
                    let migration =
                        migration.get_or_insert_with(|| Migration::edit(task.tree().clone(), tree.clone()));
                    migration.apply(task, host, world, now);
                }
            }
            Self::Graph(GraphSource::Circuit(_)) => {}
            Self::Rename(renames) => {
                let mut migrations = HashMap::new();
                for (_, task, host) in agents {
                    // The old tree is kept, so that its address cannot come to mean another.
                    let old = task.tree().clone();
                    let (_, migration) = migrations.entry(Arc::as_ptr(&old)).or_insert_with(|| {
                        let mut source = old.source().clone();
                        renames.tree_source(&mut source);
                        let new = (source != *old.source())
                            .then(|| registry.compile_source(&source).ok())
                            .flatten();
                        (old.clone(), new.map(|new| Migration::edit(old, new)))
                    });
                    if let Some(migration) = migration {
                        migration.apply(task, host, world, now);
                    }
                }
            }
            Self::Assign { agent, tree } => {
                let Some((_, task, host)) = agents.find(|(id, ..)| id.as_ref() == agent.as_str()) else {
                    return;
                };
                let Ok(tree) = registry.compile_source(tree) else { return };
                Migration::replacement(task.tree().clone(), tree).apply(task, host, world, now);
            }
            Self::SetKey { agent, key, value } => {
                let Some((_, task, _)) = agents.find(|(id, ..)| id.as_ref() == agent.as_str()) else {
                    return;
                };
                task.blackboard_mut().set(key, value.clone());
            }
            Self::Force { agent, node, succeeds } => {
                let Some((_, task, _)) = agents.find(|(id, ..)| id.as_ref() == agent.as_str()) else {
                    return;
                };
                let Some(node) = task.tree().index_of(node) else { return };
                task.force(node, succeeds.map(Status::from_bool));
            }
        }
    }

    /// Whether this later edit stays when `edit` is made before it. It must not bring back an older tree.
    pub(super) fn outlives(&mut self, edit: &Self) -> bool {
        let Self::Graph(new) = edit else { return true };
        match (self, new) {
            (Self::Graph(old), _) => !old.is_replaced_by(new),
            (Self::Assign { tree, .. }, GraphSource::Tree(new)) if tree.name == new.name => {
                tree.clone_from(new);
                true
            }
            _ => true,
        }
    }
}
