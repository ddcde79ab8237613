//! Small parts that the panels are made of, and that a program's own panels can use to match them.

mod dialog;
mod layout;
mod typing;
mod values;

pub use self::{
    dialog::{answer, confirm, dialog, take_presses},
    layout::{banner, clipped_label, contained, padded_frame, prose, row_label},
    typing::{HeldText, held_text, refuse, typed_number},
    values::{Change, ValueEditor, number, starting_value},
};
pub(crate) use typing::take_refusal;
