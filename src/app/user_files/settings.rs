//! What the player has chosen.

use std::{collections::BTreeMap, sync::Arc};

use glassmind_editor::{
    keymap::{self, Keymap},
    widgets::{PanelLayout, PanelState},
};
use serde_json::{Value as Plain, json};

use super::{Content, UserFile, read_file};
use crate::{
    document::{Described, Json, Report, Shape, did_you_mean, quoted, record},
    ui::controls::{ActionKeys, Bindings, Button, Device, hotkeys},
    world::{format::ACTION_KEYS, guide::Control},
};

record! {
    struct SettingsFile: Record {
        /// The loudness of all sound.
        volume: Option<f64> as (Shape::number(0.0, 1.0, "")),
        /// The size of text and panels.
        interface_scale: Option<f64> as (Shape::number(Settings::SCALES[0], Settings::LARGEST_SCALE, "×")),
        /// Whether the window fills the screen.
        full_screen: Option<bool>,
        /// Whether play pauses when another window takes the focus.
        pause_in_background: Option<bool>,
        /// The key of each control.
        keys: BTreeMap<String, String> as (Shape::map(Shape::Text)) = {},
        /// The keys chosen for levels' own actions, by name.
        actions: BTreeMap<String, String> as (Shape::map(Shape::Keyword(ACTION_KEYS))) = {},
        /// The keys chosen for the editor's commands, such as "Ctrl+Shift+S". An empty one leaves a command with none.
        editor_keys: BTreeMap<String, String> as (Shape::map(Shape::Text)) = {},
        /// The editor's panels that have been resized or folded, by name.
        panels: BTreeMap<String, PanelFile> as (Shape::map(PanelFile::shape())) = {},
    }
}

record! {
    struct PanelFile: Record {
        /// Its share of the window's width or height.
        size: Option<f64> as (Shape::number(0.0, 1.0, "")),
        /// Whether it is folded away.
        folded: bool = false,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::app) struct Settings {
    pub volume: f64,
    pub interface_scale: f64,
    pub full_screen: bool,
    pub pause_in_background: bool,
    pub keys: Bindings,
    pub actions: ActionKeys,
    pub hotkeys: Keymap,
    pub panels: PanelLayout,
}

impl Default for Settings {
    fn default() -> Self {
        let keys = Bindings::default();
        Self {
            volume: 0.8,
            interface_scale: 1.0,
            full_screen: false,
            pause_in_background: true,
            keys,
            actions: ActionKeys::default(),
            hotkeys: Keymap::default(),
            panels: PanelLayout::default(),
        }
    }
}

impl Settings {
    /// Those that the menu steps through.
    pub const SCALES: [f64; 10] = [0.75, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, Self::LARGEST_SCALE];
    const LARGEST_SCALE: f64 = 3.0;

    /// The chosen scale, or less if the menus would not fit a window of this size.
    pub fn scale_in(&self, window: egui::Vec2, device: Device) -> f32 {
        // A phone has a plainer editor, which needs less width.
        let is_upright_phone = device == Device::Touch && window.x < window.y;
        let least_room = if is_upright_phone { egui::vec2(450.0, 480.0) } else { egui::vec2(800.0, 480.0) };
        // In steps, as the fonts are drawn again for each scale.
        let fitting = ((window / least_room).min_elem() * 20.0).floor() / 20.0;
        (self.interface_scale as f32).min(fitting.max(0.5))
    }
}

impl UserFile<Settings> {
    /// Saves what a window has changed since `before`, and gives it what other windows have.
    pub fn exchange(&mut self, before: &Settings, in_effect: &mut Settings) {
        if in_effect != before {
            self.change(|saved| saved.merge(before, in_effect));
        }
        // The file only says how the next window opens.
        *in_effect = Settings { full_screen: in_effect.full_screen, ..(**self).clone() };
    }
}

impl Content for Settings {
    const KIND: &str = "settings";

    fn read(json: &Json, report: &mut Report) -> Option<Self> {
        let (file, usual) =
            (read_file::<SettingsFile>(json, &SettingsFile::shape(), report)?, Self::default());
        let keys = read_keys(json, report);
        let panel = |(name, PanelFile { size, folded })| (name, PanelState { size, folded });
        Some(Self {
            volume: file.volume.unwrap_or(usual.volume),
            interface_scale: file.interface_scale.unwrap_or(usual.interface_scale),
            full_screen: file.full_screen.unwrap_or(usual.full_screen),
            pause_in_background: file.pause_in_background.unwrap_or(usual.pause_in_background),
            keys,
            actions: ActionKeys(file.actions.into()),
            hotkeys: read_hotkeys(json, report),
            panels: PanelLayout(file.panels.into_iter().map(panel).collect()),
        })
    }

    fn fields(&self) -> Plain {
        let mut fields = json!({
            "volume": self.volume,
            "interface_scale": self.interface_scale,
            "full_screen": self.full_screen,
            "pause_in_background": self.pause_in_background,
            "keys": Plain::from_iter(Control::ALL.iter().map(|&it| (it.name(), self.keys[it].name()))),
        });
        if !self.actions.0.is_empty() {
            fields["actions"] = json!(*self.actions.0);
        }
        if !self.hotkeys.0.is_empty() {
            let spelled =
                self.hotkeys.0.iter().map(|(name, key)| (name, key.map(keymap::spell).unwrap_or_default()));
            fields["editor_keys"] = Plain::from_iter(spelled);
        }
        if !self.panels.0.is_empty() {
            fields["panels"] = json!(self.panels);
        }
        fields
    }

