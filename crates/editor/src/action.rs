//! The editor's commands. Each has one name and one shortcut, wherever it is offered.

use egui::{Context, Key, KeyboardShortcut, Modifiers};

/// A command.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each is named by its label")]
pub enum Action {
    New,
    NewCircuit,
    Open,
    Save,
    SaveAll,
    Revert,
    Clear,
    Validate,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    SelectBranch,
    Create,
    AddNote,
    InsertDecorator,
    Unlink,
    MakeRoot,
    MakeInitial,
    Earlier,
    Later,
    Extract,
    OpenSubtree,
    OpenState,
    Back,
    Collapse,
    Follow,
    Find,
    Tidy,
    Turn,
    Fit,
    ZoomIn,
    ZoomOut,
    Pause,
    Step,
    Breakpoint,
    BreakpointForAny,
    ClearBreakpoints,
    ForceSuccess,
    ForceFailure,
    Unforce,
}

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const PLAIN: Modifiers = Modifiers::NONE;

/// An action's first entry is the one that menus show. Cut, copy and paste arrive as clipboard events, not keys.
const SHORTCUTS: &[(Modifiers, Key, Action)] = &[
    // A browser keeps Ctrl+T for itself.
    (if cfg!(target_arch = "wasm32") { Modifiers::ALT } else { CTRL }, Key::T, Action::New),
    (CTRL, Key::O, Action::Open),
    (CTRL, Key::S, Action::Save),
    (CTRL_SHIFT, Key::S, Action::SaveAll),
    (PLAIN, Key::F7, Action::Validate),
    (CTRL, Key::Z, Action::Undo),
    (CTRL_SHIFT, Key::Z, Action::Redo),
    (CTRL, Key::Y, Action::Redo),
    (CTRL, Key::X, Action::Cut),
    (CTRL, Key::C, Action::Copy),
    (CTRL, Key::V, Action::Paste),
    (CTRL, Key::D, Action::Duplicate),
    (PLAIN, Key::Delete, Action::Delete),
    (PLAIN, Key::Backspace, Action::Delete),
    (CTRL, Key::A, Action::SelectAll),
    (PLAIN, Key::B, Action::SelectBranch),
    (PLAIN, Key::Space, Action::Create),
    (PLAIN, Key::N, Action::AddNote),
    (PLAIN, Key::I, Action::InsertDecorator),
    (PLAIN, Key::U, Action::Unlink),
    (PLAIN, Key::PageUp, Action::Earlier),
    (PLAIN, Key::PageDown, Action::Later),
    (CTRL, Key::E, Action::Extract),
    (PLAIN, Key::O, Action::OpenSubtree),
    (Modifiers::ALT, Key::ArrowLeft, Action::Back),
    (PLAIN, Key::H, Action::Collapse),
    (PLAIN, Key::R, Action::Follow),
    (CTRL, Key::F, Action::Find),
    (PLAIN, Key::T, Action::Tidy),
    (PLAIN, Key::F, Action::Fit),
    (PLAIN, Key::Equals, Action::ZoomIn),
    (PLAIN, Key::Minus, Action::ZoomOut),
    (PLAIN, Key::F5, Action::Pause),
    (PLAIN, Key::F10, Action::Step),
    (PLAIN, Key::F9, Action::Breakpoint),
    (Modifiers::SHIFT, Key::F9, Action::BreakpointForAny),
];

impl Action {
    /// Its name in a menu.
    pub fn label(self) -> &'static str {
        match self {
            Self::New => "New",
            Self::NewCircuit => "New circuit",
            Self::Open => "Open Graph",
            Self::Save => "Save Graph",
            Self::SaveAll => "Save all",
            Self::Revert => "Revert to saved",
            Self::Clear => "Clear Graph",
            Self::Validate => "Validate",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Cut => "Cut",
            Self::Copy => "Copy",
            Self::Paste => "Paste",
            Self::Duplicate => "Duplicate",
            Self::Delete => "Delete",
            Self::SelectAll => "Select all",
            Self::SelectBranch => "Select branch",
            Self::Create => "Create…",
            Self::AddNote => "Add note",
            Self::InsertDecorator => "Insert above…",
            Self::Unlink => "Unlink from parent",
            Self::MakeRoot => "Make root",
            Self::MakeInitial => "Start in this state",
            Self::Earlier => "Run earlier",
            Self::Later => "Run later",
            Self::Extract => "Extract subtree",
            Self::OpenSubtree => "Open subtree",
            Self::OpenState => "Open state",
            Self::Back => "Back",
            Self::Collapse => "Collapse or expand",
            Self::Follow => "Follow what runs",
            Self::Find => "Find…",
            Self::Tidy => "Tidy",
            Self::Turn => "Top-down or left to right",
            Self::Fit => "Fit",
            Self::ZoomIn => "Zoom in",
            Self::ZoomOut => "Zoom out",
            Self::Pause => "Pause or resume",
            Self::Step => "Step one tick",
            Self::Breakpoint => "Breakpoint for this agent",
            Self::BreakpointForAny => "Breakpoint for any agent",
            Self::ClearBreakpoints => "Clear breakpoints",
            Self::ForceSuccess => "Force success",
            Self::ForceFailure => "Force failure",
            Self::Unforce => "Stop forcing",
        }
    }

    /// The action that a key press is for.
    pub fn of_key(key: Key, modifiers: Modifiers) -> Option<Self> {
        let found =
            SHORTCUTS.iter().find(|(wanted, known, _)| *known == key && modifiers.matches_exact(*wanted));
        found.map(|&(.., action)| action)
    }

    /// Its first shortcut, as menus show it.
    pub fn shortcut_text(self, context: &Context) -> String {
        let shortcut = SHORTCUTS.iter().find(|(.., action)| *action == self);
        shortcut.map_or(String::new(), |&(modifiers, key, _)| {
            context.format_shortcut(&KeyboardShortcut::new(modifiers, key))
        })
    }
}
