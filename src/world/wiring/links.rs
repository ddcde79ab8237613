//! The bindings with their names looked up. They follow from the instances, and are rebuilt on an edit.

use std::{collections::BTreeMap, sync::Arc};

use petgraph::{algo::kosaraju_scc, graph::DiGraph};

use super::Instance;
use crate::{
    circuit::{Port, Role},
    id::Id,
    world::{Stage, signals::Signal},
};

#[derive(Default)]
pub(super) struct Links {
    /// Each instance after those that feed it, where no cycle prevents that.
    pub order: Vec<usize>,
    /// By instance: each bound input, and the signals that turn it on.
    pub feeds: Vec<Vec<(Port, Vec<Signal>)>>,
    /// The pins outside circuits that outputs drive, sorted by name.
    pub sinks: Vec<Sink>,
    /// The sinks of each output, by instance and node.
    pub sinks_of: BTreeMap<(usize, u32), Vec<usize>>,
    pub channels: Vec<Vec<Member>>,
}

pub(super) struct Sink {
    pub name: Id,
    pub signal: Signal,
    pub drivers: Vec<Signal>,
}

/// One instance's ends of a channel.
pub(super) struct Member {
    pub instance: usize,
    pub sent: u32,
    pub received: u32,
}

impl Links {
    fn new(stage: &Stage) -> Self {
        let instances = &stage.circuits.instances;
        // The sources of each input, by instance and port.
        let mut feeds: BTreeMap<(usize, usize), Vec<Signal>> = BTreeMap::new();
        let mut sinks: BTreeMap<Id, Sink> = BTreeMap::new();
        let mut channels: BTreeMap<&Id, Vec<Member>> = BTreeMap::new();
        for (index, instance) in instances.iter().enumerate() {
            for (port, name) in bound(instance, Role::Input) {
                feeds.entry((index, port)).or_default().extend(stage.find_signal(name));
            }
            for (port, name) in bound(instance, Role::Output) {
                let found = stage
                    .find_signal(name)
                    .filter(|&signal| stage.pin(signal).is_some_and(|pin| pin.is_driven));
                let Some((signal, name)) = found.zip(stage.whole_name(name)) else { continue };
                let sources = match signal.port() {
                    Some(input) => feeds.entry(input).or_default(),
                    None => {
                        &mut sinks
                            .entry(name.clone())
                            .or_insert(Sink { name, signal, drivers: Vec::new() })
                            .drivers
                    }
                };
                sources.push(Signal::of_port(index, port));
            }
            for channel in &instance.circuit().channels {
                let member = Member { instance: index, sent: channel.sent, received: channel.received };
                channels.entry(&channel.name).or_default().push(member);
            }
        }

        let mut links = Self {
            order: order(instances.len(), &feeds),
            feeds: vec![Vec::new(); instances.len()],
            sinks: sinks.into_values().collect(),
            sinks_of: BTreeMap::new(),
            channels: channels.into_values().filter(|members| members.len() > 1).collect(),
        };
        for ((instance, port), sources) in feeds {
            links.feeds[instance].push((instances[instance].circuit().ports[port].clone(), sources));
        }
        for (index, sink) in links.sinks.iter().enumerate() {
            for (instance, port) in sink.drivers.iter().filter_map(|driver| driver.port()) {
                let node = instances[instance].circuit().ports[port].node;
                links.sinks_of.entry((instance, node)).or_default().push(index);
            }
        }
        links
    }

    pub fn sink_named(&self, name: &str) -> Option<usize> {
        self.sinks.binary_search_by(|sink| sink.name.as_str().cmp(name)).ok()
    }
}

/// Each port of this role, by its index, with each name that it is bound to.
fn bound(instance: &Instance, role: Role) -> impl Iterator<Item = (usize, &Id)> {
    let bindings = if role == Role::Input { &instance.bindings.inputs } else { &instance.bindings.outputs };
    let ports = instance.circuit().ports.iter().enumerate().filter(move |(_, port)| port.role == role);
    ports.flat_map(|(index, port)| {
        bindings.get(&port.name).into_iter().flatten().map(move |name| (index, name))
    })
}

/// Instances that feed each other go in file order, so a signal that goes back takes a tick.
fn order(count: usize, feeds: &BTreeMap<(usize, usize), Vec<Signal>>) -> Vec<usize> {
    let mut graph = DiGraph::<(), ()>::new();
    for _ in 0..count {
        graph.add_node(());
    }
    for (&(to, _), sources) in feeds {
        let feeders = sources.iter().filter_map(|source| source.port());
        graph.extend_with_edges(feeders.map(|(from, _)| (from as u32, to as u32)));
    }
    let mut groups = kosaraju_scc(&graph);
    for group in groups.iter_mut() {
        group.sort_unstable();
    }
    groups.into_iter().rev().flatten().map(|node| node.index()).collect()
}

impl Stage {
    /// Gives the stage its circuits, or others than it had.
    pub(crate) fn set_instances(&mut self, instances: Vec<Instance>) {
        self.circuits.instances = instances;
        self.circuits.directory = Arc::default();
        let links = Links::new(self);
        for prop in self.props.iter_mut() {
            prop.is_wired = false;
        }
        for sink in links.sinks.iter().filter(|sink| !sink.name.ends_with(".locked")) {
            if let Some(prop) = sink.signal.prop() {
                self.props[prop as usize].is_wired = true;
            }
        }
        self.circuits.links = Arc::new(links);
        self.note_doors();
    }
}
