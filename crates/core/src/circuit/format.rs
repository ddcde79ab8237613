//! The fields of a circuit file, apart from each node's own parameters.

use crate::document::{Field, Shape, header_fields, limits};

/// The type of the nodes by which signals enter.
pub const INPUT: &str = "input";
/// The type of the nodes by which they leave.
pub const OUTPUT: &str = "output";
pub(crate) const LOOP: &str = "loop";
/// The type of the node that stands for another circuit.
pub const NESTED: &str = "circuit";
/// The pin that wires leave by, on every node but a nested circuit.
pub const OUT: &str = "out";

/// The fields that only the editor reads.
pub const EDITOR_FIELDS: [&str; 2] = ["layout", "notes"];

/// The fields that every node may have.
pub(crate) const NODE_FIELDS: [&str; 3] = ["id", "type", "notify"];

/// The descriptor of a circuit file.
pub fn file_shape() -> Shape {
    let position = || Shape::list(Shape::number(-1e7, 1e7, ""), 2);
    let note = vec![
        Field { required: true, ..Field::optional("text", "What the note says.", Shape::Text) },
        Field::optional("at", "Where it is on the canvas.", position()),
    ];
    let nodes = Field::optional("nodes", "Its nodes.", Shape::each(Shape::Node, limits::CIRCUIT_NODES));
    let own = [
        Field { required: true, ..nodes },
        Field::optional(
            "wires",
            "Each is [from, to]. An end is a node's id, or id.pin.",
            Shape::each(Shape::list(Shape::Text, 2), limits::CIRCUIT_WIRES),
        ),
        Field::optional("layout", "Each node's place on the canvas, by id.", Shape::map(position())),
        Field::optional(
            "notes",
            "Notes on the canvas.",
            Shape::list(Shape::Record(note), limits::CIRCUIT_NODES),
        ),
    ];
    Shape::Record(header_fields().into_iter().chain(own).collect())
}

/// The name before the dot, and the pin after it if there is one.
pub fn split_pin(text: &str) -> (&str, Option<&str>) {
    text.split_once('.').map_or((text, None), |(name, pin)| (name, Some(pin)))
}
