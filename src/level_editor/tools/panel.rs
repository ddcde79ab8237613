//! The Tools tab's buttons, fields and keys.

use egui::{Button, CentralPanel, ComboBox, DragValue, Grid, RichText, ScrollArea, TopBottomPanel, Ui};
use glassmind_editor::{
    theme,
    widgets::{padded_frame, typed_number},
};

use super::{
    Mode, ToolsTab,
    blocker::Blocker,
    probe::{Probe, RADII},
};
use crate::{
    document::limits,
    geometry::{Point, Rect},
    level_editor::{context::TabContext, reshape::stretch},
    workspace::LevelDraft,
    world::{World, format::Material},
};

fn button(ui: &mut Ui, is_enabled: bool, label: &str, help: &str) -> bool {
    ui.add_enabled(is_enabled, Button::new(label)).on_hover_text(help).clicked()
}

fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(16.0).color(theme::GOLD));
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl ToolsTab {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut TabContext, world: &World) {
        TopBottomPanel::top("level commands").frame(padded_frame()).show_inside(ui, |ui| cx.level_bar(ui));
        self.probe.refresh(&world.stage);
        CentralPanel::default().frame(padded_frame()).show_inside(ui, |ui| {
            let foot = TopBottomPanel::bottom("level messages").frame(egui::Frame::NONE);
            foot.show_separator_line(false).show_inside(ui, |ui| {
                self.messages(ui, world);
                cx.file_bar(|bar, out| bar.messages(ui, out));
            });
            let Some(draft) = &mut cx.workspace.level_mut() else { return };
            if cx.hears_keys {
                self.keys(draft, ui);
            }
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.graph_section(ui);
                ui.separator();
                self.path_section(ui);
                ui.separator();
                self.blocker_section(draft, ui, world, cx.gesture);
            });
        });
    }

    fn messages(&mut self, ui: &mut Ui, world: &World) {
        if let Some(refusal) = self.message.as_ref().or(self.refusal.as_ref()) {
            ui.colored_label(theme::DANGER, refusal);
        } else if let Some(fault) = &self.walls.fault {
            ui.colored_label(theme::DANGER, format!("The level's walls need mending: {fault}."));
        } else if !self.is_unapplied && self.walls.differ_from(world) {
            ui.colored_label(theme::GOLD, "The game has other walls than those shown here.");
            self.is_unapplied =
                button(ui, true, "Apply These Walls", "Give the running game the level's walls");
        }
    }

    fn keys(&mut self, draft: &mut LevelDraft, ui: &Ui) {
        if glassmind_editor::Action::Delete.hotkey().take_presses(ui.ctx()) > 0 {
            match self.selected_node {
                Some(node) => self.remove_node(draft, node),
                None => self.delete_blocker(draft),
            }
        }
    }

    fn graph_section(&mut self, ui: &mut Ui) {
        heading(ui, "Waypoint graph");
        let (sets, probe) = (self.blockers().len(), &mut self.probe);
        ui.horizontal(|ui| {
            probe.wants_graph |=
                button(ui, true, "Generate Node Set Path", "Stitch the node sets, and link their waypoints");
            if button(
                ui,
                probe.wants_graph || probe.markers != [None; 2],
                "Clear",
                "Remove the graph, the markers and their path",
            ) {
                *probe = Probe::with_radius(probe.radius);
            }
        });
        ui.horizontal(|ui| {
            let label = ui.label("Body radius");
            let list =
                ComboBox::from_id_salt("radius").width(76.0).selected_text(format!("{} m", probe.radius));
            let radii = |ui: &mut Ui| {
                for radius in RADII {
                    _ = ui.selectable_value(&mut probe.radius, radius, format!("{radius} m"))
                }
            };
            list.show_ui(ui, radii).response.labelled_by(label.id);
        });
        let Some(size) = probe.graph else {
            ui.colored_label(
                theme::FAINT,
                format!("{}, shown apart.\nGenerate stitches and links them.", counted(sets, "node set")),
            );
            return;
        };
        let links = size.links.map_or("too many links to store".to_owned(), |links| counted(links, "link"));
        let [sets, outlines, waypoints] =
            [(sets, "node set"), (size.outlines, "outline"), (size.waypoints, "waypoint")]
                .map(|(count, noun)| counted(count, noun));
        ui.label(format!("{sets} and the level's edge make {outlines},\nwith {waypoints} and {links}."));
    }

    fn path_section(&mut self, ui: &mut Ui) {
        heading(ui, "Path");
        ui.horizontal(|ui| {
            let is_placing = matches!(self.mode, Mode::PlaceMarker(_));
            let place = ui.add(Button::new("Place Markers").selected(is_placing));
            if place.on_hover_text("Click the start and then the goal in the world").clicked() {
                self.mode = if is_placing { Mode::Select } else { Mode::PlaceMarker(0) };
            }
            if button(ui, true, "Find Path", "Draw the shortest path from A to B") {
                self.probe.wants_path = true;
                self.mode = self
                    .probe
                    .markers
                    .iter()
                    .position(Option::is_none)
                    .map_or(Mode::Select, Mode::PlaceMarker);
            }
        });
        match &self.probe.path {
            Some(Ok(path)) => ui.label(format!(
                "Length {:.2} m, with {}.",
                path.length,
                counted(path.points.len().saturating_sub(2), "bend")
            )),
            Some(Err(why)) => ui.colored_label(theme::DANGER, why),
            None if self.probe.markers.contains(&None) => {
                ui.colored_label(theme::FAINT, "Place markers A and B in the world.")
            }
            None => ui.colored_label(theme::FAINT, "Find Path joins A to B."),
        };
    }

    fn blocker_section(&mut self, draft: &mut LevelDraft, ui: &mut Ui, world: &World, gesture: u64) {
        heading(ui, "Blockers");
        ui.horizontal(|ui| {
            let is_adding = self.mode == Mode::AddBlocker;
            let add = ui.add(Button::new("Add Blocker").selected(is_adding));
            if add.on_hover_text("Then drag it out in the world").clicked() {
                self.mode = if is_adding { Mode::Select } else { Mode::AddBlocker };
            }
            if button(ui, self.selected_blocker().is_some(), "Delete Blocker", "Delete") {
                self.delete_blocker(draft);
            }
        });
        let Some(blocker) = self.selected_blocker() else {
            ui.colored_label(
                theme::FAINT,
                "Click one in the world to move it, scale it or edit its node set.",
            );
            if world.stage.map.terrain.grid.is_some() {
                ui.colored_label(theme::FAINT, "Walls drawn in the level's grid are edited as text.");
            }
            return;
        };
        self.shape_fields(draft, ui, &blocker, gesture);
        let kind = if blocker.is_hand_edited() { "edited by hand" } else { "0.5 m outside it" };
        ui.label(format!("Node set: {}, {kind}.", counted(blocker.node_set().len(), "node")));
        ui.horizontal(|ui| {
            if button(ui, self.selected_node.is_some(), "Remove Node", "Delete, or a right click on the node")
                && let Some(node) = self.selected_node
            {
                self.remove_node(draft, node);
            }
            if button(ui, blocker.is_hand_edited(), "Reset Node Set", "Go back to 0.5 m outside the blocker")
            {
                self.selected_node = None;
                self.put(draft, blocker.with_default_nodes(), None);
            }
        });
    }

    fn shape_fields(&mut self, draft: &mut LevelDraft, ui: &mut Ui, blocker: &Blocker, gesture: u64) {
        let Rect { mut min, max } = blocker.bounds();
        let (mut size, mut is_changed) = (max - min, false);
        Grid::new("blocker").min_col_width(0.0).show(ui, |ui| {
            let mut row = |names: [&str; 2], values: &mut Point, least: f64| {
                for (axis, name) in names.into_iter().enumerate() {
                    let label = ui.label(name);
                    let field = DragValue::new(&mut values[axis]);
                    let field = typed_number(ui, field, [least, limits::EXTENT], "m")
                        .speed(0.05)
                        .max_decimals(3)
                        .suffix(" m");
                    is_changed |= ui.add_sized([84.0, 22.0], field).labelled_by(label.id).changed();
                }
                ui.end_row();
            };
            row(["Left", "Top"], &mut min, -limits::EXTENT);
            row(["Width", "Height"], &mut size, 0.01);
        });
        if is_changed && (min + size).is_finite() {
            self.put(
                draft,
                blocker.changed(|json| stretch(json, Rect { min, max: min + size })),
                Some(gesture),
            );
        }
        let mut is_glass = blocker.wall.material == Material::Glass;
        if ui
            .checkbox(&mut is_glass, "Glass")
            .on_hover_text("It stops bodies, but not sight or light")
            .changed()
        {
            self.put(
                draft,
                blocker.with_material(if is_glass { Material::Glass } else { Material::Stone }),
                None,
            );
        }
    }
}
