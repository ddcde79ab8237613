//! Small parts that the panels are made of, and that a program's own panels can use to match them.

mod completion;
mod dialog;
mod expression;
mod layout;
mod panel_layout;
mod touch;
mod typing;
mod values;

pub use self::{
    completion::Suggestion,
    dialog::{answer, confirm, dialog, take_presses},
    expression::ExpressionField,
    layout::{banner, clipped_label, contained, padded_frame, prose, row_label},
    panel_layout::{Edge, PanelLayout, PanelState, Resizable},
    touch::{is_touched, set_touched},
    typing::{HeldText, held_text, refuse, typed_number},
    values::{Change, ValueEditor, number, starting_value},
};
pub(crate) use typing::take_refusal;
