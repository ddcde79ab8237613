//! Holds a level's `puzzle` against its graphs, and a solution against the puzzle.
//!
//! It is apart from linking the level, as a level with a solution in it may lack nodes that its puzzle names.

mod freedoms;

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
        let mut refuse = |why: &str, remedy| {
            let message = format!("the graph of {of} cannot be a puzzle's. {}", why.trim_end_matches('.'));
            problems.about(&document.source).error(at, message, remedy);
        };
        let Some(root) = self.graph_as_written(kind, &name, of, document) else {
            refuse(
                "It is written inside an archetype",
                "write it in the level's own entry, or in a file of its own",
            );
            return None;
        };
        let original =
            Outline::of(&root).map_err(|why| refuse(&why, "give each of its nodes an id of its own")).ok()?;
        let palette = entry.items_of("palette").to_vec();
        let graph = PuzzleGraph { freedoms: freedoms.clone(), kind, name, original, palette };
        freedoms::check(self, &graph, &root, entry, document, problems);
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
    if level.win.is_none() {
        report.warning(json.span, "this puzzle cannot be solved", "give the level a \"win\"");
    }
    let known = || puzzle.graphs.iter().flat_map(PuzzleGraph::node_ids);
    let all =
        file.steps.iter().zip(json.items_of("steps")).chain(file.hints.iter().zip(json.items_of("hints")));
    for (advice, json) in all {
        if let Some(id) = advice.node.as_ref().filter(|id| known().all(|it| it != id.as_str())) {
            let message = format!("the puzzle has no node {}", quoted(id));
            report.error(json.span_of("node"), message, did_you_mean(id, known()));
        }
        if advice.edits.zip(file.budget).is_some_and(|(edits, budget)| edits > budget) {
            let message = "this step waits for more edits than the budget allows";
            report.error(json.span_of("edits"), message, "lower it, or raise \"budget\"");
        }
        if advice.until == Some(Until::Selected) && advice.node.is_none() {
            report.error(json.span_of("until"), "this step has no node to select", "give it a \"node\"");
        }
    }
}
