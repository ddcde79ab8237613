//! What is null because the agent has not sensed it.

use super::{Inquiry, Thought, senses::sight_of};
use crate::{expr::Value, history::words::named, id::Id};

/// Why the agent cannot place an entity: "it has never sensed the player".
pub(in crate::history) fn ignorance(why: &Inquiry, thought: &Thought, entity: &Id) -> String {
    let stage = &thought.after.stage;
    let exists = stage.bodies.iter().any(|body| body.id == *entity)
        || stage.props().any(|(_, plan, _)| plan.id == *entity);
    let has = if thought.tick == why.tick { "has" } else { "had" };
    let name = named(entity);
    if stage.bodies.iter().any(|body| body.id == *entity && !body.is_present())
        && entity.as_str() != crate::world::DIRECTOR
    {
        return format!("{name} {has} been removed");
    }
    if !exists {
        return format!("the level {has} nothing named `{entity}`");
    }
    if let Some(tick) = why.log.losses.last_by(entity, thought.tick) {
        return format!("it lost track of {name} {}", why.when(tick));
    }
    // A sound or a blow may have come from the entity, and does not say so.
    let perception = &thought.agent().host.perception;
    let has_changed = |key: &str| why.log.changes.latest(key, thought.tick).is_some();
    let has_clues = perception.heard.is_some()
        || perception.struck.is_some()
        || has_changed("sense.heard")
        || has_changed("sense.struck");
    let sensed = if has_clues { "seen" } else { "sensed" };
    match why.recording.start() {
        0 => format!("it {has} never {sensed} {name}"),
        _ => format!("it {has} not {sensed} {name} {}", why.since_the_start()),
    }
}

/// What keeps a body out of sight.
pub(in crate::history) fn hidden(why: &mut Inquiry, depth: usize, thought: &Thought, entity: &Id) {
    let stage = &thought.before.stage;
    let Some(body) = stage.bodies.iter().find(|body| body.id == *entity && body.is_present()) else { return };
    let (is_seen, text) = sight_of(stage, thought.agent().host.body(stage), body);
    if !is_seen {
        why.say_once(depth, text + ".", Some(thought.tick));
    }
}

/// Says that a sense key is null for want of anything sensed. It must not have been cleared by the tree.
pub(super) fn nothing_sensed(why: &mut Inquiry, depth: usize, key: &str, sense: &str, value: &Value) {
    let lack = match sense {
        "target" | "target_distance" => "it was sure of no hostile body in sight",
        "last_seen" => "it remembered seeing no target",
        "glimpse" => "it remembered no glimpse of a hostile body",
        "heard" => "it remembered hearing nothing",
        "called" => "it remembered no call from an ally",
        "struck" => "it remembered no blow",
        "near_miss" => "it remembered no shot flying close by",
        "oddity" => "it knew of no fallen ally or broken prop that it was not done with",
        "crouching" => "it knew of nobody who crouched",
        _ => return,
    };
    if *value == Value::Null {
        why.say_once(depth, format!("`{key}` was null because {lack}."), None);
    }
}
