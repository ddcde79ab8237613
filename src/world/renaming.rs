//! Gives trees and circuits other names without changing anything that they do.

use std::{collections::HashMap, sync::Arc};

use super::{Command, Mind, World};
use crate::{
    circuit::{Circuit, CircuitSource},
    document::FileKind,
    link::Renames,
    tree::{Migration, Tree, TreeSource},
};

/// Any number of renames that happen at once. It can be applied to every copy of a world in a recording.
#[derive(Default)]
pub(crate) struct Renaming {
    names: Renames,
    /// What each old source comes to, if it changes. Copies of a world share most of theirs.
    trees: HashMap<TreeSource, Option<Arc<Tree<Mind>>>>,
    circuits: HashMap<CircuitSource, Option<Arc<Circuit>>>,
}

impl Renaming {
    pub fn new(names: Renames) -> Self {
        Self { names, ..Self::default() }
    }

    pub fn command(&self, command: &mut Command) {
        match command {
            Command::EditTree(tree)
            | Command::AssignTree { tree, .. }
            | Command::AssignTreeToKind { tree, .. } => self.names.tree_source(tree),
            Command::AddArchetype(archetype) => self.names.tree_source(&mut archetype.tree),
            Command::EditCircuit(source) | Command::BindCircuit { graph: Some(source), .. } => {
                self.names.circuit_source(source)
            }
            Command::RenameTree { from, to } => {
                self.names.name(FileKind::Tree, from);
                self.names.name(FileKind::Tree, to);
            }
            Command::RenameCircuit { from, to } => {
                self.names.name(FileKind::Circuit, from);
                self.names.name(FileKind::Circuit, to);
            }
            _ => {}
        }
    }

    pub fn world(&mut self, world: &mut World) {
        self.trees_of(world);
        for instance in &mut world.stage.circuits.instances {
            let old = instance.circuit().source();
            if !self.circuits.contains_key(old) {
                let mut new = old.clone();
                self.names.circuit_source(&mut new);
                let compiled = (new != *old).then(|| world.registry.gates().compile_source(&new).ok());
                self.circuits.insert(old.clone(), compiled.flatten());
            }
            if let Some(twin) = self.circuits[old].clone() {
                Arc::make_mut(&mut instance.board).take_twin(twin);
            }
        }
    }

    fn trees_of(&mut self, world: &mut World) {
        let mut renamed = Vec::new();
        for old in world.trees.values() {
            if !self.trees.contains_key(old.source()) {
                let mut new = old.source().clone();
                self.names.tree_source(&mut new);
                let compiled = (new != *old.source()).then(|| world.registry.compile_source(&new).ok());
                self.trees.insert(old.source().clone(), compiled.flatten());
            }
            renamed.extend(self.trees[old.source()].clone().map(|new| (old.clone(), new)));
        }
        if renamed.is_empty() {
            return;
        }
        let mut migrations = HashMap::new();
        for (old, new) in &renamed {
            world.trees.remove(old.name());
            migrations.insert(old.name().clone(), Migration::edit(old.clone(), new.clone()));
        }
        for (_, new) in renamed {
            // A tree that had the name once, and is no longer in the project, gives it up.
            if let Some(former) = world.trees.insert(new.name().clone(), new.clone()) {
                migrations.insert(former.name().clone(), Migration::replacement(former, new));
            }
        }
        for agent in &mut world.agents {
            if let Some(migration) = migrations.get(agent.task.tree().name()) {
                migration.apply(&mut agent.task, &mut agent.mind, &world.stage, world.stage.tick);
            }
        }
        for blueprint in &mut Arc::make_mut(&mut world.stage.rules).blueprints {
            self.names.name(FileKind::Tree, &mut blueprint.tree);
        }
    }
}
