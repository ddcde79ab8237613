use crate::{
    circuit::{Gate, GateInfo, Inputs, Params},
    document::{FileKind, Shape},
};

pub struct Nested;

impl Gate for Nested {
    const INFO: GateInfo = GateInfo::new(
        "circuit",
        "Ends",
        "Another circuit as a node. Wires enter by the ids of its inputs, and leave by the ids of its outputs.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        params.read("graph", "The circuit.", Shape::Reference(FileKind::Circuit), None);
        for field in &mut params.fields {
            field.required = true;
        }
        Self
    }

    fn update(&self, _: &mut (), _: &mut Inputs) -> bool {
        // The compiler puts that circuit's nodes in its place.
        false
    }
}
