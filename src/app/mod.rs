//! The window. Only this module uses macroquad.

mod actions;
mod adventure;
#[cfg(not(target_arch = "wasm32"))]
mod attach;
mod audio;
mod camera;
mod carrying;
mod catalogue;
mod click_guard;
mod controls;
mod crowd_panel;
mod drawing;
mod flow;
mod hud;
mod icons;
#[cfg(target_arch = "wasm32")]
mod in_page;
mod input;
mod interface;
mod journey;
mod menu;
mod orders;
mod phrase;
mod platform;
mod preferences;
mod profiler;
mod puzzles;
mod saves;
mod saving;
mod scene;
mod sensors;
mod typeface;
mod user_files;

use glassmind_editor::theme;
use macroquad::{miniquad, prelude as mq};

use self::{
    adventure::Panels,
    audio::Audio,
    camera::Camera,
    click_guard::ClickGuard,
    controls::Controls,
    drawing::Drawing,
    flow::Current,
    input::Input,
    menu::Menu,
    profiler::Profiler,
    saves::Saves,
    scene::Scene,
    sensors::SensorPanel,
    user_files::{Progress, Settings, UserFile},
};
use crate::{
    debug_draw::Layer,
    document::{Problems, files},
    editor::Editor,
    history::StoredRun,
    osc::Listener,
    playback::Playback,
    profile::{self, Component},
    project::{OpenedLevel, Project},
};

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::{attach::attach, catalogue::Shelf, platform::display_fault};
pub(crate) use self::{
    catalogue::catalogue,
    user_files::{USER_FILE_KINDS, check_user_file},
};

/// Seconds of one frame that steps may take.
const LONGEST_SIMULATION: f64 = 0.04;
/// An agent this many metres out of view may still draw into it.
const LEAF_LINE_MARGIN: f64 = 8.0;

/// Plays until the window is closed. `name` is how its project loads `level` again, and `scattered` how
/// it has been resized.
pub(crate) fn play(
    name: String,
    level: OpenedLevel,
    scattered: Option<usize>,
    listener: Option<Listener>,
    starts_on_title: bool,
) {
    show(&level.project.clone(), move |settings| {
        let has_puzzle = level.has_puzzle;
        let mut app = App { sensors: SensorPanel::new(listener), ..App::new(name, level, settings) };
        app.editor.scattered = scattered;
        if starts_on_title {
            app.show_title();
        } else if has_puzzle {
            app.play_level(app.current.name.clone());
        }
        app
    });
}

/// Plays a run from a file until the window is closed.
pub(crate) fn watch(project: &Project, run: StoredRun) {
    let level =
        project.open_level(&run.level, &mut Problems::default()).or_else(|| project.open_blank_level());
    let Some(level) = level else { return };
    show(project, move |settings| {
        let mut app = App::new(run.level.clone(), level, settings);
        app.enter_run(run);
        app
    });
}

fn show(project: &Project, start: impl FnOnce(UserFile<Settings>) -> App + 'static) {
    let settings = UserFile::<Settings>::open(project.own_folder(files::settings_folder()));
    let window_title = match project.manifest() {
        Some(manifest) if project.is_exported => manifest.title,
        Some(manifest) => format!("{} - Glassmind", manifest.title),
        None => "Glassmind".to_owned(),
    };
    let window = miniquad::conf::Conf {
        window_title,
        window_width: platform::WINDOW_SIZE.x as i32,
        window_height: platform::WINDOW_SIZE.y as i32,
        high_dpi: true,
        fullscreen: settings.full_screen,
        icon: project.icon().and_then(|icon| {
            let [small, medium, big] = [16, 32, 64].map(|side| icon.squared(side).rgba);
            Some(miniquad::conf::Icon {
                small: small.try_into().ok()?,
                medium: medium.try_into().ok()?,
                big: big.try_into().ok()?,
            })
        }),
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
        let mut app = start(settings);
        if !app.settings.full_screen {
            platform::fit_window(&*app.input.platform);
        }
        while !app.editor.has_quit() {
            app.frame();
            mq::next_frame().await;
        }
        app.finish_saving(true);
    });
}

struct App {
    project: Project,
    current: Current,
    journey: journey::Journey,
    /// As they are in effect, which during a drag is ahead of the file.
    settings: Settings,
    /// As they were when they were last saved. Only what has changed since is this window's to write.
    settled_settings: Settings,
    saved_settings: UserFile<Settings>,
    progress: UserFile<Progress>,
    saves: Saves,
    save_underway: Option<saving::SaveUnderway>,
    /// When to look next at what other windows have written.
    next_catch_up: f64,
    click_guard: ClickGuard<interface::Screen>,
    playback: Playback,
    input: Input,
    audio: Audio,
    typeface: typeface::Typeface,
    controls: Controls,
    camera: Camera,
    drawing: Drawing,
    scene: Scene,
    menu: Menu,
    editor: Editor,
    /// The usual one, while `editor` is a puzzle's.
    waiting_editor: Option<Editor>,
    /// Whether the player may open an editor.
    has_editor: bool,
    profiler: Profiler,
    panels: Panels,
    sensors: SensorPanel,
}

