//! The Particles tab: choose an emitter, edit it beside a preview, and save it.

mod draft;
mod inspector;
mod library;
mod preview;

use egui::{
    Button, CentralPanel, ComboBox, Key, Modifiers, RichText, ScrollArea, SidePanel, TopBottomPanel, Ui,
};

use self::{draft::Draft, library::Library, preview::Preview};
use super::{
    panels::{padded_frame, sentence},
    theme,
};
use crate::{
    document::{Json, files},
    particles::Emitters,
    project::{Origin, Project},
};

const INSPECTOR_WIDTH: f32 = 352.0;

pub(crate) struct ParticleTab {
    library: Library,
    /// The key of the emitter that is shown.
    current: String,
    preview: Preview,
    /// The name being typed for a new emitter, and what that starts from.
    naming: Option<(String, Json)>,
    /// Ctrl+S waits a frame, so that a field first takes what was typed in the same frame.
    is_save_due: bool,
    /// How the last command went.
    message: Option<Result<String, String>>,
    /// An emitter that the user wants to see in the game.
    pub trial: Option<String>,
}

impl ParticleTab {
    pub(super) fn new(project: Project) -> Self {
        Self {
            library: Library::new(project),
            current: "victory".to_owned(),
            preview: Preview::default(),
            naming: None,
            is_save_due: false,
            message: None,
            trial: None,
        }
    }

    /// What the game should play, unsaved edits included.
    pub fn emitters(&self) -> &Emitters {
        &self.library.playing
    }

    pub(super) fn poll_files(&mut self) {
        self.library.poll_files();
    }

    pub(super) fn unsaved(&self) -> Vec<String> {
        self.library.unsaved()
    }

    /// Stops at the first that fails, and says why.
    pub(super) fn save_all(&mut self) -> Result<(), String> {
        self.unsaved().iter().try_for_each(|key| self.library.save(key).map(drop))
    }

    /// The name of an emitter that cannot play as it is written.
    pub(super) fn troubled(&self) -> Option<&str> {
        self.library.drafts.values().find(|draft| draft.has_errors()).map(|draft| draft.name.as_str())
    }

