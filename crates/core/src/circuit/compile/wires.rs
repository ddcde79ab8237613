//! Joins the nodes of one file.

use std::collections::{HashMap, HashSet};

use super::{Compiler, Part, Place, node_ids};
use crate::{
    circuit::{compiled::Wire, format::split_pin},
    document::{Json, Report, did_you_mean, quoted},
};

impl Compiler<'_> {
    pub(super) fn wires(&mut self, circuit: &Json, place: &Place, parts: &mut HashMap<&str, Part>) {
        let mut seen = HashSet::with_capacity(circuit.items_of("wires").len());
        for json in circuit.items_of("wires") {
            let mut report = self.problems.about(&place.document.source);
            let [from, to] = json.items() else {
                if json.items().len() < 2 && json.to_plain().is_array() {
                    report.error(json.span, "a wire needs two ends", "write [\"from\", \"to\"]");
                }
                continue;
            };
            let start = find_end(from, false, circuit, parts, &mut report);
            let source = start.map(|(id, outlet)| parts[id].outlets[outlet].1);
            let Some((id, index)) = find_end(to, true, circuit, parts, &mut report) else { continue };
            let Some(inlet) = parts.get_mut(id).map(|part| &mut part.inlets[index]) else { continue };
            if source.is_some_and(|from| !seen.insert((from, id, index))) {
                report.warning(json.span, "this wire is given twice, and counts once", "remove one");
                continue;
            }
            inlet.wires += 1;
            if inlet.takes_one && inlet.wires > 1 {
                let message =
                    format!("{} takes one wire, and already has one", quoted(to.as_str().unwrap_or(id)));
                report.error(json.span, message, "join the wires with an `or` node first");
            } else if let Some(from) = source {
                self.join(Wire { from, to: inlet.node, pin: inlet.pin });
            }
        }
        let mut report = self.problems.about(&place.document.source);
        for (id, part) in node_ids(circuit).filter_map(|id| Some((id, parts.get(id)?))) {
            if !part.is_broken {
                check_needs(id, part, &mut report);
            }
        }
    }
}

fn check_needs(id: &str, part: &Part, report: &mut Report) {
    for inlet in part.inlets.iter().filter(|inlet| u64::from(inlet.wires) < inlet.needs) {
        let end =
            quoted(&if part.inlets.len() == 1 { id.to_owned() } else { format!("{id}.{}", inlet.name) });
        let wire = format!("add a wire such as [\"from\", {end}]");
        if inlet.wires == 0 {
            report.warning(
                part.span,
                format!("nothing is wired to {end}"),
                format!("{wire}, or remove the node"),
            );
        } else {
            let message = format!("{end} needs {} wires to turn on, and has {}", inlet.needs, inlet.wires);
            report.warning(part.span, message, format!("{wire}, or ask for fewer"));
        }
    }
}

/// The node that one end of a wire names, and which of its inlets or outlets.
fn find_end<'a>(
    end: &'a Json,
    enters: bool,
    circuit: &Json,
    parts: &HashMap<&str, Part>,
    report: &mut Report,
) -> Option<(&'a str, usize)> {
    let (id, pin) = split_pin(end.as_str()?);
    let Some(part) = parts.get(id) else {
        report.error(
            end.span,
            format!("no node has the id {}", quoted(id)),
            did_you_mean(id, node_ids(circuit)),
        );
        return None;
    };
    let inlets = part.inlets.iter().filter(|_| enters).map(|inlet| inlet.name.as_str());
    let names = inlets.chain(part.outlets.iter().filter(|_| !enters).map(|(name, _)| name.as_str()));
    let way = if enters { "enter" } else { "leave" };
    if part.is_broken {
        return None;
    }
    if names.clone().next().is_none() {
        report.error(end.span, format!("no wire can {way} {}", quoted(id)), "a wire is written [from, to]");
        return None;
    }
    let Some(pin) = pin else { return Some((id, 0)) };
    let exact = names.clone().position(|name| name == pin);
    let index = exact.or_else(|| names.clone().position(|name| name.eq_ignore_ascii_case(pin)));
    if index.is_none() {
        let message = format!("{} has no pin {} for a wire to {way} by", quoted(id), quoted(pin));
        report.error(end.span, message, did_you_mean(pin, names));
    }
    Some((id, index?))
}
