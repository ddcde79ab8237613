//! Undo and redo. Each file has its own history, and a step that spans files is in the history of each.
//!
//! A step can be taken back while later ones stay, unless they build on it: they change the same part of a
//! file, or they add or remove a name that it gave or took away.

use std::collections::BTreeSet;

use super::{Change, Content, FileId, Store, Topic, Version, merge};

const MOST_STEPS: usize = 2_000;
/// The oldest steps are also dropped when the history holds more JSON values than this.
const MOST_VALUES: usize = 4_000_000;

/// Which way to step through a history.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    /// Back.
    Undo,
    /// On again.
    Redo,
}

#[derive(Debug)]
pub(super) struct Patch {
    pub file: FileId,
    pub before: Version,
    pub after: Version,
}

#[derive(Debug)]
pub(super) struct Step {
    pub id: u64,
    /// Steps that were once undone together go together from then on.
    batch: u64,
    pub gesture: Option<u64>,
    pub patches: Vec<Patch>,
    pub topics: BTreeSet<Topic>,
    pub names: BTreeSet<String>,
    weight: usize,
}

/// A step that has been undone is kept the other way round, so both stacks are taken back alike.
#[derive(Debug, Default)]
pub(super) struct History {
    pub done: Vec<Step>,
    pub undone: Vec<Step>,
}

impl Patch {
    fn moves(&self) -> bool {
        self.before.path != self.after.path || self.before.exists != self.after.exists
    }

    fn contents(&self) -> [&Content; 2] {
        [&self.before.content, &self.after.content]
    }
}

/// Whether a file takes or leaves one of these names between two versions, or gains or loses a mention of one.
pub(super) fn concerns(names: &BTreeSet<String>, before: &Version, after: &Version) -> bool {
    if names.is_empty() {
        return false;
    }
    let fields = before.content.differences(&after.content);
    names.iter().any(|name| {
        [before, after].iter().any(|version| version.name().eq_ignore_ascii_case(name))
            || before.content.mentions(&fields, name) != after.content.mentions(&fields, name)
    })
}

impl Step {
    pub fn files(&self) -> BTreeSet<FileId> {
        let patched = self.patches.iter().map(|patch| patch.file);
        patched.chain(self.topics.iter().map(|topic| topic.file)).collect()
    }

    fn is_about(&self, topic: &Topic) -> bool {
        self.topics.contains(topic)
            || (topic.part.is_empty() && self.patches.iter().any(|patch| patch.file == topic.file))
    }

    fn shares_a_name_with(&self, other: &Self) -> bool {
        let heeds = |one: &Self, other: &Self| {
            other.patches.iter().any(|patch| concerns(&one.names, &patch.before, &patch.after))
        };
        !self.names.is_disjoint(&other.names) || heeds(self, other) || heeds(other, self)
    }

    fn weigh(&mut self) {
        let weight = |patch: &Patch| {
            let [before, after] = patch.contents();
            after.weight(&before.differences(after))
        };
        self.weight = self.patches.iter().map(weight).sum();
    }
}

impl History {
    fn stack(&self, way: Way) -> &[Step] {
        if way == Way::Undo { &self.done } else { &self.undone }
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.done.iter().chain(&self.undone)
    }

    fn trim(&mut self) {
        let mut weight: usize = self.done.iter().map(|step| step.weight).sum();
        while self.done.len() > MOST_STEPS || (weight > MOST_VALUES && self.done.len() > 1) {
            weight -= self.done.remove(0).weight;
        }
    }
}

impl Store {
    /// Makes a change as one step, or joins it to the last step if that had the same gesture.
    pub fn commit(&mut self, change: Change) {
        let Change { versions, topics, mut names, gesture } = change;
        let mut patches = Vec::new();
        for (file, after) in versions {
            let patch = Patch { file, before: self[file].now.clone(), after };
            if patch.moves() {
                names.extend([&patch.before, &patch.after].map(|version| version.name().to_owned()));
            }
            if patch.before != patch.after {
                self.draft_mut(file).now = patch.after.clone();
                self.touch(file);
                patches.push(patch);
            }
        }
        let is_joined =
            gesture.is_some() && self.history.done.last().is_some_and(|last| last.gesture == gesture);
        if patches.is_empty() && (names.is_empty() || !is_joined) {
            return;
        }
        let id = self.revision;
        let mut step = Step { id, batch: id, gesture, patches, topics, names, weight: 0 };
        if let Some(earlier) = self.history.done.pop_if(|_| is_joined) {
            self.ties.forget(earlier.id);
            step = joined(earlier, step);
        }
        step.weigh();
        self.forget_redoing_of(&step);
        self.ties.flip(&step);
        self.history.done.push(step);
        self.history.trim();
        self.drop_spent_ties();
    }

    /// What was undone in the files of a new step cannot be redone, nor can what builds on that.
    fn forget_redoing_of(&mut self, new: &Step) {
        let (files, mut dropped) = (new.files(), Vec::new());
        let mut kept = Vec::new();
        for step in std::mem::take(&mut self.history.undone).into_iter().rev() {
            let follows = |other: &Step| other.batch == step.batch || self.are_ordered(&step, other);
            if !step.files().is_disjoint(&files)
                || step.shares_a_name_with(new)
                || dropped.iter().any(follows)
            {
                dropped.push(step);
            } else {
                kept.push(step);
            }
        }
        kept.reverse();
        self.history.undone = kept;
    }

    /// Whether two steps have to be taken back in the reverse of the order that they came in.
    fn are_ordered(&self, one: &Step, other: &Step) -> bool {
        let clash = |a: &Patch, b: &Patch| {
            let grain = self[a.file].format.grain;
            a.file == b.file && (a.moves() || b.moves() || merge::overlap(a.contents(), b.contents(), grain))
        };
        one.patches.iter().any(|a| other.patches.iter().any(|b| clash(a, b))) || one.shares_a_name_with(other)
    }

