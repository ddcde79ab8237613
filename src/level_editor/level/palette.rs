//! The buttons that choose a tool. Lights and props come from the loader's descriptors.

use egui::{Button, RichText, Ui, vec2};
use glassmind_editor::keymap::Hotkey;
use glassmind_editor::{theme, words::capitalised};
use serde_json::json;

use super::{
    LevelTab, Tool,
    cells::{FLOOR, WALL, grid_of},
    letters,
    template::Template,
    thing::Family,
};
use crate::{
    Project,
    document::{FileKind, Shape},
    ui::controls::hotkeys,
    workspace::LevelDraft,
};

/// What places can snap to, in metres. The first is the usual.
pub(super) const SNAPS: [f64; 5] = [0.5, 1.0, 0.25, 0.1, 0.0];
/// Any more archetypes than this go in a menu.
const MOST_ARCHETYPES: usize = 10;

/// Each with its label and key, and its help.
pub(super) fn drawing_tools() -> [(Tool, Hotkey, &'static str); 7] {
    let place = |family, kind| Tool::Place(Template::new(family, kind));
    [
        (Tool::Select, hotkeys::SELECT_TOOL, "Select, move, resize and turn things"),
        (place(Family::Walls, json!({})), hotkeys::WALL_TOOL, "Drag out a wall"),
        (Tool::Polygon(Vec::new()), hotkeys::POLYGON_TOOL, "Click out a wall of any shape"),
        (Tool::Cells(WALL), hotkeys::CELLS_TOOL, "Paint walls and letters in the grid"),
        (
            place(Family::Floors, json!({ "surface": "boards" })),
            hotkeys::FLOOR_TOOL,
            "Drag out a pattern on the ground",
        ),
        (Tool::Route, hotkeys::ROUTE_TOOL, "Click out an agent's patrol"),
        (Tool::Wire(None), hotkeys::WIRE_TOOL, "Click a button and then a door"),
    ]
}

fn group(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let (place, _) = ui.allocate_exact_size(vec2(42.0, 20.0), egui::Sense::hover());
        let font = egui::FontId::proportional(12.0);
        ui.painter().text(place.left_center(), egui::Align2::LEFT_CENTER, title, font, theme::FAINT);
        ui.horizontal_wrapped(buttons);
    });
}

/// The project's own first. Last come built-in parts and props, such as `oni_omen` and `powder_keg`.
fn archetypes_of(project: &Project) -> Vec<String> {
    let built_in = Project::built_in(project.registry.clone()).list(FileKind::Archetype);
    let mut names: Vec<_> = project.list(FileKind::Archetype).into_keys().collect();
    names.sort_by_key(|name| built_in.contains_key(name).then(|| name.contains('_')));
    names
}

impl LevelTab {
    pub(super) fn palette(&mut self, ui: &mut Ui, draft: &mut LevelDraft) {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.horizontal(|ui| {
            for (tool, hotkey, help) in drawing_tools() {
                let is_chosen = match (&self.tool, &tool) {
                    (Tool::Polygon(_), Tool::Polygon(_))
                    | (Tool::Wire(_), Tool::Wire(_))
                    | (Tool::Cells(_), Tool::Cells(_)) => true,
                    (own, other) => own == other,
                };
                let button = Button::new(hotkey.label).selected(is_chosen).min_size(vec2(44.0, 26.0));
                if ui.add(button).on_hover_text(format!("{help}  {}", hotkey.text(ui.ctx()))).clicked() {
                    self.tool = tool;
                    self.message = None;
                }
            }
        });
        ui.add_space(3.0);
        (ui.spacing_mut().button_padding, ui.spacing_mut().interact_size.y) = (vec2(5.0, 2.0), 20.0);
        let project = draft.project();
        let names = |kind| project.list(kind).into_keys().collect::<Vec<_>>();
        let archetypes = self.archetypes.get_or_insert_with(|| archetypes_of(&project)).clone();
        if let Tool::Cells(symbol) = self.tool {
            group(ui, "Paint", |ui| self.brushes(ui, draft, symbol, &archetypes));
        }
        group(ui, "Agents", |ui| {
            self.offer(ui, draft, "player", Template::new(Family::Player, json!({})));
            let mut offer = |ui: &mut Ui, names: &[String]| {
                for name in names {
                    self.offer(ui, draft, name, Template::new(Family::Agents, json!({ "archetype": name })));
                }
            };
            let (shown, rest) = archetypes.split_at(archetypes.len().min(MOST_ARCHETYPES));
            offer(ui, shown);
            if !rest.is_empty() {
                ui.menu_button("More…", |ui| egui::ScrollArea::vertical().show(ui, |ui| offer(ui, rest)));
            }
        });
        for (title, family) in [("Lights", Family::Lights), ("Props", Family::Props)] {
            let Shape::Tagged(records) = family.shape() else { continue };
            group(ui, title, |ui| {
                for (tag, _) in records {
                    self.offer(ui, draft, tag, Template::new(family, json!({ "type": tag })));
                }
                if family == Family::Props {
                    ui.menu_button(RichText::new("Circuit…").size(13.0), |ui| {
                        for name in names(FileKind::Circuit) {
                            self.offer(
                                ui,
                                draft,
                                &name,
                                Template::new(Family::Circuits, json!({ "graph": name })),
                            );
                        }
                    });
                }
            });
        }
    }

    /// What the Cells tool can paint with.
    fn brushes(&mut self, ui: &mut Ui, draft: &mut LevelDraft, chosen: char, archetypes: &[String]) {
        let mut brushes = vec![(WALL, "Walls".to_owned()), (FLOOR, "Erase".to_owned())];
        for (letter, entry) in letters::legend(grid_of(draft)) {
            brushes.push((letter, format!("{letter}: {}", letters::stem(entry))));
        }
        for (symbol, label) in brushes {
            let button = Button::new(RichText::new(label).size(13.0)).selected(symbol == chosen);
            if ui.add(button.wrap_mode(egui::TextWrapMode::Extend)).clicked() {
                self.tool = Tool::Cells(symbol);
                self.message = None;
            }
        }
        ui.menu_button(RichText::new("New letter…").size(13.0), |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| {
                for name in archetypes {
                    if ui.button(name).clicked() {
                        self.add_letter(draft, name);
                        ui.close_menu();
                    }
                }
            });
        });
    }

    /// What has no place is added at once.
    fn offer(&mut self, ui: &mut Ui, draft: &mut LevelDraft, name: &str, template: Template) {
        let is_chosen = matches!(&self.tool, Tool::Place(chosen) if *chosen == template);
        let text = RichText::new(capitalised(&name.replace('_', " "))).size(13.0);
        if !ui.add(Button::new(text).selected(is_chosen).wrap_mode(egui::TextWrapMode::Extend)).clicked() {
            return;
        }
        ui.close_menu();
        let gesture = self.begin_command();
        self.tool = Tool::Select;
        if !template.has_place() {
            self.place(draft, &template, self.centre, gesture);
        } else if !is_chosen {
            self.tool = Tool::Place(template);
        }
    }

    pub(super) fn snap_choice(&mut self, ui: &mut Ui) {
        let word = |step: f64| if step > 0.0 { format!("Snap {step} m") } else { "No snap".to_owned() };
        let list = egui::ComboBox::from_id_salt("snap").width(104.0).selected_text(word(SNAPS[self.snap]));
        let shown = list.show_ui(ui, |ui| {
            for index in [1, 0, 2, 3, 4] {
                ui.selectable_value(&mut self.snap, index, word(SNAPS[index]));
            }
        });
        shown.response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, "Snap"));
    }
}
