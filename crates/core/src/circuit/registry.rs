//! The node types that circuits may use.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Circuit, CircuitFiles, CircuitSource, Gate, GateInfo, Params, compile, gate::Runnable, gates,
    params::PinInfo,
};
use crate::document::{Document, Field, Json, Problems, Source, did_you_mean};

/// The node types that circuits may use.
#[derive(Clone)]
pub struct Registry {
    types: BTreeMap<&'static str, GateType>,
}

/// All that is known about a node type without running it.
#[derive(Clone, Debug)]
pub struct GateType {
    /// Its name, category and help.
    pub info: GateInfo,
    /// Its parameters.
    pub fields: Vec<Field>,
    /// With every parameter at its default.
    pub pins: Vec<PinInfo>,
    pub(super) build: fn(&mut Params) -> Box<dyn Runnable>,
}

impl GateType {
    /// The pins of one node, which may follow from its parameters. Those of a nested circuit are its inputs.
    pub fn pins_of(&self, node: &Json) -> Vec<PinInfo> {
        let (mut problems, source) = (Problems::default(), Source::new("", String::new()));
        let mut params = Params { reader: Some((node, problems.about(&source))), ..Params::default() };
        (self.build)(&mut params);
        params.pins
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

impl Registry {
    /// A registry of the standard nodes.
    pub fn new() -> Self {
        let mut registry = Self { types: BTreeMap::new() };
        gates::register(&mut registry);
        registry
    }

    /// Adds a node type. It replaces any of the same name, so a later release's new nodes cannot clash
    /// with yours. `input`, `output`, `loop` and `circuit` are part of the format, and stay.
    pub fn add<G: Gate>(&mut self) -> &mut Self {
        let name = G::INFO.name;
        if !(gates::STRUCTURAL.contains(&name) && self.types.contains_key(name)) {
            let mut params = Params::default();
            G::new(&mut params);
            let Params { fields, pins, .. } = params;
            let build = |params: &mut Params| Box::new(G::new(params)) as Box<dyn Runnable>;
            self.types.insert(name, GateType { info: G::INFO, fields, pins, build });
        }
        self
    }

    /// Compiles the text of a circuit file. `name` is what messages call it.
    pub fn compile(&self, name: &str, json: &str) -> Result<Arc<Circuit>, Problems> {
        self.compile_with(name, json, &[])
    }

    /// Compiles a circuit whose `circuit` nodes name others, given as (name, text of the file).
    pub fn compile_with(
        &self,
        name: &str,
        json: &str,
        others: &[(&str, &str)],
    ) -> Result<Arc<Circuit>, Problems> {
        let mut problems = Problems::default();
        let circuit = Document::from_text(name, json, &mut problems).and_then(|document| {
            compile(self, name, &document, &document.root, &mut GivenCircuits(others), &mut problems)
        });
        problems.into_result(circuit)
    }

    /// Compiles a circuit again from its [source](Circuit::source).
    pub fn compile_source(&self, source: &CircuitSource) -> Result<Arc<Circuit>, Problems> {
        self.compile(&source.name, &source.json)
    }

    /// Every node type, by name.
    pub fn gate_types(&self) -> impl Iterator<Item = &GateType> {
        self.types.values()
    }

    /// One node type, by its name in any letter case.
    pub fn gate_type(&self, name: &str) -> Option<&GateType> {
        let name = name.trim();
        self.types
            .get(name)
            .or_else(|| self.gate_types().find(|known| known.info.name.eq_ignore_ascii_case(name)))
    }
}

pub(super) struct GivenCircuits<'a>(pub &'a [(&'a str, &'a str)]);

impl CircuitFiles for GivenCircuits<'_> {
    fn find_circuit(&mut self, name: &str, problems: &mut Problems) -> Result<Option<Arc<Document>>, String> {
        match self.0.iter().find(|(known, _)| *known == name) {
            Some((_, text)) => Ok(Document::from_text(name, text, problems).map(Arc::new)),
            None => Err(did_you_mean(name, self.0.iter().map(|(known, _)| *known))),
        }
    }
}

impl std::fmt::Debug for Registry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Registry").field("nodes", &self.types.keys()).finish_non_exhaustive()
    }
}
