//! The circuits that run in a level, and what they are bound to.

mod causes;
mod edit;
mod links;
mod run;
mod saved;
mod start;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};

use self::links::Links;
pub(super) use self::saved::SavedCircuits;
use super::signals::Directory;
use crate::{
    circuit::{Board, Cause, Circuit, Port, Role},
    expr::Value,
    id::Id,
};

/// How a circuit is joined to a level. A signal is `"entity.pin"`, or a bare id.
///
/// Start from `Bindings::default()`, and fill in its fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Eq)]
#[non_exhaustive]
pub struct Bindings {
    /// The signals that turn each input on.
    pub inputs: BTreeMap<Id, Vec<Id>>,
    /// The signals that each output drives.
    pub outputs: BTreeMap<Id, Vec<Id>>,
}

#[derive(Clone, Default)]
pub(crate) struct Circuits {
    pub instances: Vec<Instance>,
    /// What each pin that circuits drive was last given, by its whole name.
    driven: BTreeMap<Id, bool>,
    /// Those of them that a tree or a command holds on as well.
    held: BTreeSet<Id>,
    /// The props that the circuits' last run switched to their starting state.
    starting: BTreeSet<u32>,
    /// What trees have written to signals that the level does not have.
    pub(super) loose: BTreeMap<Id, Value>,
    /// `level.win` and `level.lose`.
    pub(super) verdicts: [bool; 2],
    /// How many bodies the level started with.
    pub named_bodies: usize,
    /// Built on first use.
    pub(super) directory: Arc<OnceLock<Directory>>,
    links: Arc<Links>,
}

/// One use of a circuit in a level.
#[derive(Clone)]
pub(crate) struct Instance {
    pub id: Id,
    /// Copied only when it changes, so that copies of a world share an idle circuit.
    pub board: Arc<Board>,
    /// A binding of a port that the circuit lacks is kept, for an edit may bring the port back.
    pub bindings: Arc<Bindings>,
    /// Inputs that ignore all else.
    pub forced: BTreeMap<Id, bool>,
    /// Inputs that a tree or a command holds on.
    pub held: BTreeSet<Id>,
}

impl Circuits {
    pub(super) fn new(named_bodies: usize) -> Self {
        Self { named_bodies, ..Self::default() }
    }

    /// About how many bytes a copy takes, if every board changes after it is made.
    pub(super) fn footprint(&self) -> usize {
        self.instances.iter().map(|instance| size_of::<Instance>() + instance.board.footprint()).sum()
    }

    pub fn instance(&self, id: &str) -> Option<&Instance> {
        self.instances.iter().find(|instance| instance.id.as_str() == id)
    }
}

impl Instance {
    pub fn new(id: Id, circuit: Arc<Circuit>, bindings: Bindings) -> Self {
        let board = Arc::new(Board::new(circuit));
        Self { id, board, bindings: Arc::new(bindings), forced: BTreeMap::new(), held: BTreeSet::new() }
    }

    pub fn circuit(&self) -> &Arc<Circuit> {
        self.board.circuit()
    }

    pub(super) fn hold(&mut self, port: usize, on: bool) {
        let input = self.circuit().ports[port].clone();
        if on {
            self.held.insert(input.name.clone());
        } else {
            self.held.remove(&input.name);
        }
        self.feed(&input, false, Cause::Event);
    }

    /// `is_bound_on` is whether any signal that is bound to the input is on.
    fn feed(&mut self, input: &Port, is_bound_on: bool, cause: Cause) {
        let forced = self.forced.get(&input.name).copied();
        self.give(input.node, forced.unwrap_or(is_bound_on || self.held.contains(&input.name)), cause);
    }

    /// The next run of the circuits corrects those that are bound.
    fn feed_all_as_unbound(&mut self) {
        for input in self.circuit().clone().ports_of(Role::Input) {
            self.feed(input, false, Cause::Event);
        }
    }

    fn give(&mut self, node: u32, on: bool, cause: Cause) {
        if self.board.given(node) != on {
            Arc::make_mut(&mut self.board).give_with_cause(node, on, cause);
        }
    }
}
