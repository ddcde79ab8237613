//! Lays out a frame's interface, and decides which part of it has the keys and the pointer.

use super::{
    App,
    hud::{self, Company},
    menu::{self, Situation},
    preferences,
    typeface::in_game_font,
};
use crate::{
    editor::{Event, Standing},
    playback::Playback,
    ui::controls::{ActionKeys, Device},
    world::guide::Control,
};

/// Enough to tell that something else is now under the pointer.
#[derive(Default, PartialEq)]
pub(super) struct Screen {
    menu: menu::Showing,
    has_editor: bool,
    has_dialog: bool,
    has_panel: bool,
}

impl Screen {
    /// Whether arrows, Enter and Esc work it.
    pub fn is_steered(&self) -> bool {
        self.menu.has_choices() || self.has_dialog || self.has_panel
    }
}

impl App {
    pub(super) fn screen(&self) -> Screen {
        Screen {
            menu: self.menu.showing(),
            has_editor: self.editor.is_open,
            has_dialog: self.editor.has_dialog(),
            has_panel: self.panels.is_open(&self.playback.world),
        }
    }

    pub(super) fn title_screen(&mut self, context: &egui::Context) {
        self.camera.view = context.screen_rect();
        if !self.menu.is_for_a_game() {
            hud::thoughts(&context.layer_painter(egui::LayerId::background()), &self.camera, &self.playback);
        }
        // Offers of edits from last time wait for a level, in which they can be seen.
        if self.editor.is_asking_to_quit() {
            self.editor.dialogs(context, &mut self.playback);
        } else {
            self.menus(context, true);
        }
    }

    pub(super) fn interface(&mut self, context: &egui::Context, seconds: f64) {
        let had_editor = self.editor.is_open;
        self.editor.panel_layout().clone_from(&self.settings.panels);
        let events = match self.has_editor {
            true => self.editor.show(context, &mut self.playback, self.menu.is_open()),
            false => Vec::new(),
        };
        self.settings.panels.clone_from(self.editor.panel_layout());
        let has_used_escape = events.contains(&Event::UsedEscape);
        for event in events {
            self.answer(event);
        }
        if std::mem::take(&mut self.playback.has_jumped) {
            self.scene.particles = Default::default();
        }

        let (has_panel, has_menu) = (self.panels.is_open(&self.playback.world), self.menu.is_open());
        if self.has_editor
            && self.input.is_held(Control::Profiler)
            && !self.editor.wants_keyboard()
            && !has_panel
            && !has_menu
        {
            self.profiler.show(context);
        }
        if self.has_editor
            && !has_menu
            && !self.editor.is_taking_text()
            && self.playback.world.stage.terminal().is_none()
        {
            let lines = self.editor.debug_lines();
            lines.is_on |= self.input.was_pressed(Control::LinesOn);
            lines.is_on &= !self.input.was_pressed(Control::LinesOff);
        }
        let world_view = egui::CentralPanel::default()
            .frame(egui::Frame::NONE)
            .show(context, |ui| self.world_view(ui, seconds, had_editor))
            .inner;
        let has_keyboard = !has_menu && !self.editor.wants_keyboard();
        if !self.editor.is_drawing() && !has_menu {
            in_game_font(context, || {
                self.panels.show(context, &mut self.playback, &self.camera, has_keyboard)
            });
        }
        let has_keyboard = has_keyboard && !has_panel;
        let toggles = has_keyboard && self.input.was_pressed(Control::Sensors);
        self.sensors.show(context, &self.playback.world, self.camera.view, toggles);
        let pointer = Some(&world_view).filter(|_| !self.editor.is_open && !has_panel && !has_menu);
        let aim = self.input.aim(&self.playback.world);
        self.controls.read(&self.input, has_keyboard, pointer, &self.camera, aim);
        // Beside the editor, a plain click chooses an agent.
        let is_choosing = context.input(|it| {
            (it.pointer.primary_down() || it.pointer.primary_released()) && !it.modifiers.command
        });
        let is_shared = self.editor.shares_the_pointer() && !is_choosing && !has_panel && !has_menu;
        self.controls.own.read(
            &self.input,
            has_keyboard,
            pointer.or(is_shared.then_some(&world_view)),
            &self.camera,
            &ActionKeys::of(context),
            &self.playback.world,
        );
        self.controls.orders.read(&self.input, has_keyboard, pointer, &self.camera, &self.playback.world);
        if self.playback.clock.paused {
            self.controls.act_in_a_pause(&mut self.playback);
        }
        self.scene.selection = self.controls.orders.selection;
        if let Some(panel) = self.current.crowd.as_mut().filter(|_| !self.editor.is_open && !has_menu)
            && let Some(count) =
                panel.show(context, self.camera.view, self.playback.census.living.len(), &self.profiler)
        {
            let camera = self.camera.clone();
            self.open_level(self.current.name.clone(), Some(count));
            self.camera = camera;
        }

        if !self.editor.has_dialog() {
            self.menus(context, has_keyboard && !has_used_escape);
        }
    }

