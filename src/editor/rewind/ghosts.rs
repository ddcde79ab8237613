//! What history shows over the world: the ghosts of the first run, and a banner that says where in time this is.

use egui::{Align2, Color32, Frame, Painter, Response, Shape, Stroke, Ui, vec2};

use super::{CROWD, track::WHAT_IF, why::prose};
use crate::{
    editor::{Editor, Projection, bindings::Bindings, theme, world_view::name_tag},
    geometry::direction,
    history::words,
    playback::Playback,
    world::{World, guide::Control},
};

/// A ghost nearer than this to its body, in metres, would only blur it.
const APART: f64 = 0.15;
/// Nearer than this, its tether says whose it is.
const NAMED: f64 = 3.0;

fn ghosts(painter: &Painter, projection: Projection, playback: &Playback, first_run: &World) {
    let (bodies, mut taken) = (&playback.world.stage.bodies, Vec::new());
    for (index, ghost) in first_run.stage.bodies.iter().enumerate() {
        let body = bodies.get(index).filter(|body| body.id == ghost.id);
        let at = projection.to_screen(playback.drawn_at(ghost));
        let is_alike = body
            .is_some_and(|body| body.at.distance(ghost.at) < APART && body.is_alive() == ghost.is_alive());
        if is_alike || !painter.clip_rect().expand(20.0).contains(at) {
            continue;
        }
        let (radius, stroke) =
            (((ghost.radius() * projection.scale) as f32).max(3.0), Stroke::new(1.5, WHAT_IF));
        painter.circle(at, radius, WHAT_IF.gamma_multiply(0.25), stroke);
        if ghost.is_alive() {
            let ahead = direction(ghost.facing).as_vec2();
            painter.line_segment([at, at + vec2(ahead.x, ahead.y) * radius * 1.6], stroke);
        } else {
            for way in [vec2(0.6, 0.6), vec2(0.6, -0.6)] {
                painter.line_segment([at - way * radius, at + way * radius], stroke);
            }
        }
        if bodies.len() <= CROWD {
            let name = (at - vec2(0.0, radius + 3.0)).round();
            if body.is_none_or(|body| body.at.distance(ghost.at) > NAMED) {
                name_tag(painter, name, Align2::CENTER_BOTTOM, &ghost.id, WHAT_IF, &mut taken);
            }
            let tether = body.map(|body| [at, projection.to_screen(playback.drawn_at(body))]);
            let faint = Stroke::new(1.0, WHAT_IF.gamma_multiply(0.45));
            painter.extend(tether.iter().flat_map(|ends| Shape::dashed_line(ends, faint, 3.0, 4.0)));
        }
    }
}

impl Editor {
    /// Gives whether its banner has taken the foot of the view.
    pub(in crate::editor) fn history_over_world(
        &mut self,
        view: &Response,
        projection: Projection,
        playback: &mut Playback,
    ) -> bool {
        if let Some(first_run) =
            playback.timeline.ghost(&playback.world).filter(|_| !self.rewind.hides_ghosts)
        {
            ghosts(
                &view.ctx.layer_painter(view.layer_id).with_clip_rect(view.rect),
                projection,
                playback,
                first_run,
            );
        }
        self.rewind.forget_old_news(&view.ctx);
        let is_what_if = playback.timeline.is_what_if();
        let is_behind = self.is_open
            && !self.is_drawing()
            && self.workspace.is_ahead_of(&playback.world, self.rewind.is_from_file);
        let is_elsewhen = playback.is_past() || (is_what_if && (self.is_open || playback.paused));
        let has_news = self.rewind.news.is_some() || self.rewind.errand.is_some();
        if self.picking.is_some() || !(is_elsewhen || is_behind || has_news) {
            return false;
        }
        let area = egui::Area::new("history banner".into()).pivot(Align2::CENTER_BOTTOM).fade_in(false);
        area.fixed_pos(view.rect.center_bottom() - vec2(0.0, 6.0)).show(&view.ctx, |ui| {
            let edge = if is_what_if { WHAT_IF } else { theme::EDGE };
            let frame = Frame::new()
                .fill(theme::PANEL.gamma_multiply(0.93))
                .stroke(Stroke::new(1.0, edge))
                .corner_radius(6);
            frame.inner_margin(egui::Margin::symmetric(8, 5)).show(ui, |ui| {
                ui.set_width((view.rect.width() - 34.0).clamp(100.0, 520.0));
                ui.spacing_mut().item_spacing.y = 3.0;
                self.news(ui, playback);
                if is_elsewhen {
                    self.whereabouts(ui, playback);
                }
                if is_behind {
                    ui.horizontal_wrapped(|ui| {
                        ui.colored_label(theme::GOLD, "This tick has other graphs than the editor.");
                        if ui.button("Use mine from here").clicked() {
                            self.workspace.apply_again();
                        }
                    });
                }
            });
        });
        true
    }

