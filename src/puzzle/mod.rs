//! Levels that are won by changing a mind: what may be changed, and how many edits a solution has.
//!
//! A solution is judged by how it differs from the level's own graphs, so it does not matter how it was made.

mod outline;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use self::outline::Outline;
use crate::{
    document::{FileKind, Json},
    world::format::{FreedomsFile, PuzzleFile},
};

#[derive(Debug)]
pub(crate) struct Puzzle {
    pub file: PuzzleFile,
    pub graphs: Vec<PuzzleGraph>,
}

/// A graph that the player may change.
#[derive(Debug)]
pub(crate) struct PuzzleGraph {
    pub freedoms: FreedomsFile,
    pub kind: FileKind,
    /// What the world calls it.
    pub name: String,
    /// As the level has it.
    pub original: Outline,
    pub palette: Vec<Json>,
}

impl Puzzle {
    /// How many edits a solution has, or why it is not allowed. `solution` gives each graph that it has a version of.
    pub fn edits<'a>(&self, solution: impl Fn(&PuzzleGraph) -> Option<&'a Json>) -> Result<usize, String> {
        let mut edits = 0;
        for graph in &self.graphs {
            if let Some(root) = solution(graph) {
                edits += graph.edits(&Outline::of(root)?)?;
            }
        }
        match self.file.budget {
            Some(budget) if edits > budget => {
                Err(format!("That makes {}, and this puzzle allows {budget}.", count_of_edits(edits)))
            }
            _ => Ok(edits),
        }
    }
}

pub(crate) fn count_of_edits(edits: usize) -> String {
    format!("{edits} edit{}", if edits == 1 { "" } else { "s" })
}

impl PuzzleGraph {
    /// The node of the palette that a node is a copy of. A second `fetch` is `fetch_2`.
    pub fn piece(&self, id: &str) -> Option<&Json> {
        if self.original.nodes.contains_key(id) {
            return None;
        }
        let named = |name: &str| self.palette.iter().find(|piece| piece.text_of("id") == Some(name));
        let stem = id.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok());
        named(id).or_else(|| named(stem?.0))
    }

    /// Its own, and those of its palette.
    pub fn node_ids(&self) -> impl Iterator<Item = &str> + Clone {
        let pieces = self.palette.iter().filter_map(|piece| piece.text_of("id"));
        self.original.nodes.keys().map(String::as_str).chain(pieces)
    }

    pub fn open_fields(&self, id: &str) -> &[String] {
        let name = self.piece(id).and_then(|piece| piece.text_of("id")).unwrap_or(id);
        self.freedoms.fields.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn choices(&self, field: &str) -> &[serde_json::Value] {
        let named = self.freedoms.choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(field));
        named.map_or(&[], |(_, choices)| choices)
    }

    pub fn takes_children(&self, id: &str) -> bool {
        self.is_added_or_among(id, &self.freedoms.add_to)
    }

    pub fn is_loose(&self, id: &str) -> bool {
        self.is_added_or_among(id, &self.freedoms.loose)
    }

    fn is_added_or_among(&self, id: &str, listed: &[crate::Id]) -> bool {
        !self.original.nodes.contains_key(id) || listed.iter().any(|it| it.as_str() == id)
    }
}
