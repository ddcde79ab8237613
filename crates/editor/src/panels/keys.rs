//! The tree's own keys: their starting values, types and help.

use egui::{ComboBox, Ui};

use super::field::{Row, field_row, known_keys, new_key_row};
use crate::{
    Intent, Place,
    document::{Field, Json, Shape},
    expr::ValueType,
    graph_edit,
    link::KeyDescription,
    panel_context::PanelContext,
    widgets::ValueEditor,
};

fn path(parts: &[&str]) -> Place {
    Place::Graph(parts.iter().map(|&part| part.to_owned()).collect())
}

pub fn show(ui: &mut Ui, cx: PanelContext, out: &mut Vec<Intent>) {
    let Some(tree) = cx.draft().map(|draft| draft.root()) else { return };
    let help = "Its value when an agent starts. Agents that still hold the old one take the new.";
    let field = Field::optional("", help, Shape::Value);
    for key in known_keys(cx).into_iter().filter(|key| !key.name.contains('.')) {
        let name = key.name.as_str();
        let value = graph_edit::field(tree, &["blackboard", name]).map(Json::to_plain);
        let row =
            Row { label: name, field: &field, value, place: path(&["blackboard", name]), highlight: None };
        ui.columns(2, |columns| {
            field_row(&mut columns[0], cx, &row, out);
            columns[1].horizontal(|ui| declaration(ui, tree, &key, out));
        });
    }
    if let Some(name) = new_key_row(ui, "New key", out)
        .filter(|name| graph_edit::field(tree, &["blackboard", name]).is_none())
    {
        out.push(Intent::Write(path(&["blackboard", &name]), Some(0.into())));
    }
}

/// A key's type and help.
fn declaration(ui: &mut Ui, tree: &Json, key: &KeyDescription, out: &mut Vec<Intent>) {
    let name = key.name.as_str();
    let declared =
        graph_edit::field(tree, &["keys", name]).and_then(|key| key.text_of("type")).unwrap_or("any");
    let types = |ui: &mut Ui| {
        for word in ValueType::ALL.map(ValueType::keyword) {
            if ui.selectable_label(word == declared, word).clicked() {
                out.push(Intent::Write(path(&["keys", name, "type"]), (word != "any").then(|| word.into())));
            }
        }
    };
    let combo = ComboBox::from_id_salt(("type", name)).width(80.0).selected_text(declared).show_ui(ui, types);
    let label = combo.response.on_hover_text("What the key may hold").id;
    let editor = ValueEditor { id: egui::Id::new(("help", name)), label };
    if let Some(help) = editor.text(ui, &key.help, "what it is for", false) {
        out.push(Intent::Write(path(&["keys", name, "help"]), (!help.is_empty()).then(|| help.into())));
    }
}
