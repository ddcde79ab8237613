//! The list of saves, and the rows that other pages have for one.

use egui::{Align2, Ui, vec2};
use glassmind_editor::theme;

use super::{
    Choice, Request,
    look::{List, caption, clock_at, paragraph, write},
};
use crate::app::saves::{Save, Saves};

pub(super) fn load(save: &Save) -> Request {
    Request::Choose(Choice::Load(save.path.clone()))
}

pub(super) fn title(save: &Save) -> String {
    save.summary().map_or_else(|| save.file_name(), |summary| summary.title.clone())
}

/// How far into its level it is.
pub(super) fn time(save: &Save) -> String {
    save.summary().map_or_else(|| "Damaged".to_owned(), |summary| clock_at(summary.tick))
}

pub(super) fn show(ui: &mut Ui, list: &mut List, saves: &Saves) -> Option<Request> {
    let mut request = None;
    if saves.is_empty() {
        paragraph(ui, "There is no save yet. Save is in the menu while you play.", theme::FAINT);
    }
    for (index, save) in saves.own.iter().enumerate() {
        let has_newer = saves.own[..index].iter().any(|newer| newer.is_of_same_level(save));
        let note = if has_newer { "The save before" } else { "The level's latest save" };
        request = row(ui, list, save, note).or(request);
    }
    if !saves.others.is_empty() {
        caption(ui, "Other saves, which may be of any project");
    }
    for save in &saves.others {
        request = row(ui, list, save, &save.file_name()).or(request);
    }
    request
}

fn row(ui: &mut Ui, list: &mut List, save: &Save, note: &str) -> Option<Request> {
    let title = title(save);
    let time = time(save);
    let row = list.row(ui, &format!("{title}, {time}, {note}"), 60.0);
    let inside = row.inside.shrink2(vec2(0.0, 8.0));
    let words = inside.with_max_x(inside.right() - 90.0);
    write(ui.painter(), words, Align2::LEFT_TOP, &title, 20.0, row.ink());
    write(ui.painter(), words, Align2::LEFT_BOTTOM, note, 14.0, theme::FAINT);
    write(ui.painter(), inside, Align2::RIGHT_CENTER, &time, 16.0, theme::FAINT);
    row.is_pressed.then(|| load(save))
}
