//! The window. Only this module uses macroquad.

mod adventure;
mod army_hud;
mod audio;
mod camera;
mod controls;
mod display;
mod drawing;
mod hud;
mod icons;
mod input;
mod keys;
mod menu;
mod orders;
mod profiler;
mod scene;
mod sensors;

use macroquad::{miniquad, prelude as mq};

pub(crate) use self::display::display_fault;
use self::{
    adventure::Panels,
    audio::Audio,
    camera::Camera,
    controls::Controls,
    drawing::Drawing,
    input::Input,
    menu::{Choice, Menu},
    profiler::Profiler,
    scene::Scene,
    sensors::SensorPanel,
};
use crate::{
    debug_draw::Layer,
    document::{Problems, files},
    editor::{Editor, theme},
    history::{RunFile, StoredRun},
    osc::Listener,
    playback::Playback,
    profile::{self, Component},
    project::{OpenedLevel, Project},
    world::World,
};

/// Seconds of one frame that steps may take.
const LONGEST_SIMULATION: f64 = 0.04;
/// An agent this many metres out of view may still draw into it.
const LEAF_LINE_MARGIN: f64 = 8.0;

/// Plays until the window is closed. `name` is how its project loads `level` again.
pub(crate) fn play(name: String, level: OpenedLevel, listener: Option<Listener>, starts_in_menu: bool) {
    show(move || {
        let mut app = App { sensors: SensorPanel::new(listener), ..App::new(name, level) };
        if starts_in_menu {
            app.menu.open(&app.project);
        }
        app
    });
}

/// Plays a run from a file until the window is closed.
pub(crate) fn watch(project: &Project, run: StoredRun) {
    let level =
        project.open_level(&run.level, &mut Problems::default()).or_else(|| project.open_blank_level());
    let Some(level) = level else { return };
    show(move || {
        let mut app = App::new(run.level.clone(), level);
        app.enter_run(run);
        app
    });
}

