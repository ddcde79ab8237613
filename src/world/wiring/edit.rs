//! The commands that change a level's circuits while it runs. One that is refused changes nothing.

use std::sync::Arc;

use super::{Bindings, Instance};
use crate::{
    circuit::{Cause, Circuit, CircuitSource, Role},
    document::id_fault,
    id::Id,
    world::{Event, Stage, World},
};

type Done = Result<(), String>;

impl World {
    /// Every instance of the circuit named `name` moves to `source`, and takes its name.
    pub(in crate::world) fn edit_circuit(
        &mut self,
        name: &Id,
        source: &CircuitSource,
        events: &mut Vec<Event>,
    ) -> Done {
        let circuit = self.compiled(source)?;
        let instances = self.instances_moved_to(&circuit, |instance| instance.circuit().name() == name);
        self.rewire(instances, events);
        Ok(())
    }

    pub(in crate::world) fn rename_circuit(&mut self, from: &Id, to: &Id, events: &mut Vec<Event>) -> Done {
        let circuit = self
            .stage
            .circuit_named(from)
            .ok_or_else(|| format!("the level uses no circuit named {from}"))?;
        let source = CircuitSource { name: to.clone(), json: circuit.source().json.clone() };
        self.edit_circuit(from, &source, events)
    }

    /// With a `source`, the instance moves to that circuit, and is added if it is new.
    pub(in crate::world) fn bind_circuit(
        &mut self,
        id: &Id,
        source: Option<&CircuitSource>,
        bindings: &Bindings,
        events: &mut Vec<Event>,
    ) -> Done {
        let mut instances = self.stage.circuits.instances.clone();
        if let Some(source) = source {
            let circuit = self.compiled(source)?;
            instances = self.instances_moved_to(&circuit, |instance| instance.id == *id);
            if self.stage.circuits.instance(id).is_none() {
                let is_taken = self.stage.signal_owners().any(|known| known == id);
                if let Some(why) = id_fault(id).or(is_taken.then(|| "it is taken".to_owned())) {
                    return Err(format!("{id} cannot be a circuit's id: {why}"));
                }
                instances.push(Instance::new(id.clone(), circuit, Bindings::default()));
            }
        }
        let instance =
            instances.iter_mut().find(|instance| instance.id == *id).ok_or_else(|| no_instance(id))?;
        let before = std::mem::replace(&mut instance.bindings, Arc::new(bindings.clone()));
        let circuit = instance.circuit().clone();

        let mut trial = self.stage.clone();
        trial.set_instances(instances.clone());
        for (role, new, old) in [
            (Role::Input, &bindings.inputs, &before.inputs),
            (Role::Output, &bindings.outputs, &before.outputs),
        ] {
            // What an earlier edit left dangling is no reason to refuse this one.
            for (port, names) in new.iter().filter(|&(port, names)| old.get(port) != Some(names)) {
                let kind = if role == Role::Input { "input" } else { "output" };
                circuit.port(port, role).ok_or_else(|| format!("{id} has no {kind} {port}"))?;
                for name in names {
                    trial.check_signal(name, role == Role::Output).map_err(|fault| fault.message)?;
                }
            }
        }
        self.rewire(instances, events);
        Ok(())
    }

    pub(in crate::world) fn remove_circuit(&mut self, id: &Id, events: &mut Vec<Event>) -> Done {
        self.stage.circuits.instance(id).ok_or_else(|| no_instance(id))?;
        let others = self.stage.circuits.instances.iter().filter(|instance| instance.id != *id);
        self.rewire(others.cloned().collect(), events);
        Ok(())
    }

    pub(in crate::world) fn force_input(
        &mut self,
        id: &Id,
        input: &Id,
        on: Option<bool>,
        events: &mut Vec<Event>,
    ) -> Done {
        let mut instances = self.stage.circuits.instances.iter_mut();
        let instance = instances.find(|instance| instance.id == *id).ok_or_else(|| no_instance(id))?;
        let port = instance
            .circuit()
            .port(input, Role::Input)
            .ok_or_else(|| format!("{id} has no input {input}"))?
            .clone();
        match on {
            Some(on) => instance.forced.insert(input.clone(), on),
            None => instance.forced.remove(input),
        };
        instance.feed(&port, false, Cause::Event);
        self.resettle_circuits(events);
        Ok(())
    }

    pub(in crate::world) fn set_signal_now(&mut self, name: &str, on: bool, events: &mut Vec<Event>) -> Done {
        self.set_signal(name, on, events)?;
        self.resettle_circuits(events);
        Ok(())
    }

    fn compiled(&self, source: &CircuitSource) -> Result<Arc<Circuit>, String> {
        match self.stage.circuit_named(&source.name) {
            Some(current) if current.source() == source => Ok(current.clone()),
            _ => self.registry.gates().compile_source(source).map_err(|problems| problems.to_string()),
        }
    }

    /// The instances, with the chosen ones on `circuit`. So are all of its name: a name has one version.
    fn instances_moved_to(
        &self,
        circuit: &Arc<Circuit>,
        is_chosen: impl Fn(&Instance) -> bool,
    ) -> Vec<Instance> {
        let mut instances = self.stage.circuits.instances.clone();
        for instance in instances.iter_mut().filter(|instance| !Arc::ptr_eq(instance.circuit(), circuit)) {
            if is_chosen(instance) || instance.circuit().name() == circuit.name() {
                instance.board = Arc::new(instance.board.migrated(circuit.clone(), self.stage.tick));
                instance.forced.retain(|input, _| circuit.port(input, Role::Input).is_some());
                instance.held.retain(|input| circuit.port(input, Role::Input).is_some());
            }
        }
        instances
    }

    /// A pin that loses its last driver is turned off, and left to itself.
    fn rewire(&mut self, mut instances: Vec<Instance>, events: &mut Vec<Event>) {
        // An input or a channel may have lost what fed it. Those that have not are fed again below.
        for instance in &mut instances {
            instance.feed_all_as_unbound();
            for channel in &instance.circuit().clone().channels {
                instance.give(channel.received, false, Cause::Event);
            }
        }
        let before = self.stage.circuits.links.clone();
        self.stage.set_instances(instances);
        let after = self.stage.circuits.links.clone();
        for sink in before.sinks.iter().filter(|sink| after.sink_named(&sink.name).is_none()) {
            self.stage.circuits.held.remove(&sink.name);
            if self.stage.circuits.driven.remove(&sink.name) == Some(true) {
                self.drive(sink.signal, false, events);
            }
        }
        self.resettle_circuits(events);
    }
}

impl Stage {
    /// The version of a circuit that the level's instances run.
    pub(crate) fn circuit_named(&self, name: &str) -> Option<&Arc<Circuit>> {
        self.circuits.instances.iter().map(Instance::circuit).find(|circuit| circuit.name().as_str() == name)
    }
}

fn no_instance(id: &Id) -> String {
    format!("the level has no circuit with the id {id}")
}
