//! Has a level's puzzle follow the ids of its nodes.

use glassmind_editor::{drafts::Change, project::OpenGraph};

use super::Workspace;
use crate::document::{Json, JsonValue};

impl Workspace {
    /// Adds to a change that gives a node of `graph` another id.
    pub(super) fn follow_node_in_puzzle(
        &self,
        change: &mut Change,
        graph: &OpenGraph,
        [old, new]: [&str; 2],
    ) {
        let Some(file) = self.level else { return };
        let mut content = change.versions.get(&file).unwrap_or(self.store[file].now()).content.clone();
        let Some(mut puzzle) = content.field("puzzle").map(|puzzle| Json::clone(puzzle)) else { return };
        let level = content.root();
        let entries = puzzle.get_mut("graphs").and_then(Json::items_mut).into_iter().flatten();
        let Some(entry) = entries.into_iter().find(|it| runs(&level, it.text_of("of").unwrap_or(""), graph))
        else {
            return;
        };
        let rename = |id: &mut Json| {
            if id.as_str() == Some(old) {
                id.value = JsonValue::Text(new.to_owned());
            }
        };
        for list in ["reorder", "add_to", "loose", "rewire"] {
            for id in entry.get_mut(list).and_then(Json::items_mut).into_iter().flatten() {
                rename(id);
            }
        }
        let with_fields = entry.get_mut("fields").and_then(Json::members_mut).into_iter().flatten();
        for member in with_fields.filter(|member| member.key == old) {
            new.clone_into(&mut member.key);
        }
        for list in ["steps", "hints"] {
            for advice in puzzle.get_mut(list).and_then(Json::items_mut).into_iter().flatten() {
                if let Some(id) = advice.get_mut("node") {
                    rename(id);
                }
                let words = if advice.is_object() { advice.get_mut("text") } else { Some(advice) };
                if let Some(JsonValue::Text(text)) = words.map(|words| &mut words.value) {
                    *text = text.replace(&format!("`{old}`"), &format!("`{new}`"));
                }
            }
        }
        content.set("puzzle", Some(puzzle));
        change.write(&self.store, file, content);
    }
}

/// Whether the level's entry of this name has that graph.
fn runs(level: &Json, owner: &str, graph: &OpenGraph) -> bool {
    let entries = ["agents", "scatter", "circuits"].into_iter().flat_map(|list| level.items_of(list));
    let mut named = entries.filter(|entry| entry.text_of("id").or(entry.text_of("name")) == Some(owner));
    let reference = named.next().and_then(|entry| entry.get(graph.kind().reference_field()));
    let inline = graph.home.inline.as_ref().and_then(|path| path.within(level.get(path.field())?));
    reference.is_some_and(|reference| match reference.as_str() {
        Some(name) => name.eq_ignore_ascii_case(graph.short_name()),
        None => inline.is_some_and(|inline| std::ptr::eq(inline, reference)),
    })
}
