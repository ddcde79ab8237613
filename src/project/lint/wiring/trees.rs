//! The trees that a level runs, and the signals that their nodes cannot read or set in it.

use std::collections::HashSet;

use super::uses::Uses;
use crate::{
    circuit::format::split_pin,
    document::{Document, Json, Report, Span, nearest, quoted},
    id::Id,
    project::tree_signals::{SignalUse, signals_of},
    tree::{Mention, Mentioned, Tree},
    world::{Level, Mind, Stage},
};

pub(super) struct CastTree<'a> {
    pub tree: &'a Tree<Mind>,
    /// Where the level first brings it in.
    pub owner: Span,
}

impl CastTree<'_> {
    /// A tree in a file of its own serves many levels, so the fault lies with the one that uses it.
    pub fn span_of(&self, mention: &Mention, level: &Document) -> Span {
        if mention.file.as_str() == level.source.file { mention.span } else { self.owner }
    }
}

/// Where a level makes agents that it does not place.
pub(super) fn spawning_span(level: &Json) -> Span {
    let spawning = ["scatter", "waves", "minions", "props"].into_iter().find_map(|field| level.get(field));
    spawning.unwrap_or(level).span
}

/// Each once.
pub(super) fn cast_trees<'a>(level: &'a Level, json: &Json) -> Vec<CastTree<'a>> {
    // After those of the list come the grid's, the player's minds and the director.
    let owner = |place: usize, body: u32| match json.items_of("agents").get(place) {
        Some(entry) => entry.span_of("tree"),
        None if level.rules.player_minds.contains(&body) => json.span_of("player"),
        None => json.span_of(if level.bodies[body as usize].is_present() { "grid" } else { "tree" }),
    };
    let placed = level
        .agents
        .iter()
        .enumerate()
        .map(|(place, agent)| CastTree { tree: &agent.tree, owner: owner(place, agent.body) });
    let spawned = level.spawnable_trees.iter().map(|tree| CastTree { tree, owner: spawning_span(json) });
    let mut seen = HashSet::new();
    placed.chain(spawned).filter(|cast| seen.insert(cast.tree.name())).collect()
}

pub(super) fn check(level: &Level, document: &Document, uses: &Uses, stage: &Stage, report: &mut Report) {
    for cast in cast_trees(level, &document.root) {
        for signal in signals_of(cast.tree) {
            if let Some((fault, remedy)) = fault_of(&signal, uses, stage) {
                let kind = cast.tree.labels[signal.mention.node as usize].type_name;
                let message =
                    format!("in the tree {}, {kind} cannot work: {fault}", quoted(cast.tree.name()));
                report.warning(cast.span_of(signal.mention, document), message, remedy);
            }
        }
    }
}

fn fault_of(signal: &SignalUse, uses: &Uses, stage: &Stage) -> Option<(String, String)> {
    let name = signal.name?;
    let is_the_levels = stage.find_signal(name).is_some();
    // Linking has told of a key that the level lacks.
    if !is_the_levels && !matches!(signal.mention.what, Mentioned::Declared(_)) {
        return None;
    }
    let fault = stage.check_signal(name, signal.sets).err()?;
    if is_the_levels || split_pin(name).1.is_some() {
        return Some((fault.message, fault.remedy));
    }
    // A bare name that the level lacks is the trees' own, and then needs both a writer and a reader.
    let (other_end, verb) = if signal.sets { (&uses.read, "read") } else { (&uses.set, "set") };
    if other_end.may_touch(name) {
        return None;
    }
    let usable = stage.signal_owners().map(Id::as_str).filter(|id| stage.serves(id, signal.sets));
    let remedy = match nearest(name, other_end.loose(stage).chain(usable)) {
        Some(meant) => format!("did you mean {}?", quoted(meant)),
        None => format!("have a tree {verb} it, or name one of the level's signals"),
    };
    Some((format!("{}, and no tree {verb}s it", fault.message), remedy))
}
