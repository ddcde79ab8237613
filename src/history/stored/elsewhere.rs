//! What a save holds of the levels that the player has left by an exit.

use std::{collections::BTreeMap, sync::Arc};

use super::{Bookmark, StoredRun};
use crate::{
    document::{Described, Document, Problems, Shape, read},
    id::Id,
    tree::Registry,
    world::{Mind, World},
};

#[derive(Clone, Default)]
pub(crate) struct Elsewhere {
    /// By how each is opened.
    pub levels: BTreeMap<String, LeftLevel>,
    /// How many the player has of each ware that those levels know.
    pub wares: BTreeMap<Id, u64>,
}

#[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the window goes back to a level"))]
#[derive(Clone)]
pub(crate) struct LeftLevel {
    pub world: World,
    pub guide: Vec<Bookmark>,
}

impl Elsewhere {
    pub(super) const FIELDS: [&str; 2] = ["elsewhere", "wares"];

    /// Each level is a save of its own.
    #[cfg(feature = "app")]
    pub(super) fn fields(&self) -> Result<Vec<(&'static str, serde_json::Value)>, String> {
        let mut saves = Vec::new();
        for (level, LeftLevel { world, guide }) in &self.levels {
            let fields = super::fields(super::RunFile::Save, level, guide, world, Vec::new())?;
            saves.push(serde_json::Value::from_iter(fields));
        }
        let [levels, wares] = Self::FIELDS;
        let levels = (!saves.is_empty()).then(|| (levels, saves.into()));
        let wares = (!self.wares.is_empty()).then(|| (wares, serde_json::json!(self.wares)));
        Ok(levels.into_iter().chain(wares).collect())
    }

    pub(super) fn read(
        save: &Document,
        registry: &Arc<Registry<Mind>>,
        problems: &mut Problems,
    ) -> Option<Self> {
        let ([levels, wares], mut elsewhere) = (Self::FIELDS, Self::default());
        for root in save.root.items_of(levels) {
            let run = StoredRun::read(
                &Document { source: save.source.clone(), root: root.clone() },
                registry,
                problems,
            )?;
            let world = run.timeline.recording.world_at(0);
            elsewhere.levels.insert(run.level, LeftLevel { world, guide: run.guide });
        }
        if let Some(json) = save.root.get(wares) {
            elsewhere.wares =
                read(json, &Shape::map(u64::shape()), "\"wares\"", &mut problems.about(&save.source))?;
        }
        Some(elsewhere)
    }
}
