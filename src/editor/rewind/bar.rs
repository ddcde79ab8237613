//! The row of buttons over the timeline.

use egui::{Align, Button, ComboBox, Layout, Response, Ui, WidgetInfo, WidgetType};

use super::filing::Errand;
use crate::{
    editor::{Editor, panels::DockTab},
    id::Id,
    playback::Playback,
    tree::Host,
    world::Mind,
};

/// What the rest of the row leaves to the choice of what to jump by.
const BESIDE_SUBJECT: f32 = 180.0;

/// A button that shows a sign, and has a name for the pointer and for screen readers.
fn sign(ui: &mut Ui, sign: &str, name: &str, keys: &str, is_enabled: bool) -> Response {
    let response = ui.add_enabled(is_enabled, Button::new(sign).min_size([26.0, 0.0].into()));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, is_enabled, name));
    response.on_hover_text(format!("{name}  {keys}")).on_disabled_hover_text(name)
}

impl Editor {
    pub(super) fn timeline_bar(&mut self, ui: &mut Ui, playback: &mut Playback) {
        ui.spacing_mut().item_spacing.x = 3.0;
        let (now, start) = (playback.world.tick(), playback.timeline.recording.start());
        if sign(ui, "⏴", "One tick back", "Shift+[, or [ for a second", now > start).clicked() {
            self.seek(now - 1, playback);
        }
        let (face, name) = if playback.paused { ("▶", "Play on") } else { ("⏸", "Stop here") };
        if sign(ui, face, name, "F5", true).clicked() {
            playback.paused = !playback.paused;
        }
        if sign(ui, "⏵", "One tick on", "Shift+], or ] for a second", playback.is_past()).clicked() {
            self.seek(now + 1, playback);
        }
        ui.add_space(7.0);
        self.jump_button(ui, false, playback);
        self.jump_subject(ui, playback);
        self.jump_button(ui, true, playback);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.menu_button("Run", |ui| self.run_menu(ui));
            let why = Button::new("Why?").selected(self.is_open && self.dock == DockTab::Why);
            if ui.add(why).on_hover_text("Why is the chosen agent doing this?  F2").clicked() {
                self.ask_why(playback);
            }
        });
    }

    fn jump_button(&mut self, ui: &mut Ui, is_forward: bool, playback: &mut Playback) {
        let (face, name, keys) =
            if is_forward { ("⏭", "Next time", "F3") } else { ("⏮", "Previous time", "Shift+F3") };
        let target = self.jump_target(is_forward, playback);
        if sign(ui, face, name, keys, target.is_some()).clicked() {
            if let Some(tick) = target {
                self.seek(tick, playback);
            }
        }
    }

    fn jump_subject(&mut self, ui: &mut Ui, playback: &Playback) {
        const MARKS: &str = "any event";
        let shown = match (self.selected(), &self.rewind.key) {
            (Some(_), _) if self.shows_circuit() => "a signal changed".to_owned(),
            (Some(node), _) => format!("{node} ran"),
            (None, Some(key)) => format!("{key} changed"),
            (None, None) => MARKS.to_owned(),
        };
        let width = (ui.available_width() - BESIDE_SUBJECT + 30.0).clamp(40.0, 220.0);
        let choices = |ui: &mut Ui| {
            let agent = self.live.chosen(&playback.world);
            let own =
                agent.iter().flat_map(|agent| agent.task.blackboard().iter()).map(|(key, _)| key.clone());
            let engine = Mind::KEYS.iter().filter(|_| agent.is_some()).map(|key| Id::from(key.name));
            let shared = agent.iter().flat_map(|agent| agent.task.tree().keys.shared_names()).cloned();
            let mut keys: Vec<_> = own.chain(shared).chain(engine).collect();
            keys.sort_by_key(|key| (key.contains('/'), key.contains('.'), !key.starts_with("sense.")));
            let mut choice = None;
            for key in std::iter::once(None).chain(keys.into_iter().map(Some)) {
                if ui.selectable_label(key == self.rewind.key, key.as_deref().unwrap_or(MARKS)).clicked() {
                    choice = Some(key);
                }
            }
            choice
        };
        // In a box of its own, or a long name would widen it.
        let combo =
            ComboBox::from_id_salt("jump by").width(width).height(360.0).truncate().selected_text(shown);
        let shown =
            ui.allocate_ui([width, ui.available_height()].into(), |ui| combo.show_ui(ui, choices)).inner;
        let response =
            shown.response.on_hover_text("What to jump by: a key from this list, or a node that you select");
        response.widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, "Jump by"));
        if let Some(key) = shown.inner.flatten() {
            self.rewind.key = key;
            self.view.canvas.selection.clear();
        }
    }

    fn run_menu(&mut self, ui: &mut Ui) {
        ui.set_min_width(190.0);
        let item = |ui: &mut Ui, name: &str, keys: &str, help: &str| {
            let is_clicked = ui.add(Button::new(name).shortcut_text(keys)).on_hover_text(help).clicked();
            is_clicked.then(|| ui.close_menu()).is_some()
        };
        if item(ui, "Save replay", "", "The whole run as one file, which glassmind replay plays.") {
            self.rewind.errand = Some(Errand::Replay);
        }
        if item(ui, "Make scenario", "", "A test that expects what happened in this run, for glassmind test.")
        {
            self.rewind.errand = Some(Errand::Scenario);
        }
        ui.separator();
        if item(ui, "Quick save", "F6", "Keeps this tick.") {
            self.rewind.wants_save = true;
        }
        if item(
            ui,
            "Quick load",
            "F8",
            "Goes back to this level's latest save, and starts a new recording there.",
        ) {
            self.rewind.wants_load = true;
        }
        ui.separator();
        ui.checkbox(&mut self.rewind.hides_ghosts, "Hide ghosts");
    }
}
