//! Keeps the level's bindings in step with a circuit whose inputs and outputs are renamed or removed.

use egui::Ui;

use crate::{
    circuit::Role,
    editor::{Editor, graph_edit::id_of, workspace::kind_and_name},
    id::Id,
    playback::Playback,
    world::{Command, World},
};

/// A binding of a port that the circuit no longer has.
pub struct LostBinding {
    role: Role,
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
                    role,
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

    pub(in crate::editor) fn lost_binding_row(
        &mut self,
        ui: &mut Ui,
        lost: &LostBinding,
        playback: &mut Playback,
    ) {
        ui.label(&lost.story);
        for port in &lost.unbound {
            if ui.small_button(format!("Bind to {port}")).clicked() {
                self.rebind(lost.role, &lost.port, Some(port), playback);
            }
        }
        if ui.small_button("Remove the binding").clicked() {
            self.rebind(lost.role, &lost.port, None, playback);
        }
    }

    /// Call when a node of the circuit on the canvas has taken another id.
    pub(in crate::editor) fn follow_port(&mut self, old: &str, new: &str, playback: &mut Playback) {
        if self.shows_circuit() {
            self.workspace.settle(playback);
            for role in [Role::Input, Role::Output] {
                self.rebind(role, old, Some(new), playback);
            }
        }
    }

    /// In the running level and in its draft, for each use of the circuit. With no `new`, the binding goes.
    fn rebind(&mut self, role: Role, old: &str, new: Option<&str>, playback: &mut Playback) {
        let name = kind_and_name(&self.current).1;
        let instances = playback.world.stage.circuits.instances.clone().into_iter().enumerate();
        for (index, instance) in instances.filter(|(_, instance)| instance.circuit().name().as_str() == name)
        {
            let mut bindings = (*instance.bindings).clone();
            let (field, bound) = match role {
                Role::Input => ("inputs", &mut bindings.inputs),
                _ => ("outputs", &mut bindings.outputs),
            };
            let Some(signals) = bound.remove(old) else { continue };
            bound.extend(new.map(|new| (new.into(), signals)));
            playback.command(Command::BindCircuit { instance: instance.id.clone(), graph: None, bindings });
            let Some(level) = self.tools.levels.current_mut() else { continue };
            level.edit_list("circuits", None, |entries| {
                // An entry with no id was given one from its place.
                let place = entries.iter().position(|entry| id_of(entry) == instance.id.as_str());
                let members = entries
                    .get_mut(place.unwrap_or(index))
                    .and_then(|entry| entry.get_mut(field)?.members_mut());
                let Some(members) = members else { return };
                members.retain(|member| new.unwrap_or(old) != member.key);
                let renamed = members.iter_mut().filter(|member| member.key == old);
                renamed.for_each(|member| member.key = new.unwrap_or(old).to_owned());
            });
            self.has_rebound = true;
        }
    }

    /// A circuit and the bindings that followed it are saved together. Gives whether nothing stands in the way.
    pub(in crate::editor) fn save_bindings(&mut self) -> bool {
        let level = self.tools.levels.current_mut().filter(|level| self.has_rebound && level.is_dirty());
        let saved = level.map_or(Ok(String::new()), |level| level.save());
        self.has_rebound = saved.is_err();
        self.accept(saved).is_some()
    }
}
