//! The row of buttons over the timeline.

use egui::{Align, Button, ComboBox, Layout, Response, Ui, WidgetInfo, WidgetType};

use super::keys;
use crate::{
    Action, Id, Intent, Plugin, Slot,
    link::{MomentKind, Request},
    panel_context::PanelContext,
    widgets::PanelLayout,
};

/// What the rest of the row leaves to the choice of what to jump by.
const BESIDE_SUBJECT: f32 = 200.0;

/// A button that shows a sign, and has a name for the pointer and for screen readers.
fn sign(ui: &mut Ui, sign: &str, name: &str, keys: &str, is_enabled: bool) -> Response {
    let response = ui.add_enabled(is_enabled, Button::new(sign).min_size([26.0, 0.0].into()));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, is_enabled, name));
    response.on_hover_text(format!("{name}  {keys}")).on_disabled_hover_text(name)
}

/// `is_asking` says whether the Why tab is open.
pub fn show(
    ui: &mut Ui,
    cx: PanelContext,
    is_asking: bool,
    panels: &mut PanelLayout,
    plugin: &mut dyn Plugin,
    out: &mut Vec<Intent>,
) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let (snapshot, now) = (cx.snapshot, cx.snapshot.tick);
    let [back, on] = [(keys::TICK_BACK, keys::SECOND_BACK), (keys::TICK_ON, keys::SECOND_ON)]
        .map(|(tick, second)| format!("{}, or {} for a second", tick.text(ui.ctx()), second.text(ui.ctx())));
    if sign(ui, "⏴", "One tick back", &back, now > snapshot.history.start).clicked() {
        out.push(Intent::Ask(Request::Seek(now - 1)));
    }
    let (face, name) = if snapshot.paused { ("▶", "Play on") } else { ("⏸", "Stop here") };
    if sign(ui, face, name, &Action::Pause.shortcut_text(ui.ctx()), true).clicked() {
        out.push(Intent::Ask(Request::Pause(!snapshot.paused)));
    }
    if sign(ui, "⏵", "One tick on", &on, snapshot.is_past()).clicked() {
        out.push(Intent::Ask(Request::Seek(now + 1)));
    }
    ui.add_space(7.0);
    jump_button(ui, cx, false, out);
    if ui.available_width() >= BESIDE_SUBJECT + 10.0 {
        jump_subject(ui, cx, out);
    }
    jump_button(ui, cx, true, out);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        panels.fold_button(ui, super::PANEL, "the timeline", ["⏷", "⏶"]);
        if plugin.fills(Slot::RunMenu) {
            ui.menu_button("Run", |ui| plugin.show(Slot::RunMenu, ui));
        }
        if ui
            .add(Button::new("Why?").selected(is_asking))
            .on_hover_text(format!("Why is the chosen agent doing this?  {}", keys::WHY.text(ui.ctx())))
            .clicked()
        {
            out.push(Intent::AskWhy);
        }
    });
}

/// With neither a node nor a key to go by, jumps go from one notable mark to the next.
pub fn jump_target(cx: PanelContext, is_forward: bool) -> Option<u64> {
    let (now, track) = (cx.snapshot.tick, cx.snapshot.track.as_ref()?);
    let ticks: Vec<u64> = if cx.sheet.selected().is_none() && cx.watch.key.is_none() {
        let notable = track
            .moments
            .iter()
            .filter(|moment| !matches!(moment.kind, MomentKind::Sound | MomentKind::Edit));
        notable.map(|moment| moment.tick).collect()
    } else {
        track.spans.iter().map(|[first, _]| *first).collect()
    };
    let held = ticks.into_iter().filter(|&tick| tick >= cx.snapshot.history.start);
    if is_forward { held.filter(|&tick| tick > now).min() } else { held.filter(|&tick| tick < now).max() }
}

fn jump_button(ui: &mut Ui, cx: PanelContext, is_forward: bool, out: &mut Vec<Intent>) {
    let (face, hotkey) = if is_forward { ("⏭", keys::NEXT_TIME) } else { ("⏮", keys::PREVIOUS_TIME) };
    let target = jump_target(cx, is_forward);
    if sign(ui, face, hotkey.label, &hotkey.text(ui.ctx()), target.is_some()).clicked() {
        out.extend(target.map(|tick| Intent::Ask(Request::Seek(tick))));
    }
}

fn jump_subject(ui: &mut Ui, cx: PanelContext, out: &mut Vec<Intent>) {
    const MARKS: &str = "any event";
    let shown = match (cx.sheet.selected_owner(), &cx.watch.key) {
        (Some(_), _) if !cx.is_run_by_agents() => "a signal changed".to_owned(),
        (Some(node), _) => format!("{node} ran"),
        (None, Some(key)) => format!("{key} changed"),
        (None, None) => MARKS.to_owned(),
    };
    let width = (ui.available_width() - BESIDE_SUBJECT + 30.0).clamp(40.0, 220.0);
    let choices = |ui: &mut Ui| {
        let mut keys = Vec::new();
        if let Some(agent) = cx.agent() {
            keys.extend(agent.blackboard.iter().map(|key| &key.name).chain(&agent.shared_keys).cloned());
            keys.extend(cx.project.vocabulary().keys.iter().map(|key| Id::from(key.name.as_str())));
        }
        keys.sort_by_key(|key| (key.contains('/'), key.contains('.'), !key.starts_with("sense.")));
        for key in std::iter::once(None).chain(keys.into_iter().map(Some)) {
            if ui.selectable_label(key == cx.watch.key, key.as_deref().unwrap_or(MARKS)).clicked() {
                out.push(Intent::FollowKey(key));
            }
        }
    };
    // In a box of its own, or a long name would widen it.
    let combo = ComboBox::from_id_salt("jump by").width(width).height(360.0).truncate().selected_text(shown);
    let shown = ui.allocate_ui([width, ui.available_height()].into(), |ui| combo.show_ui(ui, choices)).inner;
    let response =
        shown.response.on_hover_text("What to jump by: a key from this list, or a node that you select");
    response.widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, "Jump by"));
}
