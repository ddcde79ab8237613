//! Which levels the player has won, and their solutions to puzzles.

use std::collections::BTreeMap;

use serde_json::{Map, Value as Plain, json};

use super::{Content, read_file};
use crate::{
    document::{Described, Json, Report, Shape, record},
    editor::Solution,
};

record! {
    struct ProgressFile: Record {
        /// By the name of a built-in level, or the path of another.
        won: BTreeMap<String, Win> as (Shape::map(Win::shape())) = {},
        /// By the same names.
        solutions: BTreeMap<String, SolutionsFile> as (Shape::map(SolutionsFile::shape())) = {},
    }
}

record! {
    struct SolutionsFile: Record {
        /// The puzzle's graphs as they were left, by their owners.
        #[untyped = "read in the document, as a graph is no record"]
        latest: _ as (Shape::map(Shape::Node)) = {},
        /// Those that solved it with the fewest edits.
        #[untyped = "the same"]
        best: Option<_> as (Shape::map(Shape::Node)),
        /// How many edits those are.
        edits: Option<usize> as (u64::shape()),
    }
}

record! {
    struct Win: Record {
        /// The shortest time that it took.
        seconds: f64 as (Shape::number(0.0, f64::MAX, "s")),
        /// The level's newest save when it was last won, which there is no need to continue from.
        after_save: Option<String>,
        /// What its last win carries into the next level.
        carried: Map<String, Plain> as (Shape::map(Shape::Value)) = {},
    }
}

#[derive(Clone, Default)]
pub(in crate::app) struct Progress {
    won: BTreeMap<String, Won>,
    solutions: BTreeMap<String, Solutions>,
}

#[derive(Clone, Default, PartialEq)]
pub(in crate::app) struct Solutions {
    pub latest: Solution,
    /// With its number of edits.
    pub best: Option<(Solution, usize)>,
}

#[derive(Clone, PartialEq)]
struct Won {
    best_seconds: f64,
    after_save: Option<String>,
    carried: Map<String, Plain>,
}

impl Progress {
    pub fn best(&self, level: &str) -> Option<f64> {
        self.won.get(level).map(|record| record.best_seconds)
    }

    pub fn solutions(&self, level: &str) -> Option<&Solutions> {
        self.solutions.get(level)
    }

    pub fn note_solution(&mut self, level: &str, solution: Solution) {
        self.solutions.entry(level.to_owned()).or_default().latest = solution;
    }

    pub fn forget_best_solution(&mut self, level: &str) {
        if let Some(kept) = self.solutions.get_mut(level) {
            kept.best = None;
        }
    }

    pub fn note_solved(&mut self, level: &str, solution: Solution, edits: usize) {
        let best = &mut self.solutions.entry(level.to_owned()).or_default().best;
        if best.as_ref().is_none_or(|(_, fewest)| edits <= *fewest) {
            *best = Some((solution, edits));
        }
    }

    /// Whether the level of this save has been won since it was made.
    pub fn has_won_after(&self, save: &str) -> bool {
        self.won.values().any(|record| record.after_save.as_deref() == Some(save))
    }

    /// Moves a level's win to its new key. `saves` are the old and new keys of its saves.
    pub fn rename(&mut self, old: &str, new: &str, saves: &[[String; 2]]) {
        if let Some(solutions) = self.solutions.remove(old) {
            self.solutions.insert(new.to_owned(), solutions);
        }
        if let Some(Won { best_seconds, after_save, carried }) = self.won.remove(old) {
            let moved = saves.iter().find(|[old, _]| Some(old) == after_save.as_ref());
            self.note_win(new, best_seconds, moved.map(|[_, new]| new.clone()));
            self.note_carried(new, carried);
        }
    }

    pub fn note_win(&mut self, level: &str, seconds: f64, after_save: Option<String>) {
        let best_seconds = self.best(level).unwrap_or(f64::MAX).min((seconds * 100.0).round() / 100.0);
        self.won.insert(level.to_owned(), Won { best_seconds, after_save, carried: Map::new() });
    }

    /// For just after its win has been noted.
    pub fn note_carried(&mut self, level: &str, carried: Map<String, Plain>) {
        if let Some(record) = self.won.get_mut(level) {
            record.carried = carried;
        }
    }

    pub fn carries_anything(&self) -> bool {
        self.won.values().any(|record| !record.carried.is_empty())
    }

    pub fn carried(&self, level: &str) -> impl Iterator<Item = (&String, &Plain)> {
        self.won.get(level).into_iter().flat_map(|record| &record.carried)
    }
}

impl Content for Progress {
    const KIND: &str = "progress";

    fn read(json: &Json, report: &mut Report) -> Option<Self> {
        let file: ProgressFile = read_file(json, &ProgressFile::shape(), report)?;
        let mut progress = Self::default();
        for (level, Win { seconds, after_save, carried }) in file.won {
            progress.won.insert(level, Won { best_seconds: seconds, after_save, carried });
        }
        for member in json.get("solutions").into_iter().flat_map(Json::members) {
            let Some(kept) = file.solutions.get(&member.key) else { continue };
            let solution = |field| {
                let graphs = member.value.get(field)?.members().iter();
                Some(Solution::from_iter(graphs.map(|graph| (graph.key.clone(), graph.value.to_plain()))))
            };
            let (latest, best) = (solution("latest").unwrap_or_default(), solution("best").zip(kept.edits));
            progress.solutions.insert(member.key.clone(), Solutions { latest, best });
        }
        Some(progress)
    }

    fn fields(&self) -> Plain {
        let mut won = json!({});
        for (level, record) in &self.won {
            won[level] = json!({ "seconds": record.best_seconds });
            if !record.carried.is_empty() {
                won[level]["carried"] = record.carried.clone().into();
            }
            if let Some(save) = &record.after_save {
                won[level]["after_save"] = json!(save);
            }
        }
        let mut fields = json!({ "won": won });
        for (level, Solutions { latest, best }) in &self.solutions {
            let kept = &mut fields["solutions"][level];
            kept["latest"] = json!(latest);
            if let Some((solution, edits)) = best {
                kept["best"] = json!(solution);
                kept["edits"] = json!(edits);
            }
        }
        fields
    }

    fn merge(&mut self, before: &Self, after: &Self) {
        self.solutions
            .retain(|level, _| after.solutions.contains_key(level) || !before.solutions.contains_key(level));
        for (level, kept) in
            after.solutions.iter().filter(|(level, kept)| before.solutions(level) != Some(kept))
        {
            self.note_solution(level, kept.latest.clone());
            if let Some((solution, edits)) = kept.best.clone() {
                self.note_solved(level, solution, edits);
            }
        }
        self.won.retain(|level, _| after.won.contains_key(level) || !before.won.contains_key(level));
        for (level, record) in &after.won {
            if before.won.get(level) != Some(record) {
                self.note_win(level, record.best_seconds, record.after_save.clone());
                self.note_carried(level, record.carried.clone());
            }
        }
    }
}
