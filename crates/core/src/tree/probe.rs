//! Works out an expression for a debugger, outside any tick.

use super::{
    CANDIDATE, Host, SharedTypes, Task,
    keys::{KeyScope, Resolver},
};
use crate::{
    expr::{Blackboard, Expression, KeyTable, Scope, Value, ValueType},
    geometry::Point,
    id::Id,
};

impl<H: Host> Task<H> {
    /// What an expression would give now, if it were written in the same file as `node`. It changes nothing.
    ///
    /// `None` if it has a mistake, or has no one value: it calls `random`, or is about each candidate of a query.
    pub fn evaluate(&self, text: &str, node: u32, host: &H, world: &H::World) -> Option<Value> {
        let tree = self.tree();
        let mut scope = KeyScope::default();
        if let Some((call, _)) = tree.labels[node as usize].id.rsplit_once('/') {
            let call = tree.labels.iter().find(|label| label.id.as_str() == call)?;
            scope.prefix = format!("{}/", call.id);
            let shared = call.shared_keys.iter();
            scope.shared = shared.map(|(name, key)| (name.clone(), (*key, ValueType::Any))).collect();
        }
        // The text may name keys that the tree does not.
        let mut keys = KeyTable::clone(&tree.keys);
        let host_keys: Vec<_> = tree.host_keys().iter().map(|key| (key.name, key.value_type)).collect();
        let mut names = Resolver {
            scope: &mut scope,
            table: &mut keys,
            host_keys: &host_keys,
            shared_types: &SharedTypes::new(),
            shared_prefixes: tree.key_set.shared_prefixes,
            pinned_prefixes: tree.key_set.pinned_prefixes,
            dice_word: None,
        };
        let (expression, _) = Expression::compile(text, &mut names).ok()?;
        let has_one_value = scope.dice == 0 && !scope.used.contains(CANDIDATE);
        has_one_value.then(|| expression.value(&Probe { keys, blackboard: self.blackboard(), host, world }))
    }
}

struct Probe<'a, H: Host> {
    keys: KeyTable,
    blackboard: &'a Blackboard,
    host: &'a H,
    world: &'a H::World,
}

impl<H: Host> Scope for Probe<'_, H> {
    /// Its slots are those of its own table.
    fn blackboard(&self) -> Option<&Blackboard> {
        None
    }

    fn slot(&self, slot: u32) -> &Value {
        self.blackboard.get(&self.keys.names()[slot as usize])
    }

    fn host_value(&self, index: u32) -> Value {
        super::host::value_of(index as usize, self.host, self.world)
    }

    fn shared_value(&self, index: u32) -> Value {
        self.host.read_shared(self.world, self.keys.shared_name(index))
    }

    fn locate(&self, entity: &Id) -> Option<Point> {
        self.host.locate(self.world, entity)
    }

    fn field(&self, entity: &Id, name: &str) -> Value {
        self.host.field(self.world, entity, name)
    }

    fn covers(&self, entity: &Id, place: Point) -> Option<bool> {
        self.host.covers(self.world, entity, place)
    }

    fn is_open(&self, place: Point) -> bool {
        self.host.is_open(self.world, place)
    }
}

#[cfg(test)]
mod tests {
    use crate::tree::{Registry, Task};

    #[test]
    fn an_expression_reads_the_keys_of_the_file_that_it_is_in() {
        let json = r#"{ "kind": "tree", "blackboard": { "coins": 2, "price": 9 },
            "root": { "id": "shop", "type": "subtree", "with": { "purse": "$coins" }, "tree": {
                "blackboard": { "price": 5 }, "root": { "type": "check", "if": "purse >= price" } } } }"#;
        let task = Task::new(Registry::<()>::new().compile("shopper", json).unwrap(), 0);
        let value = |text, node| task.evaluate(text, node, &(), &()).map(|value| value.to_string());
        assert_eq!(value("price - coins", 0).unwrap(), "7");
        assert_eq!(value("price - purse", 1).unwrap(), "3");
        assert_eq!(value("price > 4 and not unheard_of", 1).unwrap(), "true");
        assert_eq!([value("coins +", 0), value("random()", 0)], [None, None]);
    }
}
