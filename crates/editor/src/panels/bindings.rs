//! Where the level uses the circuit on the canvas, and what it is bound to there.

use egui::Ui;

use crate::{
    Intent,
    circuit::Role,
    link::{CircuitState, LostBinding, Request},
    theme,
};

pub fn show(ui: &mut Ui, circuit: &CircuitState, out: &mut Vec<Intent>) {
    let Some(scope) = &circuit.scope else {
        ui.label("This level does not use it, so it runs on a bench: click its inputs to try it.");
        ui.colored_label(theme::FAINT, "To use it, add it with Circuit… in the Level tab.");
        return;
    };
    ui.horizontal_wrapped(|ui| {
        ui.label("Watching");
        if !scope.prefix.is_empty() {
            _ = ui.selectable_label(
                true,
                format!("{} in {}", scope.prefix.trim_end_matches('/'), scope.instance),
            );
        }
        for instance in &circuit.instances {
            if ui.selectable_label(*instance == scope.instance, instance.as_str()).clicked() {
                out.push(Intent::WatchInstance(instance.clone()));
            }
        }
    });
    egui::Grid::new("bindings").min_row_height(16.0).spacing([14.0, 2.0]).show(ui, |ui| {
        for binding in &circuit.bindings {
            ui.label(binding.port.as_str());
            ui.colored_label(theme::FAINT, if binding.role == Role::Input { "from" } else { "to" });
            ui.label(binding.signal.as_str());
            let (word, color) = if binding.on { ("on", theme::RUNNING) } else { ("off", theme::FAINT) };
            ui.colored_label(color, word);
            ui.end_row();
        }
    });
}

/// Offers to move it or to remove it.
pub fn lost_binding_row(ui: &mut Ui, lost: &LostBinding, out: &mut Vec<Intent>) {
    ui.label(&lost.story);
    let choices = lost.unbound.iter().map(|port| (format!("Bind to {port}"), Some(port)));
    for (label, to) in choices.chain([("Remove the binding".to_owned(), None)]) {
        if ui.small_button(label).clicked() {
            out.push(Intent::Ask(Request::Rebind { port: lost.port.clone(), to: to.cloned() }));
        }
    }
}
