//! Levels as the editor holds them: their history, their files and their recovery copies. No egui here.
//!
//! A draft is a level's top-level fields, each followed on its own. So an unsaved edit to `walls` does
//! not clash with what a text editor, or the saving of an inline tree, does to `agents`.

mod disk;
mod recovery;
mod shelf;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

pub(super) use self::shelf::LevelDrafts;
use crate::{
    document::{Document, Json, JsonValue},
    project::{Origin, Project},
};

const MOST_UNDO_STEPS: usize = 500;
/// The oldest steps are also dropped when the history holds more list entries than this.
const MOST_UNDO_ENTRIES: usize = 500_000;

/// By lower-case name.
type Fields = BTreeMap<String, Arc<Json>>;
/// What to give some fields. `None` takes one out.
type Change = BTreeMap<String, Option<Arc<Json>>>;

pub(super) struct LevelDraft {
    pub origin: Origin,
    /// The project that it is linked in.
    pub project: Project,
    fields: Fields,
    /// What its file held when it could last be read.
    saved: Fields,
    /// That file without its fields' values: their order, their spelling and the comments round them.
    frame: Json,
    /// That file itself, whose layout a save keeps.
    original: Option<Document>,
    /// Grows with every change to the fields or the file.
    version: u64,
    /// The hash of the file's bytes at the last look.
    seen: Option<u64>,
    /// Why the file cannot be read. It may be only half written.
    pub unreadable: Option<String>,
    /// The fields that have changed in the file under unsaved edits.
    clashes: BTreeSet<String>,
    undo: Vec<Change>,
    redo: Vec<Change>,
    /// The gesture of the last edit. Further edits in it join its step.
    gesture: Option<u64>,
    recovery: recovery::Recovery,
}

impl LevelDraft {
    /// It is the same `Arc` for as long as the field is unchanged.
    pub fn field(&self, name: &str) -> Option<&Arc<Json>> {
        self.fields.get(name)
    }

    pub fn fields(&self) -> impl Iterator<Item = (&str, &Json)> {
        self.fields.iter().map(|(name, json)| (name.as_str(), &**json))
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn is_dirty(&self) -> bool {
        self.unsaved_fields().next().is_some()
    }

    fn unsaved_fields(&self) -> impl Iterator<Item = &String> {
        differences(&self.fields, &self.saved)
    }

    /// Sets or removes a field. It is one step of the history, unless the last edit had the same `gesture`.
    pub fn set(&mut self, name: &str, value: Option<Json>, gesture: Option<u64>) {
        self.commit([(name.to_owned(), value.map(|json| Arc::new(json.value.into())))].into(), gesture);
    }

    /// As [`Self::set`], for the entries of a list such as `walls`.
    pub fn edit_list(&mut self, name: &str, gesture: Option<u64>, edit: impl FnOnce(&mut Vec<Json>)) {
        let mut entries = self.field(name).map_or(Vec::new(), |list| list.items().to_vec());
        edit(&mut entries);
        let is_wanted = !entries.is_empty() || self.saved.contains_key(name);
        self.set(name, is_wanted.then(|| JsonValue::List(entries).into()), gesture);
    }

    fn commit(&mut self, mut change: Change, gesture: Option<u64>) {
        change.retain(|name, value| self.fields.get(name) != value.as_ref());
        if change.is_empty() {
            return;
        }
        let mut step = self.swap(change);
        if gesture.is_some() && gesture == self.gesture {
            step.extend(self.undo.pop().unwrap_or_default());
        }
        let entries = |step: &Change| step.values().flatten().map(|old| old.items().len()).sum::<usize>();
        while self.undo.len() >= MOST_UNDO_STEPS
            || self.undo.iter().map(entries).sum::<usize>() > MOST_UNDO_ENTRIES
        {
            self.undo.remove(0);
        }
        self.undo.push(step);
        self.redo.clear();
        self.gesture = gesture;
    }

    /// Makes a change, and gives the one that takes it back.
    fn swap(&mut self, mut change: Change) -> Change {
        self.version += 1;
        for (name, value) in &mut change {
            *value = match value.take() {
                Some(new) => self.fields.insert(name.clone(), new),
                None => self.fields.remove(name),
            };
        }
        change
    }

    /// Takes back all that a gesture has done, and leaves no step for it.
    pub fn cancel(&mut self, gesture: u64) {
        if self.gesture == Some(gesture) {
            self.step_history(false);
            self.redo.clear();
        }
    }

    pub fn can_step_history(&self, forward: bool) -> bool {
        !(if forward { &self.redo } else { &self.undo }).is_empty()
    }

    /// Undoes a step, or with `forward` redoes one.
    pub fn step_history(&mut self, forward: bool) {
        if let Some(step) = if forward { self.redo.pop() } else { self.undo.pop() } {
            let back = self.swap(step);
            (if forward { &mut self.undo } else { &mut self.redo }).push(back);
            self.gesture = None;
        }
    }

    /// Goes back to what the file holds, as a step that can be undone.
    pub fn revert(&mut self) {
        self.commit(self.as_saved(self.unsaved_fields()), None);
        self.clashes.clear();
    }

    fn as_saved<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> Change {
        names.into_iter().map(|name| (name.clone(), self.saved.get(name).cloned())).collect()
    }
}

/// The names of the fields that are not the same in both.
fn differences<'a>(a: &'a Fields, b: &'a Fields) -> impl Iterator<Item = &'a String> {
    let differs =
        |name: &&String| !a.get(*name).zip(b.get(*name)).is_some_and(|(a, b)| Arc::ptr_eq(a, b) || a == b);
    a.keys().filter(differs).chain(b.keys().filter(|name| !a.contains_key(*name)))
}

/// Takes the values out of an object, and leaves its frame.
fn take_fields(object: &mut Json) -> Fields {
    let members = object.members_mut().into_iter().flatten();
    members
        .map(|member| (member.key.to_lowercase(), Arc::new(std::mem::take(&mut member.value.value).into())))
        .collect()
}
