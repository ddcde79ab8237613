//! The pages of settings and of key bindings.

use std::sync::Arc;

use egui::{Align2, Context, Key, Modifiers, PointerButton, Rect, Sense, Stroke, Ui, pos2, vec2};
use glassmind_core::debug::words::capitalised;
use glassmind_editor::{keymap::Scope, theme};

use super::{
    Page, Request,
    look::{List, Row, paragraph, write},
};
use crate::{
    app::{phrase::Phrase, user_files::Settings},
    ui::controls::{
        ActionKeys, Bindings, Button, Labels, MovementKeys, Trigger, described, hotkeys, is_taken, works,
    },
    world::{Action, Rules, guide::Control},
};

const SIZE: f32 = 19.0;
const CONTROL_WIDTH: f32 = 210.0;

/// The right of a row.
fn well(row: &Row) -> Rect {
    row.inside.with_min_x(row.inside.right() - CONTROL_WIDTH.min(row.inside.width() / 2.0))
}

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

pub(super) fn show(
    ui: &mut Ui,
    list: &mut List,
    settings: &mut Settings,
    window: egui::Vec2,
) -> Option<Request> {
    let row = list.labelled(ui, "Volume", SIZE);
    volume(ui, &row, &mut settings.volume);
    let row = list.labelled(ui, "Interface scale", SIZE);
    scale(ui, &row, &mut settings.interface_scale);
    for (label, is_on) in [
        ("Full screen", &mut settings.full_screen),
        ("Pause in the background", &mut settings.pause_in_background),
    ] {
        let row = list.labelled(ui, label, SIZE);
        *is_on ^= row.is_pressed || row.step != 0;
        switch(ui, &row, *is_on);
    }
    let opens_keys = list.labelled(ui, "Key bindings", SIZE).is_pressed;
    let opens_hotkeys = list.labelled(ui, "Editor keys", SIZE).is_pressed;
    if list.labelled(ui, "Reset these settings", SIZE).is_pressed {
        let Settings { keys, actions, hotkeys, .. } = settings.clone();
        *settings = Settings { keys, actions, hotkeys, ..Settings::default() };
    }
    let fitting = settings.scale_in(window, Labels::of(ui.ctx()).device);
    if fitting < settings.interface_scale as f32 {
        paragraph(
            ui,
            &format!("This window has room for a scale of {}.", percent(fitting.into())),
            theme::FAINT,
        );
    }
    opens_keys.then_some(Page::Keys).or(opens_hotkeys.then_some(Page::Hotkeys)).map(Request::Open)
}

fn volume(ui: &Ui, row: &Row, volume: &mut f64) {
    const NOTCHES: f64 = 20.0;
    let track = well(row).with_max_x(row.inside.right() - 58.0);
    let grip =
        ui.interact(track.expand2(vec2(10.0, 0.0)), row.response.id.with("grip"), Sense::CLICK | Sense::DRAG);
    let pointed = grip.interact_pointer_pos().map(|at| f64::from((at.x - track.left()) / track.width()));
    if let Some(wanted) = pointed.or((row.step != 0).then(|| *volume + f64::from(row.step) / NOTCHES)) {
        *volume = (wanted.clamp(0.0, 1.0) * NOTCHES).round() / NOTCHES;
    }
    let (painter, bar) = (ui.painter(), Rect::from_center_size(track.center(), vec2(track.width(), 4.0)));
    let knob = pos2(bar.left() + bar.width() * *volume as f32, bar.center().y);
    painter.rect_filled(bar, 2.0, theme::EDGE);
    painter.rect_filled(bar.with_max_x(knob.x), 2.0, theme::GOLD);
    painter.circle_filled(knob, 7.0, row.ink());
    write(painter, row.inside, Align2::RIGHT_CENTER, &percent(*volume), 16.0, row.ink());
}

