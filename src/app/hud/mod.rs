//! What is written over the world: health, the light gem, the level's guide and the main keys.

pub(super) mod army;
mod cards;
mod cover;
mod guide;
mod readouts;
mod signs;
mod speech;
mod thoughts;

use egui::{Align2, Color32, Context, Key, Painter, PointerButton, Rect, Stroke, Ui, Vec2, vec2};
use glassmind_editor::theme;

use self::{
    cards::cards,
    cover::cover,
    signs::{prompt, signposts, zone_labels},
};
use super::{camera::Camera, phrase::Phrase};
use crate::{
    app::typeface::game_font,
    geometry::Point,
    playback::Playback,
    sense::LIT,
    ui::controls::{ActionKeys, Bindings, Button, Device, Labels, Trigger, click_strikes, hotkeys, works},
    world::{World, guide::Control},
};

pub(super) use self::{
    cover::is_covered,
    guide::{mark, setback},
    signs::crosshair,
    thoughts::thoughts,
};

pub(super) const MARGIN: f32 = 14.0;
const CARD_WIDTH: f32 = 210.0;
const BACKING: Color32 = Color32::from_rgba_premultiplied(6, 8, 14, 220);
/// The objective is shown for this many ticks.
const OBJECTIVE_TICKS: u64 = 10 * 60;

/// What the line of keys takes at the foot of the view.
const FOOT_HEIGHT: f32 = 46.0;

/// A prompt would hide most of a view that is less high.
const LEAST_FOR_PROMPTS: f32 = 190.0;

/// What the buttons of a phone that is held sideways take at each lower corner.
const THUMB_WIDTH: f32 = 270.0;
const THUMB_HEIGHT: f32 = 200.0;

/// What else is on the screen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Company {
    Nothing,
    /// Something has the foot of the view: a panel, a banner or a note.
    Footer,
    Editor,
}

/// Whether a column of cards would hide too much of the world, as on an upright phone. They then lie across the top.
fn is_narrow(view: Rect) -> bool {
    view.width() <= 3.0 * CARD_WIDTH
}

/// How much of the left or of the top of the view the cards hide.
fn covered(playback: &Playback, view: Rect, cards: Rect) -> Vec2 {
    // A title alone hides next to nothing.
    let has_health = playback.hud().shows("health") && playback.world.player.is_some();
    if is_narrow(view) {
        Vec2::Y * (cards.bottom() - view.top() + MARGIN)
    } else if has_health || !playback.hud().readouts.is_empty() {
        Vec2::X * (2.0 * MARGIN + CARD_WIDTH)
    } else {
        Vec2::ZERO
    }
}

/// `note` is what the editor has written at the foot of the view. Gives what the camera has to keep clear of.
pub(super) fn show(
    ui: &Ui,
    playback: &Playback,
    camera: &Camera,
    company: Company,
    note: Rect,
    has_editor: bool,
) -> Vec2 {
    let (painter, view, world) = (ui.painter(), camera.view.shrink(MARGIN), &playback.world);
    let labels = Labels::of(ui.ctx());
    zone_labels(&painter.with_clip_rect(camera.view), camera, &world.stage);
    speech::bubbles(&painter.with_clip_rect(camera.view), camera, playback);
    let player = world.player_body().filter(|player| player.is_alive());
    if let Some(player) = player {
        prompt(painter, camera, player, playback, &labels);
    }
    let cards = cards(painter, view, playback, company);
    cover(painter, cards);
    if let Some(player) = player.filter(|_| world.outcome().is_none() && company != Company::Editor) {
        guide::places(painter, camera, playback, cards);
        signposts(painter, camera, player, &world.stage, cards);
    }
    // On a touch screen, the buttons say what they do.
    let has_keys = labels.device != Device::Touch;
    let keys_height = if has_keys || !is_narrow(view) { FOOT_HEIGHT } else { 0.0 };
    let mut foot = view.with_max_y(match company {
        Company::Editor => view.bottom().min(note.top() - 6.0),
        _ => view.bottom() - army::height(painter, camera.view, &world.stage).unwrap_or(keys_height),
    });
    if labels.device == Device::Touch && company == Company::Nothing && view.width() > view.height() {
        foot = foot.shrink2(vec2(THUMB_WIDTH.min(view.width() / 3.5), 0.0));
    }
    if company != Company::Footer && !playback.is_past() && view.height() > LEAST_FOR_PROMPTS {
        foot = guide::prompt(painter, foot, playback, company == Company::Editor);
    }
    let figure = player.map_or(Rect::NOTHING, |player| {
        let (at, reach) = (playback.drawn_at(player), Point::splat(2.0 * player.radius()));
        Rect::from_two_pos(camera.to_screen(at - reach), camera.to_screen(at + reach))
    });
    messages(painter, foot.with_max_y(foot.bottom().min(view.bottom() - 96.0)), world, figure);
    if company == Company::Nothing {
        if playback.hud().shows("keys") && has_keys {
            show_keys(painter, view, key_line(world, ui.ctx(), has_editor));
        }
        announce(painter, playback, view, foot);
    }
    if company == Company::Editor { Vec2::ZERO } else { covered(playback, view, cards) }
}

