//! Holds a level's `puzzle` against its graphs, and a solution against the puzzle.
//!
//! It is apart from linking the level, as a level with a solution in it may lack nodes that its puzzle names.

use std::sync::Arc;

use super::{Loader, loader::file_name};
use crate::{
    document::{Described, Document, FileKind, Json, Problems, Report, did_you_mean, quoted, read},
    id::Id,
    puzzle::{Outline, Puzzle, PuzzleGraph},
    world::{
        Command, Level,
        format::{FreedomsFile, PuzzleFile, Until},
    },
};

impl Loader<'_> {
    /// `None` if the level, which `document` loaded as, is no puzzle, or if that has errors.
    pub(crate) fn puzzle_of(
        &mut self,
        level: &Level,
        document: &Document,
        problems: &mut Problems,
    ) -> Option<Puzzle> {
        let (json, mut found) = (document.root.get("puzzle")?, Problems::default());
        // Its shape was checked with the level's.
        let file: PuzzleFile =
            read(json, &PuzzleFile::shape(), "", &mut Problems::default().about(&document.source))?;
        let mut graphs: Vec<PuzzleGraph> = Vec::new();
        for (freedoms, entry) in file.graphs.iter().zip(json.items_of("graphs")) {
            let Some(graph) = self.puzzle_graph(freedoms, entry, level, document, &mut found) else {
                continue;
            };
            if graphs.iter().any(|it| (it.kind, &it.name) == (graph.kind, &graph.name)) {
                let message = "this graph is in the puzzle already";
                found.about(&document.source).error(entry.span_of("of"), message, "join the two entries");
            }
            graphs.push(graph);
        }
        let puzzle = Puzzle { file, graphs };
        if !found.has_errors() {
            check_whole(&puzzle, json, level, &mut found.about(&document.source));
        }
        let is_sound = !found.has_errors();
        problems.absorb(found, crate::Severity::Error);
        is_sound.then_some(puzzle)
    }

    fn puzzle_graph(
        &mut self,
        freedoms: &FreedomsFile,
        entry: &Json,
        level: &Level,
        document: &Document,
        problems: &mut Problems,
    ) -> Option<PuzzleGraph> {
        let (of, at) = (&freedoms.of, entry.span_of("of"));
        let Some((_, kind, name)) = owners(level).find(|(id, ..)| *id == of) else {
            let remedy = did_you_mean(of, owners(level).map(|(id, ..)| id.as_str()));
            let message = format!("no agent, circuit or entry of \"scatter\" is named {}", quoted(of));
            problems.about(&document.source).error(at, message, remedy);
            return None;
        };
        let original = match self.graph_as_written(kind, &name, of, document) {
            Some(root) => Outline::of(&root).map_err(|why| (why, "give each of its nodes an id of its own")),
            None => Err((
                format!("Its {} is written inside an archetype.", kind.keyword()),
                "write it in the level's own entry, or in a file of its own",
            )),
        };
        let original = original.map_err(|(why, remedy)| {
            let message = format!("the graph of {of} cannot be a puzzle's. {}", why.trim_end_matches('.'));
            problems.about(&document.source).error(at, message, remedy);
        });
        let palette = entry.items_of("palette").to_vec();
        let graph = PuzzleGraph { freedoms: freedoms.clone(), kind, name, original: original.ok()?, palette };
        check_names(&graph, entry, &mut problems.about(&document.source));
        for piece in &graph.palette {
            self.check_piece(kind, piece, document, problems);
        }
        Some(graph)
    }

    fn graph_as_written(&self, kind: FileKind, name: &str, owner: &str, level: &Document) -> Option<Json> {
        if !name.contains('#') {
            let origin = self.project.locate(kind, name).ok()?;
            return Some(self.project.read(&origin, &mut Problems::default())?.root);
        }
        let entries = ["agents", "scatter", "circuits"].into_iter().flat_map(|it| level.root.items_of(it));
        let mut named = entries.filter(|entry| entry.text_of("id").or(entry.text_of("name")) == Some(owner));
        let field = if kind == FileKind::Circuit { "graph" } else { "tree" };
        named.next()?.get(field).filter(|_| name.starts_with(file_name(level))).cloned()
    }

    /// Compiles it in a graph of its own. What it lacks until it is linked or wired is no fault.
    fn check_piece(&mut self, kind: FileKind, piece: &Json, level: &Document, problems: &mut Problems) {
        if piece.text_of("id").is_none() || piece.get("children").is_some() {
            let remedy = "for a branch, use a subtree with its tree inline";
            let message = "a node of the palette needs an id, and cannot have children";
            return problems.about(&level.source).error(piece.span, message, remedy);
        }
        let (mut root, mut found) = (Json::from(serde_json::json!({})), Problems::default());
        let mut node = piece.clone();
        root.span = piece.span;
        root.set("kind", kind.keyword());
        if kind == FileKind::Circuit {
            root.set("nodes", crate::document::JsonValue::List(vec![node]));
            self.circuit_named("palette", &Document { source: level.source.clone(), root }, &mut found);
        } else {
            let registry = &self.project.registry;
            for field in crate::link::Vocabulary::of(registry).child_field_names() {
                node.remove(field);
            }
            let node_type = node.text_of("type").and_then(|name| registry.node_type(name));
            if node_type.is_some_and(|it| it.info.kind != crate::tree::NodeKind::Leaf) {
                node.set("children", serde_json::json!([{ "type": "wait" }]));
            }
            root.set("root", node);
            self.tree_named("palette", &Document { source: level.source.clone(), root }, &mut found);
        }
        if found.has_errors() {
            problems.absorb(found, crate::Severity::Error);
        }
    }

    /// The edits that give a world the graphs of `solution`, which is in `document` and has them by their owners.
    pub(crate) fn solution(
        &mut self,
        puzzle: &Puzzle,
        solution: &Json,
        document: &Document,
        problems: &mut Problems,
    ) -> Vec<Command> {
        let version = |graph: &PuzzleGraph| {
            let member = solution.members().iter().find(|member| member.key == graph.freedoms.of.as_str());
            member.map(|member| &member.value)
        };
        let owners = || puzzle.graphs.iter().map(|graph| graph.freedoms.of.as_str());
        let report = &mut problems.about(&document.source);
        for stray in solution.members().iter().filter(|member| owners().all(|owner| owner != member.key)) {
            let message = format!("the puzzle lets no graph of {} be changed", quoted(&stray.key));
            report.error(stray.key_span, message, did_you_mean(&stray.key, owners()));
        }
        if let Err(why) = puzzle.edits(version) {
            let message = format!("the puzzle does not allow this solution. {}", why.trim_end_matches('.'));
            report.error(solution.span, message, "keep to what the level's \"puzzle\" allows");
        }
        let mut commands = Vec::new();
        for graph in &puzzle.graphs {
            let Some(mut root) = version(graph).cloned() else { continue };
            root.set("kind", graph.kind.keyword());
            let document = Document { source: Arc::clone(&document.source), root };
            commands.extend(if graph.kind == FileKind::Circuit {
                let circuit = self.circuit_named(&graph.name, &document, problems);
                circuit.map(|circuit| Command::EditCircuit(circuit.source().clone()))
            } else {
                let tree = self.tree_named(&graph.name, &document, problems);
                tree.map(|tree| Command::EditTree(tree.source().clone()))
            });
        }
        commands
    }
}

