//! The heat map: the Heat tab of the dock, and the cards' colours while it is open.

use egui::{Color32, RichText, Ui};

use crate::{
    Intent,
    canvas::{Graph, Marks},
    debug::Tally,
    link::Heat,
    panel_context::PanelContext,
    theme,
    widgets::clipped_label,
};

const HOT: Color32 = Color32::from_rgb(0xb4, 0x4a, 0x1e);
/// Fewer flips than this may be chance.
const RESTLESS: u64 = 3;

fn percent(share: f64) -> String {
    if share > 0.0 && share < 0.01 { "<1%".to_owned() } else { format!("{:.0}%", share * 100.0) }
}

pub fn mark(graph: &Graph, heat: &Heat, marks: &mut [Marks]) {
    for (card, marks) in graph.cards.iter().zip(marks) {
        let Some(tally) = heat.tallies.get(card.id.as_str()) else { continue };
        marks.glows = false;
        marks.symbol = None;
        // By the square root, so that rare nodes can still be told apart.
        let warmth = theme::RAISED.lerp_to_gamma(HOT, tally.share().sqrt() as f32);
        marks.fill = Some(if tally.is_reached() { warmth } else { theme::CANVAS });
        marks.tag = Some(match tally {
            _ if !tally.is_reached() => ("never".to_owned(), theme::FAINT),
            Tally { flips: flips @ RESTLESS.., .. } => (format!("{flips} flips"), theme::DANGER),
            Tally { running: 0, starts, .. } => (format!("{starts}×"), theme::TEXT),
            _ => (percent(tally.share()), theme::GOLD),
        });
    }
}

pub fn heading(ui: &mut Ui, cx: PanelContext) {
    if let Some(heat) = cx.snapshot.heat.as_ref().filter(|_| cx.is_run_by_agents()) {
        let traced = if cx.snapshot.history.is_trace { " traced" } else { "" };
        let text =
            format!("Every{traced} agent on {}, over {}.", cx.sheet.name, cx.snapshot.seconds(heat.ticks));
        clipped_label(ui, RichText::new(text).color(theme::FAINT));
    }
}

pub fn show(ui: &mut Ui, cx: PanelContext, out: &mut Vec<Intent>) {
    let Some(Heat { tallies, .. }) = cx.live().and_then(|snapshot| snapshot.heat.as_ref()) else { return };
    let cards = cx
        .sheet
        .graph
        .cards
        .iter()
        .filter_map(|card| Some((card.id.as_str(), tallies.get(card.id.as_str())?)));
    let (mut rows, unreached): (Vec<_>, Vec<_>) = cards.partition(|(_, tally)| tally.is_reached());
    if rows.is_empty() && unreached.is_empty() {
        let why = if cx.is_run_by_agents() && cx.snapshot.history.is_trace {
            "No agent on this tree has been traced. Choose one, and it will be."
        } else if cx.is_run_by_agents() {
            "No agent has had this tree yet."
        } else {
            "Only trees have a heat map."
        };
        ui.colored_label(theme::FAINT, why);
        return;
    }
    rows.sort_by_key(|(_, tally)| std::cmp::Reverse((tally.flips >= RESTLESS, tally.running)));

    let mut node = |ui: &mut Ui, id: &str| {
        if ui.selectable_label(cx.sheet.selected() == Some(id), id).clicked() {
            out.push(Intent::Reveal(id.to_owned()));
        }
    };
    ui.spacing_mut().interact_size.y = 18.0;
    ui.spacing_mut().button_padding.y = 0.0;
    if !unreached.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(theme::FAINT, "Never reached:");
            for (id, _) in unreached.iter() {
                node(ui, id);
            }
        });
    }
    egui::Grid::new("heat").striped(true).spacing([22.0, 2.0]).show(ui, |ui| {
        let columns = [
            ("Node", ""),
            ("Time", "The share of these agents' time that was spent in it."),
            ("Started", "How many times."),
            ("Succeeded", "Of the times that it finished."),
            ("Interrupted", "How many times it was halted."),
            ("Flips", "How many times it was halted and running again within half a second."),
        ];
        for (title, help) in columns {
            let title = ui.colored_label(theme::FAINT, title);
            _ = (!help.is_empty()).then(|| title.on_hover_text(help));
        }
        ui.end_row();
        for (id, tally) in rows {
            node(ui, id);
            ui.horizontal(|ui| {
                let (bar, _) = ui.allocate_exact_size([90.0, 8.0].into(), egui::Sense::hover());
                ui.painter().rect_filled(bar, 2.0, theme::CANVAS);
                ui.painter().rect_filled(
                    bar.with_max_x(bar.left() + 90.0 * tally.share().min(1.0) as f32),
                    2.0,
                    HOT,
                );
                ui.label(format!("{}  {}", percent(tally.share()), cx.snapshot.seconds(tally.running)));
            });
            ui.label(tally.starts.to_string());
            ui.label(tally.success_rate().map_or("–".to_owned(), percent));
            ui.label(tally.halts.to_string());
            ui.colored_label(
                if tally.flips >= RESTLESS { theme::DANGER } else { theme::TEXT },
                tally.flips.to_string(),
            );
            ui.end_row();
        }
    });
}
