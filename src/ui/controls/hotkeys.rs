//! The game's own commands that are on keys, beside the node editor's. Settings hold the names.

use egui::{Key, KeyboardShortcut, Modifiers};
use glassmind_editor::keymap::{Hotkey, Scope};

const LEVEL: Scope = Scope::Part("Levels");

macro_rules! hotkeys {
    ($($hotkey:ident: $name:literal, $label:literal, $scope:expr, $modifiers:ident $key:ident;)*) => {
        $(pub(crate) const $hotkey: Hotkey = Hotkey {
            name: $name,
            label: $label,
            scope: $scope,
            usual: &[KeyboardShortcut::new(Modifiers::$modifiers, Key::$key)],
        };)*

        /// With the node editor's, in the order of the page that binds them.
        pub(crate) fn all() -> Vec<Hotkey> {
            let mut all = vec![$($hotkey),*];
            all.extend(glassmind_editor::hotkeys());
            all.sort_by_key(|hotkey| match hotkey.scope {
                Scope::Anywhere => (0, ""),
                Scope::Editor => (1, ""),
                Scope::Part(part) => (2, part),
            });
            all
        }
    };
}

hotkeys! {
    HELP: "help", "Show the controls", Scope::Anywhere, NONE F1;
    QUICK_SAVE: "quick_save", "Quick save", Scope::Anywhere, NONE F6;
    QUICK_LOAD: "quick_load", "Quick load", Scope::Anywhere, NONE F8;
    DRAW_LEVEL: "draw_level", "Draw this level, or play it", Scope::Anywhere, NONE F4;
    PLAY_FROM_POINTER: "play_from_pointer", "Play from the pointer", LEVEL, SHIFT F4;
    SELECT_TOOL: "select_tool", "Select", LEVEL, NONE V;
    WALL_TOOL: "wall_tool", "Wall", LEVEL, NONE W;
    POLYGON_TOOL: "polygon_tool", "Polygon", LEVEL, NONE P;
    CELLS_TOOL: "cells_tool", "Cells", LEVEL, NONE C;
    FLOOR_TOOL: "floor_tool", "Floor", LEVEL, NONE B;
    ROUTE_TOOL: "route_tool", "Route", LEVEL, NONE T;
    WIRE_TOOL: "wire_tool", "Wire", LEVEL, NONE L;
    TURN: "turn_a_quarter", "Turn by 90°", LEVEL, NONE R;
    TURN_A_LITTLE: "turn_a_little", "Turn by 15°", LEVEL, SHIFT R;
}
