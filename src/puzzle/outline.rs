//! A graph without what only the eye sees, in a form that can be compared node by node.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value as Plain;

use crate::{
    circuit::format::split_pin,
    document::{Json, JsonValue},
    tree::format::EDITOR_FIELDS,
};

/// By name, in lower case.
pub(super) type Fields = BTreeMap<String, Plain>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Outline {
    pub nodes: BTreeMap<String, Node>,
    /// By the node that they enter: where each comes from, and the pin that it goes to.
    pub(super) wires: BTreeMap<String, BTreeSet<[String; 2]>>,
    /// The graph's own fields, such as its blackboard.
    pub(super) rest: Fields,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Node {
    pub(super) parent: Parent,
    pub(super) children: Vec<String>,
    pub(super) fields: Fields,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Parent {
    Root,
    Node(String),
    /// A gate, or a node that is not linked.
    None,
}

impl Outline {
    pub fn of(graph: &Json) -> Result<Self, String> {
        let structure = ["root", "detached", "nodes", "wires", "$schema", "version", "kind", "name"];
        let rest = fields_of(graph, &[&structure[..], &EDITOR_FIELDS].concat());
        let mut outline = Self { rest, ..Self::default() };
        if let Some(root) = graph.get("root") {
            outline.add(root, Parent::Root)?;
        }
        for node in graph.items_of("detached").iter().chain(graph.items_of("nodes")) {
            outline.add(node, Parent::None)?;
        }
        for wire in graph.items_of("wires") {
            let end = |index: usize| wire.items().get(index).and_then(Json::as_str).unwrap_or("").to_owned();
            outline.wires.entry(split_pin(&end(1)).0.to_owned()).or_default().insert([end(0), end(1)]);
        }
        Ok(outline)
    }

    fn add(&mut self, node: &Json, parent: Parent) -> Result<String, String> {
        let Some(id) = node.text_of("id") else {
            return Err(format!("A {} has no id.", node.text_of("type").unwrap_or("node")));
        };
        let mut children = Vec::new();
        for child in node.items_of("children") {
            children.push(self.add(child, Parent::Node(id.to_owned()))?);
        }
        match self.nodes.insert(id.to_owned(), Node { parent, children, fields: node_fields(node) }) {
            Some(_) => Err(format!("Two nodes have the id {id}.")),
            None => Ok(id.to_owned()),
        }
    }
}

pub(super) fn node_fields(node: &Json) -> Fields {
    fields_of(node, &["id", "children"])
}

fn fields_of(object: &Json, left_out: &[&str]) -> Fields {
    let fields = object.members().iter().map(|member| (member.key.to_ascii_lowercase(), &member.value));
    let kept = fields.filter(|(name, _)| name != "note" && !left_out.contains(&name.as_str()));
    kept.map(|(name, value)| (name, comparable(value))).collect()
}

/// With no notes, and with 1 the same as 1.0.
pub(super) fn comparable(json: &Json) -> Plain {
    match &json.value {
        JsonValue::Number(number) => number.as_f64().into(),
        JsonValue::List(items) => items.iter().map(comparable).collect(),
        JsonValue::Object(members) => {
            let kept = members.iter().filter(|member| member.key != "note");
            kept.map(|member| (member.key.clone(), comparable(&member.value))).collect()
        }
        _ => json.to_plain(),
    }
}
