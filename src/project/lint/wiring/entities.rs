//! Bodies and props that a level's trees name, and that the level does not have.

use std::collections::HashSet;

use super::trees::{Warner, cast_trees, spawning_span};
use crate::{
    document::{Report, Span, did_you_mean, nearest, quoted},
    expr::Value,
    id::Id,
    tree::{Mentioned, Naming, Tree, entities_of},
    world::{Level, Mind, Stage},
};

struct Roll<'a> {
    level: &'a Level,
    ids: HashSet<&'a str>,
    prop_ids: HashSet<&'a str>,
}

impl<'a> Roll<'a> {
    fn new(level: &'a Level) -> Self {
        let mut roll = Self { level, ids: HashSet::new(), prop_ids: HashSet::new() };
        roll.prop_ids = roll.props().collect();
        roll.ids = roll.all().collect();
        roll
    }

    fn props(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.level.map.terrain.props.iter().map(|plan| plan.id.as_str())
    }

    fn all(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.level.bodies.iter().map(|body| body.id.as_str()).chain(self.props())
    }

    /// Whether the level has it, or may come to.
    fn has(&self, id: &str) -> bool {
        self.ids.contains(id) || self.level.rules.blueprints.iter().any(|blueprint| blueprint.may_name(id))
    }

    fn remedy_in_expression(&self, id: &str) -> String {
        match nearest(id, self.all()) {
            Some(meant)
                if meant.starts_with(char::is_alphabetic)
                    && meant.chars().all(|c| c.is_alphanumeric() || c == '_') =>
            {
                format!("did you mean @{meant}?")
            }
            Some(meant) => format!("did you mean @`{meant}`?"),
            None => did_you_mean(id, self.all()),
        }
    }
}

pub(super) fn check(level: &Level, warner: &mut Warner) {
    let (roll, document) = (Roll::new(level), warner.level);
    for cast in cast_trees(level, &document.root) {
        for mention in &cast.tree.mentions {
            let Some(id) = mention.name.as_deref() else { continue };
            let (lack, remedy) = match mention.what {
                Mentioned::Entity if !roll.has(id) => (Stage::UNKNOWN_NAME, did_you_mean(id, roll.all())),
                Mentioned::EntityInExpression if !roll.has(id) => {
                    (Stage::UNKNOWN_NAME, roll.remedy_in_expression(id))
                }
                Mentioned::Declared(Naming::Prop) if !roll.prop_ids.contains(id) => {
                    ("the level has no prop named", did_you_mean(id, roll.props()))
                }
                _ => continue,
            };
            warner.warn(&cast, mention, &format!("{lack} {}", quoted(id)), remedy);
        }
    }
    let report = &mut warner.about_level();
    for (agent, json) in level.agents.iter().zip(document.root.items_of("agents")) {
        check_starting_values(&roll, &agent.tree, &agent.blackboard, json.span_of("tree"), report);
    }
    for blueprint in &level.rules.blueprints {
        if let Some(tree) = level.spawnable_trees.iter().find(|tree| *tree.name() == blueprint.tree) {
            check_starting_values(&roll, tree, &blueprint.blackboard, spawning_span(&document.root), report);
        }
    }
}

/// `given` goes over the tree's own values, and its later entries over its earlier ones.
fn check_starting_values(
    roll: &Roll,
    tree: &Tree<Mind>,
    given: &[(Id, Value)],
    span: Span,
    report: &mut Report,
) {
    // What `with` gives a subtree has been told of at its node.
    let is_mentioned = |id: &Id| tree.mentions.iter().any(|mention| mention.name.as_ref() == Some(id));
    let defaults = tree.defaults.iter().map(|(slot, value)| (&tree.keys.names()[*slot as usize], value));
    let values = given.iter().rev().map(|(key, value)| (key, value)).chain(defaults);
    // Linking holds a key with `refers_to` against the level.
    let mut settled: HashSet<&Id> = tree.key_referents.iter().map(|(key, _)| key).collect();
    for (key, value) in values.filter(|(key, _)| settled.insert(*key)) {
        for id in entities_of(value).into_iter().filter(|id| !roll.has(id) && !is_mentioned(id)) {
            let message =
                format!("{} starts as @{id}, but {} {}", quoted(key), Stage::UNKNOWN_NAME, quoted(id));
            let remedy = match nearest(id, roll.all()) {
                Some(meant) => format!("did you mean {}?", quoted(meant)),
                None => format!("give {} another value under the agent's \"blackboard\"", quoted(key)),
            };
            report.warning(span, message, remedy);
        }
    }
}
