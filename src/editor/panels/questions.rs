//! What the editor asks before a command: a level's name, or whether other edits may go with this one.

use egui::{Context, Key, TextEdit, Ui, text::CCursor, text::CCursorRange};

use super::{
    Tab,
    dialogs::{answer, dialog},
};
use crate::{
    editor::{
        Editor,
        drafts::{Backing, Way},
        graph_edit::Refusal,
        theme,
        workspace::Home,
    },
    playback::Playback,
};

pub enum Question {
    /// `others` lists the files whose steps build on this one.
    Step {
        home: Home,
        way: Way,
        others: String,
    },
    Revert {
        home: Home,
        files: String,
    },
    LevelName {
        naming: LevelNaming,
        text: String,
        fault: Option<String>,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum LevelNaming {
    New,
    SaveAs,
    Rename,
}

impl LevelNaming {
    fn title(self) -> &'static str {
        self.button().trim_end_matches('…')
    }

    pub fn button(self) -> &'static str {
        match self {
            Self::New => "New level…",
            Self::SaveAs => "Save as…",
            Self::Rename => "Rename…",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::New => "Starts a level with only a player and a goal. Edits to this one are kept.",
            Self::SaveAs => {
                "Saves this level under another name. Your unsaved edits go to the new one alone."
            }
            Self::Rename => "Renames this level's file, and follows it in scenarios, when you next save.",
        }
    }
}

/// Gives the answer, once there is one. It starts on Cancel, as the key that led here may still be repeating.
fn confirm(context: &Context, title: &str, text: &str, yes: &str) -> Option<bool> {
    let mut given = None;
    let is_dismissed = dialog(context, title, |ui| {
        ui.label(text);
        given = answer(ui, &[(false, "Cancel"), (true, yes)]);
    });
    given.or(is_dismissed.then_some(false))
}

/// Gives whether the name is wanted, once that is said.
fn name_form(ui: &mut Ui, naming: LevelNaming, text: &mut String, fault: Option<&str>) -> Option<bool> {
    ui.colored_label(theme::FAINT, naming.help());
    let row = ui.horizontal(|ui| {
        let label = ui.label("Level name");
        let mut field =
            TextEdit::singleline(text).id("level name".into()).desired_width(f32::INFINITY).show(ui);
        let enters = field.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !enters && ui.memory(|memory| memory.focused().is_none()) {
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
            field.state.cursor.set_char_range(Some(all));
            field.state.store(ui.ctx(), field.response.id);
            field.response.request_focus();
        }
        field.response.labelled_by(label.id);
        enters
    });
    if let Some(fault) = fault {
        ui.colored_label(theme::DANGER, fault);
    }
    ui.add_space(8.0);
    let buttons = ui.horizontal(|ui| {
        let verb = ["Create", "Save", "Rename"][naming as usize];
        let agrees = ui.add(egui::Button::new(verb).stroke((2.0, theme::GOLD))).clicked() || row.inner;
        agrees.then_some(true).or(ui.button("Cancel").clicked().then_some(false))
    });
    buttons.inner
}

impl Editor {
    pub(super) fn ask_question(&mut self, context: &Context, playback: &mut Playback) {
        let Some(mut question) = self.question.take() else { return };
        let answer = match &mut question {
            Question::Step { way: Way::Undo, others, .. } => {
                let text = format!(
                    "Later edits to {others} build on this one, and would be undone with it. Redo brings them all back."
                );
                confirm(context, "Undo other edits too?", &text, "Undo them all")
            }
            Question::Step { others, .. } => {
                let text = format!("This edit builds on others to {others} that have been undone since.");
                confirm(context, "Redo other edits too?", &text, "Redo them all")
            }
            Question::Revert { files, .. } => {
                let text = format!(
                    "An unsaved change spans {files}, so they go back together. Undo brings their edits back."
                );
                confirm(context, "Revert several files?", &text, "Revert them all")
            }
            Question::LevelName { naming, text, fault } => {
                let mut given = None;
                let is_dismissed = dialog(context, naming.title(), |ui| {
                    given = name_form(ui, *naming, text, fault.as_deref())
                });
                given.or(is_dismissed.then_some(false))
            }
        };
        match (answer, question) {
            (None, question) => self.question = Some(question),
            (Some(false), _) => {}
            (Some(true), Question::Step { home, way, .. }) => self.step_history_of(&home, way, playback),
            (Some(true), Question::Revert { home, .. }) => self.revert_of(&home, playback),
            (Some(true), Question::LevelName { naming, text, .. }) => {
                if let Err(fault) = self.name_level(naming, text.trim(), playback) {
                    self.question = Some(Question::LevelName { naming, text, fault: Some(fault) });
                }
            }
        }
    }

    fn name_level(
        &mut self,
        naming: LevelNaming,
        name: &str,
        playback: &mut Playback,
    ) -> Result<(), Refusal> {
        let file = self.workspace.level_file().ok_or("No level is open.")?;
        let draft = &self.workspace.store[file];
        let receipt = match naming {
            LevelNaming::New => self.workspace.new_level(name)?,
            LevelNaming::SaveAs => self.workspace.save_level_as(name)?,
            LevelNaming::Rename if name == draft.name() => return Ok(()),
            LevelNaming::Rename => {
                let stays =
                    if *draft.backing() == Backing::BuiltIn { " The built-in level stays." } else { "" };
                let others = self.workspace.rename(file, name)?;
                self.tell(format!("{}{stays}", self.renamed(name, others)));
                return Ok(());
            }
        };
        self.begin_level(playback);
        self.show_tab(Tab::Level);
        self.report(Ok(receipt));
        Ok(())
    }
}
