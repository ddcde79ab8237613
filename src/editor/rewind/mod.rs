//! The editor's view of history: the timeline, explanations, the heat map, what-ifs, and files of runs.

mod bar;
mod filing;
mod ghosts;
mod heat;
mod news;
mod track;
mod why;

use egui::{Context, Key, Modifiers, TopBottomPanel};

use self::{filing::Errand, news::News, track::Track, why::Answer};
use super::{
    Editor, live,
    panels::{DockTab, Tab, padded_frame},
};
use crate::{
    circuit::Role,
    history::{MarkKind, trouble},
    id::Id,
    playback::Playback,
    world::{World, ticks_in},
};

/// Of the timeline's panel.
pub(super) const HEIGHT: f32 = 98.0;
/// How much of the run is looked into on each frame, in thoughts of one agent: in play, and in a pause.
const STUDY: [usize; 2] = [1500, 4000];
/// The most that a frame looks into while someone waits for the result, and the ticks that it aims for.
const AWAITED_STUDY: usize = 100_000;
const AWAITED_TICKS: usize = 10;
/// With more agents than this, nothing is re-run for looks alone.
const CROWD: usize = 200;

#[derive(Default)]
pub(crate) struct Rewind {
    /// The name or path that opens the level again.
    pub level: String,
    /// Whether the run came from a file, and so may have other trees than the project.
    is_from_file: bool,
    /// These ask the window to save, to load, and to play a lost level again.
    pub wants_save: bool,
    pub wants_load: bool,
    pub wants_retry: bool,
    pub(super) track: Track,
    /// The key whose changes are jumped between. A selected node takes its place.
    key: Option<Id>,
    /// The agent whose recent results the canvas shows.
    lit: Option<Id>,
    answer: Option<Answer>,
    errand: Option<Errand>,
    news: Option<News>,
    hides_ghosts: bool,
    /// In the past, or paused at the end of it.
    is_rewinding: bool,
}

/// Whether one tick is more than a frame in play may study, so that studying would make the game stutter.
fn waits_for_a_pause(playback: &Playback) -> bool {
    !playback.paused && playback.world.agents.len() > STUDY[0]
}

impl Rewind {
    pub(super) fn enter(&mut self, level: String) {
        *self = Self { level, ..Self::default() };
    }
}

impl Editor {
    /// Call when `playback` has become a run from a file. The drafts are not applied to it.
    pub fn enter_run(&mut self, playback: &Playback, level: String, news: String) {
        self.rewind.enter(level);
        self.rewind.is_from_file = true;
        self.rewind.tell(news);
        self.live.enter_level(&playback.world);
        self.workspace.enter_run(&playback.world);
        self.has_keyboard = false;
    }

    /// Goes back from a defeat to the tick on which the player was spotted, and asks the spotter why.
    pub fn rewind_to_trouble(&mut self, playback: &mut Playback) {
        let (tick, spotter) = trouble(&playback.timeline.recording, playback.world.tick());
        self.ask_why(playback);
        self.seek(tick, playback);
        if spotter.is_some() {
            self.choose(spotter, &playback.world);
        }
        self.has_keyboard = true;
    }

    /// Plays on from the last checkpoint, with the edits that have been made since.
    pub fn retry(&mut self, playback: &mut Playback) {
        playback.retry();
        if self.workspace.is_ahead_of(&playback.world, false) {
            self.workspace.apply_again();
        }
        self.live.forget_results();
        self.has_keyboard = false;
    }

    /// Pauses on a tick, with the canvas as it would be had it been watched up to there.
    fn seek(&mut self, tick: u64, playback: &mut Playback) {
        let recording = &playback.timeline.recording;
        let tick = tick.clamp(recording.start(), recording.end());
        let lead = if playback.world.agents.len() > CROWD { 1 } else { live::FADE_TICKS as u64 };
        playback.seek(tick.saturating_sub(lead));
        self.live.forget_results();
        while playback.world.tick() < tick {
            let (_, traces) = playback.step(&[], &|index, _| self.live.is_chosen(index));
            self.live.note(&traces, &playback.world);
        }
        self.rewind.lit = self.live.chosen_id().cloned();
    }

