//! An agent's own named values.

use std::{collections::BTreeMap, sync::Arc};

use super::Value;
use crate::id::Id;

/// The keys that a tree uses, each with a slot. Every agent on the tree shares one table.
#[derive(Clone, Debug, Default)]
pub(crate) struct KeyTable {
    names: Vec<Id>,
    slots: BTreeMap<Id, u32>,
    /// The names of the shared keys. The host keeps their values, so they have no slots.
    shared: Vec<Id>,
}

impl KeyTable {
    /// The key's slot, which is added if it is new.
    pub fn intern(&mut self, name: &str) -> u32 {
        self.slot(name).unwrap_or_else(|| {
            let (name, slot) = (Id::from(name), self.names.len() as u32);
            self.names.push(name.clone());
            self.slots.insert(name, slot);
            slot
        })
    }

    /// The shared key's index, which is added if it is new.
    pub fn intern_shared(&mut self, name: &str) -> u32 {
        self.shared.iter().position(|known| known.as_str() == name).unwrap_or_else(|| {
            self.shared.push(name.into());
            self.shared.len() - 1
        }) as u32
    }

    pub fn shared_names(&self) -> &[Id] {
        &self.shared
    }

    pub fn shared_name(&self, index: u32) -> &Id {
        &self.shared[index as usize]
    }

    pub fn slot(&self, name: &str) -> Option<u32> {
        self.slots.get(name).copied()
    }

    pub fn names(&self) -> &[Id] {
        &self.names
    }
}

/// Values by name. A subtree's own keys are named `call/key`, after the id of the node that calls it.
#[derive(Clone, Debug)]
pub struct Blackboard {
    keys: Arc<KeyTable>,
    slots: Box<[Value]>,
    /// Keys that the tree does not mention. An edit may bring them into use.
    spare: BTreeMap<Id, Value>,
}

impl Blackboard {
    pub(crate) fn new(keys: Arc<KeyTable>) -> Self {
        Self { slots: vec![Value::Null; keys.names.len()].into(), keys, spare: BTreeMap::new() }
    }

    /// The key's value; null if it is unset.
    pub fn get(&self, key: &str) -> &Value {
        match self.keys.slot(key) {
            Some(slot) => self.slot(slot),
            None => self.spare.get(key).unwrap_or(&Value::Null),
        }
    }

    /// Gives the key a value.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        match (self.keys.slot(key), value.into()) {
            (Some(slot), value) => self.set_slot(slot, value),
            (None, Value::Null) => _ = self.spare.remove(key),
            (None, value) => _ = self.spare.insert(key.into(), value),
        }
    }

    /// Every key that is set or that the tree uses.
    pub fn iter(&self) -> impl Iterator<Item = (&Id, &Value)> {
        self.keys.names.iter().zip(&self.slots).chain(&self.spare)
    }

    #[inline]
    pub(crate) fn slot(&self, slot: u32) -> &Value {
        &self.slots[slot as usize]
    }

    pub(crate) fn set_slot(&mut self, slot: u32, value: Value) {
        self.slots[slot as usize] = value;
    }
}
