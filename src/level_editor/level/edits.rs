//! The commands that add, change, rename and remove things. Each is one step of the history.

use std::collections::HashSet;

use glassmind_editor::{drafts::Content, words::listed};

use super::{
    LevelTab,
    template::Template,
    thing::{Family, Key, Thing, fields_of},
    wiring,
};
use crate::{
    document::{Json, id_fault, quoted},
    geometry::{Point, Rect},
    level_editor::reshape,
    workspace::{
        LevelDraft,
        references::{Kind, Walker, with_signals},
    },
};

/// How far a duplicate lies from its original, in metres.
const DUPLICATE_OFFSET: Point = Point::ONE;

impl LevelTab {
    /// The first of `stem_1`, `stem_2`, … that no thing has, and that is not in `also`.
    pub(super) fn unused_name(&self, stem: &str, also: &[String]) -> String {
        let taken: HashSet<&String> = self.things.iter().map(|thing| &thing.name).chain(also).collect();
        (1..).map(|count| format!("{stem}_{count}")).find(|name| !taken.contains(name)).unwrap_or_default()
    }

    /// Adds a thing, and selects it. A level has one player, who is moved instead.
    pub(super) fn add(&mut self, draft: &mut LevelDraft, family: Family, json: Json, gesture: u64) {
        family.edit(draft, gesture, |entries| {
            match entries.first_mut().filter(|_| family == Family::Player) {
                Some(player) => {
                    for new in json.members().iter() {
                        player.set(&new.key, new.value.clone());
                    }
                }
                None => entries.push(json),
            }
        });
        self.selection = [Key { family, index: family.in_draft(draft).len().saturating_sub(1) }].into();
        self.read(draft);
    }

    pub(super) fn place(&mut self, draft: &mut LevelDraft, template: &Template, at: Point, gesture: u64) {
        let family = template.family;
        let id = family.has_signals().then(|| self.unused_name(&family.stem(&template.kind), &[]));
        self.add(draft, family, template.drawn(id.as_deref(), at, at, 1.0), gesture);
    }

    /// The selected things as they are written.
    pub(super) fn selected_json(&self, draft: &LevelDraft) -> Vec<(Key, Json)> {
        self.selection.iter().filter_map(|&key| Some((key, key.json(draft)?.clone()))).collect()
    }

    /// `changed` is in the order of its keys.
    pub(super) fn put(&mut self, draft: &mut LevelDraft, changed: &[(Key, Json)], gesture: u64) {
        for group in changed.chunk_by(|a, b| a.0.family == b.0.family) {
            if group.iter().any(|(key, json)| key.json(draft) != Some(json)) {
                group[0].0.family.edit(draft, gesture, |entries| {
                    for (key, json) in group {
                        if let Some(entry) = entries.get_mut(key.index) {
                            *entry = json.clone();
                        }
                    }
                });
            }
        }
        if self.version != Some(draft.version()) {
            self.read(draft);
        }
    }

    pub(super) fn change_selected(&mut self, draft: &mut LevelDraft, change: impl Fn(Key, &mut Json)) {
        let (gesture, mut changed) = (self.begin_command(), self.selected_json(draft));
        for (key, json) in changed.iter_mut() {
            change(*key, json);
        }
        self.put(draft, &changed, gesture);
    }

    pub(super) fn selection_bounds(&self) -> Option<Rect> {
        let things = self.selection.iter().filter_map(|&key| self.thing(key));
        let mut corners = things.flat_map(|thing| thing.outline.iter().copied()).peekable();
        corners.peek().is_some().then(|| Rect::around(corners))
    }

    pub(super) fn turn_selected(&mut self, draft: &mut LevelDraft, degrees: f64) {
        let centre = self.selection_bounds().map_or(Point::ZERO, |bounds| bounds.min.midpoint(bounds.max));
        self.change_selected(draft, |key, json| {
            reshape::turn(json, fields_of(key.family.shape(), json), centre, degrees);
        });
    }

    /// Wires among the selected things are copied with them.
    pub(super) fn duplicate_selected(&mut self, draft: &mut LevelDraft) {
        let gesture = self.begin_command();
        let letters = self.held_letters(draft);
        let inner = self.circuits_within_selection();
        self.selection.extend(inner);
        let mut copies = self.selected_json(draft);
        copies.retain(|(key, _)| key.family != Family::Player);
        let (mut old_names, mut new_names) = (Vec::new(), Vec::new());
        for (key, json) in &mut copies {
            reshape::shift(json, DUPLICATE_OFFSET, true);
            json.comments = None;
            if let Some(thing) =
                self.thing(*key).filter(|_| key.family.has_signals() || json.get("id").is_some())
            {
                let stem = thing.name.trim_end_matches(|letter: char| letter.is_ascii_digit());
                let name = self.unused_name(stem.strip_suffix('_').unwrap_or(&thing.name), &new_names);
                json.set("id", name.as_str());
                old_names.push(thing.name.clone());
                new_names.push(name);
            }
        }
        self.selection.clear();
        let project = draft.project();
        let rename = |signal: &str| {
            let place = old_names.iter().position(|old| old == wiring::owner(signal))?;
            Some(format!("{}{}", new_names[place], &signal[old_names[place].len()..]))
        };
        for group in copies.chunk_by_mut(|a, b| a.0.family == b.0.family) {
            let family = group[0].0.family;
            family.edit(draft, gesture, |entries| {
                for (_, json) in group {
                    Walker::new(&project.registry).walk(Kind::LEVEL, json, |site, text| {
                        *text = with_signals(site, text, &rename);
                        true
                    });
                    self.selection.insert(Key { family, index: entries.len() });
                    entries.push(json.clone());
                }
            });
        }
        self.read(draft);
        self.copy_letters(draft, &letters, gesture);
    }

