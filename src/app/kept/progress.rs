//! Which levels the player has won.

use std::collections::BTreeMap;

use serde_json::{Value as Plain, json};

use super::{Content, read_file};
use crate::document::{Described, Json, Report, Shape, record};

record! {
    struct ProgressFile: Record {
        /// By the name of a built-in level, or the path of another.
        won: BTreeMap<String, Win> as (Shape::map(Win::shape())) = {},
    }
}

record! {
    struct Win: Record {
        /// The shortest time that it took.
        seconds: f64 as (Shape::number(0.0, f64::MAX, "s")),
    }
}

#[derive(Default)]
pub(in crate::app) struct Progress {
    best_seconds: BTreeMap<String, f64>,
}

impl Progress {
    pub fn best(&self, level: &str) -> Option<f64> {
        self.best_seconds.get(level).copied()
    }

    pub fn note_win(&mut self, level: &str, seconds: f64) {
        let best = self.best_seconds.entry(level.to_owned()).or_insert(f64::MAX);
        *best = best.min((seconds * 100.0).round() / 100.0);
    }
}

impl Content for Progress {
    const KIND: &str = "progress";

    fn read(json: &Json, report: &mut Report) -> Option<Self> {
        let file: ProgressFile = read_file(json, &ProgressFile::shape(), report)?;
        Some(Self { best_seconds: file.won.into_iter().map(|(level, win)| (level, win.seconds)).collect() })
    }

    fn fields(&self) -> Plain {
        let won = self.best_seconds.iter().map(|(level, seconds)| (level, json!({ "seconds": seconds })));
        json!({ "won": Plain::from_iter(won) })
    }
}
