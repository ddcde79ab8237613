//! The trees that a level runs, and the signals that their nodes cannot read or set in it.

use std::collections::HashSet;

use super::uses::Uses;
use crate::{
    circuit::format::split_pin,
    document::{Document, Json, Problems, Report, Span, nearest, quoted},
    id::Id,
    project::{
        Loader, Origin,
        loader::file_name,
        tree_signals::{SignalUse, signals_of},
    },
    tree::{Mention, Mentioned, Tree},
    world::{Level, Mind, Stage},
};

pub(super) struct CastTree<'a> {
    pub tree: &'a Tree<Mind>,
    /// Where the level first brings it in.
    pub owner: Span,
}

/// Warns of what a tree names and its level lacks.
pub(super) struct Warner<'a> {
    pub loader: &'a Loader<'a>,
    pub level: &'a Document,
    pub problems: &'a mut Problems,
}

impl Warner<'_> {
    /// It points at the node, unless that is in a built-in file, which the author cannot mend.
    pub fn warn(&mut self, cast: &CastTree, mention: &Mention, fault: &str, remedy: String) {
        let (tree, level) = (quoted(cast.tree.name()), &self.level.source);
        let file =
            self.loader.document_of(mention).filter(|file| matches!(Origin::of(file), Origin::Disk(_)));
        let span = if mention.file.as_str() == level.file { mention.span } else { cast.owner };
        match file {
            Some(file) => {
                let message = format!("in the level {}, {fault}", quoted(file_name(self.level)));
                self.problems.about(&file.source).warning(mention.span, message, remedy);
            }
            None => self.problems.about(level).warning(span, format!("in the tree {tree}, {fault}"), remedy),
        }
    }

    pub fn about_level(&mut self) -> Report<'_> {
        self.problems.about(&self.level.source)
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

pub(super) fn check(level: &Level, uses: &Uses, stage: &Stage, warner: &mut Warner) {
    for cast in cast_trees(level, &warner.level.root) {
        for signal in signals_of(cast.tree) {
            if let Some((fault, remedy)) = fault_of(&signal, uses, stage) {
                let kind = cast.tree.labels[signal.mention.node as usize].type_name;
                warner.warn(&cast, signal.mention, &format!("{kind} cannot work: {fault}"), remedy);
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