    fn news(&self, ui: &mut Ui, playback: &Playback) {
        if self.rewind.errand.is_some() {
            let (chronicle, recording) = (&playback.timeline.chronicle, &playback.timeline.recording);
            let share = chronicle.ticks() as f32 / (recording.end() - recording.start()).max(1) as f32;
            ui.add(egui::ProgressBar::new(share).text("Reading the run"));
        } else if let Some(news) = &self.rewind.news {
            ui.label(prose(&news.text, news.color, 14.0));
        }
    }

    fn whereabouts(&mut self, ui: &mut Ui, playback: &mut Playback) {
        let timeline = &playback.timeline;
        let (is_what_if, left) =
            (timeline.is_what_if(), timeline.recording.end().saturating_sub(playback.world.tick()));
        let finding = match (timeline.difference(), timeline.broken_promise()) {
            (Some(difference), _) => Some((
                format!("First differs on tick {}: {}.", difference.tick, difference.text),
                Some(difference.tick),
            )),
            (None, Some(tick)) => {
                Some((format!("From tick {tick}, this does not play as it was recorded."), Some(tick)))
            }
            (None, None) if is_what_if && timeline.is_comparing() => {
                Some(("Comparing with the first run…".to_owned(), None))
            }
            (None, None) => is_what_if.then(|| ("Nothing differs from the first run.".to_owned(), None)),
        };
        if let Some((text, tick)) = finding {
            let label = ui.add(egui::Label::new(prose(&text, WHAT_IF, 14.0)).sense(egui::Sense::click()));
            if let Some(tick) =
                tick.filter(|_| label.on_hover_cursor(egui::CursorIcon::PointingHand).clicked())
            {
                self.seek(tick, playback);
            }
        }
        ui.horizontal_wrapped(|ui| {
            match (is_what_if, self.rewind.is_from_file) {
                (true, _) => ui.colored_label(Color32::WHITE, "What if"),
                (false, true) => ui.colored_label(theme::GOLD, format!("{} to go", words::seconds(left))),
                (false, false) => ui.colored_label(theme::GOLD, format!("{} ago", words::seconds(left))),
            };
            let button = |ui: &mut Ui, name: &str, help: &str| ui.button(name).on_hover_text(help).clicked();
            if left > 0
                && button(
                    ui,
                    "Take over",
                    "Play on from here yourself. Moving during playback does the same.",
                )
            {
                playback.take_over();
                playback.paused = false;
                self.has_keyboard = false;
            }
            if playback.guidance.ends_in_defeat() {
                self.rewind.wants_retry |= match playback.checkpoint() {
                    Some(_) => {
                        button(ui, "Retry from checkpoint", "Play on from the last one before this tick.")
                    }
                    None => button(ui, "Start again", "Play the level from its start."),
                };
            }
            if is_what_if {
                if button(ui, "Keep this run", "Forget the first run, and its ghosts.") {
                    playback.end_what_if(true);
                }
                if button(ui, "Back to the first", "Forget this run. Your edits stay in the editor.") {
                    playback.end_what_if(false);
                    self.seek(playback.world.tick(), playback);
                }
            } else {
                if button(ui, "To the end", "Go to the last tick that was recorded.") {
                    self.seek(u64::MAX, playback);
                }
                let minds = format!("{} shows their minds.", Bindings::of(ui.ctx())[Control::Minds]);
                ui.colored_label(theme::FAINT, if self.is_open { "Or edit, then F5." } else { &minds });
            }
        });
    }
}
