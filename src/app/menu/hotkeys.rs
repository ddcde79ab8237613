//! The page that puts the editor's commands on other keys.

use egui::{Align2, Context, Event, Key, Ui};
use glassmind_editor::{
    keymap::{self, Hotkey, Keymap, Scope, shortcut_text},
    theme,
};

use super::look::{List, caption, paragraph};
use crate::{
    app::phrase::Phrase,
    ui::controls::{Bindings, Button, Labels, described, hotkeys},
};

#[derive(Default)]
pub(super) struct HotkeyPage {
    /// The command that waits for a key.
    pub waiting: Option<Hotkey>,
    /// What came of the last key, and whether it was refused.
    news: Option<(String, bool)>,
}

impl HotkeyPage {
    /// Takes this frame's key press, if a command waits for one.
    pub fn hear(&mut self, context: &Context, keymap: &mut Keymap) {
        let Some(hotkey) = self.waiting else { return };
        let press = |event: &Event| match *event {
            Event::Key { key, pressed: true, repeat: false, modifiers, .. } => Some((key, modifiers)),
            Event::Copy => Some((Key::C, egui::Modifiers::COMMAND)),
            Event::Cut => Some((Key::X, egui::Modifiers::COMMAND)),
            Event::Paste(_) => Some((Key::V, egui::Modifiers::COMMAND)),
            _ => None,
        };
        let Some((key, modifiers)) = context.input(|input| input.events.iter().find_map(press)) else {
            // Such as a letter that takes AltGr.
            if context.input(|input| input.events.iter().any(|event| matches!(event, Event::Text(_)))) {
                self.news = Some(("That only types. Press another key, or Esc.".to_owned(), true));
            }
            return;
        };
        let shortcut = keymap::shortcut_of(key, modifiers);
        let is_bare = !(modifiers.command || modifiers.ctrl || modifiers.alt);
        let control = Bindings::of(context).owner(Button::Key(key));
        let control = control.filter(|_| is_bare && hotkey.scope == Scope::Anywhere);
        let fault = control.map(|it| format!("is the key for \"{}\"", described(it).1));
        self.news = None;
        if key == Key::Escape {
            self.waiting = None;
        } else if let Some(fault) = fault.or(keymap::fault(&hotkey, shortcut).map(str::to_owned)) {
            self.news =
                Some((format!("{} {fault}. Press another, or Esc.", shortcut_text(shortcut, context)), true));
        } else {
            let rivals = keymap.bind(&hotkey, shortcut, &hotkeys::all(), context);
            keymap.install(context);
            let fate = |rival: &Hotkey| match rival.text(context).as_str() {
                "" => format!("\"{}\" had that key, and now has none.", rival.label),
                key => format!("\"{}\" had that key, and is now on {key}.", rival.label),
            };
            self.news =
                (!rivals.is_empty()).then(|| (Vec::from_iter(rivals.iter().map(fate)).join(" "), false));
            self.waiting = None;
        }
    }

    pub fn advice(&self, ui: &mut Ui) {
        let waiting =
            format!("Press the new keys on a keyboard, or {} to keep the old.", Labels::of(ui.ctx()).back());
        let (text, color) = match &self.news {
            Some((text, is_refusal)) => {
                (text.as_str(), if *is_refusal { theme::DANGER } else { theme::GOLD })
            }
            None if self.waiting.is_some() => (waiting.as_str(), theme::GOLD),
            None => ("Choose a command, then press its new keys.", theme::FAINT),
        };
        paragraph(ui, text, color);
    }

    pub fn show(&mut self, ui: &mut Ui, list: &mut List, keymap: &mut Keymap) {
        for group in hotkeys::all().chunk_by(|one, next| one.scope == next.scope) {
            caption(
                ui,
                match group[0].scope {
                    Scope::Anywhere => "At any time",
                    Scope::Editor => "In the editor",
                    Scope::Part(part) => part,
                },
            );
            for hotkey in group {
                let row = list.labelled(ui, hotkey.label, 16.0);
                if row.is_pressed {
                    self.waiting = Some(*hotkey);
                    self.news = None;
                }
                let keys = hotkey.shortcuts(ui.ctx()).into_iter().map(|it| shortcut_text(it, ui.ctx()));
                let phrase = match self.waiting == Some(*hotkey) {
                    true => Phrase::default().words("Press a key…"),
                    false => keys.fold(Phrase::default(), Phrase::cap),
                };
                let laid = phrase.lay_out(ui.painter(), 16.0, theme::GOLD, f32::MAX);
                laid.paint(
                    ui.painter(),
                    Align2::RIGHT_CENTER.align_size_within_rect(laid.size, row.inside).min,
                );
            }
        }
        if list.labelled(ui, "Reset all editor keys", 16.0).is_pressed {
            *keymap = Keymap::default();
            self.waiting = None;
            self.news = Some(("Every key is as it was at first.".to_owned(), false));
        }
    }
}
