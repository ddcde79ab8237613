//! One open tree or circuit, with its history.

use std::sync::Arc;

use super::{Clash, Runnable, disk::Sighting, full_name, kind_and_name, reference_field};
use crate::{
    circuit::format::split_pin,
    document::{Document, FileKind, Json, Problem, Problems, Severity, Source, Span},
    editor::graph_edit::{self, Refusal},
    id::Id,
    project::{InlineGraph, Origin},
};

/// The oldest steps are dropped when a draft's history holds more text than this.
const HISTORY_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Home {
    /// It has never been saved, or its file is gone.
    Nowhere,
    File(Origin),
    Inline(InlineGraph),
}

impl Home {
    pub fn word(&self) -> &'static str {
        match self {
            Self::Nowhere => "new",
            Self::File(Origin::Disk(_)) if cfg!(target_arch = "wasm32") => "saved",
            Self::File(Origin::Disk(_)) => "on disk",
            Self::File(Origin::BuiltIn { .. }) => "built in",
            Self::Inline(_) => "inline",
        }
    }
}

/// A problem, and what it is about on the canvas.
pub struct Finding {
    pub problem: Problem,
    /// Unless it is about the tree as a whole, or lies in a subtree's file.
    pub node: Option<String>,
    pub field: Option<String>,
}

/// A point in history. The text is exactly what a save would write, so what undoes also survives a save.
#[derive(Clone)]
pub(super) struct Version {
    pub name: String,
    pub text: String,
}

pub struct Draft {
    /// Its [`full_name`].
    pub name: String,
    pub(super) home: Home,
    /// Parsed from its own text, so that its spans place the problems.
    pub document: Arc<Document>,
    /// The text of the file, as the editor would write it.
    pub(super) saved: String,
    pub(super) sighting: Sighting,
    /// A change to the file that could not simply be taken in.
    pub clash: Option<Clash>,
    pub(super) undo: Vec<Version>,
    pub(super) redo: Vec<Version>,
    gesture: Option<u64>,
    pub findings: Vec<Finding>,
    /// The keys that its last valid version uses.
    pub keys: Vec<Id>,
    /// What the world runs.
    pub last_valid: Option<Runnable>,
}

/// The text of a tree as the editor holds it: formatted, and with an id on every node.
pub(super) fn normal_text(mut tree: Json) -> String {
    graph_edit::give_ids(&mut tree);
    tree.to_file_text()
}

fn parse(name: &str, text: String) -> Result<Arc<Document>, Refusal> {
    let mut problems = Problems::default();
    let document = Document::parse(Source::new(name, text), &mut problems).filter(|_| problems.is_empty());
    let cause = problems.iter().next().map_or("", |problem| &problem.message);
    document.map(Arc::new).ok_or_else(|| format!("The graph could not be read back after that: {cause}."))
}

impl Draft {
    pub(super) fn open(name: &str, home: Home) -> Self {
        let (kind, short_name) = kind_and_name(name);
        let root = graph_edit::blank(kind, short_name);
        let saved = root.to_file_text();
        let document = Arc::new(Document { source: Arc::new(Source::new(name, saved.clone())), root });
        let mut draft = Self {
            name: name.to_owned(),
            home,
            document,
            saved,
            sighting: Sighting::default(),
            clash: None,
            undo: Vec::new(),
            redo: Vec::new(),
            gesture: None,
            findings: Vec::new(),
            keys: Vec::new(),
            last_valid: None,
        };
        draft.look_at_file(true);
        draft.undo.clear();
        draft
    }

    pub fn kind(&self) -> FileKind {
        kind_and_name(&self.name).0
    }

    /// What files call it.
    pub fn short_name(&self) -> &str {
        kind_and_name(&self.name).1
    }

    /// The full names of the graphs that its nodes stand for.
    pub fn uses(&self) -> Vec<String> {
        let names = graph_edit::references(self.tree(), reference_field(self.kind()));
        names.iter().map(|name| full_name(self.kind(), name)).collect()
    }

