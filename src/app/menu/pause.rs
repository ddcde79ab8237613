//! The page that Esc opens.

use egui::{Ui, vec2};
use glassmind_editor::theme;

use super::{
    Choice, LAST_ROW, Page, Request, Situation,
    look::{INDENT, List, caption, clock_at, paragraph},
};
use crate::{
    app::{hud, phrase::Phrase, saves::saving_fault},
    playback::Playback,
};

pub(super) const RETRY: &str = "Retry from checkpoint";

pub(super) fn show(ui: &mut Ui, list: &mut List, now: &Situation) -> Option<Request> {
    let playback = now.playback;
    // So that every row is in sight in a low window.
    let size = if ui.ctx().screen_rect().height() < 640.0 { 17.0 } else { 20.0 };
    let mut request = None;
    let mut offer = |label: &str, note: &str, asked: Request| {
        if list.noted(ui, label, note, size) {
            request = Some(asked);
        }
    };
    offer("Resume", "", Request::Back);
    if let Some(tick) = playback.checkpoint().filter(|_| now.puzzle.is_none()) {
        offer(RETRY, &clock_at(tick), Request::Choose(Choice::Retry));
    }
    let save_note = match (saving_fault(&playback.world), now.saves.newest_of(now.level_reference)) {
        (Some(fault), _) => format!("Not now: {fault}"),
        (None, Some(save)) => format!("Last at {}", super::saves::time(save)),
        (None, None) => String::new(),
    };
    if now.puzzle.is_none() {
        offer("Save", &save_note, Request::Choose(Choice::Save));
        offer("Load", "", Request::Open(Page::Saves));
    }
    match (now.own_puzzle, now.puzzle) {
        (Some(_), Some(_)) => offer("Edit this level", "", Request::Choose(Choice::EditPuzzle)),
        (Some(name), None) => {
            offer("Play the puzzle", "As it is saved", Request::Choose(Choice::Level(name.to_owned())))
        }
        (None, _) => {}
    }
    offer("Start again", "", Request::Choose(Choice::Restart));
    offer("Levels", "", Request::Open(Page::Levels));
    offer("Settings", "", Request::Open(Page::Settings));
    offer("Controls", "", Request::Open(Page::Controls));
    offer("Title screen", "", Request::Choose(Choice::Title));
    offer(LAST_ROW.0, "", Request::Choose(LAST_ROW.1));
    ui.add_space(12.0);
    objectives(ui, playback);
    request
}

fn objectives(ui: &mut Ui, playback: &Playback) {
    let stage = &playback.world.stage;
    caption(ui, &stage.rules.name);
    if let Some(objective) = &stage.rules.objective {
        paragraph(ui, objective, theme::FAINT);
    }
    for (objective, done) in playback.guidance.objectives(stage.tick) {
        let (color, width) = (if done.is_some() { theme::FAINT } else { theme::TEXT }, ui.available_width());
        let text = Phrase::of(&objective.text, ui.ctx(), stage).lay_out(
            ui.painter(),
            14.0,
            color,
            width - 3.0 * INDENT,
        );
        let corner = ui.allocate_space(vec2(width, text.size.y)).1.min;
        hud::mark(ui.painter(), corner + vec2(INDENT + 7.0, 10.5), done.is_some());
        text.paint(ui.painter(), corner + vec2(2.0 * INDENT, 0.0));
    }
}
