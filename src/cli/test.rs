use std::{
    collections::BTreeSet,
    io::Write,
    path::{Path, PathBuf},
};

use rayon::prelude::*;

use super::{Failure, progress::Progress, tell};
use crate::{
    document::{Problems, files},
    history::{MOST_SEEDS, RunFile, Scenario},
    project::Project,
};

/// Of the seeds that fail, this many are listed.
const LISTED_SEEDS: usize = 10;

/// Runs behaviour scenarios, and says why each failure happened.
#[derive(clap::Args)]
pub(super) struct Test {
    /// Scenarios, or folders to search for them.
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run each with this many seeds, counting up from its own.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_SEEDS))]
    seeds: Option<u64>,
    /// Use this in place of each scenario's first seed.
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl Test {
    pub fn run(self, project: &Project, out: &mut dyn Write) -> Result<(), Failure> {
        let (mut passed, mut failed, mut visited) = (0, 0, BTreeSet::new());
        for path in &self.paths {
            let is_new = !visited.contains(&files::resolved(path));
            let scenarios =
                if files::is_folder(path) { scenarios_in(path, &mut visited) } else { vec![path.clone()] };
            if scenarios.is_empty() && is_new {
                tell(&format!("glassmind: {} holds no file with \"kind\": \"scenario\"", files::shown(path)));
                failed += 1;
            }
            for scenario in scenarios {
                *if self.try_file(&scenario, project, out)? { &mut passed } else { &mut failed } += 1;
                out.flush()?;
            }
        }
        writeln!(out, "{passed} passed, {failed} failed")?;
        out.flush()?;
        if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
    }

    fn try_file(&self, path: &Path, project: &Project, out: &mut dyn Write) -> Result<bool, Failure> {
        let (file, mut problems) = (files::shown(path), Problems::default());
        let document = files::read_document(path, &mut problems);
        let Some(scenario) =
            document.and_then(|document| Scenario::read(&document, path, project, &mut problems))
        else {
            writeln!(out, "FAIL {file} cannot be read")?;
            out.flush()?;
            tell(&problems);
            return Ok(false);
        };
        let count = if scenario.takes_seeds() { self.seeds.unwrap_or(scenario.seeds) } else { 1 };
        let seeds =
            (0..count).into_par_iter().map(|nth| self.seed.unwrap_or(scenario.seed).wrapping_add(nth));
        let progress = Progress::new("Testing", count, "seeds");
        let failures: Vec<_> = seeds
            .map(|seed| (seed, scenario.try_seed(seed)))
            .inspect(|_| progress.advance())
            .filter(|(_, misses)| !misses.is_empty())
            .collect();
        drop(progress);
        let Some((seed, misses)) = failures.first() else {
            writeln!(
                out,
                "ok   {file}{}",
                if count > 1 { format!(" ({count} seeds)") } else { String::new() }
            )?;
            return Ok(true);
        };
        let listed: Vec<_> = failures.iter().take(LISTED_SEEDS).map(|(seed, _)| seed.to_string()).collect();
        let more = if failures.len() > LISTED_SEEDS { ", …" } else { "" };
        match count {
            1 if !scenario.takes_seeds() => writeln!(out, "FAIL {file}")?,
            1 => writeln!(out, "FAIL {file} (seed {seed})")?,
            _ => writeln!(
                out,
                "FAIL {file} ({} of {count} seeds: {}{more}). With seed {seed}:",
                failures.len(),
                listed.join(", ")
            )?,
        }
        for line in scenario.account(misses, *seed).lines() {
            writeln!(out, "  {line}")?;
        }
        Ok(false)
    }
}

/// A file that is too broken to tell counts if it mentions a scenario, so that a typo cannot skip a test.
fn scenarios_in(folder: &Path, visited: &mut BTreeSet<PathBuf>) -> Vec<PathBuf> {
    if !visited.insert(files::resolved(folder)) {
        return Vec::new();
    }
    let is_scenario = |path: &Path| {
        let mut problems = Problems::default();
        match files::read_document(path, &mut problems).filter(|_| !problems.has_errors()) {
            Some(file) => {
                RunFile::of(&file.root) == Some(RunFile::Scenario) || file.root.get("expect").is_some()
            }
            None => {
                files::read(path).map_or(true, |bytes| String::from_utf8_lossy(&bytes).contains("scenario"))
                    || folder.ends_with("scenarios")
            }
        }
    };
    let within = |path: PathBuf| {
        if files::is_folder(&path) {
            let is_foreign = path.ends_with("target") || path.ends_with("node_modules");
            return if is_foreign { Vec::new() } else { scenarios_in(&path, visited) };
        }
        let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        Vec::from_iter((is_json && is_scenario(&path)).then_some(path))
    };
    files::entries(folder).into_iter().flat_map(within).collect()
}
