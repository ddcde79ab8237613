//! A live node editor and debugger for any program's behaviour trees, in egui.
//!
//! The [`Editor`] has two sides. It edits the files of a [`Project`], such as a [`Folder`] of trees. And it sees
//! the running program only as [plain data](glassmind_core::link): it is given a snapshot on each frame, and
//! answers with requests.
//!
//! ```no_run
//! # use glassmind_core::{debug::Simulation, link::{Edit, Inspector, Run}};
//! # use glassmind_editor::{Editor, Folder};
//! # fn frame<S: Simulation<Command = Edit>>(context: &egui::Context, seconds: f64, run: &mut Run<S>,
//! #     inspector: &mut Inspector, editor: &mut Editor, trees: &mut Folder<S::Host>) {
//! run.play(seconds, inspector, |_| Vec::new());
//! for request in editor.show(context, trees, inspector.snapshot(run)) {
//!     inspector.serve(run, request);
//! }
//! # }
//! ```
//!
//! The repository's `examples/aquarium` is a whole program, and `docs/embedding.md` explains it. [`AttachedEditor`] is the
//! editor on a program in another process, as `glassmind attach` shows it.

use glassmind_core::{Id, circuit, debug, document, expr, link, tree};

// A module uses only those listed before it; the blank lines keep rustfmt from sorting them.
pub mod theme;

pub mod words;

pub mod keymap;

pub mod widgets;

pub mod canvas;

pub mod graph_edit;

pub mod drafts;

mod notice;

mod focus;

mod action;

mod intent;

mod commands;

pub mod kinds;

pub mod project;

mod sheet;

mod watch;

mod panel_context;

pub mod panels;

pub mod timeline;

mod editor;

pub use self::{
    action::Action,
    commands::Commands,
    editor::{AttachedEditor, Editor, Event, Program, Subject},
    focus::{Deferred, Focus},
    intent::{Attachment, Intent, Layout, Place, Plan, Splice},
    notice::Notices,
    panel_context::{Plugin, Slot},
    project::{Folder, Project},
    sheet::Sheet,
};

/// Every command of the editor that the user can put on another key, with a [`keymap::Keymap`].
pub fn hotkeys() -> Vec<keymap::Hotkey> {
    timeline::keys::ALL.into_iter().chain(Action::on_keys().map(Action::hotkey)).collect()
}
