//! The menus, the clock, and the row of file commands.

use egui::Ui;

use super::file_bar::FileBar;
use crate::{
    Action, Commands, Intent, Plugin, Slot,
    kinds::kind_and_name,
    link::{Request, Snapshot},
    theme,
    widgets::held_text,
};

const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

pub fn menus(ui: &mut Ui, commands: &Commands, plugin: &mut dyn Plugin, out: &mut Vec<Intent>) {
    use Action::*;
    ui.menu_button("Graph", |ui| {
        commands.menu_items(
            ui,
            &[&[New, NewCircuit, Open], &[Save, SaveAll, Revert], &[Validate, Clear]],
            out,
        );
        if plugin.fills(Slot::GraphMenu) {
            plugin.show(Slot::GraphMenu, ui);
        }
    });
    let menus: [(&str, &[&[Action]]); 4] = [
        ("Edit", &[&[Undo, Redo], &[Cut, Copy, Paste, Duplicate, Delete], &[SelectAll, SelectBranch, Find]]),
        (
            "Nodes",
            &[
                &[Create, InsertDecorator, AddNote],
                &[Earlier, Later, Unlink, MakeRoot, MakeInitial],
                &[Extract, OpenSubtree, OpenState, Back],
            ],
        ),
        ("View", &[&[Tidy, Turn, Collapse, Follow], &[Fit, ZoomIn, ZoomOut]]),
        (
            "Debug",
            &[
                &[Pause, Step],
                &[Breakpoint, BreakpointForAny, ClearBreakpoints],
                &[ForceSuccess, ForceFailure, Unforce],
            ],
        ),
    ];
    for (title, groups) in menus {
        ui.menu_button(title, |ui| commands.menu_items(ui, groups, out));
    }
}

/// From right to left.
pub fn clock(ui: &mut Ui, snapshot: &Snapshot, commands: &Commands, out: &mut Vec<Intent>) {
    let choice =
        egui::ComboBox::from_id_salt("speed").width(58.0).selected_text(format!("{}×", snapshot.speed));
    let speeds = |ui: &mut Ui| {
        for speed in SPEEDS {
            if ui.selectable_label(speed == snapshot.speed, format!("{speed}×")).clicked() {
                out.push(Intent::Ask(Request::Speed(speed)));
            }
        }
    };
    let response = choice.show_ui(ui, speeds).response.on_hover_text("Game speed");
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, "Game speed"));
    commands.button(ui, Action::Step, "Step", out);
    commands.button(ui, Action::Pause, if snapshot.paused { "▶ Resume" } else { "⏸ Pause" }, out);
    if snapshot.paused && ui.available_width() > 80.0 {
        ui.colored_label(theme::GOLD, format!("tick {}", snapshot.tick));
    }
}

/// `graph` is the full name of the graph on the canvas.
pub fn file_row(ui: &mut Ui, graph: &str, bar: FileBar, shows_agents: &mut bool, out: &mut Vec<Intent>) {
    const BUTTONS_WIDTH: f32 = 392.0;
    let label = ui.label("Graph Name");
    let width = (ui.available_width() - BUTTONS_WIDTH - 70.0).clamp(70.0, 200.0);
    let field = held_text(ui, egui::Id::new(("graph name", graph)), kind_and_name(graph).1, width);
    field
        .response
        .labelled_by(label.id)
        .on_hover_text("Renames the graph, here and in every file that uses it.");
    out.extend(field.taken.map(Intent::RenameGraph));
    for action in [Action::Save, Action::Open, Action::New, Action::Clear] {
        bar.commands.button(ui, action, action.label(), out);
    }
    let agents = ui.add(egui::Button::new("Agents").selected(*shows_agents));
    *shows_agents ^= agents.on_hover_text("Show or hide the list of agents").clicked();
    bar.unsaved_menu(ui, out);
}