/// All that has a graph, with its kind and its name.
fn owners(level: &Level) -> impl Iterator<Item = (&Id, FileKind, String)> {
    let agents = level.agents.iter().map(|agent| (&level.bodies[agent.body as usize].id, agent.tree.name()));
    let scattered = level.rules.blueprints.iter().map(|blueprint| (&blueprint.stem, &blueprint.tree));
    let trees = agents.chain(scattered).map(|(id, tree)| (id, FileKind::Tree, tree.to_string()));
    trees.chain(level.instances.iter().map(|it| (&it.id, FileKind::Circuit, it.circuit().name().to_string())))
}

fn node_ids(graph: &PuzzleGraph) -> impl Iterator<Item = &str> + Clone {
    let pieces = graph.palette.iter().filter_map(|piece| piece.text_of("id"));
    graph.original.nodes.keys().map(String::as_str).chain(pieces)
}

fn check_names(graph: &PuzzleGraph, entry: &Json, report: &mut Report) {
    let lists = ["reorder", "add_to", "loose", "rewire"].into_iter().flat_map(|list| entry.items_of(list));
    let with_fields = entry.get("fields").into_iter().flat_map(Json::members).filter(|it| it.key != "note");
    let named = lists.filter_map(|id| Some((id.as_str()?, id.span)));
    for (id, span) in named.chain(with_fields.map(|member| (member.key.as_str(), member.key_span))) {
        if node_ids(graph).all(|known| known != id) {
            let message = format!("the graph of {} has no node {}", graph.freedoms.of, quoted(id));
            report.error(span, message, did_you_mean(id, node_ids(graph)));
        }
    }
    let open = || graph.freedoms.fields.values().flatten().filter_map(|path| path.rsplit('.').next());
    for member in entry.get("choices").into_iter().flat_map(Json::members).filter(|it| it.key != "note") {
        if !open().any(|field| field.eq_ignore_ascii_case(&member.key)) {
            let message = format!("\"fields\" lets no {} be changed", quoted(&member.key));
            report.warning(member.key_span, message, did_you_mean(&member.key, open()));
        }
    }
}

fn check_whole(puzzle: &Puzzle, json: &Json, level: &Level, report: &mut Report) {
    let file = &puzzle.file;
    if puzzle.graphs.is_empty() {
        let remedy = "write \"graphs\": [{ \"of\": \"guard\", \"reorder\": [\"mind\"] }]";
        report.error(json.span_of("graphs"), "the puzzle lets nothing be changed", remedy);
    }
    if file.par.zip(file.budget).is_some_and(|(par, budget)| par > budget) {
        report.error(json.span_of("par"), "the par is over the budget", "lower it, or raise \"budget\"");
    }
    if level.lose.is_none() {
        let remedy = "give the level a \"lose\", such as \"level.time > 30\"";
        report.warning(json.span, "a run of this puzzle that fails never ends", remedy);
    }
    let known = || puzzle.graphs.iter().flat_map(node_ids);
    let all =
        file.steps.iter().zip(json.items_of("steps")).chain(file.hints.iter().zip(json.items_of("hints")));
    for (advice, json) in all {
        if let Some(id) = advice.node.as_ref().filter(|id| known().all(|it| it != id.as_str())) {
            let message = format!("the puzzle has no node {}", quoted(id));
            report.error(json.span_of("node"), message, did_you_mean(id, known()));
        }
        if advice.until == Some(Until::Selected) && advice.node.is_none() {
            report.error(json.span_of("until"), "this step has no node to select", "give it a \"node\"");
        }
    }
}
