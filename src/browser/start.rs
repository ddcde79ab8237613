//! Opens what the page's address asks for, or else the title screen.

use std::path::Path;

use crate::{
    app,
    document::{Problems, files},
    history::{RunFile, Scenario, StoredRun, Timeline},
    project::Project,
};

/// Gives why the title screen has opened in place of what was asked for, if it has.
pub(super) fn play(
    project: &Project,
    level: Option<String>,
    run: Option<&Path>,
) -> Result<Option<String>, String> {
    crate::workspace::finish_interrupted_saves(Path::new(super::files::ROOT));
    let mut problems = Problems::default();
    if let Some(run) = run.and_then(|path| read_run(project, path, &mut problems)) {
        app::watch(project, run);
        return Ok(None);
    }
    if let Some(name) = level
        && let Some(opened) = project
            .open_level(&name, &mut problems)
            .or_else(|| project.open_broken_level(&name).filter(|_| project.offers_the_editor()))
    {
        app::play(name, opened, None, None, false);
        return Ok(None);
    }
    // One level with errors does not keep the others from being played.
    let open = |name: String| Some((project.open_level(&name, &mut Problems::default())?, name));
    let first = app::catalogue(project).into_iter().find_map(|entry| open(entry.name));
    let blank = || Some((project.open_blank_level()?, String::new()));
    let (opened, name) = first.or_else(blank).ok_or("No level can be opened.")?;
    app::play(name, opened, None, None, true);
    Ok(problems.has_errors().then(|| problems.to_string()))
}

/// A replay or a save, or the run that a scenario describes.
fn read_run(project: &Project, path: &Path, problems: &mut Problems) -> Option<StoredRun> {
    let document = files::read_document(path, problems)?;
    if RunFile::of(&document.root) != Some(RunFile::Scenario) {
        return StoredRun::read(&document, &project.registry, problems);
    }
    let scenario = Scenario::read(&document, path, project, problems)?;
    Some(StoredRun {
        kind: RunFile::Scenario,
        level: document.root.text_of("level").unwrap_or_default().to_owned(),
        made_by: String::new(),
        is_untouched: true,
        is_test: false,
        guide: Vec::new(),
        elsewhere: Default::default(),
        timeline: Timeline::new(scenario.recording(scenario.seed)),
    })
}
