//! Gives an agent another tree, as an edit to the level.

use glassmind_editor::graph_edit::Refusal;

use super::Editor;
use crate::{
    document::{JsonPath, Problems},
    id::Id,
    workspace::{Use, Workspace, thing_names},
    world::{Agent, Blueprint, World},
};

fn agent_named<'a>(id: &str, world: &'a World) -> Option<&'a Agent> {
    world.agents.iter().find(|agent| world.body_of(agent).id.as_str() == id)
}

fn blueprint_of<'a>(agent: &Agent, world: &'a World) -> Option<&'a Blueprint> {
    world.stage.rules.blueprints.iter().find(|blueprint| world.is_made_from(agent, blueprint))
}

/// An agent's id, or if it was scattered or spawned and so has no entry of its own, a name for all of its kind.
pub fn who_shares_an_entry(agent: &Agent, world: &World) -> String {
    match blueprint_of(agent, world) {
        Some(blueprint) => format!("the spawned {}s", blueprint.stem),
        None => world.body_of(agent).id.to_string(),
    }
}

/// Where the level writes an agent or a circuit. A spawned agent's kind may be written in several places.
pub fn entries_of(id: &str, workspace: &Workspace, world: &World) -> Result<Vec<JsonPath>, Refusal> {
    let missing = || format!("{id} is not in the level's file, so it keeps its graph.");
    let problems = &mut Problems::default();
    let document = workspace.level_document(problems).ok_or_else(missing)?;
    let root = &document.root;
    let spans = match agent_named(id, world).and_then(|agent| blueprint_of(agent, world)) {
        Some(its) => {
            let opened = workspace.drafted().link_level(&document, problems);
            let opened = opened.ok_or("Mend the level's errors first.")?;
            let blueprints = opened.level.rules.blueprints.iter().zip(opened.blueprint_spans);
            blueprints
                .filter(|(it, _)| it.stem == its.stem && it.team == its.team)
                .filter_map(|(_, span)| span)
                .collect()
        }
        None => {
            let entry = |field: &str| {
                let place = thing_names(root, field).iter().position(|name| name == id)?;
                Some(root.items_of(field)[place].span)
            };
            Vec::from_iter(entry("agents").or_else(|| entry("circuits")))
        }
    };
    let entries: Vec<_> = spans.into_iter().map(|span| JsonPath::to(root, span)).collect();
    if entries.is_empty() { Err(missing()) } else { Ok(entries) }
}

impl Editor {
    /// The world follows the level, on this frame.
    pub(super) fn assign(&mut self, id: &Id, tree: &str, world: &World) {
        let assigned = entries_of(id, &self.workspace, world)
            .and_then(|it| self.workspace.assign(&Use::Entries(it), tree));
        if let Some(((), agent)) = self.nodes.notices.accept(assigned).zip(agent_named(id, world)) {
            self.nodes
                .notices
                .tell(format!("The level now gives {} the tree {tree}.", who_shares_an_entry(agent, world)));
        }
    }
}
