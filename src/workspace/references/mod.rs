//! Where files name each other and the things of a level, so that a rename or a removal can follow them.
//!
//! `walk` finds the texts in a file that may hold a name, `words` rewrites one such text, and `survey` does
//! so across a project.

mod survey;
mod walk;
mod words;

pub use self::{
    survey::{Reach, Survey},
    walk::{Site, Walker},
    words::{with_signals, without_signals},
};
use crate::document::{FileKind, Json};

/// What a file is. Scenarios and the manifest name other files, and none names them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    File(FileKind),
    Scenario,
    Manifest,
}

impl Kind {
    pub const LEVEL: Self = Self::File(FileKind::Level);

    pub fn of(root: &Json) -> Option<Self> {
        Self::named(root.text_of("kind")?.trim())
    }

    pub fn named(keyword: &str) -> Option<Self> {
        let mut all = FileKind::ALL.into_iter().map(Self::File).chain([Self::Scenario, Self::Manifest]);
        all.find(|kind| kind.keyword().eq_ignore_ascii_case(keyword))
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Self::File(kind) => kind.keyword(),
            Self::Scenario => "scenario",
            Self::Manifest => crate::project::PROJECT_KIND,
        }
    }
}
