//! Expands a `circuit` node in place, and writes a circuit as one text that needs no other file.

use std::{collections::BTreeMap, sync::Arc};

use super::{Compiler, Inlet, Part, Place};
use crate::{
    circuit::{
        Role,
        format::{EDITOR_FIELDS, NESTED},
    },
    document::{Document, Json, limits, name_fault, quoted},
    id::Id,
};

pub(super) type Included = BTreeMap<String, Arc<Document>>;

impl Compiler<'_> {
    pub(super) fn nested(&mut self, json: &Json, id: &Id, place: &Place) -> Option<Part> {
        let span = json.span_of("id");
        let Some(reference) = json.get("graph") else {
            let remedy = "add \"graph\" with the name of a circuit, or a circuit inline";
            self.problems.about(&place.document.source).error(span, "this node has no \"graph\"", remedy);
            return None;
        };
        let found = match reference.as_str() {
            Some(name) => Some(self.find(reference, name, place)?),
            None => reference.is_object().then_some(None)?,
        };
        if !self.is_too_large && self.including.len() > limits::CIRCUIT_NESTING {
            self.refuse_size(
                place,
                reference.span,
                &format!("is nested more than {} deep", limits::CIRCUIT_NESTING),
            );
        }
        if self.is_too_large {
            return None;
        }
        let (document, circuit) =
            found.as_deref().map_or((place.document, reference), |found| (found, &found.root));
        let inner = Place { document, prefix: &format!("{id}/"), outermost: place.outermost.or(Some(span)) };
        let errors_before = self.problems.error_mark();
        self.including.push(reference.as_str().map(str::to_owned));
        let ports = self.file(circuit, &inner);
        self.including.pop();
        if found.is_some() && !self.is_too_large && self.problems.error_mark() != errors_before {
            let message = format!("the circuit {} has errors", quoted(reference.as_str()?));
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

    fn find(&mut self, reference: &Json, name: &str, place: &Place) -> Option<Arc<Document>> {
        // The node's own check has reported a bad name.
        name_fault(name).is_none().then_some(())?;
        let source = &place.document.source;
        let outer = self.including.iter().flatten().map(String::as_str);
        let chain: Vec<_> = outer.skip_while(|outer| !outer.eq_ignore_ascii_case(name)).collect();
        if !chain.is_empty() {
            let message =
                format!("the circuit {} includes itself: {} > {name}", quoted(name), chain.join(" > "));
            let remedy = "remove one of these circuit nodes; to feed a signal back, use loop";
            self.problems.about(source).error(reference.span, message, remedy);
            return None;
        }
        if !self.included.contains_key(name) {
            let (message, remedy) = match self.files.find_circuit(name, self.problems) {
                Ok(Some(document)) => {
                    self.included.insert(name.to_owned(), document);
                    return self.find(reference, name, place);
                }
                Ok(None) => {
                    (format!("the circuit {} cannot be read", quoted(name)), "mend that file".to_owned())
                }
                Err(remedy) => (format!("there is no circuit named {}", quoted(name)), remedy),
            };
            self.problems.about(source).error(reference.span, message, remedy);
            return None;
        }
        let document = self.included.get(name)?.clone();
        self.expanded_bytes += document.root.span.len();
        if !self.is_too_large && self.expanded_bytes > limits::FILE_BYTES {
            self.refuse_size(
                place,
                reference.span,
                &format!("is larger than {} MiB", limits::FILE_BYTES >> 20),
            );
        }
        Some(document)
    }
}

/// `circuit` has compiled, so it does not include itself and its expansion is within the limits.
pub(super) fn self_contained(circuit: &Json, included: &Included) -> String {
    let mut circuit = circuit.clone();
    circuit.set("kind", "circuit");
    inline(&mut circuit, included);
    circuit.to_plain().to_string()
}

fn inline(circuit: &mut Json, included: &Included) {
    // Moving a node on the canvas is not an edit to what runs.
    for field in EDITOR_FIELDS {
        circuit.remove(field);
    }
    for node in circuit.get_mut("nodes").and_then(Json::items_mut).into_iter().flatten() {
        if node.text_of("type").is_some_and(|name| name.trim().eq_ignore_ascii_case(NESTED))
            && let Some(reference) = node.get_mut("graph")
        {
            if let Some((name, document)) = reference.as_str().and_then(|name| included.get_key_value(name)) {
                *reference = document.root.clone();
                reference.set("name", name.as_str());
            }
            inline(reference, included);
        }
    }
}
