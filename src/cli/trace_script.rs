//! What `glassmind trace --input` does to a tree between ticks.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use crate::{
    document::{self, Field, Problems, Shape, did_you_mean, files, id_fault, parse_lines, quoted},
    expr::Value,
    tree::{Mentioned, Naming, Task, Tree},
    world::Mind,
};

/// By the tick after which they apply.
#[derive(Default)]
pub(super) struct Script(BTreeMap<u64, Vec<serde_json::Value>>);

fn line_shape() -> Shape {
    let tick = Field::optional("tick", "", Shape::Integer { min: 0, max: u64::MAX });
    Shape::Record(vec![
        Field { required: true, ..tick },
        Field::optional("event", "", Shape::Id),
        Field::optional("value", "", Shape::Value),
        Field::optional("set", "", Shape::map(Shape::Value)),
    ])
}

impl Script {
    pub fn read(path: &Path, tree: &Tree<Mind>, problems: &mut Problems) -> Option<Self> {
        let source = files::read_source(path, problems)?;
        let (mut script, shape) = (Self::default(), line_shape());
        let awaits = tree.mentions.iter().filter(|it| it.what == Mentioned::Declared(Naming::EventToAwait));
        // `None` if one is computed, and may be any.
        let awaited: Option<BTreeSet<&str>> = awaits.map(|mention| mention.name.as_deref()).collect();
        for line in parse_lines(&source, problems) {
            let mut report = problems.about(&source);
            for member in line.get("set").map_or(&[][..], document::Json::members) {
                if let Some(fault) = member.key.split('/').find_map(id_fault) {
                    let message = format!("{} cannot be set: {fault}", quoted(&member.key));
                    report.error(member.key_span, message, "name a key of the tree's own");
                }
            }
            if let Some(event) =
                line.text_of("event").filter(|event| awaited.as_ref().is_some_and(|it| !it.contains(event)))
            {
                let remedy = did_you_mean(event, awaited.iter().flatten().copied());
                report.warning(
                    line.span_of("event"),
                    format!("this tree waits for no event {}", quoted(event)),
                    remedy,
                );
            }
            if let Some(plain) = document::check(&line, &shape, "this line", &mut report) {
                script.0.entry(plain["tick"].as_u64()?).or_default().push(plain);
            }
        }
        Some(script)
    }

    pub fn apply_after(&self, tick: u64, task: &mut Task<Mind>) {
        for line in self.0.get(&tick).into_iter().flatten() {
            for (key, value) in line["set"].as_object().into_iter().flatten() {
                task.blackboard_mut().set(key, Value::from_plain(value));
            }
            if let Some(event) = line["event"].as_str() {
                task.send(event, Value::from_plain(&line["value"]));
            }
        }
    }
}
