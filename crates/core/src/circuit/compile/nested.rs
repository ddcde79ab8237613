//! Expands a `circuit` node in place, and writes a circuit as one text that needs no other file.

use super::{Compiler, Inlet, Part, Place, size::is_nested};
use crate::{
    circuit::{Role, format::EDITOR_FIELDS},
    document::{Json, Severity, limits::expansion::Expansion, quoted},
    id::Id,
};

impl Compiler<'_> {
    pub(super) fn nested(&mut self, json: &Json, id: &Id, place: &Place) -> Option<Part> {
        let span = json.span_of("id");
        let Some(reference) = json.get("graph") else {
            let remedy = "add \"graph\" with the name of a circuit, or a circuit inline";
            self.problems.about(&place.document.source).error(span, "this node has no \"graph\"", remedy);
            return None;
        };
        let found = match reference.as_str() {
            Some(_) => {
                Some(self.expansion.follow(reference, place.document, self.problems, Severity::Error)?)
            }
            None => reference.is_object().then_some(None)?,
        };
        let (document, circuit) =
            found.as_deref().map_or((place.document, reference), |found| (found, &found.root));
        let inner = Place { document, prefix: &format!("{id}/"), outermost: place.outermost.or(Some(span)) };
        let errors_before = self.problems.error_mark();
        let name = reference.as_str();
        let is_faulty = name.is_some_and(|name| self.faulty.contains(name));
        let ports = if is_faulty { None } else { self.file(circuit, &inner) };
        if let Some(name) = name
            && (is_faulty || self.problems.error_mark() != errors_before)
        {
            self.faulty.insert(name.to_owned());
            let message = format!("the circuit {} has errors", quoted(name));
            self.problems.about(&place.document.source).error(reference.span, message, "mend that file");
        }

        let ports = ports?;
        let of = |role| ports.iter().filter(move |port| port.role == role);
        let inlets = of(Role::Input).map(|port| Inlet {
            name: port.name.clone(),
            node: port.node,
            pin: self.first_pin(port.node),
            takes_one: false,
            needs: 0,
            wires: 0,
        });
        let outlets: Vec<_> = of(Role::Output).map(|port| (port.name.clone(), port.node)).collect();
        let inlets = inlets.collect();
        self.aliases.extend(outlets.first().map(|&(_, node)| (id.clone(), node)));
        Some(Part { span, inlets, outlets, is_broken: self.problems.error_mark() != errors_before })
    }
}

/// `circuit` has compiled, so it does not include itself and its expansion is within the limits.
pub(super) fn self_contained(circuit: &Json, expansion: &Expansion) -> String {
    let mut circuit = circuit.clone();
    circuit.set("kind", "circuit");
    inline(&mut circuit, expansion);
    circuit.to_plain().to_string()
}

fn inline(circuit: &mut Json, expansion: &Expansion) {
    // Moving a node on the canvas is not an edit to what runs.
    for field in EDITOR_FIELDS {
        circuit.remove(field);
    }
    for node in circuit.get_mut("nodes").and_then(Json::items_mut).into_iter().flatten() {
        if is_nested(node)
            && let Some(reference) = node.get_mut("graph")
        {
            if let Some(name) = reference.as_str().map(str::to_owned)
                && let Some(document) = expansion.document(&name)
            {
                *reference = document.root.clone();
                reference.set("name", name.as_str());
            }
            inline(reference, expansion);
        }
    }
}
