//! One open tree or circuit: how the canvas sees a draft, or a part of one.

use std::sync::Arc;

use crate::{
    Id,
    circuit::format::split_pin,
    document::{Document, Json, JsonPath, Problem, Problems, Severity, Source, Span},
    drafts::{Content, Draft, FileId, Topic},
    graph_edit::{self, Refusal},
    kinds::{self, GraphKind, full_name, kind_and_name},
    link::GraphSource,
};

/// What came of compiling one graph.
#[derive(Debug, Default)]
pub struct Compiled {
    /// Unless it has errors: what a world would run, and the keys that it uses.
    pub valid: Option<(GraphSource, Vec<Id>)>,
    /// Its errors and warnings.
    pub problems: Problems,
}

/// A problem, and what it is about on the canvas.
#[derive(Debug)]
pub struct Finding {
    /// What is wrong.
    pub problem: Problem,
    /// Unless it is about the tree as a whole, or lies in a subtree's file.
    pub node: Option<String>,
    /// The node's field that it is in.
    pub field: Option<String>,
}

/// Where a graph is written.
#[derive(Clone, Debug, PartialEq)]
pub struct Home {
    /// The draft that holds it.
    pub file: FileId,
    /// Unless it is the whole file.
    pub inline: Option<JsonPath>,
}

impl Home {
    /// Whose history its edits join.
    pub fn topic(&self) -> Topic {
        Topic {
            file: self.file,
            part: self.inline.as_ref().map_or(String::new(), |path| format!("{path:?}")),
        }
    }
}

/// The graph that is a whole file, or is at this place in one.
pub fn read_graph(inline: Option<&JsonPath>, content: &Content) -> Option<Json> {
    let Some(path) = inline else { return Some(content.root()) };
    Some(path.within(content.field(path.field())?)?.value.clone().into())
}

/// The file with this graph in its place.
pub fn write_graph(inline: Option<&JsonPath>, content: &Content, mut graph: Json) -> Option<Content> {
    let Some(path) = inline else { return Some(content.with_root(graph)) };
    let mut field = Json::clone(content.field(path.field())?);
    let place = path.within_mut(&mut field)?;
    if place.get("kind").is_none() {
        graph.remove("kind");
    }
    place.value = graph.value;
    let mut content = content.clone();
    content.set(path.field(), Some(field));
    Some(content)
}

/// A tree or a circuit that is open.
#[derive(Debug)]
pub struct OpenGraph {
    /// Its [`full_name`].
    pub name: String,
    /// Where it is written.
    pub home: Home,
    /// With an id on every node, and parsed from its own text, so that its spans place the problems.
    pub document: Arc<Document>,
    /// Of the draft, when that was last read.
    revision: u64,
    is_dirty: bool,
    /// The full names of the graphs that its nodes stand for.
    pub uses: Vec<String>,
    /// Its problems, as of the last check.
    pub findings: Vec<Finding>,
    /// The keys that its last valid version uses.
    pub keys: Vec<Id>,
    /// What the world runs.
    pub last_valid: Option<GraphSource>,
}

pub(crate) fn parse(name: &str, graph: &Json) -> Result<Arc<Document>, Refusal> {
    let mut problems = Problems::default();
    let source = Source::new(name, graph.to_file_text());
    let document = Document::parse(source, &mut problems).filter(|_| problems.is_empty());
    let cause = problems.iter().next().map_or("", |problem| &problem.message);
    document.map(Arc::new).ok_or_else(|| format!("The graph could not be read back after that: {cause}."))
}

impl OpenGraph {
    /// `None` if the draft does not hold it.
    pub(super) fn new(name: &str, home: Home, draft: &Draft) -> Option<Self> {
        let mut graph = Self {
            name: name.to_owned(),
            home,
            document: parse(name, &Content::default().root()).ok()?,
            revision: 0,
            is_dirty: false,
            uses: Vec::new(),
            findings: Vec::new(),
            keys: Vec::new(),
            last_valid: None,
        };
        graph.follow(draft)?;
        Some(graph)
    }

    /// Gives whether the graph has changed, or `None` if the draft no longer holds it.
    pub(super) fn follow(&mut self, draft: &Draft) -> Option<bool> {
        if std::mem::replace(&mut self.revision, draft.revision()) == draft.revision() {
            return Some(false);
        }
        let inline = self.home.inline.as_ref();
        let mut root = read_graph(inline, draft.content()).filter(|_| draft.now().exists)?;
        self.is_dirty = draft.is_dirty()
            && (inline.is_none() || read_graph(inline, &draft.saved().content).as_ref() != Some(&root));
        // A file that has never been readable holds nothing.
        if root.get("kind").is_none() && (self.home.inline.is_some() || root.members().is_empty()) {
            graph_edit::set_tree_field(&mut root, &["kind"], Some(self.kind().file_kind().keyword().into()))
                .ok()?;
        }
        graph_edit::give_ids(&mut root);
        let has_changed = root != *self.root() || self.document.source.file != self.name;
        if has_changed {
            self.document = parse(&self.name, &root).ok()?;
            let names = graph_edit::references(&root, self.kind().reference_field());
            self.uses = names.iter().map(|name| full_name(self.kind().file_kind(), name)).collect();
        }
        Some(has_changed)
    }

    /// Its kind.
    pub fn kind(&self) -> &'static dyn GraphKind {
        kinds::of(&self.name)
    }

    /// What files call it.
    pub fn short_name(&self) -> &str {
        kind_and_name(&self.name).1
    }

    /// Whether one of its nodes stands for the graph of this full name.
    pub fn holds(&self, name: &str) -> bool {
        self.uses.iter().any(|used| used.eq_ignore_ascii_case(name))
    }

    /// Its document's one value.
    pub fn root(&self) -> &Json {
        &self.document.root
    }

    /// Whether it has unsaved edits.
    pub fn is_dirty(&self) -> bool {
        self.is_dirty
    }

    /// Whether it cannot run as it is.
    pub fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }

    /// The findings that are the reason.
    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.problem.severity == Severity::Error)
    }

    pub(super) fn set_checked(&mut self, Compiled { valid, problems }: Compiled) {
        if let Some((source, keys)) = valid {
            self.last_valid = Some(source);
            self.keys = keys.into_iter().filter(|key| !key.contains('/')).collect();
        }
        let nodes: Vec<&Json> = graph_edit::nodes(self.root()).collect();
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
                let wire = self.root().items_of("wires").iter().find(|wire| holds(wire.span))?;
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
