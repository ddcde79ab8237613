//! The Why tab of the dock.

use egui::{Color32, FontId, Label, Sense, TextFormat, Ui, text::LayoutJob};

use super::CROWD;
use crate::{
    editor::{Editor, panels::sentence, theme},
    history::{Explanation, Line, Question, explain, explain_signal},
    id::Id,
    playback::Playback,
    world::World,
};

/// In play an answer stays for this many ticks, or it could not be read.
const LASTS: u64 = 45;
/// Of a circuit with many outputs.
const MOST_SIGNALS: usize = 12;
const INDENT: f32 = 16.0;

pub(super) struct Answer {
    /// The agent, the question, and the timeline's revision.
    about: (Id, Question, u64),
    tick: u64,
    explanation: Result<Explanation, String>,
}

/// Text in which what stands in backticks is set as code.
pub(super) fn prose(text: &str, color: Color32, size: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (index, part) in text.split('`').enumerate() {
        let format = match index % 2 {
            0 => TextFormat::simple(FontId::proportional(size), color),
            _ => TextFormat::simple(FontId::monospace(size - 1.5), theme::GOLD),
        };
        job.append(part, 0.0, TextFormat { valign: egui::Align::Center, ..format });
    }
    job
}

impl Editor {
    fn question(&self, world: &World) -> Result<Question, String> {
        let Some(selected) = self.selected() else {
            return Ok(self.rewind.key.clone().map_or(Question::Doing, |key| Question::Keys(vec![key])));
        };
        // Of several uses of the subtree on the canvas, the one that the agent is in.
        let is_inside = |id: &Id| {
            let call = id.rsplit_once('/').map(|(call, _)| call);
            self.live
                .chosen(world)
                .is_some_and(|agent| agent.task.active().any(|active| Some(active.as_str()) == call))
        };
        let node = self.selected_in_agent(world).into_iter().min_by_key(|id| !is_inside(id));
        node.map(Question::Node)
            .ok_or_else(|| format!("{selected} is not in the tree that this agent has on this tick"))
    }

    pub(in crate::editor) fn why_heading(&self, ui: &mut Ui) {
        if self.shows_circuit() {
            ui.colored_label(theme::FAINT, "Click an input or an output to ask about it alone.");
        } else if let Some(answer) = self.rewind.answer.as_ref().filter(|_| self.live.chosen_id().is_some()) {
            let hint = match answer.about.1 {
                Question::Doing => "Click any node to ask why it is not running.",
                _ => "Click the grid to ask what it is doing.",
            };
            let text = format!("{} on tick {}.  {hint}", answer.about.0, answer.tick);
            crate::editor::clipped_label(ui, egui::RichText::new(text).color(theme::FAINT));
        }
    }

    fn why_signals(&mut self, ui: &mut Ui, playback: &mut Playback) {
        let (world, chronicle) = (&playback.world, &playback.timeline.chronicle);
        let signals = self.selected_signals(world);
        if signals.is_empty() {
            ui.colored_label(theme::FAINT, "The level uses no output of this circuit.");
        } else if chronicle.tick() + LASTS < world.tick() {
            ui.colored_label(theme::FAINT, "Reading the run…");
        } else {
            let lines = signals
                .iter()
                .take(MOST_SIGNALS)
                .flat_map(|name| explain_signal(&world.stage, chronicle, name).lines);
            ui.spacing_mut().item_spacing.y = 2.0;
            for line in lines.collect::<Vec<_>>().iter() {
                self.why_line(ui, line, playback);
            }
        }
    }

    pub(in crate::editor) fn why_panel(&mut self, ui: &mut Ui, playback: &mut Playback) {
        if self.shows_circuit() {
            return self.why_signals(ui, playback);
        }
        let (world, timeline) = (&playback.world, &playback.timeline);
        let Some(agent) = self.live.chosen_id().cloned() else {
            ui.colored_label(theme::FAINT, "Choose an agent, in the list or in the world, to ask why.");
            return;
        };
        let about = match self.question(world) {
            Ok(question) => (agent, question, timeline.revision),
            Err(why) => return drop(ui.colored_label(theme::FAINT, why + ".")),
        };
        let is_crowded = world.agents.len() > CROWD;
        if is_crowded && !playback.paused {
            self.rewind.answer = None;
            ui.colored_label(theme::FAINT, "With this many agents, pause to ask why: press F2.");
            return;
        }
        let is_busy = !playback.paused || (is_crowded && ui.input(|input| input.pointer.any_down()));
        let is_good = self.rewind.answer.as_ref().is_some_and(|old| {
            let age = old.tick.abs_diff(world.tick());
            old.about == about && (age == 0 || (is_busy && (age < LASTS || is_crowded)))
        });
        if !is_good {
            let (start, studied) = (timeline.recording.start(), timeline.chronicle.tick());
            if studied < world.tick() && (playback.paused || studied + LASTS < world.tick()) {
                let share = studied.saturating_sub(start) as f32 / (world.tick() - start) as f32;
                ui.add(egui::ProgressBar::new(share).text("Reading the run"));
                return;
            }
            let tick = world.tick().min(studied);
            let explanation = explain(&timeline.recording, &timeline.chronicle, &about.0, tick, &about.1);
            self.rewind.answer = Some(Answer { about, tick, explanation });
        }
        let Some(answer) = self.rewind.answer.take() else { return };
        ui.spacing_mut().item_spacing.y = 2.0;
        match &answer.explanation {
            Ok(explanation) => {
                for line in explanation.lines.iter() {
                    self.why_line(ui, line, playback);
                }
            }
            Err(why) => _ = ui.colored_label(theme::FAINT, sentence(why)),
        }
        self.rewind.answer = Some(answer);
    }

    /// A line that is about another tick or node leads there.
    fn why_line(&mut self, ui: &mut Ui, line: &Line, playback: &mut Playback) {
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
            ui.painter()
                .set(highlight, egui::Shape::rect_filled(response.rect.expand(2.0), 3.0, theme::RAISED));
        }
        let hint = match (line.tick, &line.node) {
            (Some(tick), _) => format!("Go to tick {tick}"),
            (None, _) => "Ask about this node".to_owned(),
        };
        if response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(hint).clicked() {
            if let Some(tick) = line.tick {
                self.seek(tick, playback);
            }
            for node in line.node.iter() {
                self.reveal_in_agent(node, &playback.world);
            }
        }
    }

    /// Selects a node of the chosen agent's tree, in whichever file it stands.
    fn reveal_in_agent(&mut self, id: &str, world: &World) {
        let Some(tree) = self.live.chosen(world).map(|agent| agent.task.tree()) else { return };
        let (file, inner) = match id.rsplit_once('/') {
            Some((call, inner)) => {
                (tree.index_of(call).and_then(|call| tree.labels[call as usize].calls.clone()), inner)
            }
            None => (Some(tree.name().clone()), id),
        };
        match file.filter(|file| self.workspace.get(file).is_some()) {
            Some(file) if file == *tree.name() => {
                self.trail.clear();
                self.open(&file);
                self.reveal(inner);
            }
            Some(file) => {
                self.descend(&file);
                self.reveal(inner);
            }
            // An inline subtree has no canvas of its own.
            None => {
                if let Some((call, _)) = id.rsplit_once('/') {
                    self.reveal_in_agent(call, world);
                }
            }
        }
    }
}
