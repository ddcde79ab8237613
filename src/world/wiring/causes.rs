//! Questions about the wiring: what a thing is joined to, and why a signal is as it is.

use super::Instance;
use crate::{
    circuit::{Role, format::split_pin},
    geometry::Point,
    id::Id,
    world::{Stage, signals::Signal},
};

/// One binding of one port to one signal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Link {
    pub instance: Id,
    pub port: Id,
    pub role: Role,
    /// As the binding spells it.
    pub signal: Id,
    /// What flows along it.
    pub on: bool,
    /// Where the signal's owner is, if it has a place.
    pub at: Option<Point>,
}

/// What decides a signal.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Causes {
    /// Whether a tree or a command holds it on.
    pub is_held: bool,
    pub drivers: Vec<Driver>,
}

/// A node of a circuit that gives a signal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Driver {
    pub instance: Id,
    pub node: Id,
    pub on: bool,
    /// The inputs from which wires lead to it.
    pub inputs: Vec<InputCause>,
    /// The latches, timers and such on the way: id, type, and whether it is on.
    pub memories: Vec<(Id, &'static str, bool)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct InputCause {
    pub input: Id,
    pub on: bool,
    pub forced: Option<bool>,
    pub is_held: bool,
    /// Each by a name that [`Stage::causes_of`] takes, with whether it is on.
    pub sources: Vec<(Id, bool)>,
}

impl Stage {
    /// The bindings of an instance that are in effect.
    pub(crate) fn links_of(&self, instance: &Instance) -> Vec<Link> {
        let mut links = Vec::new();
        for (role, bindings) in
            [(Role::Input, &instance.bindings.inputs), (Role::Output, &instance.bindings.outputs)]
        {
            let ports = bindings
                .iter()
                .filter_map(|(port, names)| Some((instance.circuit().port(port, role)?, names)));
            for (port, name) in ports.flat_map(|(port, names)| names.iter().map(move |name| (port, name))) {
                let Some(signal) = self.find_signal(name) else { continue };
                let on = match role {
                    Role::Input => self.read_signal(signal).is_truthy(),
                    _ => instance.board.value(port.node),
                };
                let (instance, port, at) =
                    (instance.id.clone(), port.name.clone(), self.place_of_owner(name, signal));
                links.push(Link { instance, port, role, signal: name.clone(), on, at });
            }
        }
        links
    }

    /// The bindings, of any instance, to the pins of a prop, a body or any other entity.
    pub(crate) fn links_to(&self, entity: &str) -> Vec<Link> {
        let links = self.circuits.instances.iter().flat_map(|instance| self.links_of(instance));
        links.filter(|link| split_pin(&link.signal).0 == entity).collect()
    }

    /// The circuits behind a signal. A signal that the world alone decides, such as a plate, has none.
    pub(crate) fn causes_of(&self, name: &str) -> Option<Causes> {
        let (signal, links) = (self.find_signal(name)?, &self.circuits.links);
        let name = self.whole_name(name)?;
        let drivers = match (signal.port(), links.sink_named(&name)) {
            (Some(port), _) => vec![port],
            (None, Some(sink)) => {
                links.sinks[sink].drivers.iter().filter_map(|driver| driver.port()).collect()
            }
            (None, None) => Vec::new(),
        };
        let drivers = drivers.into_iter().map(|(instance, port)| self.driver(instance, port)).collect();
        Some(Causes { is_held: self.circuits.held.contains(&name), drivers })
    }

    fn driver(&self, index: usize, port: usize) -> Driver {
        let instance = &self.circuits.instances[index];
        let port = &instance.circuit().ports[port];
        let inputs = instance.circuit().inputs_behind(port.node).into_iter().map(|input| InputCause {
            input: input.name.clone(),
            on: instance.board.value(input.node),
            forced: instance.forced.get(&input.name).copied(),
            is_held: instance.held.contains(&input.name),
            sources: self.sources_of(instance, &input.name),
        });
        let (node, on) = (port.name.clone(), instance.board.value(port.node));
        let memory =
            |(node, kind)| (instance.circuit().id_of(node).clone(), kind, instance.board.value(node));
        let memories = instance.circuit().memories_behind(port.node).into_iter().map(memory).collect();
        Driver { instance: instance.id.clone(), node, on, inputs: inputs.collect(), memories }
    }

    /// The signals that an input is bound to, and the outputs that are bound to it.
    fn sources_of(&self, instance: &Instance, input: &Id) -> Vec<(Id, bool)> {
        let own = self
            .links_of(instance)
            .into_iter()
            .filter(|link| link.role == Role::Input && link.port == *input);
        let me = self.find_signal(&format!("{}.{input}", instance.id));
        let pushed = self.links_to(&instance.id).into_iter();
        let pushed = pushed.filter(|link| link.role == Role::Output && self.find_signal(&link.signal) == me);
        let pushed = pushed.map(|link| (format!("{}.{}", link.instance, link.port).into(), link.on));
        own.map(|link| (link.signal, link.on)).chain(pushed).collect()
    }

    fn place_of_owner(&self, name: &str, signal: Signal) -> Option<Point> {
        match signal.prop() {
            Some(prop) => self.plan(prop).has_place().then(|| self.props[prop as usize].at),
            None => self.bodies.iter().find(|body| body.id.as_str() == split_pin(name).0).map(|body| body.at),
        }
    }
}
