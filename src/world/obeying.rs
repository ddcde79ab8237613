//! Carries out commands.

use std::{collections::BTreeMap, sync::Arc};

use super::{Blueprint, Command, Event, World, agents::body::Intent};
use crate::{
    geometry::{Point, heading},
    id::Id,
    tree::{Migration, Status, TreeSource},
};

impl World {
    /// Carries out commands at once, with no time passing: for edits made while the game is paused.
    /// It is the same as giving them first to the next step. `Face`, `Strike`, `Throw` and
    /// `Interact` need a step.
    pub fn apply(&mut self, commands: &[Command]) -> Vec<Event> {
        let mut events = Vec::new();
        self.obey(commands, &mut events);
        events
    }

    /// Gives the player's intent.
    pub(super) fn obey(&mut self, commands: &[Command], events: &mut Vec<Event>) -> Intent {
        let mut intent = Intent::default();
        for command in commands {
            if let Err(reason) = self.obey_one(command, &mut intent, events) {
                events.push(Event::Refused(reason));
            }
            // A tree that a command has halted may have cleaned up.
            if !self.aftermath.doers.is_empty() {
                self.carry_out_deeds(events);
                self.clear_up();
            }
            self.stage.forget_tracks();
        }
        intent.velocity = self.player.as_ref().map_or(Point::ZERO, |player| player.velocity());
        intent.stance = self.player.as_ref().map(|player| player.stance);
        intent.facing = intent.facing.or((intent.velocity != Point::ZERO).then(|| heading(intent.velocity)));
        intent
    }

    fn obey_one(
        &mut self,
        command: &Command,
        intent: &mut Intent,
        events: &mut Vec<Event>,
    ) -> Result<(), String> {
        const NO_PLAYER: &str = "this level has no player";
        match command {
            Command::Move(point)
            | Command::Face(point)
            | Command::Throw(point)
            | Command::Aim(point)
            | Command::Spawn { at: point, .. }
            | Command::Path { to: point, .. }
                if !point.length().is_finite() =>
            {
                return Err(format!("{point} is not a finite point"));
            }
            Command::Move(direction) => {
                self.player.as_mut().ok_or(NO_PLAYER)?.direction = direction.clamp_length_max(1.0);
                self.stage.input.direction = direction.clamp_length_max(1.0);
            }
            Command::Act { action, held } => self.stage.press(action, *held)?,
            Command::Aim(point) => self.stage.input.pointer = Some(*point),
            Command::SetVariable { name, value } => self.stage.set_variable(name, value)?,
            Command::AddArchetype(source) => self.add_archetype(source)?,
            Command::Stance(stance) => self.player.as_mut().ok_or(NO_PLAYER)?.stance = *stance,
            Command::Face(point) => {
                intent.facing = Some(heading(*point - self.player_body().ok_or(NO_PLAYER)?.at))
            }
            Command::Strike => intent.strikes = self.player_body().map(|_| true).ok_or(NO_PLAYER)?,
            Command::Throw(point) => {
                intent.throw = self.player_body().map(|_| Some(*point)).ok_or(NO_PLAYER)?
            }
            Command::Interact => {
                intent.handling = self.stage.nearest_handling(self.player_body().ok_or(NO_PLAYER)?)
            }
            Command::Spawn { kind, group, at } => self.spawn_minions(kind, *group, *at, events)?,
            Command::Path { kind, group, to, adds } => self.give_path(kind, *group, *to, *adds)?,
            Command::Choose(option) => self.choose(*option, events)?,
            Command::Continue => self.continue_talk()?,
            Command::Leave => self.stage.progress.focus = None,
            Command::Craft { recipe, using } => self.craft(recipe, using, events)?,
            Command::Write { at, across, text } => self.stage.write(*at, *across, text, events)?,
            Command::Sense { address, values } => self.sense(address, values)?,
            Command::Switch { prop, on } => {
                let switchable =
                    self.stage.props().find(|(_, plan, _)| plan.id == *prop && plan.kind.can_be_switched());
                let (index, ..) = switchable.ok_or_else(|| format!("there is no door or light {prop}"))?;
                self.stage.switch(index, *on, events);
                self.stage.light_bodies();
            }
            Command::Kill(id) => {
                let body =
                    self.stage.bodies.iter().position(|body| body.id == *id).ok_or_else(|| no_agent(id))?;
                self.hurt(body, f64::INFINITY, events);
            }
            Command::SetWalls(walls) => self.set_walls(walls)?,
            Command::EditTree(source) => self.edit_tree(source)?,
            Command::AssignTree { agent, tree } => {
                let index = self.agent_index(agent)?;
                self.assign_tree(&[index], tree)?;
            }
            Command::AssignTreeToKind { kind, team, tree } => self.assign_tree_to_kind(kind, team, tree)?,
            Command::RenameTree { from, to } => {
                let json = self
                    .trees
                    .get(from)
                    .ok_or_else(|| format!("no agent has used a tree named {from}"))?
                    .source()
                    .json
                    .clone();
                self.replace_trees(&[from, to], &TreeSource { name: to.clone(), json })?;
                let blueprints = Arc::make_mut(&mut self.stage.rules).blueprints.iter_mut();
                for blueprint in blueprints.filter(|blueprint| blueprint.tree == *from) {
                    blueprint.tree = to.clone();
                }
            }
            Command::EditCircuit(source) => self.edit_circuit(&source.name, source, events)?,
            Command::RenameCircuit { from, to } => self.rename_circuit(from, to, events)?,
            Command::BindCircuit { instance, graph, bindings } => {
                self.bind_circuit(instance, graph.as_ref(), bindings, events)?
            }
            Command::RemoveCircuit(instance) => self.remove_circuit(instance, events)?,
            Command::ForceInput { instance, input, on } => self.force_input(instance, input, *on, events)?,
            Command::SetSignal { signal, on } => self.set_signal_now(signal, *on, events)?,
            Command::SetKey { agent, key, value } => {
                let index = self.agent_index(agent)?;
                self.agents[index].task.blackboard_mut().set(key, value.clone());
            }
            Command::Force { agent, node, succeeds } => {
                let index = self.agent_index(agent)?;
                let task = &mut self.agents[index].task;
                let node = task.tree().index_of(node).ok_or_else(|| format!("{agent} has no node {node}"))?;
                task.force(node, succeeds.map(Status::from_bool));
            }
        }
        Ok(())
    }