    fn answer(&mut self, event: Event) {
        match event {
            Event::UsedEscape => {}
            Event::NewWorld => self.forget_the_last_run(),
            Event::NewLevel => self.follow_new_level(),
            Event::LevelMoved(origins) => self.follow_moved_level(origins),
            Event::Paste => self.input.paste(),
            Event::Menu => self.menu.pause(),
            Event::ShowFiles => self.show_files(),
            Event::QuickSave => self.save(),
            Event::QuickLoad => self.load_newest(),
            Event::Retry => self.try_again(),
            Event::TryEmitter(name) => {
                self.scene.particles.emit(&name, self.camera.to_world(self.camera.view.center()))
            }
            Event::SolutionChanged(solution) => self.keep_solution(solution),
            Event::Solved { solution, edits, is_first } => self.keep_solved(solution, edits, is_first),
            Event::PuzzleFileChanged => self.reopen_puzzle(),
            Event::Pan(by) => self.camera.pan(by),
            Event::ShowWholeLevel => self.drawing.wants_whole_view = true,
        }
    }

    /// Only a web page has a list of files to show.
    pub(super) fn show_files(&mut self) {
        // From the editor, no menu holds the world still.
        self.playback.clock.paused |= !self.menu.is_open();
        #[cfg(target_arch = "wasm32")]
        crate::browser::page::show_files();
    }

    fn menus(&mut self, context: &egui::Context, has_keyboard: bool) {
        self.catch_up_with_other_windows(context.input(|input| input.time));
        self.hear_save_keys(context);
        self.project = self.own_editor().with_drafts(&self.project);
        let now = Situation {
            saves: &self.saves,
            level_reference: &self.level_to_load(),
            project: &self.project,
            playback: &self.playback,
            progress: &self.progress,
            level: &self.current.key,
            view: self.camera.view,
            window: preferences::window_size(),
            has_keyboard,
            has_editor: self.has_editor,
            is_test_run: self.waiting_editor.is_none() && self.editor.is_test_run(&self.playback),
            puzzle: self.editor.puzzle_status(),
            own_puzzle: self.current.is_own_puzzle.then_some(&self.current.name),
            press: self.input.first_press(),
            device: self.input.device,
        };
        let (before, was_open) = (self.settings.clone(), self.menu.is_open());
        let choice = in_game_font(context, || self.menu.show(context, &now, &mut self.settings));
        // Outside the editor, only a keyboard has another way to end a pause.
        if was_open && !self.menu.is_open() && !self.editor.is_open && self.input.device != Device::Keyboard {
            self.playback.clock.paused = false;
        }
        self.audio.click = self.menu.click.take();
        self.keep_settings(context, before);
        if let Some(choice) = choice {
            self.carry_out(choice);
        }
        if self.menu.is_open() || !self.has_editor {
            self.editor.runs.show_news_in_a_corner(context);
        }
    }

    /// `had_editor` is whether it was open when the frame began.
    fn world_view(&mut self, ui: &mut egui::Ui, seconds: f64, had_editor: bool) -> egui::Response {
        let view = ui.allocate_rect(ui.max_rect(), egui::Sense::click_and_drag());
        self.steer_camera(&view);

        let aim = self.input.aim(&self.playback.world);
        self.scene.pointer = aim.or(view.hover_pos().map(|at| self.camera.to_world(at)));
        if self.menu.is_open() {
            return view;
        }
        if let Some(aim) = aim.filter(|_| self.input.is_aiming_by_stick()) {
            hud::crosshair(ui.painter(), self.camera.to_screen(aim));
        }
        let was_open = self.editor.is_open;
        // The editor's banners stand above the bar of minions.
        let bar =
            hud::army::height(ui.painter(), view.rect, &self.playback.world.stage).filter(|_| !was_open);
        let clear = view.clone().with_new_rect(view.rect.with_max_y(view.rect.bottom() - bar.unwrap_or(0.0)));
        let footnote = match self.has_editor {
            true => self.editor.over_world(&clear, self.camera.projection(), &mut self.playback),
            false => None,
        };
        if self.editor.is_open && !was_open {
            self.close_in();
        }
        let has_panel = self.panels.is_open(&self.playback.world);
        let company = match self.editor.is_open {
            true => Company::Editor,
            false if has_panel || footnote.is_some() => Company::Footer,
            false => Company::Nothing,
        };
        let note =
            footnote.filter(|(text, _)| !text.is_empty()).map_or(egui::Rect::NOTHING, |(text, color)| {
                hud::plaque(ui.painter(), view.rect.shrink(8.0), egui::Align2::CENTER_BOTTOM, &text, color)
            });
        self.camera.covered = match self.editor.is_drawing() {
            true => egui::Vec2::ZERO,
            false => hud::show(ui, &self.playback, &self.camera, company, note, self.has_editor),
        };
        if self.editor.puzzle_status().is_some_and(|it| it.standing == Standing::Lost)
            && !self.playback.is_past()
        {
            hud::setback(ui.painter(), view.rect, &self.playback);
        }
        if company != Company::Footer && !self.playback.is_past() {
            self.read_prompt(seconds, had_editor);
        }
        if !self.editor.is_open {
            hud::army::show(ui, &self.playback, &self.camera, &mut self.controls.orders);
        }
        view
    }

    fn read_prompt(&mut self, seconds: f64, had_editor: bool) {
        let Playback { guidance, world, .. } = &mut self.playback;
        let is_heard = !self.editor.is_taking_text();
        // A button or a tap opens and closes the editor as its key does, and answers the prompt from before that.
        let is_pressed = |control| {
            (control == Control::Minds && self.editor.is_open != had_editor)
                || (is_heard && self.input.was_pressed(control))
        };
        guidance.read_prompt(world, had_editor, seconds, is_pressed);
    }
}
