//! Who has the keyboard, and what must wait for a field to be left.

use egui::Context;

use crate::Notices;

/// Where keys go, and which presses belong together.
#[derive(Debug, Default)]
pub struct Focus {
    /// Whether plain keys are the editor's. A program that has keys of its own takes this away when it is clicked.
    pub has_keyboard: bool,
    is_typing: bool,
    was_typing: bool,
    /// The frame on which a button of the pointer last went down.
    pressed_on: u64,
    gesture: u64,
    widget: Option<egui::Id>,
}

impl Focus {
    /// Whether a text field had the focus on the last frame.
    pub fn is_typing(&self) -> bool {
        self.is_typing
    }

    /// Whether one had on the frame before, whose keys may have been typed just before it was left.
    pub fn was_typing(&self) -> bool {
        self.was_typing
    }

    /// Changes with each click and each move of the focus. Changes to one field within one count as one step.
    pub fn gesture(&self) -> u64 {
        self.gesture
    }

    /// Takes the keyboard from the editor, as when it is closed.
    pub fn release(&mut self) {
        self.has_keyboard = false;
        self.is_typing = false;
    }

    pub(crate) fn begin_frame(&mut self, context: &Context) {
        self.was_typing = self.is_typing;
        if context.input(|input| input.pointer.any_pressed()) {
            self.gesture += 1;
            self.pressed_on = context.cumulative_pass_nr();
        }
    }

    pub(crate) fn end_frame(&mut self, context: &Context) {
        // Tab walks egui's focus onto buttons, which Space and Enter would then press from the game.
        let is_editing_text = context.output(|output| output.ime.is_some());
        let widget = context.memory(|memory| memory.focused());
        let is_field = |id| egui::TextEdit::load_state(context, id).is_some();
        if let Some(id) = widget.filter(|&id| !is_editing_text && !self.is_typing && !is_field(id)) {
            context.memory_mut(|memory| memory.surrender_focus(id));
        }
        self.is_typing = widget.is_some_and(is_field);
        self.gesture += u64::from(std::mem::replace(&mut self.widget, widget) != widget);
    }
}

/// Something that must not be done before a field has taken what is typed in it.
#[derive(Debug)]
pub struct Deferred<T> {
    waiting: Option<T>,
    /// The frame on which the key or the button for it went down.
    since: Option<u64>,
    has_left_field: bool,
}

impl<T> Default for Deferred<T> {
    fn default() -> Self {
        Self { waiting: None, since: None, has_left_field: false }
    }
}

impl<T> Deferred<T> {
    /// It takes the place of whatever was waiting.
    pub fn ask(&mut self, deed: T) {
        *self = Self { waiting: Some(deed), ..Self::default() };
    }

    /// What is waiting.
    pub fn waiting(&self) -> Option<&T> {
        self.waiting.as_ref()
    }

    /// Call before the panels. The field sees on this frame that it has been left.
    pub fn leave_field(&mut self, context: &Context) {
        if self.waiting.is_some() {
            self.has_left_field = true;
            context.memory_mut(|memory| memory.stop_text_input());
        }
    }

    /// Call after the panels. Gives what is due, as an error if the field has refused its text.
    pub fn take_due(&mut self, context: &Context, focus: &Focus, notices: &Notices) -> Option<Result<T, T>> {
        self.waiting.as_ref()?;
        let is_click = context.input(|input| input.pointer.any_released());
        let since =
            *self.since.get_or_insert(if is_click { focus.pressed_on } else { context.cumulative_pass_nr() });
        if !self.has_left_field && (focus.is_typing || context.memory(|memory| memory.focused().is_some())) {
            return None;
        }
        let deed = self.waiting.take()?;
        Some(if notices.has_refused_since(since) { Err(deed) } else { Ok(deed) })
    }
}
