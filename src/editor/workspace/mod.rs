//! The trees and circuits that are open: their drafts, their files, and the versions that run. No egui here.

mod disk;
mod draft;
mod naming;
mod recovery;
mod rename;
mod runnable;
mod runs;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::Arc,
};

pub use self::{
    disk::Clash,
    draft::Draft,
    naming::{full_name, kind_and_name, reference_field},
    runnable::Runnable,
};
use self::{draft::Home, recovery::Recovery};
use super::graph_edit::{Refusal, unused_name};
use crate::{
    document::{FileKind, Json, Problems, name_fault},
    playback::Playback,
    project::{InlineGraph, Loader, Project},
    world::Command,
};

/// A crowd may have an inline tree each. Past this many, one is watched only once it has been opened.
const WATCHED_INLINE_GRAPHS: usize = 64;

pub struct Workspace {
    pub project: Project,
    /// A draft is never closed, so no way of leaving one can lose its edits.
    drafts: BTreeMap<String, Draft>,
    inline_graphs: BTreeMap<String, InlineGraph>,
    pub recovery: Recovery,
    /// Whether a draft has changed since all were last checked.
    is_unchecked: bool,
    /// How many times they have been.
    pub checks: u64,
    /// Whether the world may be running something other than the drafts.
    is_unapplied: bool,
    /// Renames that the world has yet to hear of.
    renames: Vec<(String, String)>,
    /// The gesture under way, and the valid version of each draft before it.
    before_gesture: Option<(u64, BTreeMap<String, Runnable>)>,
}

impl Workspace {
    /// `home` is where unsaved drafts are kept against a crash.
    pub fn new(project: Project, home: Option<PathBuf>) -> Self {
        let recovery = Recovery::new(home, &project);
        Self {
            project,
            drafts: BTreeMap::new(),
            inline_graphs: BTreeMap::new(),
            recovery,
            is_unchecked: false,
            checks: 0,
            is_unapplied: false,
            renames: Vec::new(),
            before_gesture: None,
        }
    }

    /// Starts to watch the trees of a level that has just been loaded from its files.
    pub fn enter_level(&mut self, playback: &Playback, inline_graphs: BTreeMap<String, InlineGraph>) {
        self.is_unapplied = self.drafts.values().any(|draft| draft.is_dirty() || draft.has_errors());
        self.inline_graphs.extend(inline_graphs);
        let instances = playback.world.stage.circuits.instances.iter();
        let circuits = instances.map(|instance| full_name(FileKind::Circuit, instance.circuit().name()));
        let names = playback.world.trees.keys().map(|name| name.to_string()).chain(circuits);
        let (inline, named): (Vec<_>, Vec<_>) = names.partition(|name| self.inline_graphs.contains_key(name));
        for name in named.into_iter().chain(inline.into_iter().take(WATCHED_INLINE_GRAPHS)) {
            _ = self.open(&name);
        }
    }

    pub fn get(&self, name: &str) -> Option<&Draft> {
        self.drafts
            .get(name)
            .or_else(|| self.drafts.values().find(|draft| draft.name.eq_ignore_ascii_case(name)))
    }

    pub fn drafts(&self) -> impl Iterator<Item = &Draft> {
        self.drafts.values()
    }

