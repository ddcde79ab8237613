//! The Graphics tab: which debug lines are drawn.

use egui::{CentralPanel, Color32, Grid, RichText, ScrollArea, Sense, Ui, vec2};
use glassmind_editor::{
    theme,
    widgets::{clipped_label, padded_frame},
};

use crate::debug_draw::{Layer, Layers};

pub(crate) struct DebugLines {
    pub is_on: bool,
    /// Whether they leave out every agent but the one that is chosen in the node editor.
    pub is_for_the_chosen: bool,
    chosen: Layers,
}

impl Default for DebugLines {
    /// Links would bury every other line.
    fn default() -> Self {
        Self { is_on: false, is_for_the_chosen: false, chosen: Layers::ALL.with(Layer::WaypointLinks, false) }
    }
}

impl DebugLines {
    /// The layers to draw now.
    pub fn shown(&self) -> Layers {
        if self.is_on { self.chosen } else { Layers::NONE }
    }

    pub fn show(&mut self, ui: &mut Ui, agent: Option<&str>) {
        CentralPanel::default().frame(padded_frame()).show_inside(ui, |ui| {
            ui.horizontal(|ui| {
                ui.checkbox(&mut self.is_on, RichText::new("Show Debug Lines").size(16.0));
                ui.colored_label(theme::FAINT, "  Comma on, period off");
            });
            ui.horizontal(|ui| {
                self.is_on |= ui.checkbox(&mut self.is_for_the_chosen, "Only the chosen agent").changed()
                    && self.is_for_the_chosen;
                clipped_label(
                    ui,
                    RichText::new(agent.unwrap_or("None is chosen, so all are shown")).color(theme::FAINT),
                );
            });
            ui.separator();
            let before = self.chosen;
            ui.horizontal(|ui| {
                ui.label("Layers");
                for (label, layers) in [("All", Layers::ALL), ("None", Layers::NONE)] {
                    if ui.button(label).clicked() {
                        self.chosen = layers;
                    }
                }
            });
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                Grid::new("layers").num_columns(3).min_col_width(0.0).show(ui, |ui| {
                    for &layer in Layer::ALL.iter() {
                        self.row(ui, layer);
                    }
                });
                ui.add_space(6.0);
                ui.colored_label(theme::FAINT, "Point at an agent to see its lines alone.");
            });
            // Whoever ticks a layer wants to see it.
            self.is_on |=
                Layer::ALL.iter().any(|&layer| self.chosen.contains(layer) && !before.contains(layer));
        });
    }

    fn row(&mut self, ui: &mut Ui, layer: Layer) {
        let [_, red, green, blue] = layer.color().to_be_bytes();
        let (swatch, _) = ui.allocate_exact_size(vec2(14.0, 3.0), Sense::hover());
        ui.painter().rect_filled(swatch, 1.0, Color32::from_rgb(red, green, blue));
        let mut is_chosen = self.chosen.contains(layer);
        ui.checkbox(&mut is_chosen, layer.title());
        self.chosen = self.chosen.with(layer, is_chosen);
        clipped_label(ui, RichText::new(layer.help()).small().color(theme::FAINT));
        ui.end_row();
    }
}
