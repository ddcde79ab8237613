//! The lower part of the tab: the selection with its commands and wires, or else the level's own settings.

use egui::{Align, Button, Layout, RichText, ScrollArea, Ui};
use glassmind_editor::{
    kinds::full_name,
    theme,
    widgets::{clipped_label, held_text, refuse, row_label},
};
use serde_json::{Value as Plain, json};

use super::{
    Culprit, LevelTab, Review, Tool,
    cells::{grid_of, symbol_in},
    inspector::Inspector,
    letters,
    thing::{Family, Key, LEVEL, fields_of, legend_entry_shape},
    wiring::{self, Plug, Side},
};
use crate::{
    document::{FileKind, Json},
    level_editor::{
        reshape::{self, has_field},
        sources::Sources,
    },
    workspace::LevelDraft,
};

/// The level's fields that say what the file is, and are not the author's to choose.
const HEADER: [&str; 3] = ["$schema", "version", "kind"];

/// What the rows need to know beyond the level.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    sources: &'a Sources,
    faulty: &'a [egui::Id],
}

fn heading(ui: &mut Ui, text: &str) {
    clipped_label(ui, RichText::new(text).size(16.0).color(theme::GOLD));
}

impl LevelTab {
    /// Gives the full name of a graph to open.
    pub(super) fn details(
        &mut self,
        ui: &mut Ui,
        draft: &mut LevelDraft,
        review: Review,
        gesture: u64,
    ) -> Option<String> {
        let errors = review.problems.iter().filter(|(it, _)| it.severity == crate::Severity::Error);
        let faulty: Vec<_> = errors.flat_map(|(_, it)| it.rows.clone()).collect();
        let sources = Surroundings { sources: review.sources, faulty: &faulty };
        self.selection_row(ui, draft);
        let chosen = self.selected().map(|thing| thing.key);
        let list = ScrollArea::vertical().id_salt(("level details", chosen)).auto_shrink(false);
        let shown = list.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            match chosen {
                Some(key) if key.cell().is_some() => {
                    return self.letter_details(ui, draft, sources, key, gesture);
                }
                Some(key) => return self.thing_details(ui, draft, sources, key, gesture),
                None if self.selection.is_empty() => self.level_settings(ui, draft, sources, gesture),
                None => _ = ui.colored_label(theme::FAINT, "Select one thing to see its fields."),
            }
            None
        });
        shown.inner
    }

    fn selection_row(&mut self, ui: &mut Ui, draft: &mut LevelDraft) {
        let title = match (self.selected(), self.selection.len()) {
            (Some(thing), _) => thing.name.clone(),
            (None, 0) => return heading(ui, "This level"),
            (None, count) => format!("{count} things"),
        };
        let row = |ui: &mut Ui| {
            if ui.button("Delete").on_hover_text("Del").clicked() {
                self.delete_selected(draft);
            }
            if ui
                .button("Duplicate")
                .on_hover_text(glassmind_editor::Action::Duplicate.shortcut_text(ui.ctx()))
                .clicked()
            {
                self.duplicate_selected(draft);
            }
            if !self.has_only_letters()
                && ui.button("Turn").on_hover_text("A quarter turn  R\n15°  Shift+R").clicked()
            {
                self.turn_selected(draft, 90.0);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| heading(ui, &title));
        };
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row));
    }

    /// Shows rows, and lets them ask for a point in the world.
    fn inspect<T>(
        &mut self,
        draft: &LevelDraft,
        sources: Surroundings,
        show: impl FnOnce(&mut Inspector) -> T,
    ) -> T {
        let near = self.selected().and_then(|thing| thing.centre()).unwrap_or(self.centre);
        let mut inspector = Inspector {
            project: &draft.project(),
            sources: sources.sources,
            signals: &self.signals,
            faulty: sources.faulty,
            revealed: std::mem::take(&mut self.revealed),
            near,
            picked: self.picked.take(),
            asks_for_point: None,
            opens: None,
        };
        let shown = show(&mut inspector);
        if let Some(widget) = inspector.asks_for_point {
            self.tool = Tool::Pick(widget);
        }
        shown
    }

    fn level_settings(&mut self, ui: &mut Ui, draft: &mut LevelDraft, sources: Surroundings, gesture: u64) {
        let is_drawn = |name: &str| Family::ALL.iter().any(|family| family.field() == name);
        let fields =
            LEVEL.fields().iter().filter(|field| !HEADER.contains(&field.name) && !is_drawn(field.name));
        let edits: Vec<_> = self.inspect(draft, sources, |inspector| {
            let edits = fields.filter_map(|field| {
                let own = draft.field(field.name).map(|json| &**json);
                Some((field.name, inspector.field(ui, Culprit::id_of(None), field, own, &Plain::Null)?))
            });
            edits.collect()
        });
        for (name, value) in edits {
            draft.set(name, value, Some(gesture));
        }
        self.follow(draft);
    }

    /// Gives the full name of a graph to open.
    fn thing_details(
        &mut self,
        ui: &mut Ui,
        draft: &mut LevelDraft,
        sources: Surroundings,
        key: Key,
        gesture: u64,
    ) -> Option<String> {
        let (old, name) = (key.json(draft)?.clone(), self.thing(key)?.name.clone());
        let (shape, id) = (key.family.shape(), Culprit::id_of(Some(key)));
        let fields = fields_of(shape, &old);
        let mut new_name = None;
        if has_field(fields, "id") {
            ui.horizontal(|ui| {
                let label =
                    row_label(ui, "Id", if old.get("id").is_some() { theme::TEXT } else { theme::FAINT });
                let field = held_text(ui, id.with("id"), &name, ui.available_width() - 34.0);
                field.response.labelled_by(label.id).on_hover_text("All that names it follows a new id.");
                new_name = field.taken;
            });
        }
        // A shape is a rectangle or a polygon, and a circuit's wires have rows of their own.
        let other_shape = if old.get("polygon").is_some() { "rect" } else { "polygon" };
        let (changed, opens) = self.inspect(draft, sources, |inspector| {
            (
                inspector.record(ui, id, shape, &old, &Plain::Null, &["id", other_shape]),
                inspector.opens.take(),
            )
        });
        if let Some(mut json) = changed {
            if json.get("graph") != old.get("graph") {
                wiring::refit(draft, &mut json);
            }
            // Its made-up id follows from its kind.
            if key.family.stem(&json) != key.family.stem(&old) {
                self.pin_named_ids(draft, key.family, gesture);
                if let Some(id) = key.json(draft).and_then(|json| json.get("id")) {
                    json.set("id", id.clone());
                }
            }
            self.put(draft, &[(key, json)], gesture);
        }
        if old.get("rect").is_some()
            && has_field(fields, "polygon")
            && ui.button("Make it a polygon").on_hover_text("Then each corner moves on its own.").clicked()
        {
            self.change_selected(draft, |_, json| reshape::make_polygon(json));
        }
        if let Some(Err(why)) = new_name.map(|name| self.rename(draft, key, &name)) {
            refuse(ui.ctx(), why);
        }
        if key.family == Family::Circuits {
            self.ports(ui, draft, key, &old);
        }
        opens.map(|(kind, name): (FileKind, String)| full_name(kind, &name))
    }

    /// The entry of the legend that places it. Gives the full name of a graph to open.
    fn letter_details(
        &mut self,
        ui: &mut Ui,
        draft: &mut LevelDraft,
        sources: Surroundings,
        key: Key,
        gesture: u64,
    ) -> Option<String> {
        let letter = symbol_in(grid_of(draft), key.cell()?);
        let entry = match letters::legend(grid_of(draft)).get(&letter) {
            Some(&entry) if entry.is_object() => entry.clone(),
            Some(name) => json!({ "archetype": name.to_plain() }).into(),
            None => json!({}).into(),
        };
        ui.colored_label(
            theme::FAINT,
            format!("Placed by the letter {letter}. These fields are for every {letter}."),
        );
        let id = Culprit::id_of(None).with("grid").with("legend").with(letter.to_string());
        let (changed, opens) = self.inspect(draft, sources, |inspector| {
            (
                inspector.record(ui, id, legend_entry_shape(), &entry, &Plain::Null, &[]),
                inspector.opens.take(),
            )
        });
        if let Some(entry) = changed {
            let name = entry.get("archetype").filter(|name| entry.members().len() == 1 && !name.is_object());
            self.define_letter(draft, letter, name.unwrap_or(&entry).clone(), gesture);
        }
        opens.map(|(kind, name)| full_name(kind, &name))
    }

    /// Each port of a circuit, with a button for each of its wires and one for another.
    fn ports(&mut self, ui: &mut Ui, draft: &mut LevelDraft, key: Key, circuit: &Json) {
        ui.separator();
        for (side, names) in Side::BOTH.into_iter().zip(wiring::ports(draft, circuit)) {
            for port in names {
                ui.horizontal_wrapped(|ui| {
                    row_label(
                        ui,
                        &format!("{port} {}", if side == Side::Inputs { "from" } else { "to" }),
                        theme::TEXT,
                    );
                    for (_, signal) in wiring::bindings(circuit, side).filter(|(bound, _)| *bound == port) {
                        if ui.button(format!("{signal} ×")).on_hover_text("Cut this wire").clicked() {
                            let is_it =
                                |index, at: &str, it: &str| (index, at, it) == (key.index, &port, signal);
                            wiring::unbind(draft, self.begin_command(), is_it);
                            self.follow(draft);
                        }
                    }
                    let tool = Tool::Wire(Some(Plug { key, port: Some((side, port.clone())) }));
                    let button = Button::new(format!("Wire {port}…")).selected(self.tool == tool);
                    if ui.add(button).on_hover_text("Then click a thing in the world.").clicked() {
                        self.tool = tool;
                    }
                });
            }
        }
    }
}
