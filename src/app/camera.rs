//! Which part of the world is on screen.

use egui::{PointerButton, Pos2, Vec2, pos2};
use glassmind_editor::theme::POINTS_PER_NOTCH;

use crate::{
    geometry::{Point, Rect},
    playback::Playback,
    ui::projection::Projection,
    world::{Body, World},
};

/// At zoom 1, the window shows this many metres from top to bottom, whatever its size.
const METRES_HIGH: f64 = 22.0;
/// The same for a commander, who needs to see further.
const COMMANDER_METRES_HIGH: f64 = 30.0;
const ZOOM_PER_NOTCH: f64 = 1.15;
/// A level with no player and more agents than this starts near enough to tell them apart.
const THRONG: usize = 500;
const THRONG_ZOOM: f64 = 0.5;
const MOST_ZOOM: f64 = 4.0;
/// Points in a metre. On an upright screen, a player is followed if the whole level would be smaller.
const LEAST_WHOLE_SCALE: f64 = 15.0;
/// What prompts usually take of an upright screen. The view would jump if it followed each.
const PROMPTS_HEIGHT: f32 = 130.0;
/// How fast it closes on what it follows, as a rate a second.
const FOLLOW_RATE: f64 = 7.0;

#[derive(Clone)]
pub(super) struct Camera {
    /// The world's part of the window.
    pub view: egui::Rect,
    /// How much of its left the HUD hides, or on an upright screen of its top.
    pub covered: Vec2,
    centre: Point,
    zoom: f64,
    metres_high: f64,
    level: Point,
    /// Dragging the view stops it following, until the player moves or another body is chosen.
    is_free: bool,
    followed: Option<crate::Id>,
    /// For a level that is shown whole: the room that it was fitted to, and the zoom that gave.
    fitted: Option<(Vec2, f64)>,
}

impl Camera {
    pub fn new(world: &World) -> Self {
        let size = world.stage.map.solid.size();
        // With nobody to follow, the whole level is shown.
        let whole = (size / 2.0, (METRES_HIGH / size.y.max(size.x / 1.7) / 1.1).min(1.0));
        let whole = if world.agents.len() > THRONG { (whole.0, whole.1.max(THRONG_ZOOM)) } else { whole };
        let (centre, zoom) = world.player_body().map_or(whole, |player| (player.at, 1.0));
        Self {
            view: egui::Rect::from_min_max(Pos2::ZERO, pos2(1280.0, 720.0)),
            covered: Vec2::ZERO,
            centre,
            zoom,
            metres_high: if world.stage.rules.minions.is_some() {
                COMMANDER_METRES_HIGH
            } else {
                METRES_HIGH
            },
            level: size,
            is_free: false,
            followed: None,
            fitted: None,
        }
    }

    pub fn restarted(&self, world: &World) -> Self {
        let fresh = Self::new(world);
        Self { view: self.view, zoom: if world.player.is_some() { self.zoom } else { fresh.zoom }, ..fresh }
    }

    /// Shows all of a level of this size, and stays there.
    pub fn show_whole(&mut self, size: Point) {
        self.fit(size, self.view.size());
    }

    fn fit(&mut self, size: Point, room: Vec2) {
        const MARGINS: Point = Point::new(48.0, 96.0);
        let room = (Point::new(room.x.into(), room.y.into()) - MARGINS).max(MARGINS);
        self.level = size;
        self.zoom_by((room / size).min_element() / self.scale());
        self.centre = size / 2.0;
        self.is_free = true;
    }

    /// Zooms as [`Self::steer`] does, but keeps the place under the pointer where it is.
    pub fn steer_at_pointer(&mut self, view: &egui::Response) {
        self.view = view.rect;
        let held = view.hover_pos().map(|at| (at, self.to_world(at)));
        if self.turn_wheel(view)
            && let Some((at, place)) = held
        {
            self.pan(at - self.to_screen(place));
        }
        self.drag(view, PointerButton::Middle);
    }

    /// It goes out until the level fills about half of the view.
    fn zoom_by(&mut self, factor: f64) {
        let size = Point::new(self.view.width().into(), self.view.height().into()).max(Point::ONE);
        let fitting =
            (size / self.level.max(Point::ONE)).min_element() * self.metres_high / self.usable_height();
        let least = (0.55 * fitting).min(0.4).min(self.zoom);
        self.zoom = (self.zoom * factor).clamp(least, MOST_ZOOM);
    }

    /// Whether that changed the zoom.
    fn turn_wheel(&mut self, view: &egui::Response) -> bool {
        let zoom = self.zoom;
        if view.hovered() {
            let notches = view.ctx.input(|input| input.smooth_scroll_delta.y) / POINTS_PER_NOTCH;
            self.zoom_by(ZOOM_PER_NOTCH.powf(notches.into()));
        }
        self.zoom != zoom
    }

    fn drag(&mut self, view: &egui::Response, button: PointerButton) {
        if view.dragged_by(button) {
            self.pan(view.drag_delta());
        }
    }

    /// Screen points in a metre.
    pub fn scale(&self) -> f64 {
        self.usable_height() / self.metres_high * self.zoom
    }

