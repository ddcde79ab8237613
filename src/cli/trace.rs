use std::{io::Write, path::PathBuf};

use serde_json::json;

use super::{Failure, accept, trace_script::Script};
use crate::{
    document::{FileKind, Problems},
    project::{Loader, Project},
    tree::{Happening, Task, TreeEvent},
    world::Mind,
};

/// Runs a tree or a circuit with no world, and prints what its leaves did, or its outputs, on each tick.
#[derive(clap::Args)]
pub(super) struct Trace {
    /// A tree's or a circuit's path or name.
    graph: String,
    /// For a tree: how many ticks to run.
    #[arg(long, value_name = "N", required_unless_present = "inputs")]
    ticks: Option<u64>,
    /// For a circuit: a line of 0s and 1s for each tick, with a digit for each input.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["ticks", "seed", "input"])]
    inputs: Option<PathBuf>,
    /// For a tree: lines such as {"tick":3,"event":"lost","set":{"near":true}}, which apply after that tick.
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Decides the tree's random choices.
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

impl Trace {
    pub fn run(self, project: &Project, out: &mut dyn Write) -> Result<(), Failure> {
        if let Some(inputs) = &self.inputs {
            return super::trace_circuit::run(&self.graph, inputs, project, out);
        }
        let mut problems = Problems::default();
        let found = project.resolve(FileKind::Tree, &self.graph, &mut problems);
        let tree =
            found.and_then(|(project, document)| Loader::new(&project).tree_file(&document, &mut problems));
        let script = match &self.input {
            Some(path) => tree.as_ref().and_then(|tree| Script::read(path, tree, &mut problems)),
            None => Some(Script::default()),
        };
        let (tree, script) = accept(tree.zip(script), problems)?;

        let (mut mind, mut stage) = Mind::alone();
        let mut task = Task::new(tree.clone(), self.seed);
        let call = |TreeEvent { node, what }: TreeEvent| {
            let id = tree.children_of(node).is_empty().then(|| &tree.labels[node as usize].id)?;
            match what {
                Happening::Returned(status) => Some(format!("{id}={}", status.letter())),
                Happening::Halted => Some(format!("{id}=halt")),
                _ => None,
            }
        };
        for tick in 1..=self.ticks.unwrap_or_default() {
            let mut events = Vec::new();
            stage.tick = tick;
            script.apply_after(tick - 1, &mut task);
            let status = task.tick_watched(&mut mind, &stage, tick, Some(&mut events));
            let calls: Vec<_> = events.into_iter().filter_map(call).collect();
            mind.deliver_alone(&mut stage);
            let active: Vec<_> = task.active().collect();
            writeln!(
                out,
                "{}",
                json!({ "tick": tick, "status": status.letter(), "calls": calls, "active": active })
            )?;
        }
        Ok(())
    }
}
