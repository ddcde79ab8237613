//! A task by the ids of its nodes and keys, which stays right however a later release lays the tree out.

use std::{collections::BTreeMap, sync::Arc};

use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::{Host, Message, Phase, Status, Task, Tree};
use crate::{expr::Value, id::Id};

/// All of a task but its tree. Unlike a [`TaskState`](super::TaskState), every later release reads it.
#[derive(Debug, Serialize, Deserialize)]
pub struct KeyedTask {
    /// Only those with something to say.
    nodes: BTreeMap<Id, NodeState>,
    blackboard: BTreeMap<Id, Value>,
    random: Pcg32,
    phase: Phase,
    /// In the order that they were forced.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    forced: Vec<(Id, Status)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    inbox: Vec<Message>,
}

#[derive(Debug, Serialize, Deserialize)]
struct NodeState {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    result: Option<Status>,
    /// A node that comes to remember more adds words at the end, and they start as zero.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    memory: Vec<u64>,
    /// What its parent keeps on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mark: Option<u64>,
}

impl<H: Host> Task<H> {
    /// Its state, from which [`from_keyed`](Self::from_keyed) continues exactly.
    pub fn keyed(&self) -> KeyedTask {
        let tree = &self.tree;
        let nodes = tree.nodes.iter().zip(&tree.labels).filter_map(|(node, label)| {
            let result = node.result.get(&self.words);
            let words = &self.words[node.memory as usize..][..label.memory_words];
            let memory =
                words[..words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1)].to_vec();
            let mark = label.has_mark.then(|| self.words[node.mark_word()]).filter(|&mark| mark != 0);
            (result.is_some() || !memory.is_empty() || mark.is_some())
                .then(|| (label.id.clone(), NodeState { result, memory, mark }))
        });
        let forced =
            self.forced().iter().map(|&(node, result)| (tree.labels[node as usize].id.clone(), result));
        KeyedTask {
            nodes: nodes.collect(),
            blackboard: self.blackboard.iter().map(|(key, value)| (key.clone(), value.clone())).collect(),
            random: self.random.clone(),
            phase: self.phase,
            forced: forced.collect(),
            inbox: self.inbox.messages().to_vec(),
        }
    }

    /// An `Err` says what does not fit the tree.
    pub fn from_keyed(tree: Arc<Tree<H>>, keyed: KeyedTask) -> Result<Self, String> {
        let mut task = Self::new(tree.clone(), 0);
        let index_of =
            |id: &Id| tree.index_of(id).ok_or_else(|| format!("the tree {} has no node {id}", tree.name()));
        for (id, NodeState { result, memory, mark }) in keyed.nodes {
            let node = index_of(&id)? as usize;
            if memory.len() > tree.labels[node].memory_words {
                return Err(format!("the node {id} remembers more than its type does"));
            }
            task.words[tree.nodes[node].memory as usize..][..memory.len()].copy_from_slice(&memory);
            tree.nodes[node].result.set(&mut task.words, result);
            if let Some(mark) = mark.filter(|_| tree.labels[node].has_mark) {
                task.words[tree.nodes[node].mark_word()] = mark;
            }
        }
        for (id, result) in keyed.forced {
            task.force(index_of(&id)?, Some(result));
        }
        for (key, value) in keyed.blackboard {
            task.blackboard.set(&key, value);
        }
        task.inbox = keyed.inbox.into();
        task.random = keyed.random;
        task.phase = keyed.phase;
        Ok(task)
    }
}
