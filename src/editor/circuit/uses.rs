//! Where the level uses the circuit on the canvas, and what it is bound to there.

use egui::Ui;

use crate::{
    circuit::Role,
    editor::{Editor, theme, workspace::kind_and_name},
    world::World,
};

impl Editor {
    pub(in crate::editor) fn uses_panel(&mut self, ui: &mut Ui, world: &World) {
        let name = kind_and_name(&self.current).1.to_owned();
        let watched = self.watched(world).map(|(instance, prefix)| (instance.id.clone(), prefix.to_owned()));
        let Some((watched, prefix)) = watched else {
            ui.label("This level does not use it, so it runs on a bench: click its inputs to try it.");
            ui.colored_label(theme::FAINT, "To use it, add it with Circuit… in the Level tab.");
            return;
        };
        let instances = &world.stage.circuits.instances;
        ui.horizontal_wrapped(|ui| {
            ui.label("Watching");
            if !prefix.is_empty() {
                _ = ui.selectable_label(true, format!("{} in {watched}", prefix.trim_end_matches('/')));
            }
            for instance in instances.iter().filter(|instance| instance.circuit().name().as_str() == name) {
                if ui.selectable_label(instance.id == watched, instance.id.as_str()).clicked() {
                    self.watch(&instance.id);
                }
            }
        });
        let instance = world.stage.circuits.instance(&watched).filter(|_| prefix.is_empty());
        egui::Grid::new("bindings").min_row_height(16.0).spacing([14.0, 2.0]).show(ui, |ui| {
            for link in instance.into_iter().flat_map(|instance| world.stage.links_of(instance)) {
                ui.label(link.port.as_str());
                ui.colored_label(theme::FAINT, if link.role == Role::Input { "from" } else { "to" });
                ui.label(link.signal.as_str());
                let (word, color) = if link.on { ("on", theme::RUNNING) } else { ("off", theme::FAINT) };
                ui.colored_label(color, word);
                ui.end_row();
            }
        });
    }
}
