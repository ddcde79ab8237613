use std::{io::Write, path::PathBuf};

use rayon::prelude::*;
use serde_json::json;

use super::{Failure, accept, load_level};
use crate::{
    document::{Problems, Report, Span, files, limits, quoted},
    geometry::Point,
    project::Project,
};

/// Finds shortest paths in a level, and prints one as JSON for each query.
#[derive(clap::Args)]
pub(super) struct FindPaths {
    /// A level's path or name.
    level: String,
    /// A file with `sx sy gx gy` on each line.
    #[arg(long, value_name = "FILE")]
    queries: PathBuf,
    /// The body's radius in metres. With 0, a path may touch walls.
    #[arg(long, value_name = "R", default_value_t = 0.4, value_parser = radius)]
    radius: f64,
}

fn radius(text: &str) -> Result<f64, String> {
    let radius = text.parse().ok().filter(|radius| (0.0..=limits::BODY_RADIUS).contains(radius));
    radius.ok_or_else(|| format!("it must be a number from 0 to {}", limits::BODY_RADIUS))
}

impl FindPaths {
    pub fn run(self, project: &Project, out: &mut dyn Write) -> Result<(), Failure> {
        let level = load_level(project, &self.level)?;
        let mut problems = Problems::default();
        let source = files::read_source(&self.queries, &mut problems);
        let queries = source.map(|source| read_queries(&source.text, &mut problems.about(&source)));
        let answer = |&[from, to]: &[Point; 2]| match level.map.find_path(from, to, self.radius) {
            Some(path) => json!({ "length": path.length, "points": path.points }),
            None => json!({ "length": null }),
        };
        for batch in accept(queries, problems)?.chunks(1024) {
            let answers: Vec<_> = batch.par_iter().map(answer).collect();
            for answer in answers.iter() {
                writeln!(out, "{answer}")?;
            }
        }
        Ok(())
    }
}

/// Numbers may be set apart by spaces, tabs, commas or semicolons. `#` and `//` start a comment.
fn read_queries(text: &str, report: &mut Report) -> Vec<[Point; 2]> {
    const REMEDY: &str =
        "write four numbers, sx sy gx gy, with a dot for decimals; start any other line with #";
    let span_of = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Span::new(start, start + part.len())
    };
    let mut queries = Vec::new();
    for line in text.split(['\n', '\r']) {
        // A spreadsheet's #REF! is no comment: skipping its line would shift every later answer.
        let has_cell_error = ["#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NUM!", "#NAME?"]
            .iter()
            .any(|error| line.contains(error));
        let line = ["#", "//"][usize::from(has_cell_error)..]
            .iter()
            .fold(line, |line, mark| line.split(mark).next().unwrap_or(line));
        let words = line
            .split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
            .filter(|word| !word.is_empty());
        let numbers: Result<Vec<f64>, &str> = words
            .map(|word| word.parse().ok().filter(|number: &f64| number.is_finite()).ok_or(word))
            .collect();
        match numbers.as_deref() {
            Ok([]) => {}
            Ok(&[sx, sy, gx, gy]) => queries.push([Point::new(sx, sy), Point::new(gx, gy)]),
            Ok(numbers) => {
                report.error(span_of(line), format!("this line has {} numbers, not 4", numbers.len()), REMEDY)
            }
            Err(word) => report.error(span_of(word), format!("{} is not a number", quoted(word)), REMEDY),
        }
    }
    queries
}
