//! The banner over the world that says where in time this is.

use egui::{Align2, Color32, Context, Frame, Rect, Stroke, Ui, vec2};

use crate::{
    Intent, Plugin, Slot,
    link::{Request, Snapshot},
    theme,
    widgets::{is_touched, prose},
};

pub struct Banner<'a> {
    pub snapshot: &'a Snapshot,
    /// Whether the run is from a file, and so has yet to be seen to its end.
    pub is_replay: bool,
    pub is_editor_open: bool,
    /// Whether the world has other graphs than the editor.
    pub is_behind: bool,
    /// Whether there is no program to take the editor's.
    pub is_gone: bool,
}

impl Banner<'_> {
    /// At the foot of `area`. Gives whether it had anything to say.
    pub fn show(
        &self,
        context: &Context,
        area: Rect,
        plugin: &mut dyn Plugin,
        out: &mut Vec<Intent>,
    ) -> bool {
        let is_what_if = self.snapshot.history.is_what_if;
        let is_elsewhen =
            self.snapshot.is_past() || (is_what_if && (self.is_editor_open || self.snapshot.paused));
        if !(is_elsewhen || self.is_behind || plugin.fills(Slot::HistoryNews)) {
            return false;
        }
        let floating = egui::Area::new("history banner".into()).pivot(Align2::CENTER_BOTTOM).fade_in(false);
        floating.fixed_pos(area.center_bottom() - vec2(0.0, 6.0)).show(context, |ui| {
            let edge = if is_what_if { theme::WHAT_IF } else { theme::EDGE };
            let frame = Frame::new()
                .fill(theme::PANEL.gamma_multiply(0.93))
                .stroke(Stroke::new(1.0, edge))
                .corner_radius(6);
            frame.inner_margin(egui::Margin::symmetric(8, 5)).show(ui, |ui| {
                ui.set_width((area.width() - 34.0).clamp(100.0, 520.0));
                ui.spacing_mut().item_spacing.y = 3.0;
                if plugin.fills(Slot::HistoryNews) {
                    plugin.show(Slot::HistoryNews, ui);
                }
                if is_elsewhen {
                    self.finding(ui, out);
                    ui.horizontal_wrapped(|ui| self.ways_on(ui, plugin, out));
                }
                if self.is_behind {
                    ui.horizontal_wrapped(|ui| {
                        ui.colored_label(theme::GOLD, "This tick has other graphs than the editor.");
                        let is_fixed =
                            self.is_gone || (self.snapshot.history.is_trace && self.snapshot.is_past());
                        if !is_fixed && ui.button("Use mine from here").clicked() {
                            out.push(Intent::UseDrafts);
                        }
                    });
                }
            });
        });
        true
    }

    /// How this run differs from another.
    fn finding(&self, ui: &mut Ui, out: &mut Vec<Intent>) {
        let history = &self.snapshot.history;
        let (text, tick) = match (&history.difference, history.broken_promise) {
            (Some(difference), _) => (
                format!("First differs on tick {}: {}.", difference.tick, difference.text),
                Some(difference.tick),
            ),
            (None, Some(tick)) => {
                (format!("From tick {tick}, this does not play as it was recorded."), Some(tick))
            }
            (None, None) if !history.is_what_if => return,
            (None, None) if history.is_comparing => ("Comparing with the first run…".to_owned(), None),
            (None, None) => ("Nothing differs from the first run.".to_owned(), None),
        };
        let label = ui.add(egui::Label::new(prose(&text, theme::WHAT_IF, 14.0)).sense(egui::Sense::click()));
        if let Some(tick) = tick.filter(|_| label.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()) {
            out.push(Intent::Ask(Request::Seek(tick)));
        }
    }

    fn ways_on(&self, ui: &mut Ui, plugin: &mut dyn Plugin, out: &mut Vec<Intent>) {
        let (snapshot, is_what_if) = (self.snapshot, self.snapshot.history.is_what_if);
        let left = snapshot.seconds(snapshot.history.end.saturating_sub(snapshot.tick));
        match (is_what_if, self.is_replay) {
            (true, _) => ui.colored_label(Color32::WHITE, "What if"),
            (false, true) => ui.colored_label(theme::GOLD, format!("{left} to go")),
            (false, false) => ui.colored_label(theme::GOLD, format!("{left} ago")),
        };
        let mut button = |ui: &mut Ui, name: &str, help: &str, request| {
            if ui.button(name).on_hover_text(help).clicked() {
                out.push(Intent::Ask(request));
            }
        };
        if snapshot.is_past() && !snapshot.history.is_trace {
            button(
                ui,
                "Take over",
                "Forget what followed this tick, and play on from here.",
                Request::TakeOver,
            );
        }
        if plugin.fills(Slot::HistoryButtons) {
            plugin.show(Slot::HistoryButtons, ui);
        }
        if is_what_if {
            button(
                ui,
                "Keep this run",
                "Forget the first run, and its ghosts.",
                Request::EndWhatIf { keeps_it: true },
            );
            button(
                ui,
                "Back to the first",
                "Forget this run. Your edits stay in the editor.",
                Request::EndWhatIf { keeps_it: false },
            );
        } else {
            button(ui, "To the end", "Go to the last tick that was recorded.", Request::Seek(u64::MAX));
            if snapshot.history.is_trace {
                ui.colored_label(theme::FAINT, "Edits do not change the past.");
            } else if self.is_editor_open {
                let key = crate::Action::Pause.shortcut_text(ui.ctx());
                let way = if key.is_empty() || is_touched(ui.ctx()) { "resume" } else { &key };
                ui.colored_label(theme::FAINT, format!("Or edit, then {way}."));
            } else if plugin.fills(Slot::HistoryHint) {
                plugin.show(Slot::HistoryHint, ui);
            }
        }
    }
}
