//! Node types that are known only by their descriptions. A tree that has one is checked and shown, and never run.

use super::{
    Behavior, Host, NodeInfo, NodeType, Params, Registry, Status, Tick, behavior::Runnable,
    registry::Registered,
};
use crate::{
    document::{Field, Shape},
    expr::{Value, ValueType},
};

struct StandIn;

impl<H: Host> Behavior<H> for StandIn {
    /// The registry has the description in its place.
    const INFO: NodeInfo = NodeInfo::leaf("", "", "");
    type Memory = ();

    fn new(_: &mut Params) -> Self {
        Self
    }

    fn update(&self, _: &mut (), tick: &mut Tick<H>) -> Status {
        tick.fail(|| "only its own program can run this node".to_owned())
    }
}

fn build<H: Host>(params: &mut Params, described: &NodeType) -> Box<dyn Runnable<H>> {
    read_fields(params, &described.fields, &described.keys_to_read);
    params.each_child(|child| read_fields(child, &described.child_fields, &[]));
    Box::new(StandIn)
}

/// Reads each field as the method of [`Params`] that declares such a one does.
fn read_fields(params: &mut Params, fields: &[Field], keys_to_read: &[&str]) {
    for field in fields {
        let Field { name, help, .. } = *field;
        match &field.shape {
            Shape::Expression => {
                _ = params.read(field.clone(), |reader, json, _| reader.condition(json, name))
            }
            Shape::Key if keys_to_read.contains(&name) => _ = params.key_to_read(name, help),
            Shape::Key => _ = params.written_key(field.clone(), ValueType::Any),
            Shape::Reference(kind) if field.bindable => _ = params.file(name, help, *kind),
            Shape::Map(entry) if field.bindable && **entry == Shape::Value => _ = params.entries(name, help),
            Shape::List { item, .. } if !field.bindable && matches!(**item, Shape::Record(_)) => {
                params.each_record(name, "item", help, |record| read_fields(record, item.fields(), &[]));
            }
            _ => {
                params.read(field.clone(), |reader, json, field| {
                    reader.check_plain_text(json, field);
                    reader.param::<Value>(json, field)
                });
            }
        }
    }
}

impl<H: Host> Registry<H> {
    pub(crate) fn retain(&mut self, mut is_kept: impl FnMut(&str) -> bool) {
        self.types.retain(|name, _| is_kept(name));
    }

    pub(crate) fn add_stand_in(
        &mut self,
        info: NodeInfo,
        fields: Vec<Field>,
        child_fields: Vec<Field>,
        keys_to_read: Vec<&'static str>,
    ) {
        let node_type = NodeType {
            info,
            fields,
            child_fields,
            keys_to_read,
            namings: Vec::new(),
            memory_words: 0,
            is_standard: false,
        };
        self.types.insert(info.name, Registered { node_type, build: build::<H> });
    }
}
