mod control;
mod loading;
mod machines;
mod migration;
mod nodes;
mod order;
mod planners;
mod unwatched;
mod utility;

use std::sync::Arc;

use serde_json::{Value as Plain, json};

use super::*;
use crate::{Problems, document::Document};

/// Hears what `probe` leaves do.
#[derive(Default)]
struct Log(Vec<String>);

impl Host for Log {
    type World = ();
}

/// Like `scripted`, and logs its `init`, `update` and `exit`.
struct Probe {
    name: Arc<str>,
    results: Arc<str>,
}

impl Probe {
    fn result(&self, ticked: u64) -> Status {
        match self.results.as_bytes()[ticked as usize % self.results.len()] {
            b'R' => Status::Running,
            letter => Status::from_bool(letter == b'S'),
        }
    }
}

impl Behavior<Log> for Probe {
    const INFO: NodeInfo = NodeInfo::leaf("probe", "Tests", "").keeping_memory();
    type Memory = u64;

    fn new(params: &mut Params) -> Self {
        let mut text = |name| params.text(name, "").fixed().required().constant().unwrap().clone();
        Self { name: text("name"), results: text("results") }
    }

    fn will_run(&self, ticked: &u64, _: &mut Tick<Log>) -> bool {
        self.result(*ticked) == Status::Running
    }

    fn init(&self, _: &mut u64, tick: &mut Tick<Log>) {
        tick.host.0.push(format!("+{}", self.name));
    }

    fn update(&self, ticked: &mut u64, tick: &mut Tick<Log>) -> Status {
        let status = self.result(*ticked);
        *ticked += 1;
        tick.host.0.push(format!("{}={}", self.name, status.letter()));
        status
    }

    fn exit(&self, _: &mut u64, tick: &mut Tick<Log>, ending: Ending) {
        tick.host.0.push(format!("{}{}", if ending == Ending::Halted { '!' } else { '-' }, self.name));
    }
}

fn probe(name: &str, results: &str) -> Plain {
    json!({ "id": name, "type": "probe", "name": name, "results": results })
}

fn parent(id: &str, node_type: &str, children: impl Into<Vec<Plain>>) -> Plain {
    json!({ "id": id, "type": node_type, "children": children.into() })
}

fn with(mut node: Plain, field: &str, value: impl Into<Plain>) -> Plain {
    node[field] = value.into();
    node
}

fn registry() -> Registry<Log> {
    let mut registry = Registry::new();
    registry.add::<Probe>();
    registry
}

/// From a root node, or from a whole file if it has a `root`.
fn tree(json: Plain) -> Arc<Tree<Log>> {
    let file = if json.get("root").is_some() { json } else { json!({ "root": json }) };
    registry()
        .compile("test", &with(file, "kind", "tree").to_string())
        .unwrap_or_else(|problems| panic!("{problems}"))
}

/// What the compiler says of a tree with this root, warnings too.
fn problems_of(root: Plain) -> String {
    struct NoFiles;
    impl TreeFiles for NoFiles {
        fn find_tree(&mut self, _: &str, _: &mut Problems) -> Result<Option<Arc<Document>>, String> {
            Err(String::new())
        }
    }
    let mut problems = Problems::default();
    let text = json!({ "kind": "tree", "root": root }).to_string();
    let document = Document::from_text("test", &text, &mut problems).unwrap();
    compile(&registry(), "test", &document, &document.root, &mut NoFiles, &mut problems);
    problems.iter().map(|it| format!("{:?}: {}: {}\n", it.severity, it.message, it.remedy)).collect()
}

struct Runner {
    task: Task<Log>,
    now: u64,
}

impl Runner {
    fn new(json: Plain) -> Self {
        Self { task: Task::new(tree(json), 1), now: 0 }
    }

    /// The tick's result, and then its log.
    fn tick(&mut self) -> String {
        let mut log = Log::default();
        self.now += 1;
        let status = self.task.tick(&mut log, &(), self.now);
        [vec![status.letter().to_string()], log.0].concat().join(" ")
    }

    fn results(&mut self, ticks: usize) -> String {
        (0..ticks).map(|_| self.tick().remove(0)).collect()
    }

    fn edit(&mut self, json: Plain) -> String {
        let mut log = Log::default();
        self.task.change_tree(tree(json), &mut log, &(), self.now);
        log.0.join(" ")
    }

    fn active(&self) -> Vec<&str> {
        self.task.active().map(|id| id.as_str()).collect()
    }

    fn set(&mut self, key: &str, value: impl Into<crate::Value>) {
        self.task.blackboard_mut().set(key, value);
    }

    fn key(&self, key: &str) -> String {
        self.task.blackboard().get(key).to_string()
    }
}
