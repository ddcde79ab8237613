//! The heat map: the Heat tab of the dock, and the cards' colours while it is open.

use egui::{Color32, RichText, Ui};

use crate::{
    editor::{
        Editor,
        canvas::{Graph, Marks},
        panels::DockTab,
        theme,
    },
    history::{Tally, words},
    playback::Playback,
};

const HOT: Color32 = Color32::from_rgb(0xb4, 0x4a, 0x1e);
/// Fewer flips than this may be chance.
const RESTLESS: u64 = 3;

fn percent(share: f64) -> String {
    if share > 0.0 && share < 0.01 { "<1%".to_owned() } else { format!("{:.0}%", share * 100.0) }
}

impl Editor {
    pub(in crate::editor) fn heat_marks(&self, graph: &Graph, marks: &mut [Marks], playback: &Playback) {
        if self.dock != DockTab::Heat {
            return;
        }
        let tallies = playback.timeline.chronicle.heat(&self.current);
        for (card, marks) in graph.cards.iter().zip(marks) {
            let Some(tally) = tallies.get(card.id.as_str()) else { continue };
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

    pub(in crate::editor) fn heat_heading(&self, ui: &mut Ui, playback: &Playback) {
        let timeline = &playback.timeline;
        let span = words::seconds(timeline.chronicle.ticks());
        let text = format!("Every agent on {}, over {span}.", self.current);
        crate::editor::clipped_label(ui, RichText::new(text).color(theme::FAINT));
    }

    pub(in crate::editor) fn heat_panel(&mut self, ui: &mut Ui, playback: &Playback) {
        let (tallies, graph) = (playback.timeline.chronicle.heat(&self.current), self.view.graph.clone());
        let cards =
            graph.cards.iter().filter_map(|card| Some((card.id.as_str(), *tallies.get(card.id.as_str())?)));
        let (mut rows, unreached): (Vec<_>, Vec<_>) = cards.partition(|(_, tally)| tally.is_reached());
        if rows.is_empty() && unreached.is_empty() {
            let why = if self.shows_circuit() {
                "Only trees have a heat map."
            } else {
                "No agent has had this tree yet."
            };
            ui.colored_label(theme::FAINT, why);
            return;
        }
        rows.sort_by_key(|(_, tally)| std::cmp::Reverse((tally.flips >= RESTLESS, tally.running)));
        let (selected, mut clicked) = (self.selected(), None);
        let mut node = |ui: &mut Ui, id: &str| {
            if ui.selectable_label(selected.as_deref() == Some(id), id).clicked() {
                clicked = Some(id.to_owned());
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
                    ui.label(format!("{}  {}", percent(tally.share()), words::seconds(tally.running)));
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
        if let Some(id) = clicked {
            self.reveal(&id);
        }
    }
}
