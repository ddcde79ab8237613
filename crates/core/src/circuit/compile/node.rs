//! Compiles one node of a file.

use std::collections::{HashMap, hash_map::Entry};

use super::{Compiler, Inlet, Part, Place};
use crate::{
    circuit::{
        Params, Pin, Port, Role,
        compiled::{Channel, Wire},
        format::{INPUT, LOOP, NESTED, NODE_FIELDS, OUT, OUTPUT},
        gates::{Buffer, Input, Loop},
        registry::GateType,
    },
    document::{Json, Report, Shape, Span, check, check_members, did_you_mean, id_fault, quoted},
    id::Id,
};

/// The text in a field that every node needs.
fn required<'a>(node: &'a Json, field: &str, shape: &Shape, report: &mut Report) -> Option<&'a str> {
    let Some(json) = node.get(field) else {
        let remedy = format!("add \"{field}\" with {}", shape.description());
        report.error(node.span, format!("this node has no \"{field}\""), remedy);
        return None;
    };
    check(json, shape, &format!("\"{field}\""), report).and(json.as_str())
}

impl<'c> Compiler<'c> {
    pub(super) fn node<'a>(
        &mut self,
        json: &'a Json,
        place: &Place,
        parts: &mut HashMap<&'a str, Part>,
        ports: &mut Vec<Port>,
    ) {
        let (gate_type, span) = (self.type_of(json, place), json.span_of("id"));
        let mut report = self.problems.about(&place.document.source);
        let id = required(json, "id", &Shape::Id, &mut report).or(json.text_of("id"));
        let part = gate_type.and_then(|gate_type| self.part(json, id.unwrap_or(""), gate_type, place, ports));
        let broken = Part { span, inlets: Vec::new(), outlets: Vec::new(), is_broken: true };
        match id.map(|id| parts.entry(id)) {
            Some(Entry::Vacant(vacant)) => _ = vacant.insert(part.unwrap_or(broken)),
            Some(Entry::Occupied(mut first)) => {
                let mut report = self.problems.about(&place.document.source);
                let remedy =
                    format!("rename this or the one on line {}", report.source.line_of(first.get().span));
                report.error(span, format!("duplicate id {}", quoted(first.key())), remedy);
                first.get_mut().is_broken = true;
            }
            None => {}
        }
    }

    fn type_of(&mut self, json: &Json, place: &Place) -> Option<&'c GateType> {
        let mut report = self.problems.about(&place.document.source);
        let name = required(json, "type", &Shape::Text, &mut report)?;
        let found = self.registry.gate_type(name);
        if found.is_none() {
            let remedy = did_you_mean(name, self.registry.gate_types().map(|known| known.info.name));
            report.error(json.span_of("type"), format!("unknown node type {}", quoted(name)), remedy);
        }
        found
    }

    fn part(
        &mut self,
        json: &Json,
        id: &str,
        gate_type: &GateType,
        place: &Place,
        ports: &mut Vec<Port>,
    ) -> Option<Part> {
        let (name, span) = (gate_type.info.name, json.span_of("id"));
        let mut report = self.problems.about(&place.document.source);
        let mut known = NODE_FIELDS.into_iter().chain(gate_type.fields.iter().map(|field| field.name));
        check_members(json, &mut known, &format!("this {name} node"), &mut report);
        let notify = json.get("notify").and_then(|json| check(json, &Shape::Bool, "\"notify\"", &mut report));
        let notifies = notify.is_some_and(|notify| notify == true);
        let mut params = Params { reader: Some((json, report)), ..Params::default() };
        let gate = (gate_type.build)(&mut params);
        let pins = params.pins;

        let (whole_id, outermost) =
            (Id::from(format!("{}{id}", place.prefix)), place.outermost.unwrap_or(span));
        if name == NESTED {
            let part = self.nested(json, &whole_id, place)?;
            for &(_, node) in &part.outlets {
                self.nodes[node as usize].notifies |= notifies;
            }
            return Some(part);
        }
        let channel = json.text_of("channel").filter(|channel| name == LOOP && id_fault(channel).is_none());
        // The node that gives the signal, and the one that takes the wires.
        let (node, receiver) = if let Some(channel) = channel {
            let Channel { sent, received, .. } = self.channel(channel, outermost);
            let node = self.add(whole_id, Box::new(Buffer(Pin(0))), 1, outermost);
            for from in [sent, received] {
                self.join(Wire { from, to: node, pin: self.first_pin(node) });
            }
            (node, sent)
        } else if name == INPUT && place.outermost.is_some() {
            let node = self.add(whole_id, Box::new(Buffer(Pin(0))), 1, outermost);
            (node, node)
        } else {
            let node = self.add(whole_id, gate, pins.len(), outermost);
            (node, node)
        };
        self.nodes[node as usize].notifies = notifies;
        self.nodes[node as usize].needs_all = name == "and";
        let role = match name {
            INPUT => Some(Role::Input),
            OUTPUT => Some(Role::Output),
            _ => notifies.then_some(Role::Tap),
        };
        ports.extend(role.map(|role| Port { name: id.into(), node, role }));
        let inlets = pins.into_iter().zip(self.first_pin(receiver)..).map(|(info, pin)| Inlet {
            name: info.name,
            node: receiver,
            pin,
            takes_one: info.takes_one,
            needs: if channel.is_some() { 0 } else { info.needs },
            wires: 0,
        });
        Some(Part { span, inlets: inlets.collect(), outlets: vec![(OUT.into(), node)], is_broken: false })
    }

    fn channel(&mut self, name: &str, span: Span) -> Channel {
        if !self.channels.contains_key(name) {
            // No node of a file can have an id that starts with a slash.
            let sent = self.add(format!("/{name}/sent").into(), Box::new(Loop(Pin(0))), 1, span);
            let received = self.add(format!("/{name}/received").into(), Box::new(Input), 0, span);
            self.channels.insert(name.into(), Channel { name: name.into(), sent, received });
        }
        self.channels[name].clone()
    }
}
