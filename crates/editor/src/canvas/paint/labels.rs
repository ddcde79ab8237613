//! Names the cards that are drawn too small to hold a name, as a map names its towns: at one size, on or beside
//! each, and the most important first where there is no room for all.

use egui::{Align2, Color32, FontId, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::{Brush, cards::RUNNING_FILL};
use crate::{
    canvas::{Card, Marks},
    theme,
};

/// A card that is drawn smaller than this has no room for its icon and a word.
const LEAST_CARD: Vec2 = vec2(44.0, 9.0);
/// Under this zoom, lists are too close set for names of their own, so only a card this tall keeps one.
const LIST_ZOOM: f32 = 0.37;
const TALL: f32 = 22.0;
const FONT: FontId = FontId::proportional(10.0);
const HEIGHT: f32 = 11.0;
const PADDING: f32 = 3.0;
const MOST_WIDTH: f32 = 130.0;
/// Each label is tested against the others, so a frame tries no more than this many.
const MOST_TRIED: usize = 600;

impl Brush<'_> {
    pub(super) fn has_room_for_name(&self, card: &Card) -> bool {
        let size = card.rect.size() * self.zoom;
        (size - LEAST_CARD).min_elem() >= 0.0 && (self.zoom >= LIST_ZOOM || size.y >= TALL)
    }

    /// `numbers` has each card's place among its siblings.
    pub(super) fn labels(&self, marks: &[Marks], numbers: &[Option<&str>]) {
        let cards = &self.graph.cards;
        let (mut small, mut taken) = (Vec::new(), Vec::new());
        for (index, card) in cards.iter().enumerate() {
            let rect = self.canvas.screen_rect(card);
            if !rect.intersects(self.canvas.area) {
                continue;
            }
            if self.has_room_for_name(card) {
                taken.push(rect.with_max_y(rect.top() + card.text_height() * self.zoom).shrink(1.0));
            } else {
                small.push((index, rect));
            }
        }
        if small.is_empty() {
            return;
        }
        let mut depths = vec![0; cards.len()];
        for wire in &self.graph.wires {
            depths[wire.to.card] = depths[wire.to.card].max(depths[wire.from.card] + 1);
        }
        let is_picked =
            |it: usize| self.hovered.card() == Some(it) || self.canvas.selection.contains(&cards[it].id);
        small.sort_by_cached_key(|&(index, _)| (!is_picked(index), !marks[index].glows, depths[index]));
        small.truncate(MOST_TRIED);

        let size_of = |index: usize| {
            let number = numbers[index].map_or(0.0, |number| self.width_of(number, &FONT) + PADDING);
            let name = self.width_of(cards[index].name(), &FONT).min(MOST_WIDTH);
            vec2(number + name + 2.0 * PADDING + 1.0, HEIGHT)
        };
        let (under_labels, mut leaders) = (self.painter.add(Shape::Noop), Vec::new());
        for &(index, rect) in &small {
            let size = size_of(index);
            let on = match cards[index].is_wide {
                true => Align2::LEFT_CENTER.align_size_within_rect(size, rect),
                false => Rect::from_center_size(rect.center(), size),
            };
            let is_free = |room: &Rect| !taken.iter().any(|other| other.intersects(room.shrink(0.5)));
            // One that covered another card would be taken for that card's.
            let is_clear = |room: &Rect| !small.iter().any(|(_, other)| other.intersects(*room));
            let near =
                taken.iter().filter(|other| other.intersects(on)).fold(rect, |near, it| near.union(*it));
            let beside = [near.right() + 2.0, near.left() - 2.0 - size.x]
                .map(|left| Rect::from_min_size(egui::pos2(left, on.top()), size));
            let beside = || beside.into_iter().find(|room| is_free(room) && is_clear(room));
            if let Some(room) = Some(on).filter(is_free).or_else(beside) {
                if room != on {
                    let leader = [room.clamp(rect.center()), rect.clamp(room.center())];
                    leaders.push(Shape::line_segment(leader, Stroke::new(1.0, theme::FAINT)));
                }
                self.label(room, &cards[index], &marks[index], numbers[index]);
                taken.push(room);
            }
        }
        self.painter.set(under_labels, leaders);
    }

    fn label(&self, room: Rect, card: &Card, marks: &Marks, number: Option<&str>) {
        let is_quiet = card.is_dim || marks.closed.is_some();
        let color = card.look.map_or(theme::GOLD, |look| look.color);
        let (fill, edge) = match marks.glows {
            true => (RUNNING_FILL, theme::RUNNING),
            false => (theme::PANEL, theme::PANEL.lerp_to_gamma(color, if is_quiet { 0.35 } else { 0.7 })),
        };
        let edge = Stroke::new(1.0, marks.problem.unwrap_or(edge));
        self.painter.rect(room, 2.0, marks.fill.unwrap_or(fill), edge, StrokeKind::Middle);
        let mut at = room.left_center() + Vec2::X * PADDING;
        if let Some(number) = number {
            at.x = self.text(at, Align2::LEFT_CENTER, number, FONT, theme::GOLD, f32::INFINITY).right()
                + PADDING;
        }
        let ink = if is_quiet { theme::FAINT } else { Color32::WHITE };
        self.text(at, Align2::LEFT_CENTER, card.name(), FONT, ink, MOST_WIDTH);
    }
}