    /// An upright view shows more above and below, and not just less to the sides.
    fn usable_height(&self) -> f64 {
        self.view.height().min(1.5 * self.view.width()).max(1.0).into()
    }

    pub fn projection(&self) -> Projection {
        Projection { origin: self.view.center(), centre: self.centre, scale: self.scale() }
    }

    pub fn to_screen(&self, point: Point) -> Pos2 {
        self.projection().to_screen(point)
    }

    pub fn to_world(&self, position: Pos2) -> Point {
        self.projection().to_world(position)
    }

    pub fn visible(&self) -> Rect {
        Rect { min: self.to_world(self.view.min), max: self.to_world(self.view.max) }
    }

    /// The metres at the top and at the foot that the HUD of an upright screen hides.
    fn hidden(&self) -> [Point; 2] {
        let foot = if self.covered.y > 0.0 { PROMPTS_HEIGHT } else { 0.0 };
        [self.covered.y, foot].map(|points| Point::Y * f64::from(points) / self.scale())
    }

    /// The wheel zooms, and the middle button drags.
    pub fn steer(&mut self, view: &egui::Response) {
        self.view = view.rect;
        self.turn_wheel(view);
        self.drag(view, PointerButton::Middle);
    }

    /// Slides the world by this many screen points.
    pub fn pan(&mut self, offset: Vec2) {
        if offset != Vec2::ZERO {
            // Some of the level stays in view.
            let slack = (self.visible().max - self.centre).max(Point::ZERO) * 0.9;
            self.centre = self.to_world(self.view.center() - offset).clamp(-slack, self.level + slack);
            self.is_free = true;
        }
    }

    /// Follows `chosen`, or else the player, and keeps within the level.
    pub fn follow(&mut self, playback: &Playback, chosen: Option<&Body>, seconds: f64) {
        let world = &playback.world;
        self.level = world.stage.map.solid.size();
        let is_cramped =
            self.covered.y > 0.0 && f64::from(self.view.width()) / self.level.x < LEAST_WHOLE_SCALE;
        if is_cramped && world.player.is_some() {
            if self.fitted.take().is_some() {
                self.zoom = 1.0;
                self.is_free = false;
            }
        } else if playback.hud().shows_whole_level {
            let room = self.view.size() - (self.covered - Vec2::splat(24.0)).max(Vec2::ZERO);
            if self.fitted.is_none_or(|(size, _)| size != room) {
                self.fit(self.level, room);
                self.fitted = Some((room, self.zoom));
            }
            // Whoever has zoomed in wants to be followed.
            if self.fitted.is_some_and(|(_, zoom)| self.zoom <= zoom) {
                // In the middle, unless the HUD would hide a part of it there.
                let beside_hud = f64::from(self.view.width() / 2.0 - self.covered.x) / self.scale();
                self.centre =
                    (self.level / 2.0 - self.hidden()[0] / 2.0).min(Point::new(beside_hud, f64::MAX));
                return;
            }
        }
        let body = chosen.filter(|body| body.is_present()).or(world.player_body());
        let followed = body.map(|body| body.id.clone());
        self.is_free &= followed == self.followed
            && world.player_body().is_none_or(|player| player.velocity == Point::ZERO);
        self.followed = followed;
        if let Some(body) = body.filter(|_| !self.is_free) {
            let size = world.stage.map.solid.size();
            // Room is made for the player too, while both fit.
            let at = playback.drawn_at(body);
            let reach = (self.visible().max - self.centre - 2.0).max(Point::ZERO);
            let player = world.player_body().map_or(at, |player| playback.drawn_at(player));
            let both_fit = (player - at).abs().cmple(2.0 * reach).all();
            let at = if both_fit { at.clamp(player - reach, player + reach) } else { at };
            let [top, foot] = self.hidden();
            let half_clear = self.visible().max - self.centre - (top + foot) / 2.0;
            let inset = (half_clear - 2.5).clamp(Point::ZERO, size / 2.0);
            let wanted = at.clamp(inset, size - inset) + (foot - top) / 2.0;
            self.centre = wanted.lerp(self.centre, (-FOLLOW_RATE * seconds).exp());
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::project::tests::level;

    #[test]
    fn a_hud_across_the_top_never_hides_the_player() {
        for (width, view) in [(60, "whole"), (12, "whole"), (60, "follow")] {
            for y in [1, 20, 39] {
                let fields =
                    json!({ "size": [width, 40], "player": { "at": [2, y] }, "hud": { "view": view } });
                let level = level(fields);
                let playback = Playback::new(World::new(&level, 0)).guided(level.guide.clone());
                let mut camera = Camera::new(&playback.world);
                camera.view = egui::Rect::from_min_max(Pos2::ZERO, pos2(450.0, 640.0));
                camera.covered = Vec2::Y * 300.0;
                camera.follow(&playback, None, 10.0);
                let at = camera.to_screen(Point::new(2.0, y.into()));
                assert!(camera.view.with_min_y(300.0).contains(at), "{width} m, {view}: {at}");
            }
        }
    }
}
