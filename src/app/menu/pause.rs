//! The page that Esc opens.

use egui::{Align2, Ui, vec2};

use super::{
    Choice, LAST_ROW, Page, Request,
    look::{INDENT, List, caption, clock_at, paragraph, write},
};
use crate::{
    app::{hud, phrase::Phrase},
    editor::{bindings::Bindings, theme},
    playback::Playback,
};

pub(super) const RETRY: &str = "Retry from checkpoint";

pub(super) fn show(ui: &mut Ui, list: &mut List, playback: &Playback) -> Option<Request> {
    let mut request = list.button(ui, "Resume").then_some(Request::Back);
    if let Some(tick) = playback.checkpoint() {
        let row = list.labelled(ui, RETRY, 20.0);
        write(ui.painter(), row.inside, Align2::RIGHT_CENTER, &clock_at(tick), 14.0, theme::FAINT);
        request = row.is_pressed.then_some(Request::Choose(Choice::Retry)).or(request);
    }
    for (label, asked) in [
        ("Start again", Request::Choose(Choice::Restart)),
        ("Levels", Request::Open(Page::Levels)),
        ("Settings", Request::Open(Page::Settings)),
        ("Controls", Request::Open(Page::Controls)),
        ("Title screen", Request::Choose(Choice::Title)),
        (LAST_ROW.0, Request::Choose(LAST_ROW.1)),
    ] {
        request = list.button(ui, label).then_some(asked).or(request);
    }
    ui.add_space(12.0);
    objectives(ui, playback);
    request
}

fn objectives(ui: &mut Ui, playback: &Playback) {
    let (stage, keys) = (&playback.world.stage, Bindings::of(ui.ctx()));
    caption(ui, &stage.rules.name);
    if let Some(objective) = &stage.rules.objective {
        paragraph(ui, objective, theme::FAINT);
    }
    for (objective, done) in playback.guidance.objectives(stage.tick) {
        let (color, width) = (if done.is_some() { theme::FAINT } else { theme::TEXT }, ui.available_width());
        let text = Phrase::of(&objective.text, &keys, stage).lay_out(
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
