//! The schemas of nodes, from the registries.

use serde_json::{Value as Plain, json};

use super::shapes::{Writer, chosen_by_type, extend};
use crate::{
    document::{Field, Shape, limits},
    tree::NodeKind,
};

impl Writer<'_> {
    pub(super) fn tree_node(&mut self) -> Plain {
        self.defined("tree_node", |writer| {
            let project = writer.project;
            let shared = [
                Field::optional("id", "Its name in this tree. Left out: one is made.", Shape::Id),
                Field::optional(
                    "while",
                    "Tested before each of its ticks. When it is false, the node is halted and fails.",
                    Shape::Expression,
                ),
                Field::optional(
                    "children",
                    "The nodes under it.",
                    Shape::list(Shape::Node, limits::TREE_NODES),
                ),
            ];
            let variants = project.registry.node_types().map(|known| {
                let mut schema = writer.node_record(&known.fields, &shared);
                // Any node may have the weight or score that a parent reads, unless it has its own of that name.
                for field in project.registry.node_types().flat_map(|parent| &parent.child_fields) {
                    if known.fields.iter().all(|own| own.name != field.name) {
                        let name = format!("child_{}", field.name);
                        schema["properties"][field.name] =
                            writer.defined(&name, |writer| writer.field(field));
                    }
                }
                schema["properties"]["children"] = match known.info.kind {
                    NodeKind::Leaf => json!({ "maxItems": 0, "doNotSuggest": true }),
                    NodeKind::Decorator => json!({ "minItems": 1, "maxItems": 1 }),
                    NodeKind::Composite => json!({ "minItems": 1 }),
                };
                if known.info.kind != NodeKind::Leaf {
                    schema["allOf"] = json!([{ "required": ["children"] }]);
                }
                (known.info.name, known.info.help, schema)
            });
            let variants = variants.collect();
            writer.node(variants, &shared)
        })
    }

    pub(super) fn circuit_node(&mut self) -> Plain {
        self.defined("circuit_node", |writer| {
            let project = writer.project;
            let shared = [
                Field::optional("id", "Its name, which wires use.", Shape::Id),
                Field::optional(
                    "notify",
                    "Whether the level can read it, and hears of its changes.",
                    Shape::Bool,
                ),
            ];
            let gates = project.registry.gates().gate_types();
            let variants = gates
                .map(|known| (known.info.name, known.info.help, writer.node_record(&known.fields, &shared)));
            let variants = variants.collect();
            let mut schema = writer.node(variants, &shared);
            schema["required"] = json!(["id", "type"]);
            schema
        })
    }

    /// One type's own fields. The `shared` ones are allowed here, and described once for all.
    fn node_record(&mut self, own: &[Field], shared: &[Field]) -> Plain {
        let mut schema = self.record(own);
        for field in shared {
            schema["properties"][field.name] = json!({});
        }
        schema
    }

    fn node(&mut self, variants: Vec<(&str, &str, Plain)>, shared: &[Field]) -> Plain {
        let mut schema = chosen_by_type(variants);
        extend(
            &mut schema["properties"],
            shared.iter().map(|field| (field.name, self.field(field))).collect(),
        );
        schema
    }
}