    /// Edits to one field with the same `gesture` are one step. A field that is being typed in keeps its own undo.
    pub(super) fn show(&mut self, ui: &mut Ui, gesture: u64, hears_keys: bool, is_typing: bool) {
        let pressed = |modifiers, key| hears_keys && ui.input_mut(|input| input.consume_key(modifiers, key));
        let (ctrl, ctrl_shift) = (Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
        let saves = std::mem::replace(&mut self.is_save_due, pressed(ctrl, Key::S));
        let redoes = !is_typing && (pressed(ctrl_shift, Key::Z) || pressed(ctrl, Key::Y));
        if redoes || (!is_typing && pressed(ctrl, Key::Z)) {
            self.step_history(redoes);
        }
        // A number that is still being typed is taken when its field is left, so it has to be left first.
        if let Some(field) = ui.memory(|memory| memory.focused()).filter(|_| saves) {
            ui.memory_mut(|memory| memory.surrender_focus(field));
        }
        let top = TopBottomPanel::top("emitter commands").frame(padded_frame());
        let saves = top.show_inside(ui, |ui| self.commands(ui)).inner || saves;
        let left = SidePanel::left("emitter fields").frame(padded_frame()).resizable(false);
        left.exact_width(INSPECTOR_WIDTH).show_inside(ui, |ui| {
            let Some(draft) = self.library.drafts.get_mut(&self.current) else { return };
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.add_enabled_ui(draft.unreadable.is_none(), |ui| inspector::show(ui, draft, gesture));
            });
        });
        if saves {
            self.message = Some(self.library.save(&self.current));
        }
        CentralPanel::default().frame(padded_frame()).show_inside(ui, |ui| {
            let Some(draft) = self.library.drafts.get_mut(&self.current) else { return };
            if draft.is_dirty() {
                self.message.take_if(|message| message.is_ok());
            }
            ScrollArea::vertical().max_height(ui.available_height() / 2.0).min_scrolled_height(0.0).show(
                ui,
                |ui| {
                    match &self.message {
                        Some(Ok(news)) => _ = ui.colored_label(theme::SUCCESS, news),
                        Some(Err(refusal)) => _ = ui.colored_label(theme::DANGER, refusal),
                        None => _ = ui.colored_label(theme::FAINT, whereabouts(draft)),
                    }
                    troubles(ui, draft);
                },
            );
            if let Some(emitter) = &draft.last_valid {
                self.preview.show(ui, emitter);
            }
        });
        self.library.apply();
    }

    fn step_history(&mut self, forward: bool) {
        let draft = self.library.drafts.get_mut(&self.current);
        if let Some(draft) = draft.filter(|draft| draft.can_step_history(forward)) {
            draft.step_history(forward);
        }
    }

    fn choose(&mut self, key: String) {
        (self.current, self.naming, self.message) = (key, None, None);
        self.preview.restart();
    }

    /// Gives whether Save was pressed.
    fn commands(&mut self, ui: &mut Ui) -> bool {
        if self.naming.is_some() {
            ui.horizontal(|ui| self.name_row(ui));
            return false;
        }
        let row = ui.horizontal_wrapped(|ui| {
            self.chooser(ui);
            let Some(draft) = self.library.drafts.get_mut(&self.current) else { return false };
            let mut button = |is_enabled: bool, label: &str, help: &str| {
                ui.add_enabled(is_enabled, Button::new(label)).on_hover_text(help).clicked()
            };
            if button(true, "New", "Start an emitter from the defaults") {
                self.naming = Some((String::new(), draft::blank()));
            }
            if button(true, "Copy", "Start an emitter from this one") {
                self.naming = Some((format!("{}_copy", draft.name), draft.json.clone()));
            }
            let saves = button(draft.unreadable.is_none(), "Save", "Write its file  Ctrl+S");
            for (forward, label, keys) in [(false, "Undo", "Ctrl+Z"), (true, "Redo", "Ctrl+Shift+Z")] {
                if button(draft.can_step_history(forward), label, keys) {
                    draft.step_history(forward);
                }
            }
            let is_new = draft.origin.is_none();
            let discards = is_new && button(true, "Discard", "Forget this emitter, which has no file");
            if !is_new && button(draft.is_dirty(), "Revert", "Go back to what its file holds") {
                draft.revert();
            }
            if button(true, "Try in game", "Play it once in the world, on the game's clock") {
                self.trial = Some(self.current.clone());
            }
            if draft.is_dirty() {
                ui.colored_label(theme::GOLD, "unsaved");
            }
            if discards {
                self.library.drafts.remove(&self.current);
                self.choose(self.library.drafts.keys().next().cloned().unwrap_or_default());
            }
            saves
        });
        row.inner
    }

    fn chooser(&mut self, ui: &mut Ui) {
        let title = |draft: &Draft| match (draft.has_errors(), draft.is_dirty()) {
            (true, _) => RichText::new(format!("{} ⚠", draft.name)).color(theme::DANGER),
            (false, true) => RichText::new(format!("{} *", draft.name)).color(theme::GOLD),
            (false, false) => RichText::new(&draft.name),
        };
        let label = ui.label("Emitter");
        let shown = self.library.drafts.get(&self.current).map(title).unwrap_or_default();
        let list = ComboBox::from_id_salt("emitter").width(130.0).height(480.0).selected_text(shown);
        let list = list.show_ui(ui, |ui| {
            let mut chosen = None;
            for (key, draft) in &self.library.drafts {
                if ui.selectable_label(*key == self.current, title(draft)).clicked() {
                    chosen = Some(key.clone());
                }
            }
            chosen
        });
        list.response.labelled_by(label.id);
        list.inner.flatten().into_iter().for_each(|key| self.choose(key));
    }

    fn name_row(&mut self, ui: &mut Ui) {
        let Some((name, json)) = &mut self.naming else { return };
        let label = ui.label("Name of the new emitter");
        let field = ui.add(egui::TextEdit::singleline(name).desired_width(180.0)).labelled_by(label.id);
        let left_with = |key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
        let (enters, escapes) = (left_with(Key::Enter), left_with(Key::Escape));
        if ui.button("Create").clicked() || enters {
            match self.library.create(name.trim(), json.clone()) {
                Ok(key) => self.choose(key),
                Err(refusal) => self.message = Some(Err(refusal)),
            }
        } else if ui.button("Cancel").clicked() || escapes {
            (self.naming, self.message) = (None, None);
        } else if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
    }
}

fn whereabouts(draft: &Draft) -> String {
    match &draft.origin {
        Some(Origin::Disk(path)) => files::shown(path),
        Some(Origin::BuiltIn { .. }) => "Built in. Save puts a copy in your project.".to_owned(),
        None => "It has no file yet.".to_owned(),
    }
}

fn troubles(ui: &mut Ui, draft: &mut Draft) {
    if draft.is_overtaken {
        ui.colored_label(theme::GOLD, "Its file changed while you had unsaved edits.");
        ui.horizontal(|ui| {
            if ui.button("Keep my edits").on_hover_text("The next save replaces the file.").clicked() {
                draft.keep_edits();
            }
            if ui.button("Load the file").on_hover_text("Undo brings your edits back.").clicked() {
                draft.revert();
            }
        });
    }
    for problem in draft.unreadable.as_ref().unwrap_or(&draft.problems).iter() {
        let line = draft.unreadable.as_ref().map_or(String::new(), |_| format!("Line {}: ", problem.line));
        let text = format!("{line}{} {}", sentence(&problem.message), sentence(&problem.remedy));
        ui.colored_label(theme::of_severity(problem.severity), text);
    }
    if draft.has_errors() && draft.last_valid.is_some() {
        ui.colored_label(theme::FAINT, "The last valid version plays until this is mended.");
    }
}

#[cfg(test)]
mod tests;
