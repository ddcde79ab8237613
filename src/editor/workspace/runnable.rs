//! A valid version of a draft, in the form that the world takes.

use crate::{
    circuit::CircuitSource,
    tree::TreeSource,
    world::{Command, World},
};

#[derive(Clone, PartialEq)]
pub enum Runnable {
    Tree(TreeSource),
    Circuit(CircuitSource),
}

impl Runnable {
    pub(super) fn rename(&mut self, new: &str) {
        let (Self::Tree(TreeSource { name, .. }) | Self::Circuit(CircuitSource { name, .. })) = self;
        *name = new.into();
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
