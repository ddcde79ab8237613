//! The Particles tab: choose an emitter, and edit it beside a preview.

mod inspector;
mod library;
mod preview;

use std::hash::BuildHasher;

use egui::{CentralPanel, ComboBox, Key, RichText, ScrollArea, SidePanel, TopBottomPanel, Ui};
use serde_json::json;

use self::{
    library::{Entry, Library},
    preview::Preview,
};
use super::{
    Editor,
    drafts::{Change, Content, FileId, Store},
    graph_edit::Refusal,
    panels::{padded_frame, sentence, whereabouts},
    theme,
    workspace::Workspace,
};
use crate::{
    document::{FileKind, VERSION},
    particles::Emitters,
    playback::Playback,
};

const INSPECTOR_WIDTH: f32 = 352.0;
const FIRST_SHOWN: &str = "victory";

#[derive(Default)]
pub(crate) struct ParticleTab {
    library: Library,
    /// The key of the emitter that is shown.
    current: String,
    preview: Preview,
    /// The name being typed for a new emitter, and what that starts from.
    naming: Option<(String, Content)>,
    /// An emitter that the user wants to see in the game.
    pub trial: Option<String>,
}

impl ParticleTab {
    pub(super) fn new(workspace: &mut Workspace) -> Self {
        let mut tab = Self::default();
        tab.follow(workspace, true);
        tab
    }

    /// What the game should play, unsaved edits included.
    pub fn emitters(&self) -> &Emitters {
        &self.library.playing
    }

    /// With `lists`, it also looks for emitters that have come or gone.
    pub(super) fn follow(&mut self, workspace: &mut Workspace, lists: bool) {
        self.library.follow(workspace, lists);
        if self.entry().is_none() {
            self.choose(FIRST_SHOWN);
        }
    }

    fn entry(&self) -> Option<&Entry> {
        self.library.entries.get(&self.current)
    }

    pub(super) fn file(&self) -> Option<FileId> {
        self.entry().map(|entry| entry.file)
    }

    /// The name of an emitter that cannot play as it is written.
    pub(super) fn troubled<'a>(&self, store: &'a Store) -> Option<&'a str> {
        self.library
            .entries
            .values()
            .find(|entry| entry.has_errors(store))
            .map(|entry| store[entry.file].name())
    }

    pub(super) fn choose(&mut self, name: &str) {
        self.current = name.to_ascii_lowercase();
        self.naming = None;
        self.preview.restart();
    }

    /// Creates the emitter whose name is being typed, if one is.
    pub(super) fn finish_naming(&mut self, workspace: &mut Workspace) -> Result<(), Refusal> {
        let Some((name, content)) = self.naming.clone() else { return Ok(()) };
        let (file, mut change) = (workspace.reserve(FileKind::Emitter, name.trim())?, Change::default());
        change.write(&workspace.store, file, content);
        workspace.store.commit(change);
        self.library.follow(workspace, true);
        self.choose(name.trim());
        Ok(())
    }

    fn chooser(&mut self, ui: &mut Ui, store: &Store) {
        let title = |entry: &Entry| {
            let draft = &store[entry.file];
            match (entry.has_errors(store), draft.is_dirty()) {
                (true, _) => RichText::new(format!("{} ⚠", draft.name())).color(theme::DANGER),
                (false, true) => RichText::new(format!("{} *", draft.name())).color(theme::GOLD),
                (false, false) => RichText::new(draft.name()),
            }
        };
        ui.label("Emitter");
        let shown = self.entry().map(title).unwrap_or_default();
        let list = ComboBox::from_id_salt("emitter").width(130.0).height(480.0).selected_text(shown);
        let list = list.show_ui(ui, |ui| {
            let mut chosen = None;
            for (key, entry) in &self.library.entries {
                if ui.selectable_label(*key == self.current, title(entry)).clicked() {
                    chosen = Some(key.clone());
                }
            }
            chosen
        });
        list.response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, "Emitter"));
        if let Some(key) = list.inner.flatten() {
            self.choose(&key);
        }
    }

    /// Gives whether the name is wanted, once that is said.
    fn name_row(&mut self, ui: &mut Ui) -> Option<bool> {
        let (name, _) = self.naming.as_mut()?;
        let label = ui.label("Name of the new emitter");
        let field = ui.add(egui::TextEdit::singleline(name).desired_width(180.0)).labelled_by(label.id);
        let left_with = |key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
        let (enters, escapes) = (left_with(Key::Enter), left_with(Key::Escape));
        if ui.button("Create").clicked() || enters {
            return Some(true);
        }
        if ui.button("Cancel").clicked() || escapes {
            return Some(false);
        }
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        None
    }
}

