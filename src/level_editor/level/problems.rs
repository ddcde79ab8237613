//! The list of the level's problems, each under the name of its row.

use egui::{Id, RichText, ScrollArea, Ui};
use glassmind_editor::{
    theme,
    words::{capitalised, sentence},
};

use super::{
    LevelTab,
    thing::{Family, Key},
};
use crate::{
    document::{Json, Problem, Span},
    level_editor::sources::Sources,
};

const MOST_SHOWN: usize = 3;

/// What in the Level tab a problem is about.
#[derive(Default)]
pub struct Culprit {
    pub thing: Option<Key>,
    /// The rows that lead to it, from the outermost.
    pub rows: Vec<Id>,
    labels: Vec<String>,
}

impl Culprit {
    /// What the ids of a thing's rows, or of the level's own, are made from.
    pub(super) fn id_of(thing: Option<Key>) -> Id {
        Id::new(("level rows", thing))
    }

    /// For one in another file.
    pub fn elsewhere(problem: &Problem) -> Self {
        let file = problem.file.rsplit(['/', '\\']).next().unwrap_or_default();
        Self { labels: vec![format!("{file}, line {}", problem.line)], ..Self::default() }
    }

    pub fn at(level: &Json, span: Span) -> Self {
        let item_at = |list: &Json| {
            let index = list.items().partition_point(|item| item.span.end <= span.start);
            list.items().get(index).is_some_and(|item| item.span.start <= span.start).then_some(index)
        };
        let (mut culprit, mut json) = (Self::default(), level);
        for family in Family::ALL {
            let Some(field) = level.get(family.field()) else { continue };
            let is_player =
                family == Family::Player && (field.span.start..field.span.end).contains(&span.start);
            if let Some(index) = item_at(field).or(is_player.then_some(0)) {
                culprit.thing = Some(Key { family, index });
                json = field.items().get(index).unwrap_or(field);
            }
        }
        let mut id = Self::id_of(culprit.thing);
        loop {
            let member =
                json.members().iter().find(|it| (it.key_span.start..it.value.span.end).contains(&span.start));
            // The numbers of a point share a row.
            let item = item_at(json).filter(|&index| json.items()[index].as_f64().is_none());
            if let Some(member) = member {
                id = id.with(member.key.to_lowercase());
                culprit.labels.push(capitalised(&member.key.replace('_', " ")));
                json = &member.value;
            } else if let Some(index) = item {
                id = id.with(index);
                culprit.labels.push(super::inspector::entry_label(&json.items()[index], index));
                json = &json.items()[index];
            } else {
                return culprit;
            }
            culprit.rows.push(id);
        }
    }
}

/// What came of linking the level.
#[derive(Clone, Copy)]
pub(crate) struct Review<'a> {
    pub problems: &'a [(Problem, Culprit)],
    pub sources: &'a Sources,
}

impl LevelTab {
    pub(super) fn problems(&mut self, ui: &mut Ui, review: Review) {
        let mut problems: Vec<_> = review.problems.iter().collect();
        problems.sort_by_key(|(problem, _)| std::cmp::Reverse(problem.severity));

        let mut show = |ui: &mut Ui, problems: &[&(Problem, Culprit)]| {
            for (problem, culprit) in problems {
                let thing = culprit.thing.and_then(|key| self.thing(key)).map(|thing| thing.name.clone());
                let place =
                    Vec::from_iter(thing.into_iter().chain(culprit.labels.iter().cloned())).join(" › ");
                let place = if place.is_empty() { "This level" } else { &place };
                let text = format!("{place}: {} {}", sentence(&problem.message), sentence(&problem.remedy));
                let text = RichText::new(text).size(13.0).color(theme::of_severity(problem.severity));
                let row = ui.add(egui::Label::new(text).sense(egui::Sense::click()));
                if row
                    .on_hover_text(format!("Click to go to it.\n{}:{}", problem.file, problem.line))
                    .clicked()
                {
                    self.selection = culprit.thing.into_iter().collect();
                    self.revealed.clone_from(&culprit.rows);
                    ui.close_menu();
                }
            }
        };
        let (first, rest) = problems.split_at(problems.len().min(MOST_SHOWN));
        show(ui, first);
        if !rest.is_empty() {
            ui.menu_button(format!("{} more problems", rest.len()), |ui| {
                ui.set_width(360.0);
                ScrollArea::vertical().show(ui, |ui| show(ui, rest));
            });
        }
    }
}
