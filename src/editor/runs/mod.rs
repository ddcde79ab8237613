//! What the game adds to the timeline: files of runs, quick saves, retries, and the ghosts of a what-if.

mod filing;
mod ghosts;
mod news;

use egui::{Button, Context, Response, Ui};
use glassmind_editor::{Intent, Plugin, Slot, theme, widgets::prose};

use self::{filing::Errand, news::News};
use super::{Editor, Event, circuits, tabs::Tab};
use crate::{
    history::trouble,
    link::{GraphSource, Request},
    playback::Playback,
    ui::controls::{Labels, hotkeys},
    ui::projection::Projection,
    world::guide::Control,
};

#[derive(Default)]
pub(crate) struct Runs {
    /// The name or path that opens the level again.
    pub level: String,
    /// In the order that they were asked for.
    errands: Vec<Errand>,
    /// The first of them, once it has been started.
    #[cfg(not(target_arch = "wasm32"))]
    underway: Option<filing::Underway>,
    news: Option<News>,
    hides_ghosts: bool,
}

impl Runs {
    pub(super) fn enter(&mut self, level: String) {
        *self = Self { level, ..Self::default() };
    }
}

/// The game's parts of the timeline and of its banner.
struct Additions<'a> {
    runs: &'a mut Runs,
    playback: &'a Playback,
    events: &'a mut Vec<Event>,
    is_puzzle: bool,
}

impl Plugin for Additions<'_> {
    fn fills(&self, slot: Slot) -> bool {
        match slot {
            Slot::RunMenu | Slot::HistoryButtons if self.is_puzzle => false,
            Slot::RunMenu | Slot::HistoryHint => true,
            Slot::HistoryNews => self.runs.news.is_some() || !self.runs.errands.is_empty(),
            Slot::HistoryButtons => self.playback.guidance.ends_in_defeat(),
            Slot::GraphMenu | Slot::CanvasFoot => false,
        }
    }

    fn show(&mut self, slot: Slot, ui: &mut Ui) {
        match slot {
            Slot::RunMenu => self.run_menu(ui),
            Slot::HistoryNews => self.news(ui),
            Slot::HistoryButtons => {
                let (name, help) = match self.playback.checkpoint() {
                    Some(_) => ("Retry from checkpoint", "Play on from the last one before this tick."),
                    None => ("Start again", "Play the level from its start."),
                };
                if ui.button(name).on_hover_text(help).clicked() {
                    self.events.push(Event::Retry);
                }
            }
            Slot::HistoryHint => {
                ui.colored_label(
                    theme::FAINT,
                    format!("{} shows their minds.", Labels::of(ui.ctx()).control(Control::Minds)),
                );
            }
            Slot::GraphMenu | Slot::CanvasFoot => {}
        }
    }
}

impl Additions<'_> {
    fn run_menu(&mut self, ui: &mut Ui) {
        ui.set_min_width(190.0);
        let item = |ui: &mut Ui, name: &str, keys: &str, help: &str| {
            let is_clicked = ui.add(Button::new(name).shortcut_text(keys)).on_hover_text(help).clicked();
            is_clicked.then(|| ui.close_menu()).is_some()
        };
        if item(ui, "Save replay", "", "The whole run as one file, which glassmind replay plays.") {
            self.runs.ask_for(Errand::Replay);
        }
        if item(ui, "Make scenario", "", "A test that expects what happened in this run, for glassmind test.")
        {
            self.runs.ask_for(Errand::Scenario);
        }
        ui.separator();
        let [save, load] = [hotkeys::QUICK_SAVE, hotkeys::QUICK_LOAD].map(|it| it.text(ui.ctx()));
        if item(ui, "Quick save", &save, "Keeps this tick.") {
            self.events.push(Event::QuickSave);
        }
        if item(
            ui,
            "Quick load",
            &load,
            "Goes back to this level's latest save, and starts a new recording there.",
        ) {
            self.events.push(Event::QuickLoad);
        }
        ui.separator();
        ui.checkbox(&mut self.runs.hides_ghosts, "Hide ghosts");
    }

    fn news(&self, ui: &mut Ui) {
        if !self.runs.errands.is_empty() {
            ui.add(egui::ProgressBar::new(self.runs.share_read(self.playback)).text("Reading the run"));
        } else if let Some(news) = &self.runs.news {
            ui.label(prose(&news.text, news.color, 14.0));
        }
    }
}

