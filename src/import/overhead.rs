//! Which of a map's layers are drawn over bodies.

use super::{
    art::Layer,
    names::{same, words},
    notes::{Notes, Subject},
};
use crate::document::quoted;

pub(super) const WORDS: [&str; 8] =
    ["overhead", "above", "over", "foreground", "roof", "roofs", "canopy", "treetops"];

/// For each layer, whether it is. `asked` are the names that the user gave, and `is_body` tells of a thing.
pub(super) fn of(
    layers: &[Layer],
    asked: &[String],
    is_body: impl Fn(usize) -> bool,
    notes: &mut Notes,
) -> Vec<bool> {
    let draws = |layer: &Layer| !layer.cells.is_empty() || !layer.stamps.is_empty();
    let bodies = layers.iter().rposition(|layer| layer.things.clone().any(&is_body));
    // With no ground under them, their layer's place says nothing.
    let bodies = bodies.filter(|&index| layers[..index].iter().any(draws));
    let mut verdicts = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        let names = &layer.style.names;
        let is_asked = names.iter().any(|name| asked.iter().any(|asked| same(asked, name)));
        let clue = if names.iter().flat_map(|name| words(name)).any(|word| WORDS.contains(&word.as_str())) {
            Some("its name")
        } else if verdicts.last() == Some(&true) {
            Some("its place over another that is")
        } else {
            let is_higher = bodies.is_some_and(|bodies| index > bodies) && !layer.style.is_wall;
            is_higher.then_some("its place over the layer of the bodies")
        };
        let told = is_asked.then_some(true).or(layer.style.is_overhead);
        if !draws(layer) {
            verdicts.push(verdicts.last() == Some(&true));
            continue;
        }
        if let (None, Some(clue)) = (told, clue) {
            notes.guess(&Subject::new(format!("the layer {}", quoted(layer.name()))), "overhead", clue);
        }
        verdicts.push(told.unwrap_or(clue.is_some()));
    }
    verdicts
}
