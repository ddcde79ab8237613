//! The Why tab of the dock.

use egui::{Color32, Label, RichText, Sense, Ui};

use crate::{
    Intent,
    debug::Line,
    keymap::in_system_words,
    link::{Answer, Request},
    panel_context::PanelContext,
    theme,
    widgets::{clipped_label, prose},
    words::sentence,
};

const INDENT: f32 = 16.0;

pub fn heading(ui: &mut Ui, cx: PanelContext) {
    if !cx.is_run_by_agents() {
        ui.colored_label(
            theme::FAINT,
            in_system_words("Click an input or an output to ask about it alone.", ui.ctx()),
        );
    } else if let (Some(agent), Some(Answer::Given { tick, .. })) = (&cx.watch.agent, &cx.snapshot.why) {
        let hint = match (cx.sheet.selected_owner(), &cx.watch.key) {
            (None, None) => "Click any node to ask why it is not running.",
            _ => "Click the grid to ask what it is doing.",
        };
        let hint = in_system_words(hint, ui.ctx());
        clipped_label(ui, RichText::new(format!("{agent} on tick {tick}.  {hint}")).color(theme::FAINT));
    }
}

pub fn show(ui: &mut Ui, cx: PanelContext, out: &mut Vec<Intent>) {
    let mut say = |text: &str| _ = ui.colored_label(theme::FAINT, text);
    match &cx.snapshot.why {
        _ if cx.is_run_by_agents() && cx.watch.agent.is_none() => {
            say("Choose an agent, in the list or in the world, to ask why.")
        }
        None => {}
        Some(Answer::NeedsAPause) => say("With this many agents, pause to ask why."),
        Some(Answer::Refused(why)) => say(&sentence(why)),
        Some(Answer::Reading(share)) => _ = ui.add(egui::ProgressBar::new(*share).text("Reading the run")),
        Some(Answer::Given { explanation, .. }) => {
            ui.spacing_mut().item_spacing.y = 2.0;
            for it in &explanation.lines {
                line(ui, it, out);
            }
        }
    }
}

/// A line that is about another tick or node leads there.
fn line(ui: &mut Ui, line: &Line, out: &mut Vec<Intent>) {
    let (color, size) = match line.depth {
        0 => (Color32::WHITE, 15.5),
        1 | 2 => (theme::TEXT, 14.0),
        _ => (theme::FAINT, 14.0),
    };
    let leads = line.tick.is_some() || line.node.is_some();
    let (left, highlight) = (ui.cursor().left(), ui.painter().add(egui::Shape::Noop));
    let label = |ui: &mut Ui| {
        ui.add_space(INDENT * line.depth as f32);
        ui.add(Label::new(prose(&line.text, color, size)).wrap().sense(if leads {
            Sense::click()
        } else {
            Sense::hover()
        }))
    };
    ui.spacing_mut().interact_size.y = 16.0;
    let response = ui.horizontal_top(label).inner;
    for depth in 0..line.depth {
        let rows = response.rect.y_range().expand(1.0);
        ui.painter().vline(left + INDENT * depth as f32 + 5.0, rows, egui::Stroke::new(1.0, theme::EDGE));
    }
    if !leads {
        return;
    }
    if response.hovered() {
        ui.painter().set(highlight, egui::Shape::rect_filled(response.rect.expand(2.0), 3.0, theme::RAISED));
    }
    let hint = match (line.tick, &line.node) {
        (Some(tick), _) => format!("Go to tick {tick}"),
        (None, _) => "Ask about this node".to_owned(),
    };
    if response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(hint).clicked() {
        out.extend(line.tick.map(|tick| Intent::Ask(Request::Seek(tick))));
        out.extend(line.node.clone().map(Intent::RevealInAgent));
    }
}
