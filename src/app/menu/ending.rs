//! The card that ends a level. The world runs on behind it.

use egui::{Align2, Context, RichText, Ui, vec2};
use glassmind_editor::{theme, widgets::is_touched};

use super::{
    Choice, Page, Request, Situation,
    look::{Cursor, List, Steering, clock, clock_at, seal},
    pause::RETRY,
    saves,
};
use crate::{
    app::{adventure::lacquer, catalogue::Entry, phrase::Phrase},
    world::Outcome,
};

const WIDTH: f32 = 360.0;
const SIZE: f32 = 17.0;

pub(super) struct Ending {
    pub outcome: Outcome,
    pub cursor: Cursor,
    pub later: Vec<Entry>,
    /// The shortest time in which the level has been won.
    pub best: Option<f64>,
    pub is_put_away: bool,
}

impl Ending {
    pub fn show(&mut self, context: &Context, now: &Situation, steering: Steering) -> Option<Request> {
        let view = now.view;
        // Beside the editor there is room only for the choices.
        let is_brief = view.height() < if is_touched(context) { 500.0 } else { 440.0 }
            || view.width() < context.screen_rect().width().min(600.0);
        let top = if is_brief { 8.0 } else { (view.height() - 440.0).min(64.0) + 8.0 };
        let area = egui::Area::new("ending".into()).pivot(Align2::CENTER_TOP);
        let card = |ui: &mut Ui| {
            ui.set_width(WIDTH.min(view.width() - 60.0).max(160.0));
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.vertical_centered(|ui| self.verdict(ui, now, is_brief));
            self.choices(ui, now, steering)
        };
        area.fixed_pos(view.center_top() + vec2(0.0, top)).show(context, |ui| lacquer(ui, card).inner).inner
    }

    fn verdict(&self, ui: &mut Ui, now: &Situation, is_brief: bool) {
        let playback = now.playback;
        let (stage, is_won) = (&playback.world.stage, self.outcome == Outcome::Won);
        let (title, color) = if is_won { ("Victory", theme::GOLD) } else { ("Defeat", theme::DANGER) };
        let title = if now.puzzle.is_some() { "Solved" } else { title };
        let title = ui.label(RichText::new(title).size(42.0).extra_letter_spacing(3.0).color(color));
        if is_brief && now.puzzle.is_none() {
            return;
        }
        if is_won && !now.is_test_run {
            seal(ui.painter(), title.rect.center() + vec2(112.0, 2.0), 15.0);
        }
        let (tick, words) = playback.guidance.ending(stage.tick).unwrap_or((stage.tick, &[]));
        let best = self.best.filter(|_| is_won).map(|best| format!("  ·  best {}", clock(best)));
        let best =
            if now.is_test_run { Some("  ·  a test run, which does not count".to_owned()) } else { best };
        let facts = format!("{}  ·  {}{}", stage.rules.name, clock_at(tick), best.unwrap_or_default());
        ui.colored_label(theme::FAINT, now.puzzle.map_or(facts, |it| super::levels::score(it.edits, it.par)));
        ui.add_space(10.0);
        if !words.is_empty() {
            let words = Phrase::of(words, ui.ctx(), stage);
            words.lay_out(ui.painter(), 15.0, theme::TEXT, ui.available_width() - 44.0).show(ui);
            ui.add_space(10.0);
        }
    }

    fn choices(&mut self, ui: &mut Ui, now: &Situation, steering: Steering) -> Option<Request> {
        let (mut list, mut request) = (List::new(&mut self.cursor, steering), None);
        let mut offer = |label: &str, aside: &str, asked: Request| {
            if list.noted(ui, label, aside, SIZE) {
                request = Some(asked);
            }
        };
        if self.outcome == Outcome::Won {
            if let Some(next) = self.later.iter().find(|level| level.suits(now.device)) {
                offer("Next level", &next.title, Request::Choose(Choice::Level(next.name.clone())));
            }
            if now.puzzle.is_none() {
                offer("Play again", "", Request::Choose(Choice::Restart));
            }
        } else {
            if let Some(tick) = now.playback.checkpoint() {
                offer(RETRY, &clock_at(tick), Request::Choose(Choice::Retry));
            }
            if let Some(save) = now.saves.newest_of(now.level_reference) {
                offer("Load the latest save", &saves::time(save), saves::load(save));
            }
            offer("Start again", "", Request::Choose(Choice::Restart));
            if now.has_editor {
                offer("Rewind and ask why", "", Request::Choose(Choice::Rewind));
            }
        }
        offer("Levels", "", Request::Open(Page::Levels));
        offer("Stay and look round", "", Request::Back);
        request
    }
}
