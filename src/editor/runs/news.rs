//! The passing line that says what came of saving or loading.

use egui::{Align2, Color32, Context, Frame, Stroke, vec2};
use glassmind_editor::{theme, widgets::prose};

use super::Runs;

pub(super) struct News {
    pub text: String,
    pub color: Color32,
    pub seconds: f64,
    /// When it was first shown.
    since: Option<f64>,
}

impl Runs {
    fn announce(&mut self, text: String, color: Color32, seconds: f64) {
        self.news = Some(News { text, color, seconds, since: None });
    }

    pub(super) fn tell(&mut self, text: String) {
        self.announce(text, theme::SUCCESS, 4.0);
    }

    pub fn report(&mut self, result: Result<String, String>, failure: &str) {
        match result {
            Ok(text) => self.tell(text),
            Err(why) => self.announce(format!("{failure}: {why}."), theme::DANGER, 15.0),
        }
    }

    /// Whether this warning is on show. If not, it is from now.
    pub fn has_warned(&mut self, warning: &str) -> bool {
        let is_shown = self.news.as_ref().is_some_and(|news| news.text == warning);
        if !is_shown {
            self.announce(warning.to_owned(), theme::GOLD, 6.0);
        }
        is_shown
    }

    pub(super) fn forget_old_news(&mut self, context: &Context) {
        let now = context.input(|input| input.time);
        self.news.take_if(|news| now > *news.since.get_or_insert(now) + news.seconds);
    }

    /// For when a menu hides the banner that would have it.
    pub fn show_news_in_a_corner(&mut self, context: &Context) {
        self.forget_old_news(context);
        let Some(news) = &self.news else { return };
        let screen = context.screen_rect();
        let area = egui::Area::new(egui::Id::new(("news", &news.text))).order(egui::Order::Tooltip);
        let area = area.pivot(Align2::RIGHT_BOTTOM).fixed_pos(screen.right_bottom() - vec2(16.0, 16.0));
        area.interactable(false).show(context, |ui| {
            ui.set_max_width((screen.width() - 480.0).clamp(200.0, 480.0));
            let frame = Frame::new().fill(theme::PANEL).stroke(Stroke::new(1.0, news.color)).corner_radius(6);
            frame.inner_margin(vec2(12.0, 7.0)).show(ui, |ui| ui.label(prose(&news.text, news.color, 15.0)));
        });
    }
}
