//! A valid version of a draft, in the form that the world takes.

use crate::{
    circuit::CircuitSource,
    tree::TreeSource,
    world::{Command, Renaming, World},
};

#[derive(Clone, PartialEq)]
pub enum Runnable {
    Tree(TreeSource),
    Circuit(CircuitSource),
}

impl Runnable {
    pub(super) fn rename(&mut self, renaming: &Renaming) {
        match self {
            Self::Tree(source) => renaming.tree_source(source),
            Self::Circuit(source) => renaming.circuit_source(source),
        }
    }

    /// Whether the world runs another version of it.
    pub(super) fn differs_from(&self, world: &World) -> bool {
        match self {
            Self::Tree(source) => world.trees.get(&source.name).is_some_and(|tree| tree.source() != source),
            Self::Circuit(source) => {
                world.stage.circuit_named(&source.name).is_some_and(|circuit| circuit.source() != source)
            }
        }
    }

    pub(super) fn into_command(self) -> Command {
        match self {
            Self::Tree(source) => Command::EditTree(source),
            Self::Circuit(source) => Command::EditCircuit(source),
        }
    }
}