    /// The keys of history, and the timeline if it is wanted. Call after the other panels.
    pub(super) fn history(&mut self, context: &Context, playback: &mut Playback, hears_keys: bool) {
        if hears_keys && !self.is_typing {
            self.history_keys(context, playback);
        }
        self.rewind.is_rewinding = playback.is_past() || (self.rewind.is_rewinding && playback.paused);
        let is_shown = self.rewind.is_rewinding || (self.is_open && self.tab.has_timeline());
        let is_urgent = playback.paused || self.rewind.errand.is_some();
        if (is_shown && !waits_for_a_pause(playback)) || self.rewind.errand.is_some() {
            let is_awaited = self.rewind.errand.is_some() || (playback.paused && self.dock == DockTab::Why);
            let awaited = (playback.world.agents.len() * AWAITED_TICKS).min(AWAITED_STUDY);
            let work = STUDY[usize::from(is_urgent)].max(if is_awaited { awaited } else { 0 });
            playback.timeline.study(work, self.live.chosen_id());
            self.run_errand(playback);
        }
        if !is_shown {
            self.rewind.lit = None;
            return;
        }
        let was_lit = std::mem::replace(&mut self.rewind.lit, self.live.chosen_id().cloned());
        if playback.paused && was_lit != self.rewind.lit && playback.world.agents.len() <= CROWD {
            self.seek(playback.world.tick(), playback);
        }
        TopBottomPanel::bottom("timeline").frame(padded_frame()).exact_height(HEIGHT).show(context, |ui| {
            ui.horizontal(|ui| self.timeline_bar(ui, playback));
            let spans = self.watched_spans(playback);
            if let Some(tick) = self.rewind.track.show(ui, playback, self.live.chosen_id(), &spans) {
                self.seek(tick, playback);
            }
        });
    }

    fn history_keys(&mut self, context: &Context, playback: &mut Playback) {
        let pressed = |modifiers, key| context.input_mut(|input| input.consume_key(modifiers, key));
        // With Shift first, since a plain shortcut also matches with it.
        for (modifiers, ticks) in [(Modifiers::SHIFT, 1), (Modifiers::NONE, ticks_in(1.0) as i64)] {
            for (key, way) in [(Key::OpenBracket, -1), (Key::CloseBracket, 1)] {
                if pressed(modifiers, key) {
                    self.seek(playback.world.tick().saturating_add_signed(way * ticks), playback);
                }
            }
            if pressed(modifiers, Key::F3) {
                if let Some(tick) = self.jump_target(modifiers.is_none(), playback) {
                    self.seek(tick, playback);
                }
            }
        }
        if pressed(Modifiers::NONE, Key::F2) {
            self.ask_why(playback);
        }
    }

    fn ask_why(&mut self, playback: &mut Playback) {
        if !self.is_open {
            self.toggle(&playback.world);
        }
        playback.paused = true;
        self.tab = Tab::NodeGraph;
        self.dock = DockTab::Why;
        self.rewind.key = None;
        self.view.canvas.selection.clear();
    }

    /// The selected card, by its ids in the chosen agent's tree: one for each use of the tree on the canvas.
    fn selected_in_agent(&self, world: &World) -> Vec<Id> {
        let Some((selected, agent)) = self.selected().zip(self.live.chosen(world)) else { return Vec::new() };
        let tree = agent.task.tree();
        let nodes = tree.nodes_from(&self.current).filter(|(_, id)| *id == selected);
        nodes.map(|(node, _)| tree.labels[node as usize].id.clone()).collect()
    }

    /// Of the circuit on the canvas: the selected input or output, or else every output.
    fn selected_signals(&self, world: &World) -> Vec<String> {
        let Some((instance, prefix)) = self.watched(world) else { return Vec::new() };
        let (ports, selected) = (&instance.circuit().ports, self.selected().filter(|_| prefix.is_empty()));
        let port = ports.iter().find(|port| Some(port.name.as_str()) == selected.as_deref());
        let outputs = ports.iter().filter(|other| port.is_none() && other.role == Role::Output);
        port.into_iter().chain(outputs).map(|port| format!("{}.{}", instance.id, port.name)).collect()
    }

    /// When the selected node ran, or else when the chosen key changed.
    fn watched_spans(&self, playback: &Playback) -> Vec<[u64; 2]> {
        if self.shows_circuit() && self.selected().is_some() {
            let signals = self.selected_signals(&playback.world);
            return signals
                .iter()
                .flat_map(|name| playback.timeline.chronicle.observer.signal_changes(name))
                .copied()
                .collect();
        }
        let Some(log) = self.live.chosen_id().and_then(|id| playback.timeline.chronicle.agent_log(id)) else {
            return Vec::new();
        };
        match (self.selected(), &self.rewind.key) {
            (None, Some(key)) => log.changes.spans(key).to_vec(),
            _ => self
                .selected_in_agent(&playback.world)
                .iter()
                .flat_map(|id| log.runs.spans(id))
                .copied()
                .collect(),
        }
    }

    /// With neither a node nor a key to go by, jumps go from one notable mark to the next.
    fn jump_target(&self, is_forward: bool, playback: &Playback) -> Option<u64> {
        let (now, timeline) = (playback.world.tick(), &playback.timeline);
        let ticks: Vec<u64> = if self.selected().is_none() && self.rewind.key.is_none() {
            let notable =
                timeline.chronicle.observer.marks.iter().filter(|mark| mark.kind != MarkKind::Sound);
            notable
                .map(|mark| mark.tick)
                .chain(timeline.difference().map(|difference| difference.tick))
                .collect()
        } else {
            self.watched_spans(playback).iter().map(|[first, _]| *first).collect()
        };
        let held = ticks.into_iter().filter(|&tick| tick >= timeline.recording.start());
        if is_forward { held.filter(|&tick| tick > now).min() } else { held.filter(|&tick| tick < now).max() }
    }
}
