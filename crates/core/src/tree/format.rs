//! The fields of a tree file, apart from each node's own parameters.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;

use crate::{
    document::{Field, Json, Shape, header_fields, limits},
    expr::ValueType,
};

/// The fields that only the editor reads.
pub const EDITOR_FIELDS: [&str; 5] = ["layout", "collapsed", "stacked", "notes", "flow"];

/// What in a level a key's starting value must be.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Referent {
    /// The id of a body.
    Body,
    /// The id of a prop.
    Prop,
    /// The id of a prop that can be picked up.
    Item,
    /// A point inside the level.
    Place,
    /// The same, and not in a wall.
    Floor,
}

/// The descriptor of a tree file.
pub fn file_shape() -> Shape {
    let position = || Shape::list(Shape::number(-1e7, 1e7, ""), 2);
    let key = vec![
        Field::optional("type", "What the key holds.", Shape::Keyword(ValueType::KEYWORDS)),
        Field::optional(
            "refers_to",
            "What in the level its starting value must be.",
            Shape::Keyword(&["body", "prop", "item", "place", "floor"]),
        ),
        Field::optional("help", "What the key is for.", Shape::Text),
    ];
    let note = vec![
        Field { required: true, ..Field::optional("text", "What the note says.", Shape::Text) },
        Field::optional("at", "Where it is on the canvas.", position()),
    ];
    let own = [
        Field::optional("blackboard", "The starting value of each key.", Shape::map(Shape::Value)),
        Field::optional("keys", "The type and help of each key.", Shape::map(Shape::Record(key))),
        Field { required: true, ..Field::optional("root", "The node that runs.", Shape::Node) },
        Field::optional(
            "detached",
            "Nodes that are saved and never run.",
            Shape::each(Shape::Node, limits::TREE_NODES),
        ),
        Field::optional("flow", "The way that the canvas lays it out.", Shape::Keyword(&["down", "right"])),
        Field::optional("layout", "Each node's place on the canvas, by id.", Shape::map(position())),
        Field::optional(
            "collapsed",
            "The ids of nodes drawn without their children.",
            Shape::list(Shape::Id, limits::TREE_NODES),
        ),
        Field::optional(
            "stacked",
            "The ids of nodes whose children are drawn in a list under them.",
            Shape::list(Shape::Id, limits::TREE_NODES),
        ),
        Field::optional(
            "notes",
            "Notes on the canvas.",
            Shape::list(Shape::Record(note), limits::TREE_NODES),
        ),
    ];
    Shape::Record(header_fields().into_iter().chain(own).collect())
}

/// The fields that every node may have.
pub(crate) const NODE_FIELDS: [&str; 4] = ["id", "type", "while", "children"];

/// Visits `node` and all below it in the file, parents first.
pub fn visit_nodes<'a>(node: &'a Json, visit: &mut impl FnMut(&'a Json)) {
    visit(node);
    for child in node.items_of("children") {
        visit_nodes(child, visit);
    }
}

/// The root, then the detached nodes.
pub fn top_nodes(tree: &Json) -> impl Iterator<Item = &Json> {
    tree.get("root").into_iter().chain(tree.items_of("detached"))
}

/// Makes ids such as `wait_2` for nodes that have none. Asked in the order of [`top_nodes`] and
/// [`visit_nodes`], it gives the editor the ids that the compiler used.
#[derive(Debug)]
pub struct IdGenerator {
    taken: HashSet<String>,
    counts: HashMap<String, u32>,
}

impl IdGenerator {
    /// For the JSON of a whole tree file.
    pub fn new(tree: &Json) -> Self {
        let mut taken = HashSet::new();
        for top in top_nodes(tree) {
            visit_nodes(top, &mut |node| taken.extend(node.text_of("id").map(str::to_owned)));
        }
        Self { taken, counts: HashMap::new() }
    }

    /// The id of the next node that has none.
    pub fn id_for(&mut self, node: &Json) -> String {
        let word =
            node.text_of("type").unwrap_or("node").chars().filter(|c| c.is_alphanumeric() || *c == '_');
        let stem: String = word.take(limits::ID_CHARS / 2).map(|c| c.to_ascii_lowercase()).collect();
        let count = self.counts.entry(stem.clone()).or_default();
        loop {
            *count += 1;
            let id = format!("{stem}_{count}");
            if self.taken.insert(id.clone()) {
                return id;
            }
        }
    }
}