    fn last_about(&self, topic: &Topic, way: Way) -> Option<usize> {
        let stack = self.history.stack(way);
        let last = stack.iter().rposition(|step| step.is_about(topic))?;
        // Undoing the bare creation of a file would leave nowhere to redo it from.
        let is_creation = matches!(&stack[last].patches[..], [only] if !only.before.exists);
        (way == Way::Redo || !is_creation).then_some(last)
    }

    /// Whether a topic's history has a step that way.
    pub fn can_step(&self, topic: &Topic, way: Way) -> bool {
        self.last_about(topic, way).is_some()
    }

    /// The places in its stack of the topic's last step, and of all that must go with it. Earliest first.
    fn plan(&self, topic: &Topic, way: Way) -> Vec<usize> {
        let stack = self.history.stack(way);
        let Some(last) = self.last_about(topic, way) else { return Vec::new() };
        let mut batches = BTreeSet::from([stack[last].batch]);
        let mut plan: Vec<usize> = Vec::new();
        for (place, step) in stack.iter().enumerate() {
            if batches.contains(&step.batch)
                || plan.iter().any(|&early| self.are_ordered(&stack[early], step))
            {
                batches.insert(step.batch);
                plan.push(place);
            }
        }
        // A batch lies in one piece, and may have been met in its middle.
        (0..stack.len()).filter(|&place| batches.contains(&stack[place].batch)).collect()
    }

    /// The files in which [`Self::step`] would also take back other steps, as those build on the topic's.
    pub fn also_stepped(&self, topic: &Topic, way: Way) -> BTreeSet<FileId> {
        let stack = self.history.stack(way);
        let own = self.last_about(topic, way).map(|last| stack[last].batch);
        let steps = self.plan(topic, way).into_iter().map(|place| &stack[place]);
        let others = steps.filter(|step| Some(step.batch) != own);
        others.flat_map(|step| &step.patches).map(|patch| patch.file).collect()
    }

    /// Undoes or redoes the topic's last step, with all that builds on it. Gives the files that changed.
    pub fn step(&mut self, topic: &Topic, way: Way) -> Result<BTreeSet<FileId>, String> {
        let plan = self.plan(topic, way);
        self.take_back(&plan, way)
    }

    /// Takes back all that a gesture has done, and leaves no step for it.
    pub fn cancel(&mut self, gesture: u64) {
        let last = self.history.done.len().checked_sub(1);
        if let Some(last) = last.filter(|&last| self.history.done[last].gesture == Some(gesture))
            && self.take_back(&[last], Way::Undo).is_ok()
        {
            self.history.undone.pop();
        }
    }

    fn take_back(&mut self, plan: &[usize], way: Way) -> Result<BTreeSet<FileId>, String> {
        let mut change = Change::default();
        for patch in plan.iter().rev().flat_map(|&place| &self.history.stack(way)[place].patches) {
            let now = change.versions.get(&patch.file).unwrap_or(&self[patch.file].now);
            change.versions.insert(patch.file, self.without(now, patch));
        }
        self.check_places(&change)?;
        let files = change.versions.keys().copied().collect();
        for (file, version) in change.versions {
            self.draft_mut(file).now = version;
            self.touch(file);
        }
        let History { done, undone } = &mut self.history;
        let (from, to) = if way == Way::Undo { (done, undone) } else { (undone, done) };
        for &place in plan.iter().rev() {
            let mut step = from.remove(place);
            step.batch = self.revision;
            step.gesture = None;
            for patch in &mut step.patches {
                std::mem::swap(&mut patch.before, &mut patch.after);
            }
            self.ties.flip(&step);
            to.push(step);
        }
        self.end_gesture();
        self.drop_spent_ties();
        Ok(files)
    }

    /// `now` as it would be had the patch not been made.
    fn without(&self, now: &Version, Patch { file, before, after }: &Patch) -> Version {
        let (mut content, clashes) =
            merge::merge(&after.content, &now.content, &before.content, self[*file].format.grain);
        for name in clashes {
            content.put(&name, before.content.field(&name).cloned());
        }
        // The file may have been laid out anew since, which is no step to take back.
        let layouts = [before, after].map(|it| it.content.original.as_ref().map(std::sync::Arc::as_ptr));
        if layouts[0] == layouts[1] {
            content.original.clone_from(&now.content.original);
        }
        Version { content, ..before.clone() }
    }

    /// No two drafts may end at one path.
    fn check_places(&self, change: &Change) -> Result<(), String> {
        for (&file, version) in change.versions.iter().filter(|(_, version)| version.exists) {
            for (other, draft) in self.drafts().filter(|&(other, _)| other != file) {
                let its = change.versions.get(&other).unwrap_or(&draft.now);
                if its.path == version.path && !draft.gives_way(its) && !self[file].gives_way(version) {
                    return Err(format!(
                        "another file has taken the place of {}",
                        self.disk.shown(&its.path)
                    ));
                }
            }
        }
        Ok(())
    }

    /// The next edit is a step of its own.
    pub(super) fn end_gesture(&mut self) {
        if let Some(last) = self.history.done.last_mut() {
            last.gesture = None;
        }
    }
}

fn joined(mut earlier: Step, later: Step) -> Step {
    for patch in later.patches {
        match earlier.patches.iter_mut().find(|known| known.file == patch.file) {
            Some(known) => known.after = patch.after,
            None => earlier.patches.push(patch),
        }
    }
    earlier.topics.extend(later.topics);
    earlier.names.extend(later.names);
    earlier
}