impl App {
    fn new(name: String, opened: OpenedLevel, saved_settings: UserFile<Settings>) -> Self {
        let _scope = profile::scope(Component::Other);
        let current = Current::new(name, &opened);
        let (level, project) = (&opened.level, opened.project.clone());
        let progress = UserFile::<Progress>::open(project.own_folder(files::home_folder()));
        let carried = carrying::carried_into(&current.key, &project, &progress);
        let mut playback = Playback::new(carrying::start(level, &carried)).guided(level.guide.clone());
        let has_editor = project.offers_the_editor();
        // With no editor, there is nobody to offer recovered edits to.
        let mut editor = Editor::new(project.clone(), files::home_folder().filter(|_| has_editor));
        editor.enter_level(&mut playback, opened);
        editor.carry_in(carried);
        Self {
            camera: Camera::new(&playback.world),
            drawing: Drawing::default(),
            scene: Scene::new(&playback.world),
            input: Input::new(),
            audio: Audio::new(),
            typeface: typeface::Typeface::default(),
            controls: Controls::default(),
            menu: Menu::default(),
            profiler: Profiler::new(),
            panels: Panels::default(),
            sensors: SensorPanel::new(None),
            playback,
            editor,
            waiting_editor: None,
            has_editor,
            saves: Saves::open(project.clone(), files::home_folder()),
            save_underway: None,
            project,
            current,
            journey: Default::default(),
            settings: Settings::clone(&saved_settings),
            settled_settings: Settings::clone(&saved_settings),
            saved_settings,
            next_catch_up: 0.0,
            click_guard: ClickGuard::default(),
            progress,
        }
    }

    fn frame(&mut self) {
        let _scope = profile::scope(Component::Other);
        let seconds = f64::from(mq::get_frame_time());
        self.input.gather(self.screen().is_steered());
        #[cfg(target_arch = "wasm32")]
        self.keep_up_with_the_page();
        self.pause_if_left();
        // Before the interface, so that its marks and the scene under them show the same tick.
        let is_running = self.menu.is_on_title() || !(self.menu.is_open() || self.editor.has_dialog());
        if is_running {
            self.simulate(seconds);
        }
        self.audio.play(&self.playback, &self.camera, is_running);
        if self.menu.is_on_title() {
            self.drift();
        } else if !self.editor.is_drawing() {
            self.camera.follow(&self.playback, self.editor.followed(&self.playback.world), seconds);
            self.note_win();
            self.travel();
        }
        let _scope = profile::scope(Component::Interface);
        let mut scale = 1.0;
        egui_macroquad::ui(|context| {
            scale = context.pixels_per_point() / miniquad::window::dpi_scale();
            self.input.repair(context);
            self.apply_settings(context);
            self.follow_sounds_and_font(context, seconds);
            if !preferences::has_room_for_the_interface() {
                self.camera.view = context.screen_rect();
            } else if self.menu.is_on_title() {
                self.title_screen(context);
            } else {
                self.interface(context, seconds);
            }
            let screen = self.screen();
            self.click_guard.show(context, screen);
            self.input.finish(context);
        });
        if mq::is_quit_requested() {
            self.ask_to_quit();
        }
        self.scene.debug_layers = self.editor.debug_layers();
        self.scene.outlines_walls = self.editor.is_drawing();
        self.scene.debug_focus = self.editor.debug_focus().cloned();
        // The interface is laid out in scaled points, and the scene is drawn in the window's own.
        let mut camera = self.camera.clone();
        camera.view = camera.view * scale;
        self.scene.draw(&self.playback, &camera, self.editor.project(), self.editor.emitters(), seconds);
        egui_macroquad::draw();
    }

    fn follow_sounds_and_font(&mut self, context: &egui::Context, seconds: f64) {
        let music = self.editor.level().map(|opened| opened.level.music.as_str());
        self.audio.keep_up(self.editor.project(), music, seconds);
        let mut faults = self.audio.take_notices();
        faults.extend(self.typeface.keep_up(context, &self.project).err().map(|fault| fault.message));
        if !faults.is_empty() {
            self.editor.runs.report(Err(faults.join("; ")), "The game goes on without a file");
        }
    }

    fn simulate(&mut self, seconds: f64) {
        self.scene.note(&std::mem::take(&mut self.playback.events), &self.playback.world);
        self.playback.clock.pass_time(seconds);
        self.profiler.note_frame(seconds);
        // A world too large for this machine runs slowly, and leaves the window responsive.
        let deadline = miniquad::date::now() + LONGEST_SIMULATION;
        while self.playback.clock.take_due_tick() {
            if self.editor.debug_layers().contains(Layer::LeafLines) {
                self.playback.world.ask_for_leaf_lines(self.camera.visible().grown(LEAF_LINE_MARGIN));
            }
            let mut inputs = self.controls.commands(&self.playback.world);
            inputs.append(&mut self.panels.commands);
            inputs.extend(self.sensors.commands(&self.playback.world));
            let is_live = !self.playback.is_past() && !self.menu.is_on_title();
            let (events, traces) = self.playback.step(&inputs, &|index, _| self.editor.watches(index));
            self.profiler.note_tick();
            self.scene.note(&events, &self.playback.world);
            self.audio.note(&events, &self.playback.world);
            self.controls.orders.note(&events, self.playback.world.tick());
            self.editor.observe(&traces, &mut self.playback);
            self.journey.leaving = self.playback.world.leaving().filter(|_| is_live);
            if self.journey.leaving.is_some() {
                break;
            }
            if miniquad::date::now() > deadline {
                self.playback.clock.forgive();
            }
        }
    }
}
