//! The Particles tab: choose an emitter, and edit it beside a preview.

mod inspector;
mod library;
mod preview;

use std::hash::BuildHasher;

use egui::{CentralPanel, ComboBox, Key, RichText, ScrollArea, SidePanel, TopBottomPanel, Ui};
use glassmind_editor::{
    Action, Intent,
    drafts::{Change, Content, FileId, Store},
    graph_edit::Refusal,
    panels::whereabouts,
    theme,
    widgets::padded_frame,
    words::sentence,
};
use serde_json::json;

use self::{
    library::{Entry, Library},
    preview::Preview,
};
use super::context::{Ask, TabContext};
use crate::{
    document::{FileKind, VERSION},
    particles::Emitters,
    workspace::Workspace,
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
}

impl ParticleTab {
    pub fn new(workspace: &mut Workspace) -> Self {
        let mut tab = Self::default();
        tab.follow(workspace, true);
        tab
    }

    /// What the game should play, unsaved edits included.
    pub fn emitters(&self) -> &Emitters {
        &self.library.playing
    }

    /// With `lists`, it also looks for emitters that have come or gone.
    pub fn follow(&mut self, workspace: &mut Workspace, lists: bool) {
        self.library.follow(workspace, lists);
        if self.entry().is_none() {
            self.choose(FIRST_SHOWN);
        }
    }

    fn entry(&self) -> Option<&Entry> {
        self.library.entries.get(&self.current)
    }

    pub fn file(&self) -> Option<FileId> {
        self.entry().map(|entry| entry.file)
    }

    /// The name of an emitter that cannot play as it is written.
    pub fn troubled<'a>(&self, store: &'a Store) -> Option<&'a str> {
        self.library
            .entries
            .values()
            .find(|entry| entry.has_errors(store))
            .map(|entry| store[entry.file].name())
    }

    pub fn choose(&mut self, name: &str) {
        self.current = name.to_ascii_lowercase();
        self.naming = None;
        self.preview.restart();
    }

    /// Creates the emitter whose name is being typed, if one is.
    pub fn finish_naming(&mut self, workspace: &mut Workspace) -> Result<(), Refusal> {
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

    pub fn show(&mut self, ui: &mut Ui, cx: &mut TabContext) {
        let top = TopBottomPanel::top("emitter commands").frame(padded_frame());
        top.show_inside(ui, |ui| ui.horizontal_wrapped(|ui| self.emitter_commands(ui, cx)));
        let left = SidePanel::left("emitter fields").frame(padded_frame()).resizable(false);
        left.exact_width(INSPECTOR_WIDTH).show_inside(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.emitter_fields(ui, cx));
        });
        self.follow(cx.workspace, false);
        CentralPanel::default().frame(padded_frame()).show_inside(ui, |ui| {
            let messages =
                ScrollArea::vertical().max_height(ui.available_height() / 2.0).min_scrolled_height(0.0);
            messages.show(ui, |ui| self.emitter_messages(ui, cx));
            if let Some(emitter) = self.entry().and_then(|entry| entry.last_valid.clone()) {
                self.preview.show(ui, &emitter);
            }
        });
    }

    fn emitter_fields(&mut self, ui: &mut Ui, cx: &mut TabContext) {
        let Some(entry) = self.entry() else { return };
        let draft = &cx.workspace.store[entry.file];
        let rows = |ui: &mut Ui| inspector::show(ui, draft, entry.last_valid.as_deref());
        if let Some((field, value)) = ui.add_enabled_ui(draft.unreadable().is_none(), rows).inner {
            let gesture = xxhash_rust::xxh3::Xxh3DefaultBuilder.hash_one((field, cx.gesture));
            cx.workspace.store.edit(entry.file, Some(gesture), |content| library::set(content, field, value));
        }
    }

    fn emitter_commands(&mut self, ui: &mut Ui, cx: &mut TabContext) {
        if self.naming.is_some() {
            match self.name_row(ui) {
                Some(true) => {
                    let created = self.finish_naming(cx.workspace);
                    cx.notices.accept(created);
                }
                Some(false) => self.naming = None,
                None => {}
            }
            return;
        }
        self.chooser(ui, &cx.workspace.store);
        let Some(draft) = self.file().map(|file| &cx.workspace.store[file]) else { return };
        if ui.button("New").on_hover_text("Start an emitter from the defaults").clicked() {
            let blank = json!({ "version": VERSION, "kind": FileKind::Emitter.keyword() });
            self.naming = Some((String::new(), Content::new(blank.into())));
        }
        if ui.button("Copy").on_hover_text("Start an emitter from this one").clicked() {
            self.naming = Some((format!("{}_copy", draft.name()), draft.content().clone()));
        }
        let is_new = !draft.saved().exists;
        cx.file_bar(|bar, out| bar.buttons(ui, "Save", out));
        if is_new && ui.button("Discard").on_hover_text("Forget this emitter, which has no file").clicked() {
            cx.intents.push(Intent::Perform(Action::Revert));
        }
        if ui.button("Try in game").on_hover_text("Play it once in the world, on the game's clock").clicked()
        {
            cx.asks.push(Ask::TryEmitter(self.current.clone()));
        }
        cx.file_bar(|bar, out| bar.unsaved_menu(ui, out));
    }

    fn emitter_messages(&mut self, ui: &mut Ui, cx: &mut TabContext) {
        if let Some(file) = self.file().filter(|_| cx.notices.shown().is_none()) {
            ui.colored_label(theme::FAINT, whereabouts(&cx.workspace.store, file));
        }
        cx.file_bar(|bar, out| bar.messages(ui, out));
        let Some(entry) = self.entry() else { return };
        let is_readable = cx.workspace.store[entry.file].unreadable().is_none();
        for problem in entry.problems.iter().filter(|_| is_readable) {
            let text = format!("{} {}", sentence(&problem.message), sentence(&problem.remedy));
            ui.colored_label(theme::of_severity(problem.severity), text);
        }
        if entry.has_errors(&cx.workspace.store) && entry.last_valid.is_some() {
            ui.colored_label(theme::FAINT, "The last valid version plays until this is mended.");
        }
    }
}
