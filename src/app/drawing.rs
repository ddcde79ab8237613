//! The window's part in drawing a level and in reloading one.

use super::{App, adventure::Panels, camera::Camera, controls::Controls, scene::Scene};

/// Playing and drawing each have a camera, so that each is found as it was left.
#[derive(Default)]
pub(super) struct Drawing {
    is_on: bool,
    other_camera: Option<Camera>,
}

impl App {
    /// Drops what was kept about a world that the editor has replaced. The camera stays.
    pub(super) fn follow_new_world(&mut self) {
        if std::mem::take(&mut self.editor.reload.has_new_world) {
            (self.scene, self.controls) = (Scene::new(&self.playback.world), Controls::default());
            self.panels = Panels::default();
        }
    }

    pub(super) fn steer_camera(&mut self, view: &egui::Response) {
        let (is_drawing, tab) = (self.editor.is_drawing(), &mut self.editor.level);
        if std::mem::replace(&mut self.drawing.is_on, is_drawing) != is_drawing {
            match self.drawing.other_camera.replace(self.camera.clone()) {
                Some(other) => self.camera = other,
                None => tab.wants_whole_view = true,
            }
        }
        if !is_drawing {
            return self.camera.steer(view);
        }
        self.camera.steer_at_pointer(view);
        self.camera.pan(std::mem::take(&mut tab.pan));
        // On the frame that the tab is chosen, the panel still has the width of the last one.
        if tab.is_shown && std::mem::take(&mut tab.wants_whole_view) {
            self.camera.show_whole(self.playback.world.stage.map.terrain.size);
        }
    }
}
