//! Generates `docs/nodes.md` from the nodes' own descriptions, and checks that it is current.

use super::registry;
use crate::{
    document::{Field, Shape, files},
    tree::{Host, NodeKind},
    world::Mind,
};

fn parameter_row(field: &Field, owner: &str) -> String {
    let default = match &field.default {
        Some(default) => format!("`{default}`"),
        None => if field.required { "required" } else { "" }.to_owned(),
    };
    let mut rows =
        format!("| `{}`{owner} | {} | {default} | {} |\n", field.name, field.shape.description(), field.help);
    if let Shape::List { item, .. } = &field.shape {
        rows.extend(
            item.fields().iter().map(|inner| parameter_row(inner, &format!(", in `{}`", field.name))),
        );
    }
    rows
}

fn page() -> String {
    let mut page = "# Nodes\n\nGenerated from the nodes' own descriptions. [Trees](trees.md) has the fields that every node takes.\n".to_owned();
    let registry = registry();
    let mut types: Vec<_> = registry.node_types().collect();
    types.sort_by_key(|known| (known.info.kind == NodeKind::Leaf, known.info.category));
    for category in types.chunk_by(|a, b| a.info.category == b.info.category) {
        let leaves = if category[0].info.kind == NodeKind::Leaf { "Leaves: " } else { "" };
        page += &format!("\n## {leaves}{}\n", category[0].info.category);
        for known in category {
            page += &format!("\n### `{}`\n\n{}\n", known.info.name, known.info.help);
            let own = known.fields.iter().map(|field| parameter_row(field, ""));
            let rows: String = own
                .chain(known.child_fields.iter().map(|field| parameter_row(field, ", on each child")))
                .collect();
            if !rows.is_empty() {
                page += &format!("\n| Parameter | Value | Default | Meaning |\n|---|---|---|---|\n{rows}");
            }
        }
    }
    page += "\n## Engine keys\n\n| Key | Type | Meaning |\n|---|---|---|\n";
    page.extend(
        Mind::KEYS
            .iter()
            .map(|key| format!("| `{}` | {} | {} |\n", key.name, key.value_type.keyword(), key.help)),
    );
    page
}

fn gates_page() -> String {
    let mut page = "# Circuit nodes\n\nGenerated from the nodes' own descriptions. [Circuits](circuits.md) has the fields that every node takes.\nA wire that names no pin enters the first.\n".to_owned();
    let registry = registry();
    let mut types: Vec<_> = registry.gates().gate_types().collect();
    types.sort_by_key(|known| known.info.category);
    for category in types.chunk_by(|a, b| a.info.category == b.info.category) {
        page += &format!("\n## {}\n", category[0].info.category);
        for known in category {
            page += &format!("\n### `{}`\n\n{}\n", known.info.name, known.info.help);
            let pins: String =
                known.pins.iter().map(|pin| format!("| `{}` | {} |\n", pin.name, pin.help)).collect();
            if !pins.is_empty() {
                page += &format!("\n| Pin | Meaning |\n|---|---|\n{pins}");
            }
            let rows: String = known.fields.iter().map(|field| parameter_row(field, "")).collect();
            if !rows.is_empty() {
                page += &format!("\n| Parameter | Value | Default | Meaning |\n|---|---|---|---|\n{rows}");
            }
        }
    }
    page
}

#[test]
fn the_node_reference_is_current() {
    for (file, page) in [("docs/nodes.md", page()), ("docs/circuit-nodes.md", gates_page())] {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
        if std::env::var_os("UPDATE_DOCS").is_some() {
            files::save(&path, &page).unwrap();
        }
        let written = std::fs::read_to_string(path).unwrap().replace('\r', "");
        assert!(written == page, "{file} is out of date: run UPDATE_DOCS=1 cargo test reference");
    }
}
