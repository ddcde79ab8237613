//! Text with keys in it, which are drawn as caps.

use std::sync::Arc;

use egui::{Color32, Galley, Painter, Pos2, Rect, Vec2, vec2};
use glassmind_editor::theme;

use crate::{
    app::typeface::game_font,
    ui::controls::Labels,
    world::{
        Stage,
        guide::{Piece, signal_in_words},
    },
};

#[derive(Clone)]
enum Part {
    Words(String),
    Cap(String),
}

#[derive(Clone, Default)]
pub(super) struct Phrase(Vec<Part>);

impl Phrase {
    /// With the keys as they are bound, and the signals as they stand.
    pub fn of(pieces: &[Piece], context: &egui::Context, stage: &Stage) -> Self {
        let labels = Labels::of(context);
        pieces.iter().fold(Self::default(), |phrase, piece| match piece {
            Piece::Words(words) => phrase.words(words),
            Piece::Key(control) => match labels.control(*control) {
                // One stick stands for all four keys for moving.
                label if matches!(phrase.0.last(), Some(Part::Cap(last)) if *last == label) => phrase,
                label => phrase.cap(label),
            },
            Piece::Action(name) => {
                let action = stage.rules.actions.iter().find(|action| action.name == *name);
                phrase.cap(action.map(|action| labels.action(action)).unwrap_or_default())
            }
            Piece::Signal(name) => phrase.words(signal_in_words(name, stage)),
        })
    }

    pub fn words(mut self, words: impl AsRef<str>) -> Self {
        match self.0.last_mut() {
            Some(Part::Words(last)) => *last += words.as_ref(),
            _ => self.0.push(Part::Words(words.as_ref().to_owned())),
        }
        self
    }

    pub fn cap(mut self, key: impl ToString) -> Self {
        self.0.push(Part::Cap(key.to_string()));
        self
    }

    /// A key and what it does, as one of a row of such.
    pub fn hint(self, key: impl ToString, action: &str) -> Self {
        let key = key.to_string();
        if key.is_empty() {
            return self;
        }
        let gap = if self.0.is_empty() { "" } else { "      " };
        self.words(gap).cap(key).words(format!(" {action}").replace(' ', "\u{a0}"))
    }

    /// As a screen reader would say it.
    pub fn plain(&self) -> String {
        self.0.iter().map(|(Part::Words(text) | Part::Cap(text))| text.as_str()).collect()
    }

    /// In faint text the keys are faint too, so that they do not call out.
    pub fn lay_out(&self, painter: &Painter, size: f32, color: Color32, width: f32) -> Laid {
        let (line, mut laid, mut pen) = ((size * 1.5).round(), Laid::default(), Vec2::ZERO);
        let (face, ink) =
            if color == theme::FAINT { (theme::EDGE, theme::TEXT) } else { (theme::GOLD, theme::CANVAS) };
        laid.face = face;
        let mut place = |galley: Arc<Galley>, is_cap: bool, is_blank: bool| {
            let wide = if is_cap { (galley.size().x + 0.7 * size).max(line - 3.0) } else { galley.size().x };
            if pen.x > 0.0 && pen.x + wide > width && !is_blank {
                pen = vec2(0.0, pen.y + line);
            }
            let gap = if is_cap { 1.5 } else { 0.0 };
            let rect = Rect::from_min_size(pen.to_pos2() + vec2(gap, 0.0), vec2(wide, line));
            pen.x += wide + 2.0 * gap;
            if !is_blank {
                laid.size = laid.size.max(vec2(pen.x, pen.y + line));
                laid.parts.push((rect, galley, is_cap));
            }
        };
        let set = |text: &str, size, color| {
            painter.layout_no_wrap(text.to_owned(), game_font(painter.ctx(), size), color)
        };
        for part in &self.0 {
            match part {
                Part::Cap(key) => place(set(key, (size * 0.88).round(), ink), true, false),
                Part::Words(words) => {
                    for (index, word) in words.split([' ', '\n']).enumerate() {
                        if index > 0 {
                            place(set(" ", size, color), false, true);
                        }
                        place(set(word, size, color), false, word.is_empty());
                    }
                }
            }
        }
        laid
    }
}

/// A phrase broken into lines.
#[derive(Default)]
pub(super) struct Laid {
    pub size: Vec2,
    /// The colour of its keys.
    face: Color32,
    /// Each with whether it is a key.
    parts: Vec<(Rect, Arc<Galley>, bool)>,
}

impl Laid {
    pub fn paint(&self, painter: &Painter, corner: Pos2) {
        for (rect, galley, is_cap) in &self.parts {
            let rect = rect.translate(corner.to_vec2());
            if *is_cap {
                let cap = rect.shrink2(vec2(0.0, 1.5));
                painter.rect_filled(cap, 4.0, self.face.lerp_to_gamma(theme::CANVAS, 0.45));
                painter.rect_filled(cap.with_max_y(cap.bottom() - 2.0), 4.0, self.face);
            }
            let lift = vec2(0.0, f32::from(*is_cap));
            painter.galley((rect.center() - galley.size() / 2.0 - lift).round(), galley.clone(), theme::TEXT);
        }
    }

    pub fn show(&self, ui: &mut egui::Ui) -> egui::Response {
        let (rect, response) = ui.allocate_exact_size(self.size, egui::Sense::hover());
        self.paint(ui.painter(), rect.min);
        response
    }
}
