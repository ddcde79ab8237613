//! What a gamepad's buttons do in a level. A touch screen shows some of the same buttons.
//!
//! Each stands for a key or a button of the pointer, so whatever those can do, it can.

use egui::{Key, PointerButton};
use glassmind_core::debug::words::capitalised;
use serde::Serialize;

use super::{ActionKeys, Bindings, Button, Trigger, works};
use crate::world::{Rules, guide::Control};

/// In the order of the web's standard gamepad, and named as on an Xbox's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PadButton {
    A,
    B,
    X,
    Y,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Back,
    Start,
    LeftStick,
    RightStick,
    Up,
    Down,
    Left,
    Right,
}

use PadButton::*;

impl PadButton {
    #[rustfmt::skip]
    pub const ALL: [Self; 16] = [
        A, B, X, Y, LeftBumper, RightBumper, LeftTrigger, RightTrigger,
        Back, Start, LeftStick, RightStick, Up, Down, Left, Right,
    ];

    pub fn name(self) -> &'static str {
        #[rustfmt::skip]
        const NAMES: [&str; 16] = [
            "A", "B", "X", "Y", "LB", "RB", "LT", "RT",
            "Back", "Start", "L3", "R3", "Pad up", "Pad down", "Pad left", "Pad right",
        ];
        NAMES[self as usize]
    }

    pub fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// How a button on a touch screen behaves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Touch {
    /// It is down while it is touched, and a drag from it aims.
    Hold,
    /// The same, but it waits a moment for the drag.
    Aim,
    /// A drag from it aims, and it acts when it is let go.
    Release,
    /// A tap turns it on or off, which leaves the thumb free. It can be held too.
    Latch,
    /// It is small, and stands apart.
    Page,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PadBinding {
    pub button: PadButton,
    pub trigger: Trigger,
    pub caption: String,
    /// `None` if a touch screen has a better way.
    pub touch: Option<Touch>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum EditorIs {
    Absent,
    Closed,
    Open,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PadMap(pub Vec<PadBinding>);

impl PadMap {
    /// The level's own actions get the buttons that are left, the handiest first.
    pub fn of(rules: &Rules, has_player: bool, editor: EditorIs, keys: &Bindings, own: &ActionKeys) -> Self {
        let mut map = Self::default();
        map.add(&[Start], Trigger::Key(Button::Key(Key::Escape)), "Menu", Some(Touch::Page));
        let (commands, adventure) = (rules.minions.is_some(), &rules.adventure);
        let fights = has_player && !commands;
        // The open editor has its own button in place of this one.
        let minds = if editor == EditorIs::Open { "Close" } else { "Minds" };
        let controls = [
            (editor != EditorIs::Absent, Control::Minds, Back, minds, Some(Touch::Page)),
            (!adventure.wares.is_empty(), Control::Inventory, Up, "Inventory", Some(Touch::Page)),
            (!adventure.quests.is_empty(), Control::Quests, Down, "Quests", Some(Touch::Page)),
            (fights, Control::Strike, X, "Strike", Some(Touch::Hold)),
            (has_player, Control::Use, A, "Use", Some(Touch::Hold)),
            (fights, Control::Throw, Y, "Throw", Some(Touch::Release)),
            (has_player, Control::Run, LeftTrigger, "Run", Some(Touch::Latch)),
            (fights, Control::Crouch, B, "Crouch", Some(Touch::Latch)),
            (commands, Control::PreviousMinion, LeftBumper, "Previous type", None),
            (commands, Control::NextMinion, RightBumper, "Next type", None),
            (commands, Control::AddPoint, B, "Add a point", Some(Touch::Latch)),
            (commands, Control::Strike, Y, "Aim", None),
        ];
        for (applies, control, button, caption, touch) in controls {
            if applies && works(control, rules, keys, own) {
                map.add(&[button], Trigger::Key(keys[control]), caption, touch);
            }
        }
        if commands {
            map.add(&[RightTrigger], Trigger::Pointer(PointerButton::Primary), "Spawn", None);
            map.add(&[X], Trigger::Pointer(PointerButton::Secondary), "Send the group", None);
        }
        for action in &rules.actions {
            let Some(trigger) = own.trigger(action) else { continue };
            let touch = match trigger {
                Trigger::Key(_) => Touch::Hold,
                Trigger::Pointer(_) if action.repeats => Touch::Aim,
                Trigger::Pointer(_) => Touch::Release,
            };
            #[rustfmt::skip]
            let free = [
                RightTrigger, RightBumper, LeftBumper, A, X, Y, B, LeftTrigger,
                RightStick, LeftStick, Left, Right, Up, Down,
            ];
            map.add(&free, trigger, &capitalised(&action.hint), Some(touch));
        }
        for (number, key) in (1..).zip([Key::Num1, Key::Num2, Key::Num3, Key::Num4]).filter(|_| commands) {
            map.add(
                &[Up, Right, Down, Left],
                Trigger::Key(Button::Key(key)),
                &format!("Group {number}"),
                None,
            );
        }
        map
    }

    /// On the first of `buttons` that is free.
    fn add(&mut self, buttons: &[PadButton], trigger: Trigger, caption: &str, touch: Option<Touch>) {
        if let Some(&button) = buttons.iter().find(|&&button| self.trigger(button).is_none()) {
            self.0.push(PadBinding { button, trigger, caption: caption.to_owned(), touch });
        }
    }

    pub fn trigger(&self, button: PadButton) -> Option<Trigger> {
        self.0.iter().find(|it| it.button == button).map(|it| it.trigger)
    }

    pub fn binding(&self, trigger: Trigger) -> Option<&PadBinding> {
        self.0.iter().find(|it| it.trigger == trigger)
    }
}
