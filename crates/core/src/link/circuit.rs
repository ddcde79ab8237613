//! What a program that runs circuits says of the one on the canvas.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{circuit::Role, id::Id};

/// One running copy of a circuit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    /// The id of the copy, or of the circuit that it is a node of.
    pub instance: Id,
    /// `outer/` for a circuit that is a node of the instance's.
    pub prefix: String,
}

/// The circuit on the canvas, as it runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CircuitState {
    /// The copy that is shown. With none, the circuit runs on a bench.
    pub scope: Option<Scope>,
    /// Every copy that could be shown.
    pub instances: Vec<Id>,
    /// Which of the [pins that were asked for](super::Interest::pins) are on.
    pub on: BTreeSet<String>,
    /// The inputs that are forced.
    pub forced: BTreeSet<Id>,
    /// What its ports are bound to.
    pub bindings: Vec<Binding>,
    /// The bindings of ports that it no longer has.
    pub lost: Vec<LostBinding>,
}

/// A port, and a signal of the world that it is bound to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    /// The port's id.
    pub port: Id,
    /// Which way the signal passes.
    pub role: Role,
    /// As the binding spells it.
    pub signal: Id,
    /// What flows along it.
    pub on: bool,
}

/// A binding of a port that the circuit no longer has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LostBinding {
    /// The port's old id.
    pub port: Id,
    /// What is bound to it, in a sentence.
    pub story: String,
    /// The ports that could take it over.
    pub unbound: Vec<Id>,
}
