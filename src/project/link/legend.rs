//! Places the agents that a level's grid spells out in letters.

use std::{collections::BTreeMap, sync::Arc};

use serde_json::{Value as Plain, json};

use super::Cast;
use crate::{
    document::{Described, Json, Problems, limits, quoted, typed},
    geometry::Point,
    id::Id,
    project::Loader,
    world::{
        GridPlan, PatrolPlan,
        format::{LegendFile, RouteMode},
    },
};

/// The letter that a key of a legend is, if it can be one.
pub(super) fn letter_of(key: &str) -> Option<char> {
    key.parse().ok().filter(|letter: &char| letter.is_ascii_graphic() && !matches!(letter, '#' | '.'))
}

impl<'a> Cast<'a> {
    /// `legend` is the grid's, checked.
    pub fn add_lettered(
        &mut self,
        grid: &GridPlan,
        legend: &Plain,
        loader: &mut Loader,
        problems: &mut Problems,
    ) {
        let (level, source) = (&self.document.root, &self.document.source);
        let Some(json) = level.get("grid").and_then(|grid| grid.get("legend")) else { return };
        let mut cells: BTreeMap<char, Vec<Point>> = BTreeMap::new();
        let mut room = limits::AGENTS.saturating_sub(self.agents.len());
        for (row, text) in grid.rows.iter().enumerate() {
            for (column, letter) in
                text.chars().enumerate().filter(|(_, cell)| !matches!(cell, '#' | '.' | ' '))
            {
                if room == 0 {
                    let message =
                        format!("with the grid's letters, the level has more than {} agents", limits::AGENTS);
                    return problems.about(source).error(json.span, message, "use fewer");
                }
                room -= 1;
                cells
                    .entry(letter)
                    .or_default()
                    .push((Point::new(column as f64, row as f64) + 0.5) * grid.cell);
            }
        }
        // Agents act in order, and a tool that sorts a file's keys must not change a run.
        let mut entries: Vec<_> = json.members().iter().filter(|member| member.key != "note").collect();
        entries.sort_by_key(|member| &member.key);
        for member in entries {
            let Some(letter) = letter_of(&member.key) else {
                let message = format!("{} cannot stand for an agent", quoted(&member.key));
                problems.about(source).error(
                    member.key_span,
                    message,
                    "use one letter from a to z, a digit, or a sign other than # and .",
                );
                continue;
            };
            match legend.get(&member.key) {
                Some(plain) => self.add_letter(
                    plain,
                    &member.value,
                    cells.remove(&letter).unwrap_or_default(),
                    loader,
                    problems,
                ),
                None => self.is_complete = false,
            }
        }
    }

    fn add_letter(
        &mut self,
        plain: &Plain,
        json: &'a Json,
        places: Vec<Point>,
        loader: &mut Loader,
        problems: &mut Problems,
    ) {
        let plain = if plain.is_object() { plain.clone() } else { json!({ "archetype": plain }) };
        let mut entry = json.clone();
        if !json.is_object() {
            entry = Json { span: json.span, ..Json::from(json!({})) };
            entry.set("archetype", json.clone());
        }
        let LegendFile { id, facing } = typed(plain.clone(), &LegendFile::shape());
        let stem = id.clone().unwrap_or_else(|| plain["archetype"].as_str().unwrap_or("agent").into());
        let ids: Vec<Id> = match id {
            Some(id) if places.len() == 1 => vec![id],
            _ => places.iter().map(|_| self.generate_id(&stem)).collect(),
        };
        let owner = ids.first().unwrap_or(&stem).clone();
        let (traits, tree, blackboard) = self.inherit(loader, &plain, &entry, &owner, problems);
        for (id, at) in ids.into_iter().zip(places) {
            self.claim_id(&id, json.span_of("id"), &mut problems.about(&self.document.source));
            let body = self.add_body(id, traits.clone(), at, facing, json);
            let patrol = Arc::new(PatrolPlan::new(Vec::new(), RouteMode::Loop, at, facing));
            self.give_mind(body, tree.clone(), blackboard.clone(), patrol, problems);
        }
    }
}
