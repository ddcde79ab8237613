//! What is written at places in the world, or points to them.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glassmind_editor::theme;

use super::{BACKING, clear_of, tag};
use crate::{
    app::{camera::Camera, phrase::Phrase, typeface::game_font},
    geometry::Point,
    playback::Playback,
    ui::controls::Labels,
    world::{Body, Footprint, Handling, Stage, guide::Control},
};

/// What the key for using would do, under the player. Putting down is always possible, so it is not announced.
pub(super) fn prompt(
    painter: &Painter,
    camera: &Camera,
    player: &Body,
    playback: &Playback,
    labels: &Labels,
) {
    let stage = &playback.world.stage;
    if stage.rules.lacking_controls.iter().any(|control| control.as_str() == Control::Use.name()) {
        return;
    }
    let offer = |action: &str| Phrase::default().hint(labels.control(Control::Use), action);
    let text = match stage.nearest_handling(player) {
        Some(Handling::Open(door) | Handling::Close(door)) if !stage.can_move_door(player, door) => {
            Phrase::default().words(match stage.plan(door).kind.key() {
                _ if stage.props[door as usize].is_wired => "It is worked from elsewhere".to_owned(),
                Some(key) => {
                    format!("Locked: needs the {}", key.replace(['_', '-'], " "))
                }
                None => "Locked".to_owned(),
            })
        }
        Some(Handling::Open(_)) => offer("open"),
        Some(Handling::Close(_)) => offer("close"),
        Some(Handling::PickUp(item)) => offer(&format!("take the {}", stage.plan(item).spoken_name())),
        Some(Handling::Work(prop)) => offer(&stage.plan(prop).kind.prompt(stage)),
        Some(Handling::Attend(_)) if stage.progress.focus.is_some() => return,
        Some(Handling::Attend(thing)) => offer(&crate::app::adventure::prompt(stage, thing)),
        Some(Handling::PutDown) | None => return,
    };
    let at = camera.to_screen(
        player.was_at.lerp(player.at, playback.clock.blend()) + Point::Y * (player.radius() + 0.6),
    );
    let painter = &painter.with_clip_rect(camera.view);
    let text = text.lay_out(painter, 14.0, theme::TEXT, 320.0);
    let card = Align2::CENTER_TOP.anchor_size(at, text.size + vec2(16.0, 8.0));
    painter.rect_filled(card, 6.0, BACKING.to_opaque());
    text.paint(painter, card.min + vec2(8.0, 4.0));
}

pub(super) fn zone_labels(painter: &Painter, camera: &Camera, stage: &Stage) {
    for (_, plan, prop) in stage.props() {
        if let Some(label) = plan.kind.label()
            && let Footprint::Area(shape) = plan.kind.footprint()
            && shape.bounds().overlaps(camera.visible())
        {
            let foot = camera.to_screen(Point::new(prop.at.x, shape.bounds().max.y)) - vec2(0.0, 3.0);
            painter.text(foot, Align2::CENTER_BOTTOM, label, game_font(painter.ctx(), 13.0), theme::TEXT);
        }
    }
}

/// Arrows at the edge of the view: to each glowing item, and to the zone that awaits what the player carries.
pub(super) fn signposts(painter: &Painter, camera: &Camera, player: &Body, stage: &Stage, cards: Rect) {
    let frame = camera.view.shrink2(vec2(60.0, 84.0));
    for (index, plan, prop) in stage.props().filter(|(.., prop)| !camera.visible().contains(prop.at)) {
        let Some(name) = plan.kind.signpost(index, plan, player) else { continue };
        let (name, color) = if prop.carrier.is_some() {
            (format!("{name} taken!"), theme::DANGER)
        } else {
            (name, theme::GOLD)
        };
        signpost(painter, frame, cards, camera.to_screen(prop.at), &name, color);
    }
}

/// A named arrow on the edge of `frame`, towards a place off the screen.
fn signpost(painter: &Painter, frame: Rect, cards: Rect, place: Pos2, name: &str, color: Color32) {
    let way = (place - frame.center()).normalized();
    let tip = frame.center() + way * (frame.size() / 2.0 / way.abs()).min_elem().max(0.0);
    let tip = clear_of(cards, frame, tip, 56.0);
    let corners = vec![tip, tip - way * 16.0 + way.rot90() * 8.0, tip - way * 16.0 - way.rot90() * 8.0];
    painter.add(Shape::convex_polygon(corners, color, Stroke::new(1.0, theme::CANVAS)));
    let label = tip - way * 10.0 + vec2(0.0, if way.y > 0.0 { -26.0 } else { 26.0 });
    tag(painter, Rect::from_center_size(label, vec2(240.0, 28.0)), Align2::CENTER_CENTER, name, color);
}

/// Where a stick aims.
pub(in crate::app) fn crosshair(painter: &Painter, at: Pos2) {
    for stroke in [Stroke::new(4.0, BACKING), Stroke::new(1.5, theme::GOLD)] {
        painter.circle_stroke(at, 8.0, stroke);
        for way in [vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(0.0, -1.0)] {
            painter.line_segment([at + way * 5.0, at + way * 13.0], stroke);
        }
    }
}