    pub fn tree(&self) -> &Json {
        &self.document.root
    }

    pub fn text(&self) -> &str {
        &self.document.source.text
    }

    pub fn is_dirty(&self) -> bool {
        self.text() != self.saved
    }

    pub fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }

    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.problem.severity == Severity::Error)
    }

    pub fn can_step_history(&self, forward: bool) -> bool {
        !(if forward { &self.redo } else { &self.undo }).is_empty()
    }

    pub(super) fn edit<T>(
        &mut self,
        gesture: Option<u64>,
        edit: impl FnOnce(&mut Json) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut tree = self.tree().clone();
        let result = edit(&mut tree)?;
        self.commit(normal_text(tree), gesture)?;
        Ok(result)
    }

    pub(super) fn commit(&mut self, text: String, gesture: Option<u64>) -> Result<(), Refusal> {
        if text == self.text() {
            return Ok(());
        }
        let document = parse(&self.name, text)?;
        if gesture.is_none() || gesture != self.gesture {
            self.begin_step();
        }
        (self.document, self.gesture) = (document, gesture);
        Ok(())
    }

    pub(super) fn begin_step(&mut self) {
        self.undo.push(self.version());
        self.redo.clear();
        self.gesture = None;
        while self.undo.iter().map(|version| version.text.len()).sum::<usize>() > HISTORY_BYTES {
            self.undo.remove(0);
        }
    }

    pub(super) fn revert(&mut self) {
        _ = self.commit(self.saved.clone(), None);
    }

    pub(super) fn version(&self) -> Version {
        Version { name: self.name.clone(), text: self.text().to_owned() }
    }

    /// Sets the text without making a step.
    pub(super) fn set_text(&mut self, text: String) {
        if let Ok(document) = parse(&self.name, text) {
            self.document = document;
        }
    }

    pub(super) fn name_after_step(&self, forward: bool) -> &str {
        (if forward { &self.redo } else { &self.undo }).last().map_or(&self.name, |version| &version.name)
    }

    /// `left` is where it stood, before any rename that the step needed.
    pub(super) fn step_history(&mut self, forward: bool, left: Version) {
        let (from, to) =
            if forward { (&mut self.redo, &mut self.undo) } else { (&mut self.undo, &mut self.redo) };
        if let Some(version) = from.pop() {
            to.push(left);
            self.gesture = None;
            self.set_text(version.text);
        }
    }

    pub(super) fn set_checked(&mut self, valid: Option<(Runnable, Vec<Id>)>, problems: &Problems) {
        if let Some((runnable, keys)) = valid {
            self.last_valid = Some(runnable);
            self.keys = keys.into_iter().filter(|key| !key.contains('/')).collect();
        }
        let nodes: Vec<&Json> = graph_edit::nodes(self.tree()).collect();
        let finding = |problem: &Problem| {
            let holds = |span: Span| {
                problem.file == self.name && (span.start..span.end).contains(&problem.span.start)
            };
            // Parents come first, so the last that holds it is the innermost.
            let node = nodes.iter().rfind(|node| holds(node.span));
            let member = node.and_then(|node| {
                node.members().iter().find(|member| holds(member.key_span) || holds(member.value.span))
            });
            // A wire's problem is shown on the node that it enters, or else the one that it leaves.
            let wired = || {
                let wire = self.tree().items_of("wires").iter().find(|wire| holds(wire.span))?;
                let mut ends = graph_edit::wires::ends(wire)?.into_iter().rev();
                ends.find_map(|end| nodes.iter().find(|node| graph_edit::id_of(node) == split_pin(end).0))
            };
            Finding {
                problem: problem.clone(),
                node: node.or_else(wired).map(|node| graph_edit::id_of(node).to_owned()),
                field: member.map(|member| member.key.clone()),
            }
        };
        self.findings = problems.iter().map(finding).collect();
    }
}
