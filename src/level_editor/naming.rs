//! Asks for a level's name: to make one, to save it as another, or to rename it.

use egui::{
    Context, Key, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};
use glassmind_editor::{
    drafts::Backing,
    graph_edit::Refusal,
    project::{Receipt, renamed},
    theme,
    widgets::dialog,
};

use crate::workspace::Workspace;

#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    New,
    SaveAs,
    Rename,
}

impl Naming {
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

/// Gives whether the name is wanted, once that is said.
fn name_form(ui: &mut Ui, naming: Naming, text: &mut String, fault: Option<&str>) -> Option<bool> {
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

/// How the dialog ended.
pub(crate) enum Named {
    Unchanged,
    /// With what to tell the user.
    Renamed(String),
    /// Another level is saved, and is the current one.
    Started(Receipt),
}

pub(crate) struct NameDialog {
    naming: Naming,
    text: String,
    /// Why the last name was refused.
    fault: Option<String>,
}

impl NameDialog {
    pub(super) fn new(naming: Naming, current: &str) -> Self {
        Self {
            naming,
            text: if naming == Naming::Rename { current.to_owned() } else { String::new() },
            fault: None,
        }
    }

    /// `None` for as long as it stays open.
    pub fn show(&mut self, context: &Context, workspace: &mut Workspace) -> Option<Named> {
        let mut given = None;
        let is_dismissed = dialog(context, self.naming.title(), |ui| {
            given = name_form(ui, self.naming, &mut self.text, self.fault.as_deref())
        });
        if !given.or(is_dismissed.then_some(false))? {
            return Some(Named::Unchanged);
        }
        self.name(workspace).map_err(|fault| self.fault = Some(fault)).ok()
    }

    fn name(&self, workspace: &mut Workspace) -> Result<Named, Refusal> {
        let (name, file) = (self.text.trim(), workspace.level_file().ok_or("No level is open.")?);
        let draft = &workspace.store[file];
        Ok(match self.naming {
            Naming::New => Named::Started(workspace.new_level(name)?),
            Naming::SaveAs => Named::Started(workspace.save_level_as(name)?),
            Naming::Rename if name == draft.name() => Named::Unchanged,
            Naming::Rename => {
                let stays =
                    if *draft.backing() == Backing::BuiltIn { " The built-in level stays." } else { "" };
                let others = workspace.rename(file, name)?;
                Named::Renamed(renamed(&workspace.store, name, others) + stays)
            }
        })
    }
}
