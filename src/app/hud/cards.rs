//! The cards in the top left corner: health, the light gem, what is carried, and the objectives.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glassmind_editor::{theme, widgets::is_touched};

use super::{BACKING, CARD_WIDTH, Company, THUMB_HEIGHT, cover, guide, is_narrow, plaque, readouts};
use crate::{
    app::{phrase::Phrase, typeface::game_font},
    playback::Playback,
    sense::LIT,
    world::Body,
};

const TITLE_HEIGHT: f32 = 20.0;
const HEALTH_HEIGHT: f32 = 40.0;
const FOES_HEIGHT: f32 = 20.0;
/// What two or three usually take.
const OBJECTIVES_HEIGHT: f32 = 80.0;
const GAP: f32 = 6.0;
/// So many readouts are never shared between two columns.
const FEWEST_ROWS: usize = 3;

/// The columns that cards are stacked in, each as far as it has come. There are two across a narrow view.
struct Columns(Vec<Rect>);

impl Columns {
    fn new(view: Rect, count: usize) -> Self {
        let lefts = [0.0, (view.width() - CARD_WIDTH).max(CARD_WIDTH + 2.0)];
        let column = |left| Rect::from_min_size(view.min + vec2(left, -GAP), vec2(CARD_WIDTH, 0.0));
        Self(lefts.into_iter().take(count).map(column).collect())
    }

    /// Under the shortest. `draw` takes a card's corner, and gives its height.
    fn add(&mut self, draw: impl FnOnce(Pos2) -> f32) {
        if let Some(column) = self.0.iter_mut().min_by(|one, other| one.bottom().total_cmp(&other.bottom())) {
            column.max.y += GAP + draw(column.left_bottom() + vec2(0.0, GAP));
        }
    }

    fn taken(&self) -> Rect {
        self.0.iter().fold(Rect::NOTHING, |taken, &column| taken.union(column))
    }
}

/// Gives the room that it took.
pub(super) fn cards(painter: &Painter, view: Rect, playback: &Playback, company: Company) -> Rect {
    let world = &playback.world;
    if company == Company::Editor {
        return vitals(painter, view, playback);
    }
    // An army's cards have the other corner.
    let has_both_corners = is_narrow(view) && world.stage.rules.minions.is_none();
    let mut columns = Columns::new(view, if has_both_corners { 2 } else { 1 });
    if let Some(card) = status(painter, view, playback) {
        columns.add(|_| card.height());
    }
    let shown = readouts::shown(playback);
    for part in shown.chunks(shown.len().div_ceil(columns.0.len()).max(FEWEST_ROWS)) {
        columns.add(|corner| readouts::card(painter, corner, part, &world.stage));
    }
    if let Some(player) = world.player_body().filter(|player| player.is_alive()) {
        if world.stage.map.terrain.ambient < LIT && playback.hud().shows("light") {
            columns.add(|corner| gem(painter, corner, player));
        }
        if !player.carrying.is_empty() {
            let names: Vec<_> =
                player.carrying.iter().map(|&item| world.stage.plan(item).spoken_name()).collect();
            let text = format!("Carrying: {}", names.join(", "));
            let text = Phrase::default().words(text).lay_out(painter, 14.0, theme::GOLD, CARD_WIDTH - 24.0);
            columns.add(|corner| {
                let card = Rect::from_min_size(corner, vec2(CARD_WIDTH, text.size.y + 10.0));
                painter.rect_filled(card, 6.0, BACKING);
                text.paint(painter, card.min + vec2(12.0, 5.0));
                card.height()
            });
        }
    }
    let taken = columns.taken();
    // Sideways, the stick would lie on them.
    if is_touched(painter.ctx())
        && !is_narrow(view)
        && taken.bottom() > view.bottom() - THUMB_HEIGHT - OBJECTIVES_HEIGHT
    {
        let corner = view.right_top() - vec2(CARD_WIDTH, 0.0);
        cover(painter, guide::objectives(painter, corner, CARD_WIDTH, playback).unwrap_or(Rect::NOTHING));
        return taken;
    }
    let objectives =
        guide::objectives(painter, taken.left_bottom() + vec2(0.0, GAP), taken.width(), playback);
    objectives.map_or(taken, |card| taken.union(card))
}

