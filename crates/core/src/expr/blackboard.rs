//! An agent's own named values.

use std::{collections::BTreeMap, sync::Arc};

use super::Value;
use crate::id::Id;

/// The keys that a tree uses, each with a slot. Every agent on the tree shares one table.
#[derive(Clone, Debug, Default)]
pub struct KeyTable {
    names: Vec<Id>,
    slots: BTreeMap<Id, u32>,
    /// The names of the shared keys. The host keeps their values, so they have no slots.
    shared: Vec<Id>,
}

impl KeyTable {
    /// The key's slot, which is added if it is new.
    pub(crate) fn intern(&mut self, name: &str) -> u32 {
        self.slot(name).unwrap_or_else(|| {
            let (name, slot) = (Id::from(name), self.names.len() as u32);
            self.names.push(name.clone());
            self.slots.insert(name, slot);
            slot
        })
    }

    /// The shared key's index, which is added if it is new.
    pub(crate) fn intern_shared(&mut self, name: &str) -> u32 {
        self.shared.iter().position(|known| known.as_str() == name).unwrap_or_else(|| {
            self.shared.push(name.into());
            self.shared.len() - 1
        }) as u32
    }

    /// The whole names of the shared keys that the tree mentions.
    pub fn shared_names(&self) -> &[Id] {
        &self.shared
    }

    #[inline]
    pub(crate) fn shared_name(&self, index: u32) -> &Id {
        &self.shared[index as usize]
    }

    /// The key's slot, if the tree uses it.
    pub fn slot(&self, name: &str) -> Option<u32> {
        self.slots.get(name).copied()
    }

    /// The keys, by slot.
    pub fn names(&self) -> &[Id] {
        &self.names
    }
}

/// Values by name. A subtree's own keys are named `call/key`, after the id of the node that calls it.
#[derive(Clone, Debug)]
pub struct Blackboard {
    keys: Arc<KeyTable>,
    slots: Box<[Value]>,
    /// Keys that the tree does not mention. An edit may bring them into use. Most agents have none.
    spare: Option<Arc<BTreeMap<Id, Value>>>,
}

impl Blackboard {
    #[inline]
    pub(crate) fn slots(&self) -> &[Value] {
        &self.slots
    }

    pub(crate) fn new(keys: Arc<KeyTable>) -> Self {
        Self { slots: vec![Value::Null; keys.names.len()].into(), keys, spare: None }
    }

    /// The key's value; null if it is unset.
    pub fn get(&self, key: &str) -> &Value {
        match self.keys.slot(key) {
            Some(slot) => self.slot(slot),
            None => self.spare.as_ref().and_then(|spare| spare.get(key)).unwrap_or(&Value::Null),
        }
    }

    /// Gives the key a value.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        match (self.keys.slot(key), value.into()) {
            (Some(slot), value) => self.set_slot(slot, value),
            (None, Value::Null) => _ = self.take_spare(key),
            (None, value) => self.set_spare(key.into(), value),
        }
    }

    /// Every key that is set or that the tree uses.
    pub fn iter(&self) -> impl Iterator<Item = (&Id, &Value)> {
        self.keys.names.iter().zip(&self.slots).chain(self.spare.iter().flat_map(|spare| spare.iter()))
    }

    #[inline]
    pub(crate) fn slot(&self, slot: u32) -> &Value {
        &self.slots[slot as usize]
    }

    #[inline]
    pub(crate) fn set_slot(&mut self, slot: u32, value: Value) {
        self.slots[slot as usize] = value;
    }

    /// Moves to another table. Every key keeps its value.
    pub(crate) fn rekey(&mut self, change: &Rekeying) {
        let old_keys = std::mem::replace(&mut self.keys, change.keys.clone());
        if change.is_same_order {
            return;
        }
        let mut old = std::mem::take(&mut self.slots);
        let value_of = |(name, origin): (&Id, &Option<u32>)| match origin {
            Some(slot) => std::mem::take(&mut old[*slot as usize]),
            None => self.take_spare(name).unwrap_or_default(),
        };
        self.slots = change.keys.names.iter().zip(&change.origins).map(value_of).collect();
        for (name, value) in old_keys.names.iter().zip(old).filter(|(_, value)| !matches!(value, Value::Null))
        {
            self.set_spare(name.clone(), value);
        }
    }

    fn set_spare(&mut self, key: Id, value: Value) {
        Arc::make_mut(self.spare.get_or_insert_default()).insert(key, value);
    }

    fn take_spare(&mut self, key: &str) -> Option<Value> {
        Arc::make_mut(self.spare.as_mut().filter(|spare| spare.contains_key(key))?).remove(key)
    }
}

/// How the slots of two tables correspond. It is worked out once for any number of blackboards.
pub(crate) struct Rekeying {
    keys: Arc<KeyTable>,
    /// For each new slot, the old slot of the same name.
    origins: Vec<Option<u32>>,
    is_same_order: bool,
}

impl Rekeying {
    pub fn new(old: &KeyTable, new: Arc<KeyTable>) -> Self {
        let origins = new.names.iter().map(|name| old.slot(name)).collect();
        Self { origins, is_same_order: old.names == new.names, keys: new }
    }

    pub fn origin_of(&self, slot: u32) -> Option<u32> {
        self.origins[slot as usize]
    }
}
