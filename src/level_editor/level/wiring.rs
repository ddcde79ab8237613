//! Wires: the bindings of a level's circuits, made by clicking one end and then the other.

use std::collections::{BTreeSet, HashMap};

use serde_json::json;

use super::{
    LevelTab,
    thing::{Family, Key, Thing},
};
use crate::{
    circuit::format::split_pin,
    document::{FileKind, Json, JsonValue, Problems},
    workspace::LevelDraft,
    world::World,
};

/// The circuits that a wire between two things is made of. They go when either end does.
const RELAY: &str = "relay";
const FLIP: &str = "flip";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Inputs,
    Outputs,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Inputs, Self::Outputs];

    pub fn field(self) -> &'static str {
        ["inputs", "outputs"][self as usize]
    }
}

/// One end of a wire: a thing, or one port of a circuit.
#[derive(Clone, PartialEq)]
pub(super) struct Plug {
    pub key: Key,
    pub port: Option<(Side, String)>,
}

/// A binding whose signal belongs to a thing.
pub(super) struct Link {
    pub circuit: Key,
    pub side: Side,
    pub thing: Key,
}

/// The id in a signal's name.
pub(super) fn owner(signal: &str) -> &str {
    split_pin(signal).0
}

/// The signals of a binding, which is one or a list.
fn signals(binding: &Json) -> impl Iterator<Item = &str> {
    binding.items().iter().chain([binding]).filter_map(Json::as_str)
}

/// Each port with one of its signals.
pub(super) fn bindings(circuit: &Json, side: Side) -> impl Iterator<Item = (&str, &str)> {
    let ports = circuit.get(side.field()).map_or(&[][..], Json::members).iter();
    let ports = ports.filter(|port| port.key != "note");
    ports.flat_map(|port| signals(&port.value).map(|signal| (port.key.as_str(), signal)))
}

pub(super) fn read_links(draft: &LevelDraft, things: &[Thing]) -> Vec<Link> {
    let named = things.iter().filter(|thing| thing.key.family.has_signals());
    let keys: HashMap<&str, Key> = named.map(|thing| (thing.name.as_str(), thing.key)).collect();
    let mut links = Vec::new();
    for (index, json) in Family::Circuits.in_draft(draft).iter().enumerate() {
        for side in Side::BOTH {
            let things = bindings(json, side).filter_map(|(_, it)| keys.get(it).or(keys.get(owner(it))));
            links.extend(things.map(|&thing| Link {
                circuit: Key { family: Family::Circuits, index },
                side,
                thing,
            }));
        }
    }
    links
}

/// The ports of the graph that an entry of `circuits` names or holds.
pub(super) fn ports(draft: &LevelDraft, circuit: &Json) -> [Vec<String>; 2] {
    let project = draft.project();
    let read = |name| project.read(&project.locate(FileKind::Circuit, name).ok()?, &mut Problems::default());
    let file = circuit.text_of("graph").and_then(read);
    let graph = file.as_ref().map(|file| &file.root).or(circuit.get("graph"));
    ["input", "output"].map(|wanted| {
        let nodes = graph.iter().flat_map(|graph| graph.items_of("nodes"));
        let nodes =
            nodes.filter(|node| node.text_of("type").is_some_and(|it| it.eq_ignore_ascii_case(wanted)));
        nodes.filter_map(|node| Some(node.text_of("id")?.to_owned())).collect()
    })
}

fn bind(circuit: &mut Json, side: Side, port: &str, signal: &str) {
    let mut ports = circuit.get(side.field()).cloned().unwrap_or_else(|| json!({}).into());
    match ports.get_mut(port) {
        Some(bound) if signals(bound).any(|known| known == signal) => {}
        Some(Json { value: JsonValue::List(items), .. }) => items.push(signal.into()),
        Some(one) => one.value = JsonValue::List(vec![one.value.clone().into(), signal.into()]),
        None => ports.set(port, signal),
    }
    circuit.set(side.field(), ports);
}

