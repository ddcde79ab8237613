//! A terminal, which is on once the player has solved its crossword.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    crossword::Crossword,
    document::{Shape, record},
    geometry::Point,
    id::Id,
    world::{
        Focus, Handling, Prop, PropKind, PropPlan, Stage, Thing,
        props::{
            kind::{Kind, KindInfo, SwitchSound},
            linking::{Need, Source, Supply},
            rules::LiveProp,
        },
    },
};

record! {
    pub(crate) struct TerminalFile: Record {
        /// Where it stands.
        at: Point,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// The heading of its puzzle.
        title: String = "Crossword",
        /// What it says once it is solved.
        solved: String = "Solved",
        /// The name of a word list in assets/, without .txt.
        words: Id = "crossword",
        /// Decides the grid.
        seed: u64 = 0,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#7fd6e8",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Terminal {
    pub title: String,
    /// What it says once it is solved.
    pub solved: String,
    pub puzzle: Arc<Crossword>,
}

impl Kind for Terminal {
    type File = TerminalFile;
    const INFO: KindInfo =
        KindInfo { talk: None, switch_sound: Some(SwitchSound::Chime), ..KindInfo::DEFAULT };

    fn read(file: TerminalFile, source: &mut dyn Source) -> Option<PropPlan> {
        source.need(Need::Crossword { words: file.words, seed: file.seed });
        let terminal = Self { title: file.title, solved: file.solved, puzzle: Arc::default() };
        Some(PropPlan::new(terminal, file.id, file.at, false, file.color))
    }

    fn supply(&mut self, supply: Supply) {
        if let Supply::Crossword(puzzle) = supply {
            self.puzzle = puzzle.into();
        }
    }

    fn handling(&self, index: u32, _: &Prop) -> Option<Handling> {
        Some(Handling::Attend(Thing::Prop(index)))
    }

    fn handle(&self, terminal: &mut LiveProp, _: u32, _: Handling) {
        terminal.stage.progress.focus = Some(Focus::Terminal(terminal.plan().id.clone()));
    }

    fn prompt(&self, _: &Stage) -> String {
        self.title.clone()
    }
}

impl PropPlan {
    pub fn terminal(&self) -> Option<&Terminal> {
        if let PropKind::Terminal(terminal) = &self.kind { Some(terminal) } else { None }
    }
}