    fn agent_index(&self, id: &Id) -> Result<usize, String> {
        self.agents.iter().position(|agent| self.body_of(agent).id == *id).ok_or_else(|| no_agent(id))
    }

    fn assign_tree(&mut self, agents: &[usize], tree: &TreeSource) -> Result<(), String> {
        self.edit_tree(tree)?;
        let mut migrations = BTreeMap::new();
        for &index in agents {
            let agent = &mut self.agents[index];
            let (old, new) = (agent.task.tree(), &self.trees[&tree.name]);
            let migration = migrations
                .entry(old.name().clone())
                .or_insert_with(|| Migration::replacement(old.clone(), new.clone()));
            migration.apply(&mut agent.task, &mut agent.mind, &self.stage, self.stage.tick);
            self.aftermath.doers.push(index);
        }
        Ok(())
    }

    fn assign_tree_to_kind(&mut self, kind: &Id, team: &Id, tree: &TreeSource) -> Result<(), String> {
        let rules = self.stage.rules.clone();
        let is_it = |it: &Blueprint| it.stem == *kind && rules.teams.get(it.team as usize) == Some(team);
        let blueprint = rules.blueprints.iter().find(|it| is_it(it));
        let blueprint = blueprint.ok_or_else(|| format!("the level spawns no {kind} for the team {team}"))?;
        let is_of_kind = |index: &usize| self.is_made_from(&self.agents[*index], blueprint);
        self.assign_tree(&(0..self.agents.len()).filter(is_of_kind).collect::<Vec<_>>(), tree)?;
        for blueprint in Arc::make_mut(&mut self.stage.rules).blueprints.iter_mut().filter(|it| is_it(it)) {
            blueprint.tree = tree.name.clone();
        }
        Ok(())
    }

    pub(super) fn edit_tree(&mut self, source: &TreeSource) -> Result<(), String> {
        match self.trees.get(&source.name) {
            Some(current) if current.source() == source => Ok(()),
            _ => self.replace_trees(&[&source.name], source),
        }
    }

    fn replace_trees(&mut self, names: &[&Id], source: &TreeSource) -> Result<(), String> {
        let tree = self.registry.compile_source(source).map_err(|problems| problems.to_string())?;
        let old_trees = names.iter().filter_map(|name| self.trees.remove_entry(*name));
        let migrations: BTreeMap<_, _> =
            old_trees.map(|(name, old)| (name, Migration::edit(old, tree.clone()))).collect();
        for (index, agent) in self.agents.iter_mut().enumerate() {
            if let Some(migration) = migrations.get(agent.task.tree().name()) {
                migration.apply(&mut agent.task, &mut agent.mind, &self.stage, self.stage.tick);
                self.aftermath.doers.push(index);
            }
        }
        self.trees.insert(source.name.clone(), tree);
        Ok(())
    }
}

fn no_agent(id: &Id) -> String {
    format!("there is no agent {id}")
}
