use super::{Failure, listen::Listen};
use crate::project::Project;

/// Opens the window. This is what `glassmind` alone does.
#[derive(clap::Args)]
pub(super) struct Play {
    /// A level's path or name. [default: wilds]
    level: Option<String>,
    #[command(flatten)]
    listen: Listen,
}

impl Play {
    pub fn demo(listen: Listen) -> Self {
        Self { level: None, listen }
    }

    #[cfg(feature = "app")]
    pub fn run(self, project: &Project) -> Result<(), Failure> {
        let name = self.level.unwrap_or_else(|| "wilds".to_owned());
        let mut problems = crate::Problems::default();
        let level = super::accept(project.open_level(&name, &mut problems), problems)?;
        if let Some(fault) = crate::app::display_fault() {
            return Err(no_window(&fault));
        }
        let listener = self.listen.open(&level.level)?;
        crate::app::play(name, level, listener);
        Ok(())
    }

    #[cfg(not(feature = "app"))]
    pub fn run(self, _: &Project) -> Result<(), Failure> {
        Err(no_window("this build has no window"))
    }
}

fn no_window(reason: &str) -> Failure {
    Failure::Unavailable(format!(
        "{reason}; these commands work without one: check, fmt, run, why, replay, test, trace, path, crossword"
    ))
}