/// In steps, since a slider would move under the pointer that drags it.
fn scale(ui: &Ui, row: &Row, scale: &mut f64) {
    let (well, mut step) = (well(row), row.step);
    for (way, anchor, label) in [(-1, Align2::LEFT_CENTER, "Smaller"), (1, Align2::RIGHT_CENTER, "Larger")] {
        let rect = anchor.align_size_within_rect(vec2(34.0, 26.0), well);
        let arrow = ui.interact(rect, row.response.id.with(way), Sense::CLICK);
        arrow.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, label));
        step += way * i32::from(arrow.clicked());
        ui.painter().rect_filled(rect, 4.0, if arrow.hovered() { theme::EDGE } else { theme::RAISED });
        let corners =
            [(-2.5, -5.0), (2.5, 0.0), (-2.5, 5.0)].map(|(x, y)| rect.center() + vec2(x * way as f32, y));
        ui.painter().line(corners.to_vec(), Stroke::new(1.8, row.ink()));
    }
    let mut steps = Settings::SCALES.into_iter();
    let next = match step.signum() {
        1 => steps.find(|step| step > scale),
        -1 => steps.rfind(|step| step < scale),
        _ => None,
    };
    *scale = next.unwrap_or(*scale);
    write(ui.painter(), well, Align2::CENTER_CENTER, &percent(*scale), 16.0, row.ink());
}

