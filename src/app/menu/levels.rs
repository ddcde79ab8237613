//! The list of levels.

use egui::{Align2, Stroke, Ui, pos2, vec2};
use glassmind_editor::theme;

use super::{
    Choice, Request,
    look::{List, caption, clock, seal, write},
};
use crate::app::{
    catalogue::{Entry, Shelf},
    typeface::game_font,
    user_files::Progress,
};

pub(super) fn show(ui: &mut Ui, list: &mut List, levels: &[Entry], progress: &Progress) -> Option<Request> {
    let mut request = None;
    for group in levels.chunk_by(|a, b| a.shelf == b.shelf) {
        if group.len() < levels.len() {
            let heading = match group[0].shelf {
                Shelf::Own => "This project",
                Shelf::Unlisted => "Not listed in project.json",
                Shelf::BuiltIn => "Built in",
            };
            caption(ui, heading);
        }
        for (level, number) in group.iter().zip(1..) {
            let best = progress.best(&level.key);
            let label = if best.is_some() { format!("{}, won", level.title) } else { level.title.clone() };
            let row = list.row(ui, &label, 60.0);
            let (painter, inside) = (ui.painter(), row.inside.shrink2(vec2(0.0, 8.0)));
            let badge = pos2(inside.left() + 16.0, inside.center().y);
            if let Some(seconds) = best {
                seal(painter, badge, 14.0);
                write(
                    painter,
                    inside,
                    Align2::RIGHT_TOP,
                    &format!("Won in {}", clock(seconds)),
                    13.0,
                    theme::FAINT,
                );
            } else {
                painter.circle_stroke(badge, 15.0, Stroke::new(1.0, theme::EDGE));
                painter.text(badge, Align2::CENTER_CENTER, number, game_font(painter.ctx(), 15.0), row.ink());
            }
            let words = inside.with_min_x(inside.left() + 48.0);
            write(
                painter,
                words.with_max_x(words.right() - 96.0),
                Align2::LEFT_TOP,
                &level.title,
                20.0,
                row.ink(),
            );
            write(painter, words, Align2::LEFT_BOTTOM, &level.blurb, 14.0, theme::FAINT);
            if row.is_pressed {
                request = Some(Request::Choose(Choice::Level(level.name.clone())));
            }
        }
    }
    request
}
