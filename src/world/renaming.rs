//! Gives trees and circuits other names without changing anything that they do.

use std::{collections::HashMap, sync::Arc};

use serde_json::Value as Plain;

use super::{Command, Mind, World};
use crate::{
    circuit::{Circuit, CircuitSource},
    document::FileKind,
    id::Id,
    tree::{Migration, Tree, TreeSource},
};

/// Any number of renames that happen at once. It can be applied to every copy of a world in a recording.
#[derive(Default)]
pub(crate) struct Renaming {
    /// By kind and old name, in lower case.
    names: HashMap<(FileKind, String), Id>,
    /// What each old source comes to, if it changes. Copies of a world share most of theirs.
    trees: HashMap<TreeSource, Option<Arc<Tree<Mind>>>>,
    circuits: HashMap<CircuitSource, Option<Arc<Circuit>>>,
}

impl Renaming {
    pub fn new<'a>(renames: impl Iterator<Item = (FileKind, &'a str, &'a str)>) -> Self {
        let names = renames.map(|(kind, old, new)| ((kind, old.to_ascii_lowercase()), new.into())).collect();
        Self { names, ..Self::default() }
    }

    fn new_name(&self, kind: FileKind, old: &str) -> Option<&Id> {
        self.names.get(&(kind, old.to_ascii_lowercase()))
    }

    fn name(&self, kind: FileKind, name: &mut Id) {
        if let Some(new) = self.new_name(kind, name) {
            name.clone_from(new);
        }
    }

    pub fn tree_source(&self, source: &mut TreeSource) {
        self.source(FileKind::Tree, &mut source.name, &mut source.json);
    }

    pub fn circuit_source(&self, source: &mut CircuitSource) {
        self.source(FileKind::Circuit, &mut source.name, &mut source.json);
    }

    fn source(&self, kind: FileKind, name: &mut Id, json: &mut Arc<str>) {
        if let Ok(mut graph) = serde_json::from_str::<Plain>(json) {
            let is_titled_so = graph["name"].as_str().is_some_and(|title| title.eq_ignore_ascii_case(name));
            if self.rename_within(kind, &mut graph, is_titled_so) {
                *json = graph.to_string().into();
            }
        }
        self.name(kind, name);
    }

    /// A source holds the graphs that it uses, each with its `name`. Gives whether any was renamed.
    fn rename_within(&self, kind: FileKind, json: &mut Plain, is_graph: bool) -> bool {
        let new = json
            .get("name")
            .and_then(Plain::as_str)
            .filter(|_| is_graph)
            .and_then(|it| self.new_name(kind, it));
        let mut has_changed = new.is_some();
        if let Some(new) = new {
            json["name"] = new.as_str().into();
        }
        for item in json.as_array_mut().into_iter().flatten() {
            has_changed |= self.rename_within(kind, item, false);
        }
        for (key, value) in json.as_object_mut().into_iter().flatten() {
            let holds_graph = key.eq_ignore_ascii_case("tree") || key.eq_ignore_ascii_case("graph");
            has_changed |= self.rename_within(kind, value, holds_graph);
        }
        has_changed
    }

    pub fn command(&self, command: &mut Command) {
        match command {
            Command::EditTree(tree)
            | Command::AssignTree { tree, .. }
            | Command::AssignTreeToKind { tree, .. } => self.tree_source(tree),
            Command::EditCircuit(source) | Command::BindCircuit { graph: Some(source), .. } => {
                self.circuit_source(source)
            }
            Command::RenameTree { from, to } => {
                self.name(FileKind::Tree, from);
                self.name(FileKind::Tree, to);
            }
            Command::RenameCircuit { from, to } => {
                self.name(FileKind::Circuit, from);
                self.name(FileKind::Circuit, to);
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
                self.circuit_source(&mut new);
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
                self.tree_source(&mut new);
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
            self.name(FileKind::Tree, &mut blueprint.tree);
        }
    }
}
