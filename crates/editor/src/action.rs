//! The editor's commands. Each has one name and one shortcut, wherever it is offered.

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use crate::keymap::{
    Hotkey,
    Scope::{self, Anywhere, Editor},
};

const GRAPH: Scope = Scope::Part("Graphs");

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const ALT: Modifiers = Modifiers::ALT;
const SHIFT: Modifiers = Modifiers::SHIFT;
const PLAIN: Modifiers = Modifiers::NONE;
/// A browser keeps Ctrl+T for itself.
const FOR_NEW: Modifiers = if cfg!(target_arch = "wasm32") { ALT } else { CTRL };

macro_rules! actions {
    ($($action:ident: $name:literal, $label:literal, $scope:ident, [$($modifiers:ident $key:ident),*];)*) => {
        /// A command.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[allow(missing_docs, reason = "each is named by its label")]
        pub enum Action {
            $($action,)*
        }

        impl Action {
            const ALL: &[Self] = &[$(Self::$action,)*];

            /// Its names, and its keys.
            pub fn hotkey(self) -> Hotkey {
                match self {
                    $(Self::$action => const {
                        let usual = const { &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] };
                        Hotkey { name: $name, label: $label, scope: $scope, usual }
                    },)*
                }
            }
        }
    };
}

// Settings hold the names, so they must not change.
actions! {
    New: "new", "New", GRAPH, [FOR_NEW T];
    NewCircuit: "new_circuit", "New circuit", GRAPH, [];
    Open: "open", "Open Graph", GRAPH, [CTRL O];
    Save: "save", "Save Graph", Editor, [CTRL S];
    SaveAll: "save_all", "Save all", Editor, [CTRL_SHIFT S];
    Revert: "revert", "Revert to saved", GRAPH, [];
    Clear: "clear", "Clear Graph", GRAPH, [];
    Validate: "validate", "Validate", GRAPH, [PLAIN F7];
    Undo: "undo", "Undo", Editor, [CTRL Z];
    Redo: "redo", "Redo", Editor, [CTRL_SHIFT Z, CTRL Y];
    Cut: "cut", "Cut", Editor, [CTRL X];
    Copy: "copy", "Copy", Editor, [CTRL C];
    Paste: "paste", "Paste", Editor, [CTRL V];
    Duplicate: "duplicate", "Duplicate", Editor, [CTRL D];
    Delete: "delete", "Delete", Editor, [PLAIN Delete, PLAIN Backspace];
    SelectAll: "select_all", "Select all", Editor, [CTRL A];
    SelectBranch: "select_branch", "Select branch", GRAPH, [PLAIN B];
    Create: "create", "Create…", GRAPH, [PLAIN Space];
    AddNote: "add_note", "Add note", GRAPH, [PLAIN N];
    InsertDecorator: "insert_decorator", "Insert above…", GRAPH, [PLAIN I];
    Unlink: "unlink", "Unlink from parent", GRAPH, [PLAIN U];
    MakeRoot: "make_root", "Make root", GRAPH, [];
    MakeInitial: "make_initial", "Start in this state", GRAPH, [];
    Earlier: "earlier", "Run earlier", GRAPH, [PLAIN PageUp];
    Later: "later", "Run later", GRAPH, [PLAIN PageDown];
    Extract: "extract", "Extract subtree", GRAPH, [CTRL E];
    OpenSubtree: "open_subtree", "Open subtree", GRAPH, [PLAIN O];
    OpenState: "open_state", "Open state", GRAPH, [];
    Back: "back", "Back", GRAPH, [ALT ArrowLeft];
    Collapse: "collapse", "Collapse or expand", GRAPH, [PLAIN H];
    Follow: "follow", "Follow what runs", GRAPH, [PLAIN R];
    Find: "find", "Find…", GRAPH, [CTRL F];
    Tidy: "tidy", "Tidy", GRAPH, [PLAIN T];
    Turn: "turn", "Top-down or left to right", GRAPH, [];
    Fit: "fit", "Fit", Editor, [PLAIN F];
    ZoomIn: "zoom_in", "Zoom in", GRAPH, [PLAIN Equals, PLAIN Plus];
    ZoomOut: "zoom_out", "Zoom out", GRAPH, [PLAIN Minus];
    Pause: "pause", "Pause or resume", Anywhere, [PLAIN F5];
    Step: "step", "Step one tick", Editor, [PLAIN F10];
    Breakpoint: "breakpoint", "Breakpoint for this agent", GRAPH, [PLAIN F9];
    BreakpointForAny: "breakpoint_for_any", "Breakpoint for any agent", GRAPH, [SHIFT F9];
    ClearBreakpoints: "clear_breakpoints", "Clear breakpoints", GRAPH, [];
    ForceSuccess: "force_success", "Force success", GRAPH, [];
    ForceFailure: "force_failure", "Force failure", GRAPH, [];
    Unforce: "unforce", "Stop forcing", GRAPH, [];
}

impl Action {
    /// Cut, copy and paste are not among them: they arrive as clipboard events, and not as keys.
    pub(crate) fn on_keys() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|action| !matches!(action, Self::Cut | Self::Copy | Self::Paste))
    }

    /// Its name in a menu.
    pub fn label(self) -> &'static str {
        self.hotkey().label
    }

    /// The action that a key press is for.
    pub fn of_key(context: &Context, key: Key, modifiers: Modifiers) -> Option<Self> {
        Self::on_keys().find(|action| action.hotkey().is_on(context, key, modifiers))
    }

    /// Its first shortcut, as menus show it.
    pub fn shortcut_text(self, context: &Context) -> String {
        self.hotkey().text(context)
    }
}