    fn merge(&mut self, before: &Self, after: &Self) {
        fn take<T: Copy + PartialEq>(own: &mut T, before: T, after: T) {
            if before != after {
                *own = after;
            }
        }
        let Self {
            volume,
            interface_scale,
            full_screen,
            pause_in_background,
            keys,
            actions,
            hotkeys,
            panels,
        } = self;
        panels.merge(&before.panels, &after.panels);
        merge_maps(&mut actions.0, &before.actions.0, &after.actions.0);
        merge_maps(&mut hotkeys.0, &before.hotkeys.0, &after.hotkeys.0);
        take(volume, before.volume, after.volume);
        take(interface_scale, before.interface_scale, after.interface_scale);
        take(full_screen, before.full_screen, after.full_screen);
        take(pause_in_background, before.pause_in_background, after.pause_in_background);
        *keys = merged_keys(keys, &before.keys, &after.keys);
    }
}

fn read_keys(json: &Json, report: &mut Report) -> Bindings {
    let (mut chosen, mut spans) = (Vec::<(Control, Button)>::new(), Vec::new());
    for member in json.get("keys").map_or(&[][..], Json::members) {
        let (Some(key), span) = (member.value.as_str(), member.value.span) else { continue };
        let Some(control) = Control::named(&member.key) else {
            let remedy = did_you_mean(&member.key, Control::NAMES.iter().copied());
            report.error(
                member.key_span,
                format!("there is no control named {}", quoted(&member.key)),
                remedy,
            );
            continue;
        };
        let Some(button) = Button::all().find(|button| button.name().eq_ignore_ascii_case(key)) else {
            let remedy = "write a letter, or a name such as \"Space\", \"Shift\" or \"Comma\"";
            report.error(
                span,
                format!("there is no key named {} that a control can have", quoted(key)),
                remedy,
            );
            continue;
        };
        let is_taken = chosen.iter().any(|(_, other)| *other == button);
        if let Some(fault) =
            button.fault_for(control).or(is_taken.then(|| format!("{button} is bound twice")))
        {
            report.error(span, fault, "choose another key");
        }
        chosen.push((control, button));
        spans.push(span);
    }
    let keys = Bindings::with(&chosen);
    for (&(_, button), span) in chosen.iter().zip(spans) {
        let rival =
            Bindings::default().owner(button).filter(|&it| chosen.iter().all(|&(other, _)| other != it));
        if let Some(rival) = rival {
            let message =
                format!("this was the key of {}, which moves to {}", quoted(rival.name()), keys[rival]);
            report.warning(span, message, format!("give {} a key too", quoted(rival.name())));
        }
    }
    keys
}

fn read_hotkeys(json: &Json, report: &mut Report) -> Keymap {
    let (all, mut chosen) = (hotkeys::all(), Vec::new());
    for member in json.get("editor_keys").map_or(&[][..], Json::members) {
        let (text, span) = (member.value.as_str().unwrap_or_default(), member.value.span);
        let Some(hotkey) = all.iter().find(|hotkey| hotkey.name.eq_ignore_ascii_case(&member.key)) else {
            let remedy = did_you_mean(&member.key, all.iter().map(|hotkey| hotkey.name));
            report.error(
                member.key_span,
                format!("the editor has no command named {}", quoted(&member.key)),
                remedy,
            );
            continue;
        };
        let shortcut = keymap::parse(text);
        if shortcut.is_none() && !text.is_empty() {
            report.error(
                span,
                format!("there is no key named {}", quoted(text)),
                "write one like \"Ctrl+Shift+S\" or \"Ctrl+Plus\", where Ctrl stands for Cmd too",
            );
        } else if let Some(fault) = shortcut.and_then(|it| keymap::fault(hotkey, it)) {
            report.error(span, format!("{text} {fault}"), "choose another key");
        }
        chosen.push((hotkey, shortcut, span));
    }
    let keymap =
        Keymap(Arc::new(chosen.iter().map(|&(hotkey, key, _)| (hotkey.name.to_owned(), key)).collect()));
    // No error, as two windows may each have given one key to a command.
    for (hotkey, key, span) in chosen {
        let mut others = all.iter().filter(|it| it.name != hotkey.name && it.scope.overlaps(hotkey.scope));
        if let Some(rival) =
            others.find(|it| key.is_some_and(|key| keymap.shortcuts(it, false).contains(&key)))
        {
            let message = format!("this is also the key of {}", quoted(rival.name));
            report.warning(span, message, format!("give {} another, or \"\" for none", quoted(rival.name)));
        }
    }
    keymap
}

/// Takes what has changed from `before` to `after`.
fn merge_maps<T: Clone + PartialEq>(
    own: &mut Arc<BTreeMap<String, T>>,
    before: &BTreeMap<String, T>,
    after: &BTreeMap<String, T>,
) {
    let own = Arc::make_mut(own);
    own.retain(|name, _| after.contains_key(name) || !before.contains_key(name));
    let changed = after.iter().filter(|&(name, key)| before.get(name) != Some(key));
    own.extend(changed.map(|(name, key)| (name.clone(), key.clone())));
}

/// Where two controls want one key, the one that was changed has it, and the other gets a free one.
fn merged_keys(own: &Bindings, before: &Bindings, after: &Bindings) -> Bindings {
    let (changed, unchanged): (Vec<Control>, Vec<Control>) =
        Control::ALL.iter().partition(|&&control| before[control] != after[control]);
    let mut chosen: Vec<_> = changed.into_iter().map(|control| (control, after[control])).collect();
    let mut displaced = Vec::new();
    for control in unchanged {
        if chosen.iter().any(|(_, button)| *button == own[control]) {
            displaced.push(control);
        } else {
            chosen.push((control, own[control]));
        }
    }
    for control in displaced {
        if chosen.iter().all(|(_, button)| *button != after[control]) {
            chosen.push((control, after[control]));
        }
    }
    Bindings::with(&chosen)
}
