//! The tab's layout and its keys.

use egui::{Button, CentralPanel, Key, Modifiers, TopBottomPanel, Ui};
use glassmind_editor::{Action, keymap::Hotkey, theme, widgets::padded_frame};

use super::{LevelTab, Review, Tool, palette::drawing_tools, thing::Family};
use crate::{
    geometry::Point,
    level_editor::context::{Ask, TabContext},
    ui::controls::hotkeys,
    workspace::LevelDraft,
};

impl LevelTab {
    /// Takes the place of the game's clock.
    pub fn toolbar(&mut self, ui: &mut Ui, asks: &mut Vec<Ask>) {
        let play = Button::new("▶ Play").fill(theme::BLUE).min_size([90.0, 22.0].into());
        let [on, from_pointer, fit] = [hotkeys::DRAW_LEVEL, hotkeys::PLAY_FROM_POINTER, Action::Fit.hotkey()]
            .map(|it| it.text(ui.ctx()));
        let help = format!(
            "Play from the start\nPlay on, or from the start after an edit  {on}\nPlay from the pointer  {from_pointer}"
        );
        if ui.add(play).on_hover_text(help).clicked() {
            asks.push(Ask::PlayFromTheStart);
        }
        self.snap_choice(ui);
        if ui.button("Show all").on_hover_text(format!("Show the whole level  {fit}")).clicked() {
            asks.push(Ask::ShowWholeLevel);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut TabContext, review: Review) {
        self.is_shown = true;
        let top = |name: &'static str| TopBottomPanel::top(name).frame(padded_frame());
        top("level commands").show_inside(ui, |ui| cx.level_bar(ui));
        let is_unreadable = cx.workspace.level().is_some_and(|draft| draft.unreadable().is_some());
        let Some(draft) = &mut cx.workspace.level_mut() else { return };
        self.follow(draft);
        if cx.hears_keys && !is_unreadable && self.drag.is_none() {
            self.keys(ui, draft, cx.asks);
        }
        if !is_unreadable {
            top("level palette").show_inside(ui, |ui| self.palette(ui, draft));
        }
        CentralPanel::default().frame(padded_frame()).show_inside(ui, |ui| {
            let frame = egui::Frame::NONE.inner_margin(egui::Margin { top: 6, ..egui::Margin::ZERO });
            TopBottomPanel::bottom("level problems").frame(frame).show_inside(ui, |ui| {
                if let Some(refusal) = &self.message {
                    ui.colored_label(theme::DANGER, refusal);
                }
                cx.file_bar(|bar, out| bar.messages(ui, out));
                if !is_unreadable {
                    self.problems(ui, review);
                }
            });
            match cx.workspace.level_mut() {
                Some(mut draft) if is_unreadable => self.mend_text(ui, &mut draft),
                Some(mut draft) => {
                    cx.asks.extend(self.details(ui, &mut draft, review, cx.gesture).map(Ask::OpenGraph))
                }
                None => {}
            }
        });
        if let Some(news) = self.news.take() {
            cx.notices.warn(news);
        }
    }

    fn keys(&mut self, ui: &Ui, draft: &mut LevelDraft, asks: &mut Vec<Ask>) {
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        let (bare, asked) = (Modifiers::NONE, |hotkey: Hotkey| hotkey.take_presses(ui.ctx()) > 0);
        let (undoes, deletes) = (asked(Action::Undo.hotkey()), asked(Action::Delete.hotkey()));
        match &mut self.tool {
            Tool::Polygon(corners) if !corners.is_empty() && (undoes || deletes) => _ = corners.pop(),
            Tool::Polygon(_) if pressed(bare, Key::Enter) => self.close_polygon(draft),
            _ if deletes => self.delete_selected(draft),
            _ => {}
        }
        if asked(Action::Duplicate.hotkey()) {
            self.duplicate_selected(draft);
        }
        if asked(Action::SelectAll.hotkey()) {
            let keys = self.things.iter().map(|thing| thing.key);
            self.selection = keys.filter(|key| key.family != Family::Verdicts).collect();
        }
        for (hotkey, degrees) in [(hotkeys::TURN_A_LITTLE, 15.0), (hotkeys::TURN, 90.0)] {
            if asked(hotkey) {
                self.turn_selected(draft, degrees);
            }
        }
        let arrows = [Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft, Key::ArrowUp];
        for (key, way) in arrows.into_iter().zip([Point::X, Point::Y, Point::NEG_X, Point::NEG_Y]) {
            if pressed(bare, key) {
                self.nudge_selected(draft, way, self.step(bare));
            }
        }
        if asked(Action::Fit.hotkey()) {
            asks.push(Ask::ShowWholeLevel);
        }
        if let Some((tool, ..)) = drawing_tools().into_iter().find(|(_, hotkey, _)| asked(*hotkey)) {
            self.tool = tool;
            self.message = None;
        }
    }
}