/// The objective at first, and later each checkpoint. They stand between the cards, or else on `foot`.
fn announce(painter: &Painter, playback: &Playback, view: Rect, foot: Rect) {
    let world = &playback.world;
    let (area, anchor) = match is_narrow(view) {
        true => (foot, Align2::CENTER_BOTTOM),
        false => (view.shrink2(vec2((CARD_WIDTH + 50.0).min(view.width() / 3.0), 0.0)), Align2::CENTER_TOP),
    };
    match world.stage.rules.objective.as_deref().filter(|_| world.tick() < OBJECTIVE_TICKS) {
        _ if world.outcome().is_some() => {}
        Some(objective) if playback.guidance.checkpoint(world.tick()).is_none() => {
            plaque(painter, area, anchor, objective, theme::TEXT);
        }
        _ => guide::checkpoint_news(painter, area, anchor, playback),
    }
}

fn show_keys(painter: &Painter, view: Rect, line: Phrase) {
    let line = line.lay_out(painter, 13.0, theme::FAINT, f32::MAX);
    let line = match line.size.x + 24.0 <= view.width() {
        true => line,
        false => Phrase::default().hint(hotkeys::HELP.text(painter.ctx()), "controls").lay_out(
            painter,
            13.0,
            theme::FAINT,
            f32::MAX,
        ),
    };
    if line.size.x == 0.0 {
        return;
    }
    let card = Align2::CENTER_BOTTOM.align_size_within_rect(line.size + vec2(24.0, 8.0), view);
    painter.rect_filled(card, 6.0, BACKING);
    line.paint(painter, card.min + vec2(12.0, 4.0));
    cover(painter, card);
}