/// Beside the editor the world has little room, so all is said in one line.
fn vitals(painter: &Painter, view: Rect, playback: &Playback) -> Rect {
    let (world, hud) = (&playback.world, playback.hud());
    let player = world.player_body();
    let health =
        player.filter(|_| hud.shows("health")).map(|player| format!("Health {:.0}", player.health.ceil()));
    let is_dark = world.stage.map.terrain.ambient < LIT && hud.shows("light");
    let light = player
        .filter(|player| is_dark && player.is_alive())
        .map(|it| if it.is_lit() { "Lit" } else { "Hidden" }.to_owned());
    let parts: Vec<_> = health.into_iter().chain(light).chain(readouts::in_brief(playback)).collect();
    if parts.is_empty() {
        return Rect::NOTHING;
    }
    plaque(painter, view.expand(6.0), Align2::LEFT_TOP, &parts.join("  ·  "), theme::TEXT)
}

fn status(painter: &Painter, view: Rect, playback: &Playback) -> Option<Rect> {
    let (world, hud) = (&playback.world, playback.hud());
    let player = world.player_body().filter(|_| hud.shows("health"));
    let foes = if hud.shows("foes") { playback.census.foes } else { 0 };
    let title = if hud.shows("title") { TITLE_HEIGHT } else { 0.0 };
    let below = if player.is_some() {
        HEALTH_HEIGHT
    } else if foes > 0 {
        FOES_HEIGHT
    } else {
        0.0
    };
    if title + below == 0.0 {
        return None;
    }
    let card = Rect::from_min_size(view.min, vec2(CARD_WIDTH, 16.0 + title + below));
    painter.rect_filled(card, 6.0, BACKING);
    let inner = card.shrink2(vec2(12.0, 8.0));
    let painter = painter.with_clip_rect(card);
    if hud.shows("title") {
        painter.text(
            inner.min,
            Align2::LEFT_TOP,
            &world.stage.rules.name,
            game_font(painter.ctx(), 17.0),
            theme::GOLD,
        );
    }
    let font = game_font(painter.ctx(), 13.0);
    if foes > 0 {
        painter.text(
            inner.right_bottom(),
            Align2::RIGHT_BOTTOM,
            format!("Foes {foes}"),
            font.clone(),
            theme::TEXT,
        );
    }
    let Some(player) = player else { return Some(card) };

    let bar = Rect::from_min_size(inner.min + vec2(0.0, title + 7.0), vec2(inner.width(), 9.0));
    let share = (player.health / player.traits.health) as f32;
    painter.rect_filled(bar, 4.0, theme::RAISED);
    painter.rect_filled(
        bar.with_max_x(bar.left() + bar.width() * share),
        4.0,
        if share > 0.3 { theme::TEXT } else { theme::DANGER },
    );
    painter.text(
        inner.left_bottom(),
        Align2::LEFT_BOTTOM,
        format!("Health {:.0}", player.health.ceil()),
        font,
        theme::TEXT,
    );
    Some(card)
}

/// Bright and solid in the light, dark and hollow in shadow. Gives its height.
fn gem(painter: &Painter, corner: Pos2, player: &Body) -> f32 {
    let card = Rect::from_min_size(corner, vec2(CARD_WIDTH, 44.0));
    painter.rect_filled(card, 6.0, BACKING);
    let centre = card.left_center() + vec2(28.0, 0.0);
    let (fill, edge, word) = if player.is_lit() {
        painter.circle_filled(centre, 19.0, theme::GOLD.gamma_multiply(0.3 * player.brightness as f32));
        (theme::GOLD, Color32::WHITE, "Lit")
    } else {
        (theme::CANVAS, theme::BLUE, "Hidden")
    };
    let outline = [(-8.0, -11.0), (8.0, -11.0), (15.0, -3.0), (0.0, 14.0), (-15.0, -3.0)];
    let [.., right, tip, left] = outline.map(|(x, y)| centre + vec2(x, y));
    painter.add(Shape::convex_polygon(
        outline.map(|(x, y)| centre + vec2(x, y)).to_vec(),
        fill,
        Stroke::new(1.5, edge),
    ));
    for facet in [[left, right], [left.lerp(right, 0.3), tip], [left.lerp(right, 0.7), tip]] {
        painter.line_segment(facet, Stroke::new(1.0, edge));
    }
    let color = if player.is_lit() { theme::GOLD } else { theme::FAINT };
    painter.text(centre + vec2(28.0, 0.0), Align2::LEFT_CENTER, word, game_font(painter.ctx(), 17.0), color);
    card.height()
}
