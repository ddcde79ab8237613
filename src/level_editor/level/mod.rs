//! The Level tab: draw the level itself. Every edit goes to its draft, and `reload` shows the result.
//!
//! `thing` reads what is in the draft, `template` makes one thing, and `edits`,
//! `cells`, `letters` and `wiring` are the commands. `handles`, `pointer` and `paint` are the part in the view of the
//! world, and `panel`, `palette`, `details`, `inspector`, `problems` and `mending` are the part beside it.

mod cells;
mod details;
mod edits;
mod handles;
mod inspector;
mod letters;
mod mending;
mod paint;
mod palette;
mod panel;
mod pointer;
mod problems;
mod signals;
mod template;
mod thing;
mod wiring;

use std::collections::{BTreeMap, BTreeSet};

use glassmind_editor::widgets::Suggestion;

use self::{
    cells::Cells,
    paint::Walks,
    pointer::Drag,
    template::Template,
    thing::{Family, Key, Thing},
    wiring::{Link, Plug},
};
use crate::{geometry::Point, workspace::LevelDraft};

pub(crate) use self::problems::{Culprit, Review};

/// What the next press in the world does.
#[derive(Clone, Default, PartialEq)]
enum Tool {
    #[default]
    Select,
    Place(Template),
    /// With the corners so far.
    Polygon(Vec<Point>),
    /// With the symbol that it paints.
    Cells(char),
    Route,
    /// With the end that has been chosen.
    Wire(Option<Plug>),
    /// A point for this widget of the inspector.
    Pick(egui::Id),
}

#[derive(Default)]
pub(crate) struct LevelTab {
    /// In the order of their keys.
    things: Vec<Thing>,
    links: Vec<Link>,
    /// As of the last look at the world.
    cells: Cells,
    /// The version of the draft that they were read from.
    version: Option<u64>,
    /// Where on the screen the things with no place in the world are shown.
    chips: BTreeMap<Key, egui::Rect>,
    walks: Walks,
    /// What expressions can name, while a field is typed in.
    signals: Vec<Suggestion>,
    selection: BTreeSet<Key>,
    tool: Tool,
    drag: Option<Drag>,
    /// An index into [`palette::SNAPS`].
    snap: usize,
    picked: Option<(egui::Id, Point)>,
    /// Where the pointer is in the world, and the middle of the view.
    pub pointer: Option<Point>,
    centre: Point,
    commands: u64,
    /// What the last command did beyond what can be seen, for the editor to tell.
    news: Option<String>,
    /// The rows to open and scroll to, from the outermost.
    revealed: Vec<egui::Id>,
    /// The version of the draft at which its raw text last failed to be read.
    tried_text: Option<u64>,
    /// Why the last command was not carried out.
    pub message: Option<String>,
    /// The archetypes to offer, read when the tab is opened.
    archetypes: Option<Vec<String>>,
    /// How far the user has dragged the floor, in screen points, for the camera to take.
    pub pan: egui::Vec2,
    /// Whether its panel has been laid out since it was opened.
    pub is_shown: bool,
}

impl LevelTab {
    /// For another level, or the same one started again.
    pub fn reset(&mut self) {
        *self = Self { snap: self.snap, commands: self.commands, ..Self::default() };
    }

    /// For when the tab goes out of sight: a drag ends where it is.
    pub fn leave(&mut self) {
        self.drag = None;
        self.tool = Tool::Select;
        self.message = None;
        self.archetypes = None;
        self.is_shown = false;
    }

    /// Whether a drag or a polygon is under way, which Ctrl+Z is then about.
    pub fn is_in_a_gesture(&self) -> bool {
        self.drag.is_some() || matches!(&self.tool, Tool::Polygon(corners) if !corners.is_empty())
    }

    /// Gives whether there was a drag, a tool or a selection to back out of.
    pub fn back_out(&mut self, draft: &mut LevelDraft) -> bool {
        self.message = None;
        if let Some(drag) = self.drag.take() {
            draft.cancel(drag.gesture);
            return true;
        }
        std::mem::take(&mut self.tool) != Tool::Select || !std::mem::take(&mut self.selection).is_empty()
    }

    /// Takes in what undo, another tab or a text editor has done to the draft.
    fn follow(&mut self, draft: &LevelDraft) {
        if self.version == Some(draft.version()) {
            return;
        }
        let before = std::mem::take(&mut self.things);
        self.read(draft);
        // With a thing more or less in its list, a number would mean another one.
        let count = |things: &[Thing], family| things.iter().filter(|it| it.key.family == family).count();
        for family in Family::ALL {
            if count(&before, family) != count(&self.things, family) {
                self.selection.retain(|key| key.family != family);
            }
        }
        let things = &self.things;
        self.selection.retain(|key| things.binary_search_by_key(key, |thing| thing.key).is_ok());
        if let Tool::Cells(symbol) = &mut self.tool
            && *symbol != cells::FLOOR
            && !letters::legend(cells::grid_of(draft)).contains_key(symbol)
        {
            *symbol = cells::WALL;
        }
        self.drag = None;
        self.message = None;
        if let Tool::Wire(plug) = &mut self.tool {
            *plug = None;
        }
    }

    /// Call after each of the tab's own edits.
    fn read(&mut self, draft: &LevelDraft) {
        self.things = thing::read_all(&|field| draft.field(field).map(|json| &**json));
        self.links = wiring::read_links(draft, &self.things);
        self.version = Some(draft.version());
    }

    fn thing(&self, key: Key) -> Option<&Thing> {
        self.things.binary_search_by_key(&key, |thing| thing.key).ok().map(|index| &self.things[index])
    }

    /// The selected thing, if there is exactly one.
    fn selected(&self) -> Option<&Thing> {
        self.thing(*self.selection.first().filter(|_| self.selection.len() == 1)?)
    }

    /// A gesture for one command, so that all its edits are one step. The editor's own count up from 0.
    fn begin_command(&mut self) -> u64 {
        self.commands += 1;
        self.message = None;
        u64::MAX - self.commands
    }
}
