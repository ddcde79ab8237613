//! The tree's own keys: their starting values, types and help.

use egui::{ComboBox, Ui};

use super::{field::Row, typing::held_text, widgets::ValueEditor};
use crate::{
    document::{Field, Json, Shape, id_fault},
    editor::{Editor, editing::Place, graph_edit, theme},
    expr::ValueType,
    playback::Playback,
};

fn path(parts: &[&str]) -> Place {
    Place::Tree(parts.iter().map(|&part| part.to_owned()).collect())
}

impl Editor {
    pub(super) fn keys_panel(&mut self, ui: &mut Ui, playback: &mut Playback) {
        let Some(document) = self.document() else { return };
        let tree = &document.root;
        let field = Field::optional(
            "",
            "Its value when an agent starts. Agents that still hold the old one take the new.",
            Shape::Value,
        );
        for key in self.known_keys(&playback.world).into_iter().filter(|key| !key.name.contains('.')) {
            let name = key.name.as_str();
            let value = graph_edit::field(tree, &["blackboard", name]).map(Json::to_plain);
            ui.columns(2, |columns| {
                self.field_row(
                    &mut columns[0],
                    &Row {
                        label: name,
                        field: &field,
                        value,
                        place: path(&["blackboard", name]),
                        highlight: None,
                    },
                    playback,
                );
                columns[1].horizontal(|ui| {
                    let declared = graph_edit::field(tree, &["keys", name])
                        .and_then(|key| key.text_of("type"))
                        .unwrap_or("any");
                    let types = |ui: &mut Ui| {
                        ValueType::ALL
                            .map(ValueType::keyword)
                            .into_iter()
                            .filter(|word| ui.selectable_label(*word == declared, *word).clicked())
                            .last()
                    };
                    let combo = ComboBox::from_id_salt(("type", name))
                        .width(80.0)
                        .selected_text(declared)
                        .show_ui(ui, types);
                    let label = combo.response.on_hover_text("What the key may hold").id;
                    if let Some(word) = combo.inner.flatten() {
                        self.write(
                            &path(&["keys", name, "type"]),
                            (word != "any").then(|| word.into()),
                            playback,
                        );
                    }
                    if let Some(help) = (ValueEditor { id: egui::Id::new(("help", name)), label }).text(
                        ui,
                        &key.help,
                        "what it is for",
                        false,
                    ) {
                        self.write(
                            &path(&["keys", name, "help"]),
                            (!help.is_empty()).then(|| help.into()),
                            playback,
                        );
                    }
                });
            });
        }
        if let Some(name) = self
            .new_key_row(ui, "New key")
            .filter(|name| graph_edit::field(tree, &["blackboard", name]).is_none())
        {
            self.write(&path(&["blackboard", &name]), Some(0.into()), playback);
        }
    }

    /// Gives the name once the field is left with a good one.
    pub(super) fn new_key_row(&mut self, ui: &mut Ui, label: &str) -> Option<String> {
        let row = |ui: &mut Ui| {
            let label_id = super::field::row_label(ui, label, theme::FAINT).id;
            let field = held_text(ui, egui::Id::new(label), "", 140.0);
            field.response.labelled_by(label_id).on_hover_text("Type a name, and press Enter.");
            field.taken
        };
        let name = ui.horizontal(row).inner?;
        let fault = id_fault(&name).or((name == "note").then(|| "files use that word for notes".to_owned()));
        self.accept(fault.map_or(Ok(name), |fault| Err(format!("That cannot be a key: {fault}."))))
    }
}
