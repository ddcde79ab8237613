//! A map's `win` and `lose`, which name things as the map does.

use serde_json::{Value, json};

use super::{fields::Fields, names::snake, notes::Notes, roles::Role, things::Cast};
use crate::{document::quoted, world::PLAYER};

/// Turns names into ids. A zone that wins the level waits for the player, or a guard would win it.
pub(super) fn adapt(level: &mut Fields, cast: &mut Cast, notes: &mut Notes) {
    for field in ["win", "lose"] {
        let Some(Value::String(goal)) = level.get_mut(field) else { continue };
        let is_in_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.');
        let mut adapted = String::new();
        for piece in goal.split_inclusive(|letter| !is_in_name(letter)) {
            let length = piece.find(|letter| letter == '.' || !is_in_name(letter)).unwrap_or(piece.len());
            let (name, rest) = piece.split_at(length);
            let id = snake(name);
            let member = cast
                .members
                .values_mut()
                .find(|member| member.first_id == id || (id == PLAYER && member.id == id));
            let id = member.as_ref().map_or(id, |member| member.id.clone());
            adapted.extend([if member.is_some() { &id } else { name }, rest]);
            let zone = member.filter(|member| field == "win" && member.role == Role::Prop("zone"));
            if let Some(zone) = zone.filter(|zone| !zone.fields.contains_key("detects")) {
                zone.fields.insert("detects".to_owned(), json!(PLAYER));
                notes.add(format!("made {} detect only the player, as \"win\" tests it", quoted(&id)));
            }
        }
        *goal = adapted;
    }
}
