//! The names that the level's expressions are completed with.

use std::collections::BTreeSet;

use glassmind_editor::{Project, widgets::Suggestion};

use super::LevelTab;
use crate::{workspace::LevelDraft, world::World};

impl LevelTab {
    /// Reads them once when typing begins.
    pub(super) fn find_signals(&mut self, context: &egui::Context, draft: &LevelDraft, world: &World) {
        if !context.wants_keyboard_input() {
            return self.signals.clear();
        }
        if !self.signals.is_empty() {
            return;
        }
        let things = self.things.iter().filter(|thing| thing.key.family.has_signals());
        let mut owners: BTreeSet<&str> = things.map(|thing| thing.name.as_str()).collect();
        let stage = &world.stage;
        owners.extend(stage.rules.teams.iter().map(|team| team.as_str()).chain(["level"]));
        owners.extend(stage.bodies.iter().flat_map(|body| &body.traits.tags).map(|tag| tag.as_str()));
        for owner in owners {
            let pins = stage.pins_of(owner).map(|(_, pin)| format!("{owner}.{}", pin.name));
            self.signals.extend(pins.map(|name| Suggestion::name(&name, "signal", "").in_expression()));
        }
        let variables = draft.workspace.shared_keys().into_iter();
        self.signals.extend(
            variables.map(|key| Suggestion::name(&key.name, key.value_type.keyword(), "").in_expression()),
        );
    }
}
