//! Archetypes that join a running level, when an edit gives a tree something new to spawn.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Blueprint, World};
use crate::{
    document::{Described, Json, Problems, Source, check, typed},
    expr::Value,
    id::Id,
    tree::TreeSource,
    world::format::Traits,
};

/// An archetype with all that it refers to, as [`Command::AddArchetype`](super::Command::AddArchetype) carries it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArchetypeSource {
    /// What `spawn` nodes call it.
    name: Id,
    stem: Id,
    /// As a file has them.
    traits: serde_json::Value,
    pub(crate) tree: TreeSource,
    blackboard: Vec<(Id, Value)>,
}

/// A file leaves out what is unset.
#[cfg(feature = "app")]
fn drop_nulls(plain: &mut serde_json::Value) {
    if let Some(fields) = plain.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
        for value in fields.values_mut() {
            drop_nulls(value);
        }
    }
}

impl ArchetypeSource {
    #[cfg(feature = "app")]
    pub(crate) fn of(blueprint: &Blueprint, tree: TreeSource) -> Option<Self> {
        let mut traits = serde_json::to_value(&blueprint.traits).ok()?;
        drop_nulls(&mut traits);
        let (stem, blackboard) = (blueprint.stem.clone(), blueprint.blackboard.clone());
        Some(Self { name: blueprint.archetype.clone()?, stem, traits, tree, blackboard })
    }
}

impl World {
    pub(super) fn add_archetype(&mut self, source: &ArchetypeSource) -> Result<(), String> {
        let (shape, file, mut problems) =
            (Traits::shape(), Source::new("", String::new()), Problems::default());
        let plain =
            check(&Json::from(source.traits.clone()), &shape, "the archetype", &mut problems.about(&file));
        let Some(plain) = plain.filter(|_| !problems.has_errors()) else {
            return Err(problems.first_error().map(|error| error.message.clone()).unwrap_or_default());
        };
        let traits: Traits = typed(plain, &shape);
        self.edit_tree(&source.tree)?;
        let rules = Arc::make_mut(&mut self.stage.rules);
        let team = rules.teams.iter().position(|team| *team == traits.team).unwrap_or_else(|| {
            rules.teams.push(traits.team.clone());
            rules.teams.len() - 1
        });
        rules.ally_the_neutral();
        rules.add_tags(&traits.tags);
        let blueprint = Blueprint {
            stem: source.stem.clone(),
            team: team as u32,
            traits: Arc::new(traits),
            tree: source.tree.name.clone(),
            blackboard: source.blackboard.clone(),
            archetype: Some(source.name.clone()),
        };
        match rules.blueprint_named(&source.name) {
            Some(index) => rules.blueprints[index] = blueprint,
            None => rules.blueprints.push(blueprint),
        }
        self.stage.circuits.directory = Arc::default();
        Ok(())
    }
}