fn switch(ui: &Ui, row: &Row, is_on: bool) {
    let track = Align2::RIGHT_CENTER.align_size_within_rect(vec2(40.0, 20.0), row.inside);
    let (fill, knob, side, word) = if is_on {
        (theme::GOLD, theme::CANVAS, 10.0, "On")
    } else {
        (theme::EDGE, theme::TEXT, -10.0, "Off")
    };
    ui.painter().rect_filled(track, 10.0, fill);
    ui.painter().circle_filled(track.center() + vec2(side, 0.0), 7.0, knob);
    write(
        ui.painter(),
        row.inside.with_max_x(track.left() - 12.0),
        Align2::RIGHT_CENTER,
        word,
        16.0,
        row.ink(),
    );
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bindable {
    Control(Control),
    /// By its place among the level's.
    Action(usize),
}

/// The page of key bindings.
#[derive(Default)]
pub(super) struct Rebinding {
    /// The control that waits for a key.
    pub waiting: Option<Bindable>,
    /// What came of the last key, and whether it was refused.
    news: Option<(String, bool)>,
    /// The click that gives an action its button must not also choose a row.
    has_just_heard: bool,
}

impl Rebinding {
    /// `press` is a key that went down on this frame, or `Some(None)` for one that has no [`Button`].
    /// `click` is a button of the pointer that has been clicked, which an action can take too.
    pub fn hear(
        &mut self,
        context: &Context,
        press: Option<Option<Button>>,
        click: Option<PointerButton>,
        settings: &mut Settings,
        rules: &Rules,
    ) {
        let Some(waiting) = self.waiting else { return };
        let actions = &rules.actions;
        // What is in effect on this keyboard is what the player sees, and changes.
        let (keys, own) = (&mut Bindings::of(context), &mut ActionKeys::of(context));
        let is_for_the_editor = |key| {
            let mut all = hotkeys::all().into_iter().filter(|it| it.scope == Scope::Anywhere);
            all.any(|it| settings.hotkeys.0.contains_key(it.name) && it.is_on(context, key, Modifiers::NONE))
        };
        let trigger = match (press, click.filter(|_| matches!(waiting, Bindable::Action(_)))) {
            (Some(press), _) => press.map(Trigger::Key),
            (None, Some(button)) => Some(Trigger::Pointer(button)),
            (None, None) => return,
        };
        let bound = match (waiting, trigger) {
            (_, Some(Trigger::Key(Button::Key(Key::Escape)))) => Ok(None),
            (_, Some(trigger @ Trigger::Key(Button::Key(key)))) if is_for_the_editor(key) => {
                Err(format!("{trigger} is one of the editor's keys"))
            }
            // An action goes before a control, so either of these would leave no key for one way of moving.
            (Bindable::Action(_), Some(trigger @ Trigger::Key(button)))
                if keys
                    .owner(button)
                    .is_some_and(|it| Control::MOVES.contains(&it) && works(it, rules, keys, own)) =>
            {
                Err(format!("{trigger} moves the player"))
            }
            (Bindable::Control(control), Some(trigger))
                if Control::MOVES.contains(&control) && is_taken(trigger, rules, own) =>
            {
                Err(format!("{trigger} is the key of one of this level's actions"))
            }
            (Bindable::Control(control), Some(Trigger::Key(button))) => keys
                .bind(control, button)
                .map(|rival| rival.map(|it| (described(it).1, keys[it].label(context)))),
            (Bindable::Action(place), Some(trigger)) if place < actions.len() => own
                .bind(&actions[place], trigger, actions)
                .map(|rival| rival.map(|it| (it.hint.as_str(), own.label(it)))),
            _ => Err("That key cannot be bound".to_owned()),
        };
        if *keys != Bindings::of(context) {
            settings.keys = MovementKeys::of(context).to_keep(*keys);
        }
        let before = ActionKeys::of(context);
        if *own != before {
            // An action that has only given way to this keyboard's keys for moving is no choice of the player's.
            Arc::make_mut(&mut own.0)
                .retain(|name, key| settings.actions.0.contains_key(name) || before.0.get(name) != Some(key));
            settings.actions = own.clone();
        }
        self.waiting = self.waiting.filter(|_| bound.is_err());
        self.has_just_heard = true;
        self.news = match bound {
            Ok(rival) => {
                rival.map(|(title, key)| (format!("\"{title}\" had that key, and is now on {key}."), false))
            }
            Err(fault) => Some((format!("{fault}. Press another, or Esc."), true)),
        };
    }

    pub fn advice(&self, ui: &mut Ui) {
        match &self.news {
            Some((text, is_refusal)) => {
                paragraph(ui, text, if *is_refusal { theme::DANGER } else { theme::GOLD })
            }
            None if self.waiting.is_some() => {
                let back = Labels::of(ui.ctx()).back();
                paragraph(
                    ui,
                    &format!("Press the new key on a keyboard, or {back} to keep the old."),
                    theme::GOLD,
                )
            }
            None => paragraph(ui, "Choose a control, then press its new key.", theme::FAINT),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, list: &mut List, settings: &mut Settings, actions: &[Action]) {
        let is_deaf = std::mem::take(&mut self.has_just_heard);
        let context = ui.ctx().clone();
        let (keys, action_keys) = (Bindings::of(&context), ActionKeys::of(&context));
        let own = actions
            .iter()
            .enumerate()
            .map(|(place, it)| (Bindable::Action(place), capitalised(&it.hint), action_keys.label(it)));
        let controls = Control::ALL
            .iter()
            .map(|&it| (Bindable::Control(it), described(it).1.to_owned(), keys[it].label(&context)));
        for (bindable, title, key) in own.chain(controls) {
            let row = list.labelled(ui, &title, 16.0);
            if row.is_pressed && !is_deaf {
                self.waiting = Some(bindable);
                self.news = None;
            }
            let phrase = if self.waiting == Some(bindable) {
                Phrase::default().words("Press a key…")
            } else {
                Phrase::default().cap(key)
            };
            let laid = phrase.lay_out(ui.painter(), 16.0, theme::GOLD, f32::MAX);
            laid.paint(ui.painter(), Align2::RIGHT_CENTER.align_size_within_rect(laid.size, row.inside).min);
        }
        if list.labelled(ui, "Reset all keys", 16.0).is_pressed && !is_deaf {
            settings.keys = Bindings::default();
            settings.actions = ActionKeys::default();
            self.waiting = None;
            self.news = Some(("Every key is as it was at first.".to_owned(), false));
        }
    }
}
