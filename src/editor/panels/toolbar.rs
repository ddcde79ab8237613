//! The tabs, the menus, the game's clock, and the row of file commands.

use egui::{Align, Layout, Ui};

use super::{Tab, typing::held_text};
use crate::{
    editor::bindings::Bindings,
    editor::{Editor, action::Action, file_commands::Request, theme, workspace::kind_and_name},
    playback::Playback,
    world::guide::Control,
};

const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
/// The width that the node graph's menus and the clock need to share a row with the tabs.
const MENUS_AND_CLOCK: f32 = 475.0;
/// The same for the clock alone.
const CLOCK: f32 = 250.0;

impl Editor {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, playback: &mut Playback) {
        let (mut menus_fit, mut clock_fits) = (true, true);
        egui::menu::bar(ui, |ui| {
            (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.x) = (5.0, 3.0);
            for &(tab, title) in Tab::TITLED {
                if ui.selectable_label(self.tab == tab, title).clicked() && self.tab != tab {
                    self.request(Request::Show(tab));
                }
            }
            menus_fit = ui.available_width() >= MENUS_AND_CLOCK;
            if self.tab == Tab::NodeGraph && menus_fit {
                ui.separator();
                self.menus(ui, playback);
            }
            clock_fits = (self.tab == Tab::NodeGraph && menus_fit) || ui.available_width() >= CLOCK;
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.set_style(ui.ctx().style());
                let key = Bindings::of(ui.ctx())[Control::Minds];
                if ui.button("×").on_hover_text(format!("Close  {key}")).clicked() {
                    self.request(Request::Toggle);
                }
                if clock_fits {
                    self.clock(ui, playback);
                }
            });
        });
        if !clock_fits {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.clock(ui, playback))
            });
        }
        if self.tab == Tab::NodeGraph {
            if !menus_fit {
                egui::menu::bar(ui, |ui| self.menus(ui, playback));
            }
            ui.horizontal_wrapped(|ui| self.file_row(ui, playback));
        }
    }

    fn menus(&mut self, ui: &mut Ui, playback: &mut Playback) {
        use Action::*;
        ui.menu_button("Graph", |ui| {
            self.menu_items(
                ui,
                &[&[New, NewCircuit, Open], &[Save, SaveAll, Revert], &[Validate, Clear]],
                playback,
            );
            if cfg!(target_arch = "wasm32") && ui.button("Download and upload…").clicked() {
                self.wants_files = true;
                ui.close_menu();
            }
        });
        let edit: &[&[Action]] =
            &[&[Undo, Redo], &[Cut, Copy, Paste, Duplicate, Delete], &[SelectAll, SelectBranch, Find]];
        ui.menu_button("Edit", |ui| self.menu_items(ui, edit, playback));
        let node: &[&[Action]] = &[
            &[Create, InsertDecorator, AddNote],
            &[Earlier, Later, Unlink, MakeRoot],
            &[Extract, OpenSubtree, Back],
        ];
        ui.menu_button("Nodes", |ui| self.menu_items(ui, node, playback));
        ui.menu_button("View", |ui| {
            self.menu_items(ui, &[&[Tidy, Turn, Collapse], &[Fit, ZoomIn, ZoomOut]], playback)
        });
        let debug: &[&[Action]] = &[
            &[Pause, Step],
            &[Breakpoint, BreakpointForAny, ClearBreakpoints],
            &[ForceSuccess, ForceFailure, Unforce],
        ];
        ui.menu_button("Debug", |ui| self.menu_items(ui, debug, playback));
    }

    /// From right to left.
    fn clock(&mut self, ui: &mut Ui, playback: &mut Playback) {
        if self.tab == Tab::Level {
            return self.level_toolbar(ui);
        }
        let speed =
            egui::ComboBox::from_id_salt("speed").width(58.0).selected_text(format!("{}×", playback.speed));
        let speeds = |ui: &mut Ui| {
            for speed in SPEEDS {
                ui.selectable_value(&mut playback.speed, speed, format!("{speed}×"));
            }
        };
        let response = speed.show_ui(ui, speeds).response.on_hover_text("Game speed");
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, "Game speed"));
        self.action_button(ui, Action::Step, "Step", playback);
        self.action_button(ui, Action::Pause, if playback.paused { "▶ Resume" } else { "⏸ Pause" }, playback);
        if playback.paused && ui.available_width() > 80.0 {
            ui.colored_label(theme::GOLD, format!("tick {}", playback.world.tick()));
        }
    }

    fn file_row(&mut self, ui: &mut Ui, playback: &mut Playback) {
        const BUTTONS_WIDTH: f32 = 392.0;
        let label = ui.label("Graph Name");
        let width = (ui.available_width() - BUTTONS_WIDTH - 70.0).clamp(70.0, 200.0);
        let old = kind_and_name(&self.current).1.to_owned();
        let field = held_text(ui, egui::Id::new(("graph name", &self.current)), &old, width);
        field
            .response
            .labelled_by(label.id)
            .on_hover_text("Renames the graph, here and in every file that uses it.");
        if let Some(name) = field.taken {
            self.rename(&name, playback);
        }
        for action in [Action::Save, Action::Open, Action::New, Action::Clear] {
            self.action_button(ui, action, action.label(), playback);
        }
        if ui
            .add(egui::Button::new("Agents").selected(self.shows_agents))
            .on_hover_text("Show or hide the list of agents")
            .clicked()
        {
            self.shows_agents = !self.shows_agents;
        }
        self.unsaved_menu(ui, playback);
    }
}
