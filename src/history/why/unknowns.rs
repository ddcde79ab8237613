//! What is null because the agent has not sensed it.

use super::{Inquiry, senses::sight_of, thought::Thought, visit::Visit};
use crate::{
    expr::Value,
    history::words::{self, named},
    id::Id,
    tree::{Host, Mentioned, Subject, entities_of},
};

impl Inquiry<'_> {
    /// Why the agent cannot place an entity: "it has never sensed the player".
    pub(super) fn ignorance(&self, thought: &Thought, entity: &Id) -> String {
        let stage = &thought.after.stage;
        let exists = stage.bodies.iter().any(|body| body.id == *entity)
            || stage.props().any(|(_, plan, _)| plan.id == *entity);
        let has = if thought.tick == self.tick { "has" } else { "had" };
        let name = named(entity);
        if !exists {
            return format!("the level {has} nothing named `{entity}`");
        }
        if let Some(tick) = self.life.losses.last_by(entity, thought.tick) {
            return format!("it lost track of {name} {}", self.when(tick));
        }
        // A sound or a blow may have come from the entity, and does not say so.
        let perception = &thought.agent().mind.perception;
        let has_changed = |key: &str| self.life.changes.latest(key, thought.tick).is_some();
        let has_clues = perception.heard.is_some()
            || perception.struck.is_some()
            || has_changed("sense.heard")
            || has_changed("sense.struck");
        let sensed = if has_clues { "seen" } else { "sensed" };
        match self.recording.start() {
            0 => format!("it {has} never {sensed} {name}"),
            _ => format!("it {has} not {sensed} {name} since the recording began"),
        }
    }

    /// What keeps a body out of sight.
    pub(super) fn hidden(&mut self, depth: usize, thought: &Thought, entity: &Id) {
        let stage = &thought.before.stage;
        let Some(body) = stage.bodies.iter().find(|body| body.id == *entity) else { return };
        let (is_seen, text) = sight_of(stage, thought.agent().mind.body(stage), body);
        if !is_seen {
            self.say_once(depth, text + ".", Some(thought.tick));
        }
    }

    /// The entities that a leaf was given, and whose places it does not know.
    pub(super) fn unknown_targets(&mut self, depth: usize, visit: &Visit) {
        let thought = &visit.thought;
        let constants = thought.tree().mentions.iter();
        let constants =
            constants.filter(|mention| mention.node == visit.node() && mention.what == Mentioned::Entity);
        let mut entities: Vec<&Id> = constants.filter_map(|mention| mention.name.as_ref()).collect();
        for (_, evaluation) in visit.evaluations() {
            if let Subject::Parameter { name, value } = &evaluation.subject
                && *name != "signal"
            {
                entities.extend(entities_of(value));
            }
        }
        for entity in entities {
            if thought.agent().mind.locate(&thought.after.stage, entity).is_none() {
                let text = words::capitalised(&self.ignorance(thought, entity)) + ".";
                if self.say_once(depth, text, Some(thought.tick)) {
                    self.hidden(depth + 1, thought, entity);
                }
            }
        }
    }

    /// Says that a sense key is null for want of anything sensed. It must not have been cleared by the tree.
    pub(super) fn nothing_sensed(&mut self, depth: usize, key: &str, sense: &str, value: &Value) {
        let lack = match sense {
            "target" | "target_distance" => "it was sure of no hostile body in sight",
            "last_seen" => "it remembered seeing no target",
            "glimpse" => "it remembered no glimpse of a hostile body",
            "heard" => "it remembered hearing nothing",
            "called" => "it remembered no call from an ally",
            "struck" => "it remembered no blow",
            "oddity" => "it knew of no fallen ally or broken prop that it was not done with",
            "crouching" => "it knew of nobody who crouched",
            _ => return,
        };
        if *value == Value::Null {
            self.say_once(depth, format!("`{key}` was null because {lack}."), None);
        }
    }
}
