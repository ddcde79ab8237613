//! The list of levels.

use egui::{Align2, Stroke, Ui, pos2, text::LayoutJob, vec2};
use glassmind_editor::theme;

use super::{
    Choice, Request,
    look::{INDENT, List, caption, clock, seal, write},
};
use crate::{
    app::{
        catalogue::{Entry, Shelf},
        typeface::game_font,
        user_files::Progress,
    },
    puzzle::count_of_edits,
};

/// What a level's number takes of its row.
const BADGE_WIDTH: f32 = 48.0;
/// What a puzzle's title has of its line.
const TITLE_WIDTH: f32 = 200.0;

pub(super) fn show(ui: &mut Ui, list: &mut List, levels: &[Entry], progress: &Progress) -> Option<Request> {
    let mut request = None;
    let has_shelves = levels.iter().any(|level| level.shelf != levels[0].shelf);
    for group in levels.chunk_by(|a, b| (a.shelf, &a.group) == (b.shelf, &b.group)) {
        let shelf = has_shelves.then_some(match group[0].shelf {
            Shelf::Own => "This project",
            Shelf::Unlisted => "Not listed in project.json",
            Shelf::BuiltIn => "Built in",
        });
        let heading: Vec<_> = shelf.into_iter().chain(group[0].group.as_deref()).collect();
        if !heading.is_empty() {
            caption(ui, &heading.join(": "));
        }
        for (level, number) in group.iter().zip(1..) {
            if row(ui, list, level, number, progress) {
                request = Some(Request::Choose(Choice::Level(level.name.clone())));
            }
        }
    }
    request
}

/// A puzzle takes one line where it fits, as they come in series. Gives whether it was pressed.
fn row(ui: &mut Ui, list: &mut List, level: &Entry, number: usize, progress: &Progress) -> bool {
    let best = progress.best(&level.key);
    let label = if best.is_some() { format!("{}, won", level.title) } else { level.title.clone() };
    let edits = progress.solutions(&level.key).and_then(|kept| Some(kept.best.as_ref()?.1));
    let note = edits.map_or(level.blurb.clone(), |edits| score(edits, level.par));
    let width = ui.available_width() - 2.0 * INDENT - BADGE_WIDTH;
    let mut job = LayoutJob::simple(note, game_font(ui.ctx(), 14.0), theme::FAINT, width);
    job.wrap.max_rows = 3;
    let note = ui.painter().layout_job(job);
    let is_one_line = level.is_puzzle && width >= 2.0 * TITLE_WIDTH && note.size().x <= width - TITLE_WIDTH;
    let (height, radius) = if is_one_line { (31.0, 11.0) } else { (40.0 + note.size().y.max(16.0), 15.0) };
    let row = list.row(ui, &label, height);
    let (painter, inside) = (ui.painter(), row.inside.shrink2(vec2(0.0, 6.0)));
    let badge = pos2(inside.left() + 16.0, inside.center().y);
    if best.is_some() {
        seal(painter, badge, radius - 1.0);
    } else {
        painter.circle_stroke(badge, radius, Stroke::new(1.0, theme::EDGE));
        painter.text(
            badge,
            Align2::CENTER_CENTER,
            number,
            game_font(painter.ctx(), radius.max(13.0)),
            row.ink(),
        );
    }
    let words = inside.with_min_x(inside.left() + BADGE_WIDTH);
    if is_one_line {
        let (title, rest) = words.split_left_right_at_x(words.left() + TITLE_WIDTH);
        write(painter, title, Align2::LEFT_CENTER, &level.title, 17.0, row.ink());
        painter.galley(
            Align2::LEFT_CENTER.align_size_within_rect(note.size(), rest).min.round(),
            note,
            theme::FAINT,
        );
    } else {
        let record = best
            .filter(|_| !level.is_puzzle)
            .map_or(String::new(), |seconds| format!("Won in {}", clock(seconds)));
        write(painter, inside, Align2::RIGHT_TOP, &record, 13.0, theme::FAINT);
        write(
            painter,
            words.with_max_x(words.right() - if record.is_empty() { 0.0 } else { 96.0 }),
            Align2::LEFT_TOP,
            &level.title,
            20.0,
            row.ink(),
        );
        painter.galley(
            Align2::LEFT_BOTTOM.align_size_within_rect(note.size(), words).min.round(),
            note,
            theme::FAINT,
        );
    }
    row.is_pressed
}

/// How a solution compares with par.
pub(super) fn score(edits: usize, par: Option<usize>) -> String {
    let count = count_of_edits(edits);
    match par {
        Some(par) if edits > par => format!("{count}. It can be done in {par}"),
        Some(par) if edits < par => format!("{count}, which is under par"),
        Some(_) => format!("{count}, which is par"),
        None => count,
    }
}
