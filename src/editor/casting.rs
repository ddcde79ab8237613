//! Gives an agent another tree, as an edit to the level.

use super::{Editor, graph_edit::Refusal, level::thing_names, workspace::Use};
use crate::{
    document::Problems,
    id::Id,
    project::JsonPath,
    world::{Blueprint, World},
};

fn blueprint_of<'a>(id: &str, world: &'a World) -> Option<&'a Blueprint> {
    let agent = world.agents.iter().find(|agent| world.body_of(agent).id.as_str() == id)?;
    world.stage.rules.blueprints.iter().find(|blueprint| world.is_made_from(agent, blueprint))
}

impl Editor {
    /// An agent's id, or if it was scattered or spawned and so has no entry of its own, a name for all of its kind.
    pub(super) fn who_shares_an_entry(&self, id: &Id, world: &World) -> String {
        blueprint_of(id, world).map_or(id.to_string(), |blueprint| format!("the spawned {}s", blueprint.stem))
    }

    /// Where the level writes an agent or a circuit. A spawned agent's kind may be written in several places.
    pub(super) fn entries_of(&self, id: &str, world: &World) -> Result<Vec<JsonPath>, Refusal> {
        let missing = || format!("{id} is not in the level's file, so it keeps its graph.");
        let problems = &mut Problems::default();
        let document = self.workspace.level_document(problems).ok_or_else(missing)?;
        let root = &document.root;
        let spans = match blueprint_of(id, world) {
            Some(its) => {
                let opened = self.workspace.drafted().link_level(&document, problems);
                let opened = opened.ok_or("Mend the level's errors first.")?;
                let blueprints = opened.level.rules.blueprints.iter().zip(opened.blueprint_spans);
                blueprints
                    .filter(|(it, _)| it.stem == its.stem && it.team == its.team)
                    .map(|(_, span)| span)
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

    /// The world follows the level, on this frame.
    pub(super) fn assign(&mut self, agent: &Id, tree: &str, world: &World) {
        self.open(tree);
        if self.workspace.get(tree).is_none_or(|graph| graph.has_errors()) {
            self.accept::<()>(Err(format!("{tree} has problems, so {agent} keeps its tree.")));
            return;
        }
        let assigned =
            self.entries_of(agent, world).and_then(|it| self.workspace.assign(&Use::Entries(it), tree));
        if self.accept(assigned).is_some() {
            let who = self.who_shares_an_entry(agent, world);
            self.tell(format!("The level now gives {who} the tree {tree}."));
        }
    }
}
