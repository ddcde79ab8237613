#[cfg(feature = "app")]
use std::path::Path;

use super::{Failure, crowd::Crowd, listen::Listen};
#[cfg(feature = "app")]
use crate::document::{FileKind, files};
use crate::project::Project;

/// Opens the window. This is what `glassmind` alone does.
#[derive(clap::Args)]
pub(super) struct Play {
    /// A level's path or name, or a project's folder. [default: the title screen]
    level: Option<String>,
    #[command(flatten)]
    crowd: Crowd,
    #[command(flatten)]
    listen: Listen,
}

impl Play {
    pub fn demo(listen: Listen) -> Self {
        Self { level: None, crowd: Crowd::default(), listen }
    }

    #[cfg(feature = "app")]
    pub fn run(self, project: &Project) -> Result<(), Failure> {
        if let Some(home) = files::home_folder() {
            crate::workspace::finish_interrupted_saves(&home);
        }
        let is_given = self.level.is_some();
        let (project, names) = levels_on_offer(self.level, project)?;
        let mut problems = crate::Problems::default();
        project.read_manifest(&mut problems);
        if !problems.is_empty() {
            super::tell(&problems);
        }
        let open = |name: &String| {
            let mut problems = crate::Problems::default();
            Ok((name.clone(), super::accept(project.open_level(name, &mut problems), problems)?))
        };
        // One level with errors does not keep the others from being played.
        let mut opened: Result<_, Failure> = open(&names[0]);
        for name in &names[1..] {
            let Err(failure) = &opened else { break };
            super::tell(failure);
            opened = open(name);
        }
        // With a window to show it in, it opens in the editor to be mended.
        if let Err(failure) = &opened
            && crate::app::display_fault().is_none()
            && project.offers_the_editor()
            && let Some(broken) = project.open_broken_level(&names[0])
        {
            super::tell(failure);
            opened = Ok((names[0].clone(), broken));
        }
        let (name, mut level) = opened?;
        self.crowd.resize(&mut level.level)?;
        if let Some(fault) = crate::app::display_fault() {
            return Err(no_window(&fault));
        }
        let listener = self.listen.open(&level.level)?;
        #[cfg(windows)]
        super::console::leave();
        crate::app::play(name, level, self.crowd.agents, listener, !is_given || names.len() > 1);
        Ok(())
    }

    #[cfg(not(feature = "app"))]
    pub fn run(self, _: &Project) -> Result<(), Failure> {
        Err(no_window("this build has no window"))
    }
}

/// One level or more, and the project to open them in.
#[cfg(feature = "app")]
fn levels_on_offer(given: Option<String>, project: &Project) -> Result<(Project, Vec<String>), Failure> {
    let paths =
        |project: &Project| project.own_levels().values().map(|path| files::shown(path)).collect::<Vec<_>>();
    let listed = |project: &Project| {
        let names: Vec<_> = crate::app::catalogue(project).into_iter().map(|level| level.name).collect();
        Some(names).filter(|names| project.manifest().is_some() && !names.is_empty())
    };
    let Some(given) = given else {
        if let Some(names) = listed(project) {
            return Ok((project.clone(), names));
        }
        // A project with all of the demo's levels is the demo's own source.
        let (own, demo) =
            (project.own_levels(), Project::built_in(project.registry.clone()).list(FileKind::Level));
        let is_demo = project.working_root().is_none()
            || own.is_empty()
            || demo.keys().all(|name| own.contains_key(name));
        let built_in = || {
            crate::app::catalogue(project)
                .into_iter()
                .filter(|level| level.shelf == crate::app::Shelf::BuiltIn)
        };
        let levels = if is_demo { built_in().map(|level| level.name).collect() } else { paths(project) };
        return Ok((project.clone(), levels));
    };
    if files::is_folder(Path::new(&given)) {
        let inside = project.within(Path::new(&given));
        let levels = listed(&inside).unwrap_or_else(|| paths(&inside));
        if !levels.is_empty() {
            return Ok((inside, levels));
        }
        if !project.list(FileKind::Level).contains_key(&given) {
            let remedy = "put one in its levels/ folder, or start a project there with `glassmind new`";
            return Err(Failure::Unavailable(format!("the folder {given} holds no level; {remedy}")));
        }
    }
    Ok((project.clone(), vec![given]))
}

fn no_window(reason: &str) -> Failure {
    Failure::Unavailable(format!(
        "{reason}; these commands work without one: \
         new, copy, schema, check, fmt, run, why, replay, test, trace, path, crossword, import, export"
    ))
}
