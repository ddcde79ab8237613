//! Offers to move or remove the level's bindings of a port that a circuit has lost.

use egui::Ui;

use crate::{circuit::Role, editor::Editor, id::Id, world::World};

/// A binding of a port that the circuit no longer has.
pub struct LostBinding {
    port: Id,
    pub story: String,
    /// The ports that could take it over.
    unbound: Vec<Id>,
}

impl Editor {
    pub(in crate::editor) fn lost_bindings(&self, world: &World) -> Vec<LostBinding> {
        let Some((instance, "")) = self.watched(world) else { return Vec::new() };
        let (circuit, bindings) = (instance.circuit(), &instance.bindings);
        // A circuit with errors has an empty stand-in, which lacks every port.
        let is_mended = self.draft().is_some_and(|draft| draft.last_valid.is_some());
        let sides = [(Role::Input, "input", &bindings.inputs), (Role::Output, "output", &bindings.outputs)];
        let lost = sides.into_iter().filter(|_| is_mended).flat_map(|(role, word, bound)| {
            let lost = bound.iter().filter(move |(port, _)| circuit.port(port, role).is_none());
            lost.map(move |(port, signals)| {
                let signals: Vec<_> = signals.iter().map(Id::as_str).collect();
                let ports = circuit.ports_of(role).map(|port| port.name.clone());
                LostBinding {
                    port: port.clone(),
                    story: format!(
                        "The level binds {} to an {word} named {port}, which this circuit does not have.",
                        signals.join(" and ")
                    ),
                    unbound: ports.filter(|port| !bound.contains_key(port)).take(4).collect(),
                }
            })
        });
        lost.collect()
    }

    pub(in crate::editor) fn lost_binding_row(&mut self, ui: &mut Ui, lost: &LostBinding) {
        ui.label(&lost.story);
        let choices = lost.unbound.iter().map(|port| (format!("Bind to {port}"), Some(port.as_str())));
        for (label, new) in choices.chain([("Remove the binding".to_owned(), None)]) {
            if ui.small_button(label).clicked() {
                let rebound = self.workspace.rebind(&self.current, &lost.port, new);
                self.accept(rebound);
            }
        }
    }
}
