use std::io::Write;

use serde_json::json;

use super::{Failure, accept};
use crate::{
    document::{FileKind, Problems},
    project::{Loader, Project},
    tree::{Happening, Task, TreeEvent},
    world::Mind,
};

/// Runs a tree with no world, and prints what its leaves did on each tick.
#[derive(clap::Args)]
pub(super) struct Trace {
    /// A tree's path or name.
    tree: String,
    /// How many ticks to run.
    #[arg(long, value_name = "N")]
    ticks: u64,
    /// Decides the tree's random choices.
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

impl Trace {
    pub fn run(self, project: &Project, out: &mut dyn Write) -> Result<(), Failure> {
        let mut problems = Problems::default();
        let found = project.resolve(FileKind::Tree, &self.tree, &mut problems);
        let tree =
            found.and_then(|(project, document)| Loader::new(&project).tree_file(&document, &mut problems));
        let tree = accept(tree, problems)?;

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
        for tick in 1..=self.ticks {
            let mut events = Vec::new();
            stage.tick = tick;
            let status = task.tick_watched(&mut mind, &stage, tick, Some(&mut events));
            let calls: Vec<_> = events.into_iter().filter_map(call).collect();
            writeln!(out, "{}", json!({ "tick": tick, "status": status.letter(), "calls": calls }))?;
        }
        Ok(())
    }
}
