//! Compiles a circuit's document, with the circuits in it expanded, and reports all that is wrong with it.

mod nested;
mod node;
mod order;
mod size;
mod wires;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use super::{
    Circuit, CircuitSource, Port, Registry,
    compiled::{Channel, Node, Run, Wire},
    format,
    gate::{Runnable, Tally},
};
use crate::{
    document::{
        Document, FileKind, Json, Problems, Span, check, check_header, did_you_mean,
        limits::expansion::Expansion, quoted,
    },
    id::Id,
};

/// Finds the circuits that `circuit` nodes name.
pub trait CircuitFiles {
    /// `Ok(None)`: it exists and cannot be read, which is in `problems`. `Err`: there is none, and this is the remedy.
    fn find_circuit(&mut self, name: &str, problems: &mut Problems) -> Result<Option<Arc<Document>>, String>;
}

/// Compiles `json`, which is the root of `document` or a circuit inline in it.
pub fn compile(
    registry: &Registry,
    name: &str,
    document: &Document,
    json: &Json,
    files: &mut dyn CircuitFiles,
    problems: &mut Problems,
) -> Option<Arc<Circuit>> {
    let errors_before = problems.error_mark();
    let mut expansion = Expansion::new(&size::RULES, name);
    let mut find = |name: &str, problems: &mut Problems| files.find_circuit(name, problems);
    if !expansion.admit(size::content(json), document, json.span, &mut find, problems) {
        return None;
    }
    let mut compiler = Compiler {
        registry,
        expansion: &expansion,
        problems,
        nodes: Vec::new(),
        spans: Vec::new(),
        pins: Vec::new(),
        wires: Vec::new(),
        memory_words: 0,
        aliases: Vec::new(),
        channels: BTreeMap::new(),
        faulty: BTreeSet::new(),
    };
    let ports = compiler.file(json, &Place { document, prefix: "", outermost: None })?;
    let Compiler { mut nodes, spans, pins, mut wires, memory_words, aliases, channels, .. } = compiler;
    let order = order::of(&nodes, &wires, &spans, &mut problems.about(&document.source))?;
    if problems.error_mark() != errors_before {
        return None;
    }
    wires.sort_by_key(|wire| wire.from);
    let mut start = 0;
    for leaving in wires.chunk_by(|a, b| a.from == b.from) {
        nodes[leaving[0].from as usize].wires = Run::new(start, leaving.len());
        start += leaving.len();
    }
    for (&node, rank) in order.iter().zip(0..) {
        nodes[node as usize].rank = rank;
    }
    let indices = nodes.iter().map(|node| node.id.clone()).zip(0..).chain(aliases).collect();
    let source = CircuitSource { name: name.into(), json: nested::self_contained(json, &expansion).into() };
    let channels = channels.into_values().collect();
    Some(Arc::new(Circuit { nodes, order, pins, wires, memory_words, indices, ports, channels, source }))
}

struct Compiler<'a> {
    registry: &'a Registry,
    expansion: &'a Expansion,
    problems: &'a mut Problems,
    nodes: Vec<Node>,
    /// Where each node, or the nested circuit that it is in, stands in the outermost file.
    spans: Vec<Span>,
    pins: Vec<Tally>,
    wires: Vec<Wire>,
    memory_words: usize,
    /// A nested circuit's id stands for its first output.
    aliases: Vec<(Id, u32)>,
    channels: BTreeMap<Id, Channel>,
    /// The named circuits that have errors. To expand one again would find no more.
    faulty: BTreeSet<String>,
}

/// One use of one circuit file.
struct Place<'a> {
    document: &'a Document,
    /// Empty for the circuit itself, and `outer/` inside a nested one.
    prefix: &'a str,
    /// The node of the outermost file that this is within.
    outermost: Option<Span>,
}

/// A node as the wires of its file see it.
struct Part {
    span: Span,
    inlets: Vec<Inlet>,
    /// Each with the node that gives its signal.
    outlets: Vec<(Id, u32)>,
    /// It has an error, so nothing is known of its pins.
    is_broken: bool,
}

struct Inlet {
    name: Id,
    node: u32,
    pin: u32,
    takes_one: bool,
    /// It is probably a mistake to give it fewer wires.
    needs: u64,
    /// The nodes that are wired to it are counted here, as the loops of a channel share a pin.
    wires: u32,
}

impl Compiler<'_> {
    /// Gives its ports.
    fn file(&mut self, json: &Json, place: &Place) -> Option<Vec<Port>> {
        let mut report = self.problems.about(&place.document.source);
        check_header(json, Some(FileKind::Circuit), !std::ptr::eq(json, &place.document.root), &mut report)?;
        check(json, &format::file_shape(), "the circuit", &mut report)?;

        let (mut parts, mut ports) = (HashMap::with_capacity(json.items_of("nodes").len()), Vec::new());
        for node in json.items_of("nodes").iter().filter(|node| node.is_object()) {
            self.node(node, place, &mut parts, &mut ports);
        }
        self.wires(json, place, &mut parts);

        let mut report = self.problems.about(&place.document.source);
        let placed = json.get("layout").map_or(&[][..], Json::members).iter();
        for member in placed.filter(|member| member.value.as_str().is_none()) {
            if !parts.contains_key(member.key.as_str()) {
                let remedy = format!("remove this entry, or {}", did_you_mean(&member.key, node_ids(json)));
                report.warning(
                    member.key_span,
                    format!("no node has the id {}", quoted(&member.key)),
                    remedy,
                );
            }
        }
        Some(ports)
    }

    fn add(&mut self, id: Id, gate: Box<dyn Runnable>, pins: usize, span: Span) -> u32 {
        let (pins, memory) = (Run::new(self.pins.len(), pins), Run::new(self.memory_words, gate.words()));
        self.pins.resize(pins.range().end, Tally::default());
        self.memory_words = memory.range().end;
        self.nodes.push(Node {
            id,
            gate,
            pins,
            memory,
            wires: Run::default(),
            rank: 0,
            notifies: false,
            needs_all: false,
        });
        self.spans.push(span);
        self.nodes.len() as u32 - 1
    }

    fn first_pin(&self, node: u32) -> u32 {
        self.nodes[node as usize].pins.0
    }

    fn join(&mut self, wire: Wire) {
        self.pins[wire.pin as usize].wires += 1;
        self.wires.push(wire);
    }
}

fn node_ids(circuit: &Json) -> impl Iterator<Item = &str> {
    circuit.items_of("nodes").iter().filter_map(|node| node.text_of("id"))
}
