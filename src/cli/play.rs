use super::{Failure, load_level};
use crate::project::Project;

const FIRST_LEVEL: &str = "wilds";
const HEADLESS: &str = "these commands need none: check, fmt, run, trace, path (see glassmind --help)";

/// Opens the window. This is what `glassmind` alone does.
#[derive(clap::Args, Default)]
pub(super) struct Play {
    /// A level's path or name. [default: wilds]
    level: Option<String>,
}

impl Play {
    pub fn run(self, project: &Project) -> Result<(), Failure> {
        let (_level, _project) = load_level(project, self.level.as_deref().unwrap_or(FIRST_LEVEL))?;
        Err(Failure::Unavailable(format!("this build has no window; {HEADLESS}")))
    }
}