/// The keys that matter in this level.
fn key_line(world: &World, context: &Context, has_editor: bool) -> Phrase {
    let (stage, line) = (&world.stage, Phrase::default());
    let (keys, own, labels) = (&Bindings::of(context), &ActionKeys::of(context), Labels::of(context));
    let (minds, has_mouse) = (labels.control(Control::Minds), labels.device == Device::Keyboard);
    let click = |button| labels.trigger(Trigger::Pointer(button));
    let is_aimed = |action: &_| matches!(own.trigger(action), Some(Trigger::Pointer(_)));
    let line = if world.player.is_none() {
        let mut line = line.hint(labels.moves(), "pan");
        if has_mouse {
            line = line.hint("Wheel", "zoom");
            line = if has_editor { line.hint("Click", "see a mind") } else { line };
        }
        if has_editor { line.hint(minds, "editor") } else { line }
    } else {
        let has = |control| works(control, &stage.rules, keys, own);
        let mut line = if has(Control::Up) { line.hint(labels.moves(), "move") } else { line };
        if labels.device == Device::Gamepad && stage.rules.actions.iter().any(is_aimed) {
            line = line.hint("Right stick", "aim");
        }
        for action in &stage.rules.actions {
            line = line.hint(labels.action(action), &action.hint);
        }
        if stage.rules.minions.is_some() {
            line = line
                .hint(click(PointerButton::Primary), "spawn")
                .hint(labels.control(Control::Strike), "aim")
                .hint(click(PointerButton::Secondary), "send the group");
            let with = click(PointerButton::Primary).replace("Click", "click");
            line = line.hint(format!("{}+{with}", labels.control(Control::AddPoint)), "add a point");
        } else {
            let sneaks = stage.map.terrain.ambient < LIT || !stage.props.is_empty();
            for control in [Control::Run, Control::Crouch, Control::Throw, Control::Use] {
                if has(control) && (sneaks || control == Control::Run) {
                    line = line.hint(labels.control(control), control.name());
                }
            }
            if has_mouse && click_strikes(&stage.rules, own) {
                line = line.hint("Click", "strike");
            } else if !has_mouse && has(Control::Strike) {
                line = line.hint(labels.control(Control::Strike), "strike");
            }
        }
        if has_editor { line.hint(minds, "see their minds") } else { line }
    };
    let line = if has_mouse { line.hint(hotkeys::HELP.text(context), "controls") } else { line };
    line.hint(labels.trigger(Trigger::Key(Button::Key(Key::Escape))), "menu")
}

/// A pointer at the edge of `view` moves out from under the cards in one of its top corners.
fn clear_of(cards: Rect, view: Rect, at: egui::Pos2, room: f32) -> egui::Pos2 {
    let taken = cards.expand(room);
    let side = if cards.center().x < view.center().x { taken.right() } else { taken.left() };
    match taken.contains(at) {
        true if view.x_range().contains(side) && (side - at.x).abs() < taken.bottom() - at.y => {
            egui::pos2(side, at.y)
        }
        true => egui::pos2(at.x, taken.bottom()),
        false => at,
    }
}

pub(super) fn plaque(painter: &Painter, area: Rect, anchor: Align2, text: &str, color: Color32) -> Rect {
    let rect = tag(painter, area, anchor, text, color);
    cover(painter, rect);
    rect
}

/// A plaque that names something in the world, and so lets a click through to it.
fn tag(painter: &Painter, area: Rect, anchor: Align2, text: &str, color: Color32) -> Rect {
    const PADDING: egui::Vec2 = vec2(12.0, 6.0);
    let text = painter.layout(
        text.to_owned(),
        game_font(painter.ctx(), 14.0),
        color,
        area.width() - 2.0 * PADDING.x,
    );
    let rect = anchor.align_size_within_rect(text.size() + 2.0 * PADDING, area);
    // A bright edge that showed through one line of text would strike it out.
    painter.rect_filled(rect, 6.0, BACKING.to_opaque());
    painter.galley((rect.min + PADDING).round(), text, color);
    rect
}

/// The newest is lowest. One that would hide the player's `figure` stands above it.
fn messages(painter: &Painter, view: Rect, world: &World, figure: Rect) {
    const PADDING: egui::Vec2 = vec2(16.0, 9.0);
    let mut area = view;
    for (text, color) in world
        .stage
        .messages()
        .into_iter()
        .chain(speech::of_director(world).map(|text| (text, "")))
        .rev()
        .take(4)
    {
        let color = Color32::from_hex(color).unwrap_or(theme::TEXT);
        let width = (view.width() - 2.0 * PADDING.x).min(560.0);
        let text = painter.layout(text.to_owned(), game_font(painter.ctx(), 17.0), color, width);
        let mut card = Align2::CENTER_BOTTOM.align_size_within_rect(text.size() + 2.0 * PADDING, area);
        if card.intersects(figure) {
            card = card.translate(vec2(0.0, figure.top() - card.bottom()));
        }
        painter.rect(
            card,
            6.0,
            BACKING,
            Stroke::new(1.0, color.gamma_multiply(0.4)),
            egui::StrokeKind::Inside,
        );
        painter.galley((card.min + PADDING).round(), text, color);
        cover(painter, card);
        area.max.y = card.top() - 6.0;
    }
}
