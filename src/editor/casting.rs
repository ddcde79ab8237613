//! Gives an agent another tree, as an edit to the level or to its archetype.

use glassmind_editor::graph_edit::Refusal;

use super::Editor;
use crate::{
    document::{Json, JsonPath, Problems},
    id::Id,
    workspace::{Use, Workspace, thing_names},
    world::{Agent, Blueprint, World},
};

fn agent_named<'a>(id: &str, world: &'a World) -> Option<&'a Agent> {
    world.agents.iter().find(|agent| world.body_of(agent).id.as_str() == id)
}

/// Where a kind is both scattered and spawned, its archetype reaches all of them.
fn blueprint_of<'a>(agent: &Agent, world: &'a World) -> Option<&'a Blueprint> {
    let kinds = world.stage.rules.blueprints.iter().filter(|blueprint| world.is_made_from(agent, blueprint));
    kinds.min_by_key(|it| (it.tree != *agent.task.tree().name(), it.archetype.is_none()))
}

/// An agent's id, or if it was scattered or spawned and so has no entry of its own, a name for all of its kind.
pub fn who_shares_an_entry(agent: &Agent, world: &World) -> String {
    match blueprint_of(agent, world) {
        Some(blueprint) => format!("the spawned {}s", blueprint.stem),
        None => world.body_of(agent).id.to_string(),
    }
}

/// Where an agent or a circuit is given its graph. A spawned agent's kind may be written in several places.
pub fn use_of(id: &str, workspace: &Workspace, world: &World) -> Result<Use, Refusal> {
    let missing = || format!("{id} is not in the level's file, so it keeps its graph.");
    let problems = &mut Problems::default();
    let document = workspace.level_document(problems).ok_or_else(missing)?;
    let root = &document.root;
    let agent = agent_named(id, world);
    let spans = match agent.and_then(|agent| blueprint_of(agent, world)) {
        Some(Blueprint { archetype: Some(name), stem, .. }) if name == stem => {
            return Ok(Use::Archetype(name.to_string()));
        }
        Some(Blueprint { archetype: Some(_), .. }) => {
            return Err(format!(
                "{id}'s archetype is written in the node that spawns it, so change it there."
            ));
        }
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
            Vec::from_iter(
                entry("agents")
                    .or_else(|| entry("circuits"))
                    .or_else(|| Some(unlisted_entry(agent?, root, world)?.span)),
            )
        }
    };
    let entries: Vec<_> = spans.into_iter().map(|span| JsonPath::to(root, span)).collect();
    if entries.is_empty() { Err(missing()) } else { Ok(Use::Entries(entries)) }
}

/// That of the director, of one of the player's minds, or of a letter of the grid.
fn unlisted_entry<'a>(agent: &Agent, level: &'a Json, world: &World) -> Option<&'a Json> {
    let (mind, stage) = (&agent.mind, &world.stage);
    if let Some(action) = stage.action_of(mind.body) {
        level.get("player")?.get("actions")?.get(&action.name)
    } else if mind.is_the_players() {
        level.get("player")
    } else if mind.knows_everything(stage) {
        Some(level)
    } else {
        let grid = stage.map.terrain.grid.as_ref()?;
        let cell = mind.body(stage).home / grid.cell;
        let letter = grid.rows.get(cell.y as usize)?.chars().nth(cell.x as usize)?.to_string();
        let entry = level.get("grid")?.get("legend")?.members().iter().find(|entry| entry.key == letter)?;
        Some(&entry.value)
    }
}

impl Editor {
    /// The world follows the level, on this frame.
    pub(super) fn assign(&mut self, id: &Id, tree: &str, world: &World) {
        let assigned = use_of(id, &self.workspace, world)
            .and_then(|user| self.workspace.assign(&user, tree).map(|()| user));
        let Some((user, agent)) = self.nodes.notices.accept(assigned).zip(agent_named(id, world)) else {
            return;
        };
        self.nodes.notices.tell(match user {
            Use::Archetype(name) => format!("The archetype {name} now has the tree {tree}, in every level."),
            _ => format!("The level now gives {} the tree {tree}.", who_shares_an_entry(agent, world)),
        });
    }
}