impl Editor {
    pub(super) fn particles_tab(&mut self, ui: &mut Ui, playback: &mut Playback) {
        let top = TopBottomPanel::top("emitter commands").frame(padded_frame());
        top.show_inside(ui, |ui| ui.horizontal_wrapped(|ui| self.emitter_commands(ui, playback)));
        let left = SidePanel::left("emitter fields").frame(padded_frame()).resizable(false);
        left.exact_width(INSPECTOR_WIDTH).show_inside(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.emitter_fields(ui));
        });
        self.particles.follow(&mut self.workspace, false);
        CentralPanel::default().frame(padded_frame()).show_inside(ui, |ui| {
            let messages =
                ScrollArea::vertical().max_height(ui.available_height() / 2.0).min_scrolled_height(0.0);
            messages.show(ui, |ui| self.emitter_messages(ui));
            if let Some(emitter) = self.particles.entry().and_then(|entry| entry.last_valid.clone()) {
                self.particles.preview.show(ui, &emitter);
            }
        });
    }

    fn emitter_fields(&mut self, ui: &mut Ui) {
        let Some(entry) = self.particles.entry() else { return };
        let draft = &self.workspace.store[entry.file];
        let rows = |ui: &mut Ui| inspector::show(ui, draft, entry.last_valid.as_deref());
        if let Some((field, value)) = ui.add_enabled_ui(draft.unreadable().is_none(), rows).inner {
            let gesture = xxhash_rust::xxh3::Xxh3DefaultBuilder.hash_one((field, self.gesture));
            self.workspace
                .store
                .edit(entry.file, Some(gesture), |content| library::set(content, field, value));
        }
    }

    fn emitter_commands(&mut self, ui: &mut Ui, playback: &mut Playback) {
        if self.particles.naming.is_some() {
            match self.particles.name_row(ui) {
                Some(true) => {
                    let created = self.particles.finish_naming(&mut self.workspace);
                    self.accept(created);
                }
                Some(false) => self.particles.naming = None,
                None => {}
            }
            return;
        }
        self.particles.chooser(ui, &self.workspace.store);
        let Some(draft) = self.particles.file().map(|file| &self.workspace.store[file]) else { return };
        if ui.button("New").on_hover_text("Start an emitter from the defaults").clicked() {
            let blank = json!({ "version": VERSION, "kind": FileKind::Emitter.keyword() });
            self.particles.naming = Some((String::new(), Content::new(blank.into())));
        }
        if ui.button("Copy").on_hover_text("Start an emitter from this one").clicked() {
            self.particles.naming = Some((format!("{}_copy", draft.name()), draft.content().clone()));
        }
        let is_new = !draft.saved().exists;
        self.file_buttons(ui, "Save", playback);
        if is_new && ui.button("Discard").on_hover_text("Forget this emitter, which has no file").clicked() {
            self.revert(playback);
        }
        if ui.button("Try in game").on_hover_text("Play it once in the world, on the game's clock").clicked()
        {
            self.particles.trial = Some(self.particles.current.clone());
        }
        self.unsaved_menu(ui, playback);
    }

    fn emitter_messages(&mut self, ui: &mut Ui) {
        if let Some(file) = self.particles.file().filter(|_| self.notice.is_none()) {
            ui.colored_label(theme::FAINT, whereabouts(&self.workspace.store[file]));
        }
        self.file_messages(ui);
        let Some(entry) = self.particles.entry() else { return };
        let is_readable = self.workspace.store[entry.file].unreadable().is_none();
        for problem in entry.problems.iter().filter(|_| is_readable) {
            let text = format!("{} {}", sentence(&problem.message), sentence(&problem.remedy));
            ui.colored_label(theme::of_severity(problem.severity), text);
        }
        if entry.has_errors(&self.workspace.store) && entry.last_valid.is_some() {
            ui.colored_label(theme::FAINT, "The last valid version plays until this is mended.");
        }
    }
}