/// Takes out the bindings for which `is_cut` holds, given the circuit's number, the port and the signal.
pub(super) fn unbind(draft: &mut LevelDraft, gesture: u64, is_cut: impl Fn(usize, &str, &str) -> bool) {
    let mut indices = 0..;
    let survives = |circuit: &mut Json| {
        let (index, mut has_lost_an_end) = (indices.next().unwrap_or_default(), false);
        for side in Side::BOTH {
            let Some(ports) = circuit.get_mut(side.field()).and_then(Json::members_mut) else { continue };
            let was_bound = !ports.is_empty();
            ports.retain_mut(|port| {
                let goes = |json: &Json| json.as_str().is_some_and(|signal| is_cut(index, &port.key, signal));
                let had_signals = !port.value.items().is_empty();
                if let Some(items) = port.value.items_mut() {
                    items.retain(|item| !goes(item));
                }
                !(goes(&port.value) || (had_signals && port.value.items().is_empty()))
            });
            has_lost_an_end |= was_bound && ports.is_empty();
        }
        !(has_lost_an_end && matches!(circuit.text_of("graph"), Some(RELAY | FLIP)))
    };
    if !Family::Circuits.in_draft(draft).is_empty() {
        Family::Circuits.edit(draft, gesture, |circuits| circuits.retain_mut(survives));
    }
}

/// After a change of graph, moves the wires of ports that are gone to ports that are free.
pub(super) fn refit(draft: &LevelDraft, circuit: &mut Json) {
    for (side, names) in Side::BOTH.into_iter().zip(ports(draft, circuit)) {
        let Some(bound) = circuit.get_mut(side.field()).and_then(Json::members_mut) else { continue };
        let free: Vec<_> = names.iter().filter(|name| bound.iter().all(|port| port.key != **name)).collect();
        let lost = bound.iter_mut().filter(|port| port.key != "note" && !names.contains(&port.key));
        for (port, name) in lost.zip(free) {
            port.key = name.clone();
        }
    }
}

impl LevelTab {
    pub(super) fn is_wired(&self, thing: &Thing) -> bool {
        self.links.iter().any(|link| link.thing == thing.key)
    }

    /// The circuits that are wired to selected things, and to no others.
    pub(super) fn circuits_within_selection(&self) -> BTreeSet<Key> {
        let circuits = |is_inside: bool| -> BTreeSet<Key> {
            let links = self.links.iter().filter(|link| self.selection.contains(&link.thing) == is_inside);
            links.map(|link| link.circuit).collect()
        };
        &circuits(true) - &circuits(false)
    }

    /// Makes `first` work `second`, or the other way round if only that makes sense. Selects the circuit.
    pub(super) fn wire(&mut self, draft: &mut LevelDraft, world: &World, first: Plug, second: Plug) {
        let gesture = self.begin_command();
        let is_input = matches!(first.port, Some((Side::Inputs, _)));
        let is_backwards = first.port.is_none()
            && (first.key.family == Family::Verdicts || self.target(draft, world, &second).is_err())
            && first.key.family != Family::Circuits
            && self.target(draft, world, &first).is_ok();
        let (from, to) = if is_input || is_backwards { (second, first) } else { (first, second) };
        self.message = self.connect(draft, world, &from, &to, gesture).err();
    }

