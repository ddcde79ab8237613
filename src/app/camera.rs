//! Which part of the world is on screen.

use egui::{PointerButton, Pos2, pos2};

use crate::{
    editor::{Projection, theme::POINTS_PER_NOTCH},
    geometry::{Point, Rect},
    playback::Playback,
    world::{Body, World},
};

/// At zoom 1, the window shows this many metres from top to bottom, whatever its size.
const METRES_HIGH: f64 = 22.0;
/// The same for a commander, who needs to see further.
const COMMANDER_METRES_HIGH: f64 = 30.0;
const ZOOM_PER_NOTCH: f64 = 1.15;
/// How fast it closes on what it follows, as a rate a second.
const FOLLOW_RATE: f64 = 7.0;

#[derive(Clone)]
pub(super) struct Camera {
    /// The world's part of the window.
    pub view: egui::Rect,
    centre: Point,
    zoom: f64,
    metres_high: f64,
    /// Dragging the view stops it following, until the player moves or another body is chosen.
    is_free: bool,
    followed: Option<crate::Id>,
}

impl Camera {
    pub fn new(world: &World) -> Self {
        let size = world.stage.map.solid.size();
        // With nobody to follow, the whole level is shown.
        let whole = (size / 2.0, (METRES_HIGH / size.y.max(size.x / 1.7) / 1.1).clamp(0.05, 1.0));
        let (centre, zoom) = world.player_body().map_or(whole, |player| (player.at, 1.0));
        Self {
            view: egui::Rect::from_min_max(Pos2::ZERO, pos2(1280.0, 720.0)),
            centre,
            zoom,
            metres_high: if world.stage.rules.minions.is_some() {
                COMMANDER_METRES_HIGH
            } else {
                METRES_HIGH
            },
            is_free: false,
            followed: None,
        }
    }

    pub fn restarted(&self, world: &World) -> Self {
        let fresh = Self::new(world);
        Self { view: self.view, zoom: if world.player.is_some() { self.zoom } else { fresh.zoom }, ..fresh }
    }

    /// Shows all of a level of this size, and stays there.
    pub fn show_whole(&mut self, size: Point) {
        const MARGINS: Point = Point::new(48.0, 96.0);
        let room = (Point::new(self.view.width().into(), self.view.height().into()) - MARGINS).max(MARGINS);
        self.zoom = (self.zoom * (room / size).min_element() / self.scale()).clamp(0.05, 4.0);
        (self.centre, self.is_free) = (size / 2.0, true);
    }

    /// Zooms as [`Self::steer`] does, but keeps the place under the pointer where it is.
    pub fn steer_at_pointer(&mut self, view: &egui::Response) {
        let (held, zoom) = (view.hover_pos().map(|at| (at, self.to_world(at))), self.zoom);
        self.steer(view);
        if let Some((at, place)) = held.filter(|_| self.zoom != zoom) {
            self.pan(at - self.to_screen(place));
        }
    }

    /// Screen points in a metre.
    pub fn scale(&self) -> f64 {
        f64::from(self.view.height().max(1.0)) / self.metres_high * self.zoom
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

    /// The wheel zooms, and the middle button drags.
    pub fn steer(&mut self, view: &egui::Response) {
        self.view = view.rect;
        if view.hovered() {
            let notches = view.ctx.input(|input| input.smooth_scroll_delta.y) / POINTS_PER_NOTCH;
            self.zoom = (self.zoom * ZOOM_PER_NOTCH.powf(notches.into())).clamp(0.05, 4.0);
        }
        if view.dragged_by(PointerButton::Middle) {
            self.pan(view.drag_delta());
        }
    }

    /// Slides the world by this many screen points.
    pub fn pan(&mut self, offset: egui::Vec2) {
        if offset != egui::Vec2::ZERO {
            self.centre = self.to_world(self.view.center() - offset);
            self.is_free = true;
        }
    }

    /// Follows `chosen`, or else the player, and keeps within the level.
    pub fn follow(&mut self, playback: &Playback, chosen: Option<&Body>, seconds: f64) {
        let world = &playback.world;
        let body = chosen.or(world.player_body());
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
            let inset = (self.visible().max - self.centre - 2.5).clamp(Point::ZERO, size / 2.0);
            let wanted = at.clamp(inset, size - inset);
            self.centre = wanted.lerp(self.centre, (-FOLLOW_RATE * seconds).exp());
        }
    }
}
