//! What a kind of prop can ask of the linker, which the world does not otherwise know.

use super::Detects;
use crate::{
    crossword::Crossword,
    document::FileKind,
    geometry::{Point, Polygon},
    id::Id,
    world::{Party, format::Stop},
};

/// One prop's place in a level file, as it is read.
pub(crate) trait Source {
    /// The shape in its `rect` or its `polygon`. `None` if that has an error, which has been reported.
    fn polygon(&mut self, rect: Option<[f64; 4]>, polygon: Option<Vec<Point>>) -> Option<Polygon>;

    fn error(&mut self, field: &str, message: &str, remedy: &str);

    fn need(&mut self, need: Need);
}

/// The level's bodies, teams, items and crates, for one prop to look up. An unknown name is reported at `field`.
pub(crate) trait Names {
    fn check_item(&mut self, field: &str, item: &Id);

    /// What the one or several names in a field mean. `None` if it is left out.
    fn detected(&mut self, field: &str) -> Option<Vec<Detects>>;

    /// `None` if the level has none.
    fn player(&self) -> Option<Detects>;
}

/// What a prop needs from other files.
pub(crate) enum Need {
    /// Agents of the prop's `archetype` and `tree`, who appear where it stands.
    Party { count: usize, route: Vec<Stop> },
    /// From the word list that its `words` names.
    Crossword { words: Id, seed: u64 },
    /// Only that the file exists, so nothing is supplied.
    File { field: &'static str, kind: FileKind, name: Id },
}

/// The answer to a [`Need`].
pub(crate) enum Supply {
    Party(Party),
    Crossword(Crossword),
}
