//! Finds and compiles circuits, each once in a load.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    InlineGraph, Loader, Origin,
    lint::wiring::check_channel_case,
    loader::{file_name, missing},
};
use crate::{
    circuit::{self, Circuit, CircuitFiles},
    document::{Document, FileKind, Json, Problems, Severity},
};

#[derive(Default)]
pub(crate) struct LoadedCircuits {
    /// `None` is one with errors.
    by_name: BTreeMap<String, Option<Arc<Circuit>>>,
    /// Stand in for circuit files, by name in lower case.
    pub drafts: BTreeMap<String, Arc<Document>>,
    /// Where each inline circuit stands in its level, by its name.
    pub inline: BTreeMap<String, InlineGraph>,
}

impl Loader<'_> {
    /// Compiles a circuit file under the name that other files would call it by.
    pub fn circuit_file(&mut self, document: &Document, problems: &mut Problems) -> Option<Arc<Circuit>> {
        let circuit = self.circuit_named(file_name(document), document, problems)?;
        check_channel_case(&circuit, &document.root, &mut problems.about(&document.source));
        Some(circuit)
    }

    pub fn circuit_named(
        &mut self,
        name: &str,
        document: &Document,
        problems: &mut Problems,
    ) -> Option<Arc<Circuit>> {
        circuit::compile(self.project.registry.gates(), name, document, &document.root, self, problems)
    }

    /// The circuit that `reference`, in `document`, names or holds. An inline one is named `file#owner`.
    /// For an editor, one with errors only warns, and an empty circuit stands in for it.
    pub(super) fn circuit(
        &mut self,
        document: &Document,
        reference: &Json,
        owner: &str,
        problems: &mut Problems,
    ) -> Option<Arc<Circuit>> {
        let (gates, mut found) = (self.project.registry.gates(), Problems::default());
        let (name, circuit) = match reference.as_str() {
            // Looking for a file lists its folders, which is too slow to do for each of thousands of instances.
            Some(name) if self.circuits.by_name.contains_key(name) => {
                return self.circuits.by_name[name].clone();
            }
            Some(name) => {
                let origin = self.project.locate(FileKind::Circuit, name);
                let origin = origin
                    .map_err(|remedy| missing(FileKind::Circuit, document, reference, remedy, problems))
                    .ok()?;
                if let Some(known) = self.circuits.by_name.get(origin.name()) {
                    return known.clone();
                }
                let circuit = self
                    .project
                    .read(&origin, &mut found)
                    .and_then(|file| self.circuit_named(origin.name(), &file, &mut found));
                (origin.name().to_owned(), circuit)
            }
            None => {
                let name = format!("{}#{owner}", file_name(document));
                if self.is_for_editing() {
                    let place = InlineGraph::new(Origin::of(document), &document.root, reference);
                    self.circuits.inline.insert(name.clone(), place);
                }
                let circuit = circuit::compile(gates, &name, document, reference, self, &mut found);
                (name, circuit)
            }
        };
        let stand_in = || gates.compile(&name, r#"{ "kind": "circuit", "nodes": [] }"#).ok();
        let circuit =
            circuit.filter(|_| !found.has_errors()).or_else(|| stand_in().filter(|_| self.is_for_editing()));
        problems.absorb(found, self.worst_for_graphs());
        self.circuits.by_name.insert(name, circuit.clone());
        circuit
    }

    /// An editor can save an unfinished graph, so it has to be able to open a level that uses one.
    pub(super) fn worst_for_graphs(&self) -> Severity {
        if self.is_for_editing() { Severity::Warning } else { Severity::Error }
    }

    fn is_for_editing(&self) -> bool {
        self.inline_trees.is_some()
    }
}

impl CircuitFiles for Loader<'_> {
    fn find_circuit(&mut self, name: &str, problems: &mut Problems) -> Result<Option<Arc<Document>>, String> {
        match self.circuits.drafts.get(&name.to_ascii_lowercase()) {
            Some(draft) => Ok(Some(draft.clone())),
            None => {
                Ok(self.project.read(&self.project.locate(FileKind::Circuit, name)?, problems).map(Arc::new))
            }
        }
    }
}