fn show(start: impl FnOnce() -> App + 'static) {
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
    // Most of what the window allocates for itself is vertex buffers.
    let _scope = profile::scope(Component::Drawing);
    macroquad::Window::from_config(conf, async move {
        let scope = profile::scope(Component::Interface);
        egui_macroquad::cfg(theme::install);
        drop(scope);
        mq::prevent_quit();
        let mut app = start();
        while !app.editor.has_quit() {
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
    audio: Audio,
    controls: Controls,
    camera: Camera,
    drawing: Drawing,
    scene: Scene,
    menu: Menu,
    editor: Editor,
    profiler: Profiler,
    panels: Panels,
    sensors: SensorPanel,
}

impl App {
    fn new(level_name: String, OpenedLevel { level, project, inline_graphs, origin }: OpenedLevel) -> Self {
        let _scope = profile::scope(Component::Other);
        let mut playback = Playback::new(World::new(&level, level.seed()));
        let mut editor = Editor::new(project.clone(), files::home_folder());
        editor.enter_level(&mut playback, origin, inline_graphs);
        Self {
            camera: Camera::new(&playback.world),
            drawing: Drawing::default(),
            scene: Scene::new(&playback.world),
            input: Input::new(),
            audio: Audio::new(),
            controls: Controls::default(),
            menu: Menu::default(),
            profiler: Profiler::new(),
            panels: Panels::default(),
            sensors: SensorPanel::new(None),
            playback,
            editor,
            project,
            level_name,
        }
    }

    fn frame(&mut self) {
        let _scope = profile::scope(Component::Other);
        let seconds = f64::from(mq::get_frame_time());
        self.input.gather();
        // Before the interface, so that its marks and the scene under them show the same tick.
        let is_running = !self.menu.is_open() && !self.editor.has_dialog();
        if is_running {
            self.simulate(seconds);
        }
        self.audio.play(&self.playback, &self.camera, is_running);
        if !self.editor.is_drawing() {
            self.camera.follow(&self.playback, self.editor.followed(&self.playback.world), seconds);
        }
        let _scope = profile::scope(Component::Interface);
        egui_macroquad::ui(|context| {
            self.input.repair(context);
            self.interface(context);
        });
        self.scene.debug_layers = self.editor.debug_lines.shown();
        self.scene.draw(&self.playback, &self.camera, self.editor.particles.emitters(), seconds);
        egui_macroquad::draw();
    }

    fn interface(&mut self, context: &egui::Context) {
        self.editor.show(context, &mut self.playback, self.menu.is_open());
        self.follow_new_world();
        if let Some(run) = self.editor.rewind.loaded.take() {
            self.quick_load(run);
        }
        if std::mem::take(&mut self.playback.has_jumped) {
            self.scene.particles = Default::default();
        }
        if std::mem::take(&mut self.editor.wants_clipboard) {
            self.input.paste();
        }
        if let Some(name) = self.editor.particles.trial.take() {
            self.scene.particles.emit(&name, self.camera.to_world(self.camera.view.center()));
        }
        let has_panel = self.panels.is_open(&self.playback.world);
        if self.input.is_held(miniquad::KeyCode::M) && !self.editor.wants_keyboard() && !has_panel {
            self.profiler.show(context);
        }
        if !self.menu.is_open() && !self.editor.is_taking_text() {
            let lines = &mut self.editor.debug_lines;
            lines.is_on |= self.input.was_pressed(miniquad::KeyCode::Comma);
            lines.is_on &= !self.input.was_pressed(miniquad::KeyCode::Period);
        }
        let world_view = egui::CentralPanel::default()
            .frame(egui::Frame::NONE)
            .show(context, |ui| self.world_view(ui))
            .inner;
        let has_keyboard = !self.menu.is_open() && !self.editor.wants_keyboard();
        if !self.editor.is_drawing() {
            self.panels.show(context, &mut self.playback, self.camera.view, has_keyboard);
        }
        let has_keyboard = has_keyboard && !has_panel;
        let toggles = has_keyboard && self.input.was_pressed(miniquad::KeyCode::O);
        self.sensors.show(context, &self.playback.world, self.camera.view, toggles);
        let pointer = Some(&world_view).filter(|_| !self.editor.is_open && !has_panel);
        self.controls.read(&self.input, has_keyboard, pointer, &self.camera);
        self.controls.orders.read(&self.input, has_keyboard, pointer, &self.camera, &self.playback.world);
        self.scene.selection = self.controls.orders.selection;
        self.menu.has_minions = self.playback.world.stage.rules.minions.is_some();

        // In the past, the card would hide what one has come back to see.
        let outcome = self.playback.world.outcome().filter(|_| !self.playback.is_past());
        let hears_keys = has_keyboard && !self.editor.used_escape;
        match self.menu.show(context, &self.project, outcome, self.camera.view, hears_keys) {
            Some(Choice::Restart) => self.open_level(self.level_name.clone()),
            Some(Choice::Level(name)) => self.open_level(name),
            Some(Choice::Rewind) => self.editor.rewind_to_trouble(&mut self.playback),
            Some(Choice::Quit) => self.editor.ask_to_quit(),
            None if mq::is_quit_requested() => self.editor.ask_to_quit(),
            None => {}
        }
    }

    fn world_view(&mut self, ui: &mut egui::Ui) -> egui::Response {
        let view = ui.allocate_rect(ui.max_rect(), egui::Sense::click_and_drag());
        self.steer_camera(&view);
        self.camera.pan(std::mem::take(&mut self.editor.tools.pan));
        self.scene.pointer = view.hover_pos().map(|at| self.camera.to_world(at));
        let footnote = self.editor.over_world(&view, self.camera.projection(), &mut self.playback);
        let is_covered = self.editor.is_open || self.panels.is_open(&self.playback.world);
        if !self.editor.is_drawing() {
            hud::show(ui, &self.playback, &self.camera, is_covered || footnote.is_some());
        }
        if !self.editor.is_open {
            army_hud::show(ui, &self.playback.world, &self.camera, &mut self.controls.orders);
        }
        if let Some((text, color)) = footnote.filter(|(text, _)| !text.is_empty()) {
            hud::plaque(ui.painter(), view.rect.shrink(8.0), egui::Align2::CENTER_BOTTOM, &text, color);
        }
        view
    }

    fn simulate(&mut self, seconds: f64) {
        self.scene.note(&std::mem::take(&mut self.playback.events), &self.playback.world);
        self.playback.pass_time(seconds);
        // A world too large for this machine runs slowly, and leaves the window responsive.
        let deadline = miniquad::date::now() + LONGEST_SIMULATION;
        while self.playback.take_due_tick() {
            if self.editor.debug_lines.shown().contains(Layer::LeafLines) {
                self.playback.world.ask_for_leaf_lines(self.camera.visible().grown(LEAF_LINE_MARGIN));
            }
            let mut inputs = self.controls.commands(&self.playback.world);
            inputs.append(&mut self.panels.commands);
            inputs.extend(self.sensors.commands(&self.playback.world));
            let (events, traces) = self.playback.step(&inputs, &|index, _| self.editor.watches(index));
            self.profiler.note_tick();
            self.scene.note(&events, &self.playback.world);
            self.audio.note(&events, &self.playback.world);
            self.controls.orders.note(&events, self.playback.world.tick());
            self.editor.observe(&traces, &mut self.playback);
            if miniquad::date::now() > deadline {
                self.playback.forgive();
            }
        }
    }

    /// A save needs no files, but the editor does better with its level's.
    fn quick_load(&mut self, run: StoredRun) {
        let is_at_hand = |level: &str| self.project.open_level(level, &mut Problems::default()).is_some();
        if run.level != self.editor.rewind.level && is_at_hand(&run.level) {
            self.open_level(run.level.clone());
        }
        self.enter_run(run);
    }

    fn enter_run(&mut self, StoredRun { kind, level, timeline, .. }: StoredRun) {
        (self.playback, self.controls) = (Playback::of(timeline), Controls::default());
        self.panels = Panels::default();
        let world = &self.playback.world;
        (self.camera, self.scene) = (self.camera.restarted(world), Scene::new(world));
        let news = match kind {
            RunFile::Save => format!("Loaded tick {}.", world.tick()),
            _ => format!("Playing a {}.", kind.keyword()),
        };
        self.editor.enter_run(&self.playback, level, news);
    }

    /// From its files, so that a restart shows what a text editor has changed.
    fn open_level(&mut self, name: String) {
        let mut problems = Problems::default();
        let Some(OpenedLevel { level, inline_graphs, origin, project }) =
            self.project.open_level(&name, &mut problems)
        else {
            return self.menu.show_problems(problems.to_string());
        };
        let world = World::new(&level, level.seed());
        self.drawing = Drawing::default();
        (self.camera, self.scene) = (self.camera.restarted(&world), Scene::new(&world));
        (self.playback, self.controls, self.level_name) = (Playback::new(world), Controls::default(), name);
        self.panels = Panels::default();
        self.editor.use_project(project);
        self.editor.enter_level(&mut self.playback, origin, inline_graphs);
    }
}
