//! The commands that add, change, rename and remove things. Each is one step of the history.

use std::collections::HashSet;

use super::{
    LevelTab, reshape,
    template::Template,
    thing::{Family, Key, Thing, fields_of},
    wiring,
};
use crate::{
    document::{Json, JsonValue, id_fault},
    editor::level_draft::LevelDraft,
    geometry::{Point, Rect},
};

/// How far a duplicate lies from its original, in metres.
const DUPLICATE_OFFSET: Point = Point::ONE;
/// The fields, at any depth, whose text is an id or a signal.
const NAMING_FIELDS: [&str; 7] = ["key", "detects", "entity", "sender", "with", "inputs", "outputs"];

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
                Some(player) => json.members().iter().for_each(|new| player.set(&new.key, new.value.clone())),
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
                        entries.get_mut(key.index).into_iter().for_each(|entry| *entry = json.clone());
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
        changed.iter_mut().for_each(|(key, json)| change(*key, json));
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
        for group in copies.chunk_by_mut(|a, b| a.0.family == b.0.family) {
            let family = group[0].0.family;
            family.edit(draft, gesture, |entries| {
                for (_, json) in group {
                    old_names.iter().zip(&new_names).for_each(|(old, new)| rename_in("", json, old, new));
                    self.selection.insert(Key { family, index: entries.len() });
                    entries.push(json.clone());
                }
            });
        }
        self.read(draft);
    }

    /// Their wires go with them.
    pub(super) fn delete_selected(&mut self, draft: &mut LevelDraft) {
        let (gesture, doomed) = (self.begin_command(), std::mem::take(&mut self.selection));
        let things = doomed.iter().filter(|key| key.family != Family::Verdicts);
        let names: Vec<String> = things.filter_map(|&key| Some(self.thing(key)?.name.clone())).collect();
        for family in Family::ALL.into_iter().filter(|&family| doomed.iter().any(|key| key.family == family))
        {
            // A made-up id counts the things before it, and so would pass to another thing.
            let heirs = self.things.iter().filter(|thing| thing.key.family == family && self.is_wired(thing));
            let heirs: Vec<&Thing> = heirs.filter(|_| family != Family::Player).collect();
            family.edit(draft, gesture, |entries| {
                heirs.iter().for_each(|thing| entries[thing.key.index].set("id", thing.name.as_str()));
                let mut indices = 0..;
                entries
                    .retain(|_| indices.next().is_some_and(|index| !doomed.contains(&Key { family, index })));
            });
        }
        wiring::unbind(draft, gesture, |_, _, signal| names.iter().any(|name| name == wiring::owner(signal)));
        self.drag = None;
        self.read(draft);
    }

    /// Gives a thing another id, here and wherever the level names it.
    pub(super) fn rename(&mut self, draft: &mut LevelDraft, key: Key, new: &str) {
        let gesture = self.begin_command();
        let Some(old) = self.thing(key).map(|thing| thing.name.clone()) else { return };
        let is_taken = self.things.iter().any(|thing| thing.name == new);
        if let Some(fault) = id_fault(new).or(is_taken.then(|| "another thing has it".to_owned())) {
            return self.message = Some(format!("That cannot be its id: {fault}."));
        }
        key.family.edit(draft, gesture, |entries| entries[key.index].set("id", new));
        let fields: Vec<_> = draft.fields().map(|(name, json)| (name.to_owned(), json.clone())).collect();
        for (name, mut json) in fields {
            rename_in(&name, &mut json, &old, new);
            draft.set(&name, Some(json), Some(gesture));
        }
        self.read(draft);
    }
}

/// `field` is the name that `json` stands under.
fn rename_in(field: &str, json: &mut Json, old: &str, new: &str) {
    let field = field.to_lowercase();
    match &mut json.value {
        // Their ids and keys are their own.
        _ if field == "tree" || field == "graph" => {}
        _ if field == "guide" => rename_in_guide("", json, old, new),
        JsonValue::Text(text) if field == "win" || field == "lose" => {
            *text = renamed_in_expression(text, old, new)
        }
        JsonValue::Text(text) if NAMING_FIELDS.contains(&field.as_str()) && wiring::owner(text) == old => {
            text.replace_range(..old.len(), new);
        }
        JsonValue::List(items) => items.iter_mut().for_each(|item| rename_in(&field, item, old, new)),
        JsonValue::Object(members) => {
            let is_ports = field == "inputs" || field == "outputs";
            for member in members {
                rename_in(if is_ports { &field } else { &member.key }, &mut member.value, old, new);
            }
        }
        _ => {}
    }
}

fn rename_in_guide(field: &str, json: &mut Json, old: &str, new: &str) {
    match (field.to_lowercase().as_str(), &mut json.value) {
        ("show" | "done" | "when", JsonValue::Text(text)) => *text = renamed_in_expression(text, old, new),
        ("text", JsonValue::Text(text)) => {
            // A doubled brace is only text.
            let renamed = |part: &str| part.replace(&format!("{{{old}."), &format!("{{{new}."));
            *text = Vec::from_iter(text.split("{{").map(renamed)).join("{{");
        }
        (_, JsonValue::List(items)) => items.iter_mut().for_each(|item| rename_in_guide("", item, old, new)),
        (_, JsonValue::Object(members)) => {
            members.iter_mut().for_each(|member| rename_in_guide(&member.key, &mut member.value, old, new))
        }
        _ => {}
    }
}

fn renamed_in_expression(text: &str, old: &str, new: &str) -> String {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '.';
    let (mut out, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '`' | '\'' => rest[1..].find(first).map_or(rest.len(), |end| end + 2),
            _ => rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()).max(first.len_utf8()),
        };
        let token;
        (token, rest) = rest.split_at(length);
        let name = token.trim_matches('`');
        if wiring::owner(name) != old || rest.starts_with('(') {
            out.push_str(token);
        } else if new.chars().all(is_word) && !new.starts_with(|letter: char| letter.is_ascii_digit()) {
            out.extend([new, &name[old.len()..]]);
        } else {
            out.extend(["`", new, &name[old.len()..], "`"]);
        }
    }
    out
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_rename_reaches_the_conditions_and_the_signals_of_the_guide() {
        let guide = |id: &str| {
            let text = format!("use {{use}} {{{id}.on}} {{{{use.on}}}}");
            serde_json::json!({ "prompts": [{ "text": text, "done": format!("{id}.on"), "press": "use" }] })
        };
        let problems = &mut crate::Problems::default();
        let mut json =
            crate::document::Document::from_text("", &guide("use").to_string(), problems).unwrap().root;
        super::rename_in("guide", &mut json, "use", "gate");
        assert_eq!(json.to_plain(), guide("gate"));
    }

    #[test]
    fn a_rename_changes_only_whole_names_in_an_expression() {
        let text = "gate.on and not gate_2 or `gate.off` or x.gate == 'gate' or distance(@gate, [1, 2]) > 1";
        assert_eq!(
            super::renamed_in_expression(text, "gate", "a b"),
            "`a b.on` and not gate_2 or `a b.off` or x.gate == 'gate' or distance(@`a b`, [1, 2]) > 1"
        );
    }
}
