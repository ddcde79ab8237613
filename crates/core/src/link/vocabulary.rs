//! A program's node types and keys, described.

use serde::{Deserialize, Serialize};

use crate::{
    circuit::format::NESTED,
    document::Field,
    expr::ValueType,
    tree::{Host, NodeKind, Registry},
};

/// What a program's graphs may be made of. The palette, the inspector and their help come from this.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Vocabulary {
    /// The node types of trees, by name.
    pub nodes: Vec<NodeDescription>,
    /// The node types of circuits, by name.
    pub gates: Vec<NodeDescription>,
    /// The keys that the host supplies.
    pub keys: Vec<KeyDescription>,
}

/// One node type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NodeDescription {
    /// The `type` in a file.
    pub name: String,
    /// Its heading in the palette.
    pub category: String,
    /// What it does.
    pub help: String,
    /// How many children it takes. A node of a circuit has no kind.
    pub kind: Option<NodeKind>,
    /// Whether a wire can enter it.
    pub has_input: bool,
    /// Its parameters.
    pub fields: Vec<Field>,
    /// Parameters that it reads from each of its children.
    pub child_fields: Vec<Field>,
}

/// One key that trees can read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeyDescription {
    /// Such as `self.health`.
    pub name: String,
    /// What it holds.
    pub value_type: ValueType,
    /// What it means.
    pub help: String,
}

impl Vocabulary {
    /// All that a registry and its host offer.
    pub fn of<H: Host>(registry: &Registry<H>) -> Self {
        let nodes = registry.node_types().map(|node| NodeDescription {
            name: node.info.name.to_owned(),
            category: node.info.category.to_owned(),
            help: node.info.help.to_owned(),
            kind: Some(node.info.kind),
            has_input: true,
            fields: node.fields.clone(),
            child_fields: node.child_fields.clone(),
        });
        let gates = registry.gates().gate_types().map(|gate| NodeDescription {
            name: gate.info.name.to_owned(),
            category: gate.info.category.to_owned(),
            help: gate.info.help.to_owned(),
            kind: None,
            has_input: !gate.pins.is_empty() || gate.info.name == NESTED,
            fields: gate.fields.clone(),
            child_fields: Vec::new(),
        });
        let keys = H::KEYS.iter().map(|key| KeyDescription {
            name: key.name.to_owned(),
            value_type: key.value_type,
            help: key.help.to_owned(),
        });
        Self { nodes: nodes.collect(), gates: gates.collect(), keys: keys.collect() }
    }

    /// The names of all the parameters that parents read from their children.
    pub fn child_field_names(&self) -> Vec<&'static str> {
        self.nodes.iter().flat_map(|node| &node.child_fields).map(|field| field.name).collect()
    }
}

impl NodeDescription {
    /// The one that a file means by `name`, which may be in any letter case.
    pub fn find<'a>(types: &'a [Self], name: &str) -> Option<&'a Self> {
        let name = name.trim();
        let exact = types.iter().find(|known| known.name == name);
        exact.or_else(|| types.iter().find(|known| known.name.eq_ignore_ascii_case(name)))
    }
}
