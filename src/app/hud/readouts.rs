//! The numbers, bars and timers that a level puts on the HUD.

use egui::{Align2, Color32, Painter, Pos2, Rect, vec2};
use glassmind_editor::theme;

use super::{BACKING, CARD_WIDTH};
use crate::{
    app::typeface::game_font,
    expr::Value,
    playback::Playback,
    world::{
        Stage,
        guide::{Form, Readout},
    },
};

const ROW: f32 = 26.0;
const BAR: f32 = 11.0;

fn spelled(value: &Value, form: &Form) -> String {
    match (value, form) {
        (Value::Number(seconds), Form::Timer) => {
            let whole = seconds.max(0.0).ceil() as u64;
            format!("{}:{:02}", whole / 60, whole % 60)
        }
        (_, Form::Bar(_)) | (Value::Null, _) => String::new(),
        (Value::Text(text), _) => text.to_string(),
        (Value::Entity(id), _) => id.to_string(),
        (other, _) => other.to_string(),
    }
}

pub(super) fn shown(playback: &Playback) -> Vec<&Readout> {
    let stage = &playback.world.stage;
    let is_shown = |readout: &&Readout| readout.show.as_ref().is_none_or(|show| show.is_met(stage));
    playback.hud().readouts.iter().filter(is_shown).collect()
}

/// Gives its height.
pub(super) fn card(painter: &Painter, corner: Pos2, shown: &[&Readout], stage: &Stage) -> f32 {
    let height = |readout: &&Readout| ROW + if matches!(readout.form, Form::Bar(_)) { BAR } else { 0.0 };
    let card = Rect::from_min_size(corner, vec2(CARD_WIDTH, shown.iter().map(height).sum::<f32>() + 10.0));
    painter.rect_filled(card, 6.0, BACKING);
    let (painter, mut top) = (painter.with_clip_rect(card), card.top() + 5.0);
    for readout in shown {
        let row = Rect::from_min_size(egui::pos2(card.left() + 12.0, top), vec2(CARD_WIDTH - 24.0, ROW));
        let (value, color) =
            (readout.value.value(stage), Color32::from_hex(&readout.color).unwrap_or(theme::GOLD));
        painter.text(
            row.left_center(),
            Align2::LEFT_CENTER,
            &readout.label,
            game_font(painter.ctx(), 14.0),
            theme::TEXT,
        );
        painter.text(
            row.right_center(),
            Align2::RIGHT_CENTER,
            spelled(&value, &readout.form),
            game_font(painter.ctx(), 19.0),
            color,
        );
        if let Form::Bar(full) = &readout.form {
            let share = value
                .as_number()
                .zip(full.value(stage).as_number())
                .map_or(0.0, |(value, full)| value / full);
            let bar = Rect::from_min_size(row.left_bottom() - vec2(0.0, 2.0), vec2(row.width(), 8.0));
            painter.rect_filled(bar, 4.0, theme::RAISED);
            if share > 0.0 {
                painter.rect_filled(
                    bar.with_max_x(bar.left() + bar.width() * share.min(1.0) as f32),
                    4.0,
                    color,
                );
            }
        }
        top += height(readout);
    }
    card.height()
}

/// The same in a few words, for beside the editor.
pub(super) fn in_brief(playback: &Playback) -> impl Iterator<Item = String> {
    let numbers =
        playback.hud().readouts.iter().filter(|it| it.show.is_none() && !matches!(it.form, Form::Bar(_)));
    numbers
        .take(6)
        .map(|it| format!("{} {}", it.label, spelled(&it.value.value(&playback.world.stage), &it.form)))
}