    /// Moves the selection a step, and the letters in it a cell.
    pub(super) fn nudge_selected(&mut self, draft: &mut LevelDraft, way: Point, step: f64) {
        let (gesture, mut changed) = (self.begin_command(), self.selected_json(draft));
        for (_, json) in &mut changed {
            reshape::shift(json, way * step, self.selection.len() > 1);
        }
        self.put(draft, &changed, gesture);
        self.put_letters(draft, &self.held_letters(draft), way, false, gesture);
    }

    /// Such a selection cannot be turned, as all of a letter face the same way.
    pub(super) fn has_only_letters(&self) -> bool {
        self.selection.iter().all(|key| key.cell().is_some())
    }

    /// Writes down the made-up ids that anything names, before an edit that would pass them to other things.
    pub(super) fn pin_named_ids(&self, draft: &mut LevelDraft, family: Family, gesture: u64) {
        let is_made_up = |thing: &&Thing| {
            thing.key.family == family && thing.key.json(draft).is_some_and(|it| it.get("id").is_none())
        };
        let mut things: Vec<&Thing> = self.things.iter().filter(is_made_up).collect();
        if things.is_empty() || !family.has_signals() || family == Family::Player {
            return;
        }
        let named = draft.workspace.named_ids(draft.file);
        things.retain(|thing| named.contains(&thing.name));
        family.edit(draft, gesture, |entries| {
            for thing in things {
                entries[thing.key.index].set("id", thing.name.as_str());
            }
        });
    }

    /// Their wires go with them, and so does whatever else names them.
    pub(super) fn delete_selected(&mut self, draft: &mut LevelDraft) {
        let letters = self.held_letters(draft);
        let (gesture, doomed) = (self.begin_command(), std::mem::take(&mut self.selection));
        let things = doomed.iter().filter(|key| key.family != Family::Verdicts);
        let names: Vec<String> = things.filter_map(|&key| Some(self.thing(key)?.name.clone())).collect();
        let before = draft.content().clone();
        let is_hit = |family: &Family| doomed.iter().any(|key| key.family == *family);
        for family in Family::ALL.into_iter().filter(|family| is_hit(family) || *family == Family::Circuits) {
            self.pin_named_ids(draft, family, gesture);
        }
        for family in Family::ALL.into_iter().filter(is_hit) {
            family.edit(draft, gesture, |entries| {
                let mut indices = 0..;
                entries
                    .retain(|_| indices.next().is_some_and(|index| !doomed.contains(&Key { family, index })));
            });
        }
        self.erase_letters(draft, &letters, gesture);
        wiring::unbind(draft, gesture, |_, _, signal| names.iter().any(|name| name == wiring::owner(signal)));
        self.drag = None;
        if doomed.iter().any(|key| key.family.has_signals() || key.cell().is_some()) {
            self.delete_mentions(draft, &before, names, gesture);
        }
        self.read(draft);
    }

    fn delete_mentions(
        &mut self,
        draft: &mut LevelDraft,
        before: &Content,
        names: Vec<String>,
        gesture: u64,
    ) {
        let bare = draft.content().clone();
        let others = match draft.workspace.follow_removal(draft.file, before, &names, gesture) {
            Ok(others) => others,
            Err(why) => {
                draft.cancel(gesture);
                return self.message = Some(format!("Not deleted: {why}."));
            }
        };
        let mut places: Vec<_> =
            bare.differences(draft.content()).iter().map(|field| format!("the level's {field}")).collect();
        places.extend(others.into_iter().map(|file| draft.workspace.store.listed([file])));
        let in_trees = draft.workspace.named_ids(draft.file);
        let mut news = Vec::new();
        if !places.is_empty() {
            news.push(format!(
                "Deleted {}, and took it out of {}. Undo brings it all back.",
                listed(names.clone()),
                listed(places)
            ));
        }
        let still: Vec<_> = names.into_iter().filter(|name| in_trees.contains(name)).collect();
        if !still.is_empty() {
            news.push(format!("A tree still names {}.", listed(still)));
        }
        self.news = (!news.is_empty()).then(|| news.join(" "));
    }

    /// Gives a thing another id, here and in every file that names it.
    pub(super) fn rename(&mut self, draft: &mut LevelDraft, key: Key, new: &str) -> Result<(), String> {
        let gesture = self.begin_command();
        let Some(old) = self.thing(key).map(|thing| thing.name.clone()) else { return Ok(()) };
        let is_taken =
            self.things.iter().any(|thing| thing.name == new) || draft.workspace.has_signals(draft.file, new);
        let unquotable =
            new.chars().find(|letter| "`{}".contains(*letter)).map(|it| format!("it contains {it:?}"));
        if let Some(fault) =
            id_fault(new).or(unquotable).or(is_taken.then(|| "something else has it".to_owned()))
        {
            return Err(format!("{} cannot be its id: {fault}.", quoted(new)));
        }
        self.pin_named_ids(draft, key.family, gesture);
        key.family.edit(draft, gesture, |entries| entries[key.index].set("id", new));
        let followed = draft.workspace.follow_id(draft.file, [&old, new], gesture);
        match &followed {
            Ok(others) if others.is_empty() => {}
            Ok(others) => {
                self.news = Some(format!(
                    "Renamed to {new}, also in {}.",
                    draft.workspace.store.listed(others.iter().copied())
                ))
            }
            Err(_) => draft.cancel(gesture),
        }
        self.read(draft);
        followed.map(drop).map_err(|why| format!("{old} was not renamed: {why}."))
    }
}
