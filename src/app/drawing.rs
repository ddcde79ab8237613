//! The window's part in drawing a level.

use super::{App, camera::Camera};

/// Playing and drawing each have a camera, so that each is found as it was left.
#[derive(Default)]
pub(super) struct Drawing {
    is_on: bool,
    other_camera: Option<Camera>,
    pub wants_whole_view: bool,
}

impl App {
    pub(super) fn steer_camera(&mut self, view: &egui::Response) {
        let is_drawing = self.editor.is_drawing();
        if std::mem::replace(&mut self.drawing.is_on, is_drawing) != is_drawing {
            match self.drawing.other_camera.replace(self.camera.clone()) {
                Some(other) => self.camera = other,
                None => self.drawing.wants_whole_view = true,
            }
        }
        if !is_drawing {
            return if self.playback.world.player.is_some() {
                self.camera.steer(view)
            } else {
                self.roam(view)
            };
        }
        self.camera.steer_at_pointer(view);

        // On the frame that the tab is chosen, the panel still has the width of the last one.
        if self.editor.is_level_laid_out() && std::mem::take(&mut self.drawing.wants_whole_view) {
            self.camera.show_whole(self.playback.world.stage.map.terrain.size);
        }
    }

    /// Zooms in on an agent that was clicked from afar.
    pub(super) fn close_in(&mut self) {
        const SURROUNDINGS: crate::Point = crate::Point::new(40.0, 24.0);
        let visible = self.camera.visible();
        let is_far = visible.max.y - visible.min.y > 2.0 * SURROUNDINGS.y;
        if let Some(body) = self.editor.followed(&self.playback.world).filter(|_| is_far) {
            self.camera.show_whole(SURROUNDINGS);
            self.camera.pan(self.camera.view.center() - self.camera.to_screen(body.at));
        }
    }

    /// With no player, a drag and the keys for moving slide the view.
    fn roam(&mut self, view: &egui::Response) {
        const POINTS_PER_SECOND: f32 = 700.0;
        self.camera.steer_at_pointer(view);
        if view.dragged_by(egui::PointerButton::Primary) && !self.editor.is_open {
            self.camera.pan(view.drag_delta());
        }
        if !self.menu.is_open() && !self.editor.wants_keyboard() {
            let (way, seconds) =
                (self.input.direction().as_vec2(), macroquad::time::get_frame_time().min(0.1));
            self.camera.pan(egui::vec2(way.x, way.y) * -POINTS_PER_SECOND * seconds);
        }
    }
}