    fn connect(
        &mut self,
        draft: &mut LevelDraft,
        world: &World,
        from: &Plug,
        to: &Plug,
        gesture: u64,
    ) -> Result<(), String> {
        if from.key == to.key {
            return Err("A wire joins two different things.".to_owned());
        }
        let (source, target) = (self.source(draft, from)?, self.target(draft, world, to)?);
        let ends = [(to.key, Side::Inputs, &target, &source), (from.key, Side::Outputs, &source, &target)];
        // A made-up id would change with the things before it.
        for key in [from.key, to.key].into_iter().filter(|key| key.family != Family::Player) {
            let Some(thing) = self.thing(key) else { continue };
            key.family.edit(draft, gesture, |entries| entries[key.index].set("id", thing.name.as_str()));
        }
        if let Some((key, side, own, other)) = ends.into_iter().find(|end| end.0.family == Family::Circuits) {
            let port = split_pin(own).1.unwrap_or_default();
            key.family.edit(draft, gesture, |circuits| bind(&mut circuits[key.index], side, port, other));
            self.selection = [key].into();
            self.read(draft);
            return Ok(());
        }
        // A button is on only for a moment, which is too short to walk through a door.
        let is_button = from.key.json(draft).is_some_and(|json| from.key.family.stem(json) == "button");
        let graph = if is_button { FLIP } else { RELAY };
        let has_only =
            |circuit: &Json, side, signal: &str| bindings(circuit, side).map(|it| it.1).eq([signal]);
        // Two buttons that flip one door have to share its state.
        let shared = Family::Circuits.in_draft(draft).iter().position(|circuit| {
            circuit.text_of("graph") == Some(graph)
                && (has_only(circuit, Side::Inputs, &source) || has_only(circuit, Side::Outputs, &target))
        });
        let id = self.unused_name("wire", &[]);
        Family::Circuits.edit(draft, gesture, |circuits| {
            let index = shared.unwrap_or(circuits.len());
            circuits.extend(shared.is_none().then(|| json!({ "id": id, "graph": graph }).into()));
            bind(&mut circuits[index], Side::Inputs, "in", &source);
            bind(&mut circuits[index], Side::Outputs, "out", &target);
            self.selection = [Key { family: Family::Circuits, index }].into();
        });
        self.read(draft);
        Ok(())
    }

    /// The signal that a wire from here carries.
    fn source(&self, draft: &LevelDraft, plug: &Plug) -> Result<String, String> {
        let name = self.thing(plug.key).map_or("", |thing| &thing.name);
        match plug.key.family {
            Family::Circuits => port_signal(draft, plug, name, Side::Outputs),
            Family::Agents | Family::Player => Ok(format!("{name}.dead")),
            Family::Verdicts => Err("A wire can only lead to the end of the level.".to_owned()),
            _ => Ok(name.to_owned()),
        }
    }

    /// The signal that a wire to here drives.
    fn target(&self, draft: &LevelDraft, world: &World, plug: &Plug) -> Result<String, String> {
        let name = self.thing(plug.key).map_or("", |thing| &thing.name);
        match plug.key.family {
            Family::Circuits => port_signal(draft, plug, name, Side::Inputs),
            Family::Verdicts => Ok(name.to_owned()),
            _ => match world.stage.pins_of(name).enumerate().find(|(_, (_, pin))| pin.is_driven) {
                Some((0, _)) => Ok(name.to_owned()),
                Some((_, (_, pin))) => Ok(format!("{name}.{}", pin.name)),
                None if world.stage.pins_of(name).next().is_none() => {
                    Err(format!("Mend the errors first: {name} is not in the level yet."))
                }
                None => {
                    Err(format!("Nothing can switch {name}. End at a door, a light, an alarm or the like."))
                }
            },
        }
    }
}

/// The chosen port, or else the first that has no wire, or else the first.
fn port_signal(draft: &LevelDraft, plug: &Plug, name: &str, side: Side) -> Result<String, String> {
    let port = plug.port.as_ref().map(|(_, port)| port.clone()).or_else(|| {
        let circuit = plug.key.json(draft)?;
        let names = &ports(draft, circuit)[side as usize];
        let free = names.iter().find(|name| bindings(circuit, side).all(|(port, _)| port != *name));
        free.or(names.first()).cloned()
    });
    port.map(|port| format!("{name}.{port}"))
        .ok_or_else(|| format!("The circuit {name} has no {}.", side.field()))
}