impl Editor {
    /// Call when `playback` has become a run from a file. The drafts are not applied to it.
    pub fn enter_run(&mut self, playback: &Playback, level: String, news: String) {
        self.runs.enter(level);
        self.runs.tell(news);
        self.workspace.enter_run(&playback.world);
        self.watch_new_run(playback);
    }

    pub(super) fn watch_new_run(&mut self, playback: &Playback) {
        self.nodes.enter_run();
        self.inspector.forget(playback);
        self.nodes.focus.has_keyboard = false;
        self.is_following = true;
        // The chosen agent stays across a restart, if the level has it.
        if self.nodes.chosen().is_some_and(|id| playback.world.task(id).is_none()) {
            self.nodes.choose(None);
        }
    }

    /// Goes back from a defeat to the tick on which the player was spotted, and asks the spotter why.
    pub fn rewind_to_trouble(&mut self, playback: &mut Playback) {
        let (tick, spotter) = trouble(&playback.timeline.recording, playback.world.tick());
        if !self.is_open {
            self.toggle(&playback.world);
        }
        if spotter.is_some() {
            self.nodes.choose(spotter);
        }
        self.nodes.intents.push(Intent::AskWhy);
        self.serve(playback);
        self.inspector.serve(playback, Request::Seek(tick));
        self.nodes.focus.has_keyboard = true;
    }

    /// Plays on from the last checkpoint, with the edits that have been made since.
    pub fn retry(&mut self, playback: &mut Playback) {
        playback.retry();
        let trees = playback.world.trees.values().map(|tree| GraphSource::Tree(tree.source().clone()));
        let running: Vec<_> = trees.chain(circuits::sources(&playback.world)).collect();
        let graphs = &mut self.workspace.graphs;
        if graphs.has_edits() && graphs.is_ahead_of(&self.workspace.store, &running) {
            graphs.apply_again();
        }
        self.inspector.forget(playback);
        self.nodes.focus.has_keyboard = false;
    }

    /// The keys of history, and the timeline if it is wanted. Call after the other panels.
    pub(super) fn timeline(&mut self, context: &Context, playback: &mut Playback, hears_keys: bool) {
        if !self.runs.errands.is_empty() {
            #[cfg(target_arch = "wasm32")]
            self.inspector.study(playback, true);
            self.runs.run_errand(playback, &self.workspace.project, self.nodes.chosen());
        }
        let lesson = self.workspace.graphs.lesson();
        let is_offered = lesson.map_or(!self.tabs.is_plain(context), |it| it.offers_why());
        let (is_wanted, is_puzzle) =
            (self.is_open && self.tabs.open == Tab::NodeGraph && is_offered, lesson.is_some());
        let additions =
            &mut Additions { runs: &mut self.runs, playback, events: &mut self.events, is_puzzle };
        self.nodes.timeline(context, &self.workspace, is_wanted, hears_keys, additions);
    }

    /// Gives whether its banner has taken the foot of the view.
    pub(super) fn history_over_world(
        &mut self,
        view: &Response,
        projection: Projection,
        playback: &Playback,
    ) -> bool {
        if let Some(first_run) = playback.timeline.ghost(&playback.world).filter(|_| !self.runs.hides_ghosts)
        {
            ghosts::paint(
                &view.ctx.layer_painter(view.layer_id).with_clip_rect(view.rect),
                projection,
                playback,
                first_run,
            );
        }
        self.runs.forget_old_news(&view.ctx);
        let (is_drawing, is_puzzle) = (self.is_drawing(), self.attempt.is_some());
        let additions =
            &mut Additions { runs: &mut self.runs, playback, events: &mut self.events, is_puzzle };
        (!is_drawing || additions.fills(Slot::HistoryNews))
            && self.nodes.history_banner(&view.ctx, view.rect, &self.workspace, additions)
    }
}
