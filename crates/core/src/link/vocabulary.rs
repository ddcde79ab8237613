//! A program's node types and keys, described.

use std::{io, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    circuit::format::NESTED,
    document::{
        Field, disk,
        interning::{self, Words, kept},
    },
    expr::ValueType,
    tree::{Host, NodeInfo, NodeKind, Registry},
};

/// What a file of descriptions says that it is. It has no `kind`, so that `glassmind check` passes over it.
const FORMAT: &str = "glassmind-nodes";
const FILE_VERSION: u64 = 1;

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
    /// The host's [shared prefixes](Host::SHARED_PREFIXES).
    #[serde(deserialize_with = "interning::words")]
    pub shared_prefixes: Words,
    /// Its [pinned](Host::PINNED_PREFIXES) ones.
    #[serde(deserialize_with = "interning::words")]
    pub pinned_prefixes: Words,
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
    /// The parameters that name a key which it only reads.
    pub keys_to_read: Vec<String>,
    /// Whether several of its children may run at once.
    pub is_concurrent: bool,
    /// Whether it is core's own node of this name.
    pub is_standard: bool,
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
            keys_to_read: node.keys_to_read.iter().map(|&name| name.to_owned()).collect(),
            is_concurrent: node.info.concurrent,
            is_standard: node.is_standard,
        });
        let gates = registry.gates().gate_types().map(|gate| NodeDescription {
            name: gate.info.name.to_owned(),
            category: gate.info.category.to_owned(),
            help: gate.info.help.to_owned(),
            kind: None,
            has_input: !gate.pins.is_empty() || gate.info.name == NESTED,
            fields: gate.fields.clone(),
            child_fields: Vec::new(),
            keys_to_read: Vec::new(),
            is_concurrent: false,
            is_standard: false,
        });
        let keys = registry.key_set.keys.iter().map(|key| KeyDescription {
            name: key.name.to_owned(),
            value_type: key.value_type,
            help: key.help.to_owned(),
        });
        Self {
            nodes: nodes.collect(),
            gates: gates.collect(),
            keys: keys.collect(),
            shared_prefixes: registry.key_set.shared_prefixes,
            pinned_prefixes: registry.key_set.pinned_prefixes,
        }
    }

    /// A registry that checks and compiles the trees of the program that this describes. `H` has no keys of its own.
    ///
    /// The program's own nodes are stand-ins there, which fail if they are ticked. Those check all that a description
    /// says, and not what a node refuses in its `new`.
    pub fn registry<H: Host>(&self) -> Registry<H> {
        let mut registry = Registry::new();
        registry.retain(|name| self.nodes.iter().any(|node| node.is_standard && node.name == name));
        for node in &self.nodes {
            if registry.node_type(&node.name).is_some() {
                continue;
            }
            let info = NodeInfo {
                kind: node.kind.unwrap_or(NodeKind::Leaf),
                concurrent: node.is_concurrent,
                ..NodeInfo::leaf(kept(&node.name), kept(&node.category), kept(&node.help))
            };
            let keys_to_read = node.keys_to_read.iter().map(|name| kept(name)).collect();
            registry.add_stand_in(info, node.fields.clone(), node.child_fields.clone(), keys_to_read);
        }
        for key in &self.keys {
            registry.add_key(kept(&key.name), key.value_type, kept(&key.help));
        }
        let key_set = Arc::make_mut(&mut registry.key_set);
        key_set.shared_prefixes = self.shared_prefixes;
        key_set.pinned_prefixes = self.pinned_prefixes;
        registry
    }

    /// Writes the file that `glassmind check`, `schema` and `attach` take as `--nodes`.
    ///
    /// # Errors
    /// The file cannot be written.
    pub fn write(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let file = serde_json::json!({ "format": FORMAT, "version": FILE_VERSION, "vocabulary": self });
        disk::save_bytes(path.as_ref(), format!("{file:#}\n").as_bytes())
    }

    /// Reads such a file.
    ///
    /// # Errors
    /// It cannot be read, is some other file, or is of a later version.
    pub fn read(path: impl AsRef<Path>) -> io::Result<Self> {
        let invalid = |why: String| io::Error::new(io::ErrorKind::InvalidData, why);
        let mut file: serde_json::Value =
            serde_json::from_slice(&disk::read(path.as_ref())?).unwrap_or_default();
        if file["format"] != FORMAT {
            return Err(invalid(
                "it is no file of node descriptions; `Vocabulary::write` makes one".to_owned(),
            ));
        }
        if file["version"] != FILE_VERSION {
            let version = &file["version"];
            return Err(invalid(format!(
                "it is of version {version}, and this Glassmind reads version {FILE_VERSION}"
            )));
        }
        serde_json::from_value(file["vocabulary"].take())
            .map_err(|error| invalid(format!("it is damaged ({error}); have the program write it again")))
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
