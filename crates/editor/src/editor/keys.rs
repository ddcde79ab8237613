//! The editor's shortcuts, and Esc.

use egui::{Context, Event, Key, KeyboardShortcut};

use super::{Editor, Subject};
use crate::{
    Action, Intent, Project,
    keymap::{Scope, is_for_typing},
};

/// These work while a text field has the keyboard.
const IN_A_FIELD: [Action; 7] = {
    use Action::{Breakpoint, BreakpointForAny, Pause, Save, SaveAll, Step, Validate};
    [Save, SaveAll, Validate, Pause, Step, Breakpoint, BreakpointForAny]
};

impl Editor {
    /// Does what this frame's keys ask for, as far as `allows` lets it. Gives whether Esc is for
    /// [`escape`](Self::escape) to answer.
    ///
    /// Plain keys need the editor to [have the keyboard](crate::Focus::has_keyboard). The rest always work.
    pub fn shortcuts(
        &mut self,
        context: &Context,
        project: &mut dyn Project,
        allows: impl Fn(Action) -> bool,
    ) -> bool {
        let mut escapes = false;
        for event in context.input(|input| input.events.clone()) {
            let is_free = !self.focus.is_typing() && self.picker.is_none();
            let action = match &event {
                Event::Copy if is_free => Action::Copy,
                Event::Cut if is_free => Action::Cut,
                Event::Paste(_) if is_free => Action::Paste,
                Event::Key { key: Key::Escape, pressed: true, .. } => {
                    escapes |= is_free;
                    continue;
                }
                &Event::Key { key, pressed: true, modifiers, .. } => {
                    let Some(action) = Action::of_key(context, key, modifiers) else { continue };
                    let works_in_a_field =
                        IN_A_FIELD.contains(&action) && !is_for_typing(KeyboardShortcut::new(modifiers, key));
                    let needs_no_focus = modifiers.command
                        || (modifiers.alt && action == Action::New)
                        || action.hotkey().scope == Scope::Anywhere;
                    let is_heard = is_free && (needs_no_focus || self.focus.has_keyboard);
                    if !works_in_a_field && !is_heard {
                        continue;
                    }
                    if !is_free {
                        // The user may have chosen keys that a field has its own use for.
                        context.input_mut(|input| input.events.retain(|other| *other != event));
                    }
                    action
                }
                _ => continue,
            };
            let needs_no_graph = matches!(
                action,
                Action::Save | Action::SaveAll | Action::Undo | Action::Redo | Action::Pause | Action::Step
            );
            if allows(action) && (needs_no_graph || self.filing.subject == Subject::Graph) {
                let intent = if let Event::Paste(text) = event {
                    Intent::Paste(text)
                } else {
                    Intent::Perform(action)
                };
                self.act(context, project, intent);
            }
        }
        escapes
    }

    /// Backs out of one thing, which may be one that `back_out` says it has backed out of. With nothing left to
    /// back out of, the editor gives up the keyboard. Gives whether Esc did any of that.
    pub fn escape(&mut self, context: &Context, back_out: impl FnOnce() -> bool) -> bool {
        let has_popup = context.is_context_menu_open() || context.memory(|memory| memory.any_popup_open());
        if self.sheet.picking.take().is_some() || self.sheet.canvas.is_busy() || has_popup || back_out() {
            return true;
        }
        if !self.focus.has_keyboard {
            return false;
        }
        self.focus.has_keyboard = self.filing.subject == Subject::Graph
            && !std::mem::take(&mut self.sheet.canvas.selection).is_empty();
        true
    }
}
