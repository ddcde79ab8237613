//! The window. Only this module uses macroquad.

mod camera;
mod controls;
mod display;
mod hud;
mod input;
mod keys;
mod menu;
mod scene;

use macroquad::{miniquad, prelude as mq};

pub(crate) use self::display::display_fault;
use self::{
    camera::Camera,
    controls::Controls,
    input::Input,
    menu::{Choice, Menu},
    scene::Scene,
};
use crate::{
    editor::theme,
    playback::Playback,
    project::Project,
    world::{Level, World},
};

/// Plays until the window is closed. `name` is how `project` loads `level` again.
pub(crate) fn play(project: Project, name: String, level: Level) {
    let window = miniquad::conf::Conf {
        window_title: "Glassmind".to_owned(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: None,
        ..Default::default()
    };
    let capacity = scene::BATCH_VERTICES;
    let conf = macroquad::conf::Conf {
        draw_call_vertex_capacity: capacity,
        draw_call_index_capacity: 3 * capacity,
        ..window.into()
    };
    macroquad::Window::from_config(conf, async move {
        egui_macroquad::cfg(theme::install);
        mq::prevent_quit();
        let mut app = App::new(project, name, &level);
        while !app.is_done {
            app.frame();
            mq::next_frame().await;
        }
    });
}

struct App {
    project: Project,
    level_name: String,
    playback: Playback,
    input: Input,
    controls: Controls,
    camera: Camera,
    scene: Scene,
    menu: Menu,
    is_done: bool,
}

impl App {
    fn new(project: Project, level_name: String, level: &Level) -> Self {
        let world = World::new(level, level.seed());
        Self {
            camera: Camera::new(&world),
            scene: Scene::new(&world),
            playback: Playback::new(world),
            input: Input::new(),
            controls: Controls::default(),
            menu: Menu::default(),
            is_done: false,
            project,
            level_name,
        }
    }

    fn frame(&mut self) {
        let seconds = f64::from(mq::get_frame_time());
        self.input.gather();
        egui_macroquad::ui(|context| {
            self.input.repair(context);
            self.interface(context);
        });
        if !self.menu.is_open() {
            self.simulate(seconds);
        }
        self.camera.follow(&self.playback, None, seconds);
        self.scene.draw(&self.playback, &self.camera, seconds);
        egui_macroquad::draw();
    }

    fn interface(&mut self, context: &egui::Context) {
        let world_view = egui::CentralPanel::default().frame(egui::Frame::NONE).show(context, |ui| {
            let view = ui.allocate_rect(ui.max_rect(), egui::Sense::click_and_drag());
            self.camera.steer(&view);
            hud::show(ui, &self.playback, &self.camera, false);
            view
        });
        let has_keyboard = !self.menu.is_open();
        self.controls.read(&self.input, has_keyboard, Some(&world_view.inner), &self.camera, &mut self.scene);
        let outcome = self.playback.world.outcome();
        match self.menu.show(context, &self.project, outcome, self.camera.view, true) {
            Some(Choice::Restart) => self.open_level(self.level_name.clone()),
            Some(Choice::Level(name)) => self.open_level(name),
            Some(Choice::Quit) => self.is_done = true,
            None => self.is_done |= mq::is_quit_requested(),
        }
    }

    fn simulate(&mut self, seconds: f64) {
        self.playback.pass_time(seconds);
        while self.playback.take_due_tick() {
            let world = &mut self.playback.world;
            let events = world.step(&self.controls.commands(world));
            self.scene.note(&events, world);
        }
    }

    /// From its files, so that a restart shows what a text editor has changed.
    fn open_level(&mut self, name: String) {
        match self.project.load_level(&name) {
            Ok(level) => {
                let world = World::new(&level, level.seed());
                (self.camera, self.scene) = (self.camera.restarted(&world), Scene::new(&world));
                (self.playback, self.controls, self.level_name) =
                    (Playback::new(world), Controls::default(), name);
            }
            Err(problems) => self.menu.show_problems(problems.to_string()),
        }
    }
}