    /// Every graph of a kind that can be opened, by the name that files call it, with a word on where it is.
    pub fn catalogue(&self, kind: FileKind) -> BTreeMap<String, &'static str> {
        let files =
            self.project.list(kind).into_iter().map(|(name, origin)| (name, Home::File(origin).word()));
        let inline = self.inline_graphs.keys().map(|name| (name, "inline"));
        let open = inline.chain(self.drafts().map(|draft| (&draft.name, draft.home.word())));
        let open = open.map(|(name, word)| (kind_and_name(name), word)).filter(|((its, _), _)| *its == kind);
        files.chain(open.map(|((_, name), word)| (name.to_owned(), word))).collect()
    }

    /// Gives the name as the tree's file spells it.
    pub fn open(&mut self, name: &str) -> Result<String, Refusal> {
        if let Some(draft) = self.get(name) {
            return Ok(draft.name.clone());
        }
        let (name, home) = match self.inline_graphs.get(name) {
            Some(inline) => (name.to_owned(), Home::Inline(inline.clone())),
            None => {
                let (kind, name) = kind_and_name(name);
                let word = kind.keyword();
                name_fault(name)
                    .map_or(Ok(()), |fault| Err(format!("That cannot be a {word}'s name: {fault}.")))?;
                let origin = self
                    .project
                    .locate(kind, name)
                    .map_err(|remedy| format!("There is no {word} named {name}: {remedy}"))?;
                (full_name(kind, origin.name()), Home::File(origin))
            }
        };
        self.drafts.insert(name.clone(), Draft::open(&name, home));
        self.is_unchecked = true;
        Ok(name)
    }

    /// Starts an empty graph with a full name like `wanted`, and gives its full name.
    pub fn create(&mut self, wanted: &str) -> String {
        let (kind, wanted) = kind_and_name(wanted);
        let taken = self.catalogue(kind);
        let wanted = if name_fault(wanted).is_some() { kind.keyword() } else { wanted };
        let name = unused_name(wanted, |name| taken.keys().any(|taken| taken.eq_ignore_ascii_case(name)));
        let name = full_name(kind, &name);
        self.drafts.insert(name.clone(), Draft::open(&name, Home::Nowhere));
        self.is_unchecked = true;
        name
    }

    /// Makes one undoable step, or changes nothing. Steps in a row with the same `gesture` count as one.
    pub fn edit<T>(
        &mut self,
        name: &str,
        gesture: Option<u64>,
        edit: impl FnOnce(&mut Json) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let before = self.before_gesture.take().filter(|(under_way, _)| Some(*under_way) == gesture);
        let valid = |draft: &Draft| Some((draft.name.clone(), draft.last_valid.clone()?));
        let before = before.or_else(|| Some((gesture?, self.drafts().filter_map(valid).collect())));
        let result = self.change(name)?.edit(gesture, edit);
        self.before_gesture = before;
        result
    }

    /// Undoes a step, or with `forward` redoes one.
    pub fn step_history(&mut self, name: &str, forward: bool) -> Result<String, Refusal> {
        let draft = self.change(name)?;
        let (left, target) = (draft.version(), draft.name_after_step(forward).to_owned());
        if target != name {
            self.move_tree(name, &target)?;
        }
        self.change(&target)?.step_history(forward, left);
        Ok(target)
    }

    /// Goes back to what is saved, as a step that can be undone.
    pub fn revert(&mut self, name: &str) -> Result<(), Refusal> {
        self.change(name)?.revert();
        Ok(())
    }

    fn change(&mut self, name: &str) -> Result<&mut Draft, Refusal> {
        (self.is_unchecked, self.is_unapplied, self.before_gesture) = (true, true, None);
        self.drafts.get_mut(name).ok_or_else(|| format!("{name} is not open."))
    }

    /// Compiles a tree that is not a draft, with the drafts as its subtrees.
    pub fn loader(&self) -> Loader<'_> {
        let of_kind = |kind| {
            let drafts = self.drafts().filter(move |draft| draft.kind() == kind);
            drafts.map(|draft| (draft.short_name(), Arc::clone(&draft.document)))
        };
        let mut loader = Loader::new(&self.project).with_drafts(of_kind(FileKind::Tree));
        let circuits =
            of_kind(FileKind::Circuit).map(|(name, document)| (name.to_ascii_lowercase(), document));
        loader.circuits.drafts = circuits.collect();
        loader
    }

    /// Checks the drafts if any has changed, and moves the world's agents to the newest valid versions.
    pub fn settle(&mut self, playback: &mut Playback) {
        self.check();
        for (from, to) in std::mem::take(&mut self.renames) {
            let ((kind, from), to) = (kind_and_name(&from), kind_and_name(&to).1.into());
            if kind == FileKind::Tree && playback.world.trees.contains_key(from) {
                playback.command(Command::RenameTree { from: from.into(), to });
            } else if kind == FileKind::Circuit && playback.world.stage.circuit_named(from).is_some() {
                playback.command(Command::RenameCircuit { from: from.into(), to });
            }
        }
        if std::mem::take(&mut self.is_unapplied) {
            let valid = self.drafts().filter_map(|draft| draft.last_valid.as_ref());
            let edits: Vec<_> = valid.filter(|valid| valid.differs_from(&playback.world)).cloned().collect();
            edits.into_iter().for_each(|edit| playback.command(edit.into_command()));
        }
    }

    /// All are checked, since an edit to one tree can mend or break any that uses it.
    pub fn check(&mut self) {
        if !self.is_unchecked {
            return;
        }
        let mut seen = BTreeSet::new();
        loop {
            let unseen: Vec<_> =
                self.drafts().flat_map(Draft::uses).filter(|name| seen.insert(name.clone())).collect();
            if unseen.is_empty() {
                break;
            }
            unseen.iter().for_each(|name| _ = self.open(name));
        }
        let mut loader = self.loader();
        let check = |draft: &Draft| {
            let mut problems = Problems::default();
            let (name, document) = (draft.short_name(), &draft.document);
            let valid = if draft.kind() == FileKind::Circuit {
                let circuit = loader.circuit_named(name, document, &mut problems);
                circuit.map(|circuit| (Runnable::Circuit(circuit.source().clone()), Vec::new()))
            } else {
                let tree = loader.tree_named(name, document, &mut problems);
                tree.map(|tree| (Runnable::Tree(tree.source().clone()), tree.keys.names().to_vec()))
            };
            (valid, problems)
        };
        let results: Vec<_> = self.drafts().map(check).collect();
        for (draft, (valid, problems)) in self.drafts.values_mut().zip(results) {
            // `health < 3` is valid on the way to `health < 30 and`, but nobody meant it.
            if let Some(before) = self.before_gesture.as_ref().and_then(|(_, valid)| valid.get(&draft.name)) {
                draft.last_valid = Some(before.clone());
            }
            draft.set_checked(valid, &problems);
        }
        self.is_unchecked = false;
        self.checks += 1;
    }
}
