//! Holds what a puzzle allows in one graph against that graph, so that its player meets no dead end.

use crate::{
    document::{Document, FileKind, Json, JsonValue, Problems, Severity, Span, did_you_mean, quoted},
    link::{NodeDescription, Vocabulary},
    project::Loader,
    puzzle::PuzzleGraph,
    tree::{
        NodeKind,
        format::{top_nodes, visit_nodes},
    },
};

struct Checker<'a, 'l> {
    loader: &'a mut Loader<'l>,
    vocabulary: Vocabulary,
    graph: &'a PuzzleGraph,
    /// Those of the graph, and then those of the palette.
    nodes: Vec<&'a Json>,
    entry: &'a Json,
    level: &'a Document,
    problems: &'a mut Problems,
}

/// `entry` is where `level` gives the freedoms of `graph`, whose document is `root`.
pub(super) fn check(
    loader: &mut Loader,
    graph: &PuzzleGraph,
    root: &Json,
    entry: &Json,
    level: &Document,
    problems: &mut Problems,
) {
    let mut nodes = Vec::new();
    for top in top_nodes(root).chain(root.items_of("nodes")) {
        visit_nodes(top, &mut |node| nodes.push(node));
    }
    nodes.extend(&graph.palette);
    let vocabulary = Vocabulary::of(&loader.project.registry);
    let mut checker = Checker { loader, vocabulary, graph, nodes, entry, level, problems };
    checker.lists();
    checker.fields();
    checker.palette();
    checker.use_of_it();
}

impl<'a> Checker<'a, '_> {
    fn error(&mut self, span: Span, message: String, remedy: impl Into<String>) {
        self.problems.about(&self.level.source).error(span, message, remedy.into());
    }

    fn node(&mut self, id: &str, span: Span) -> Option<&'a Json> {
        let node = self.nodes.iter().copied().find(|node| node.text_of("id") == Some(id));
        if node.is_none() {
            let message = format!("the graph of {} has no node {}", self.graph.freedoms.of, quoted(id));
            self.error(span, message, did_you_mean(id, self.graph.node_ids()));
        }
        node
    }

    fn type_of(&self, node: &Json) -> Option<&NodeDescription> {
        let types = if self.is_circuit() { &self.vocabulary.gates } else { &self.vocabulary.nodes };
        NodeDescription::find(types, node.text_of("type")?)
    }

    fn is_circuit(&self) -> bool {
        self.graph.kind == FileKind::Circuit
    }

    fn holds_children(&self, node: &Json) -> bool {
        self.type_of(node).and_then(|it| it.kind).is_some_and(|kind| kind != NodeKind::Leaf)
    }

    fn lists(&mut self) {
        for list in ["reorder", "add_to", "loose", "rewire"] {
            for item in self.entry.items_of(list) {
                let id = item.as_str().unwrap_or_default();
                let Some(node) = self.node(id, item.span) else { continue };
                let lacks = match list {
                    "reorder" | "add_to" if !self.holds_children(node) => "children",
                    "rewire" if !self.is_circuit() => "wires",
                    _ => continue,
                };
                self.error(item.span, format!("{id} has no {lacks}"), format!("take it out of \"{list}\""));
            }
        }
    }

    fn fields(&mut self) {
        let (entry, mut opened) = (self.entry, Vec::new());
        let members =
            |field| entry.get(field).into_iter().flat_map(Json::members).filter(|it| it.key != "note");
        for member in members("fields") {
            let Some(node) = self.node(&member.key, member.key_span) else { continue };
            let own = self.type_of(node).into_iter().flat_map(|it| &it.fields).map(|field| field.name);
            let mut known: Vec<_> = own.collect();
            if !self.is_circuit() {
                known.extend(self.vocabulary.child_field_names().into_iter().chain(["while"]));
            }
            for item in member.value.items() {
                let path = item.as_str().unwrap_or_default();
                let (field, inner) = path.split_once('.').unwrap_or((path, path));
                if !known.iter().any(|it| it.eq_ignore_ascii_case(field)) {
                    let message = format!("{} has no field {}", member.key, quoted(field));
                    self.error(item.span, message, did_you_mean(field, known.iter().copied()));
                }
                opened.push(inner);
                // A transition's condition is an expression like any other.
                let stand_in = if inner == "when" { "while" } else { path };
                let choices = members("choices").filter(|it| it.key.eq_ignore_ascii_case(inner));
                for choice in choices.filter(|_| !stand_in.contains('.')).flat_map(|it| it.value.items()) {
                    self.choice(node, stand_in, choice);
                }
            }
        }
        for unused in
            members("choices").filter(|it| !opened.iter().any(|open| open.eq_ignore_ascii_case(&it.key)))
        {
            let message = format!("\"fields\" lets no {} be changed", quoted(&unused.key));
            let remedy = did_you_mean(&unused.key, opened.iter().copied());
            self.problems.about(&self.level.source).warning(unused.key_span, message, remedy);
        }
    }

    fn choice(&mut self, node: &Json, field: &str, choice: &Json) {
        let mut node = node.clone();
        node.remove(field);
        node.set(field, choice.clone());
        let is_its = |span: Span| (choice.span.start..choice.span.end).contains(&span.start);
        for problem in
            self.compile(node).iter().filter(|it| it.severity == Severity::Error && is_its(it.span))
        {
            self.error(choice.span, problem.message.clone(), problem.remedy.clone());
        }
    }

    fn palette(&mut self) {
        for piece in &self.graph.palette {
            if piece.text_of("id").is_none() || piece.get("children").is_some() {
                let message = "a node of the palette needs an id, and cannot have children";
                self.error(
                    piece.span,
                    message.to_owned(),
                    "for a branch, use a subtree with its tree inline",
                );
                continue;
            }
            let found = self.compile(piece.clone());
            if found.has_errors() {
                self.problems.absorb(found, Severity::Error);
            }
        }
    }

    fn use_of_it(&mut self) {
        let freedoms = &self.graph.freedoms;
        let has_places =
            [&freedoms.add_to, &freedoms.loose, &freedoms.rewire].iter().any(|it| !it.is_empty());
        if !has_places && !self.graph.palette.is_empty() {
            let remedy =
                format!("list a node under \"{}\"", if self.is_circuit() { "rewire" } else { "add_to" });
            self.error(
                self.entry.span_of("palette"),
                "the palette's nodes have nowhere to go".to_owned(),
                remedy,
            );
        } else if !has_places && freedoms.reorder.is_empty() && freedoms.fields.is_empty() {
            let remedy = "give it \"reorder\", \"add_to\", \"loose\", \"rewire\" or \"fields\"";
            self.error(self.entry.span, "this allows no edit".to_owned(), remedy);
        }
    }

    /// In a graph of its own. What it lacks until it is linked is no fault.
    fn compile(&mut self, mut node: Json) -> Problems {
        let (mut root, mut found) = (Json::from(serde_json::json!({})), Problems::default());
        root.set("kind", self.graph.kind.keyword());
        let source = self.level.source.clone();
        if self.is_circuit() {
            root.set("nodes", JsonValue::List(vec![node]));
            self.loader.circuit_named("palette", &Document { source, root }, &mut found);
            return found;
        }
        for field in self.vocabulary.child_field_names() {
            node.remove(field);
        }
        if self.holds_children(&node) {
            node.set("children", serde_json::json!([{ "type": "wait" }]));
        }
        root.set("root", node);
        self.loader.tree_named("palette", &Document { source, root }, &mut found);
        found
    }
}
