//! The tab's layout and its keys.

use egui::{Button, CentralPanel, Context, Key, Modifiers, TopBottomPanel, Ui};

use super::{LevelTab, Tool, palette::drawing_tools, reshape, thing::Family};
use crate::{
    editor::{
        Editor,
        file_commands::Request,
        panels::{Notice, Tab, padded_frame},
        theme,
        workspace::LevelDraft,
    },
    geometry::Point,
    playback::Playback,
    world::World,
};

impl Editor {
    /// F4 goes from playing to drawing and back. With Shift, play starts at the pointer.
    pub(in crate::editor) fn switch_between_drawing_and_playing(&mut self, context: &Context, world: &World) {
        let is_it = |event: &egui::Event| match event {
            egui::Event::Key { key: Key::F4, pressed: true, repeat: false, modifiers, .. } => {
                Some(modifiers.shift).filter(|_| !modifiers.alt)
            }
            _ => None,
        };
        match context.input(|input| input.events.iter().find_map(is_it)) {
            Some(from_pointer) if self.is_drawing() => {
                self.request(Request::Play(self.level.pointer.filter(|_| from_pointer)))
            }
            Some(_) => {
                if !self.is_open {
                    self.toggle(world);
                }
                self.has_keyboard = false;
                self.request(Request::Show(Tab::Level));
            }
            None => {}
        }
    }

    /// Takes the place of the game's clock.
    pub(in crate::editor) fn level_toolbar(&mut self, ui: &mut Ui) {
        let play = Button::new("▶ Play").fill(theme::BLUE).min_size([90.0, 22.0].into());
        if ui.add(play).on_hover_text("Play from the start\nPlay on, or from the start after an edit  F4\nPlay from the pointer  Shift+F4").clicked() {
            self.request(Request::PlayFromTheStart);
        }
        self.level.snap_choice(ui);
        self.level.wants_whole_view |=
            ui.button("Show all").on_hover_text("Show the whole level  F").clicked();
    }

    pub(in crate::editor) fn level_tab(&mut self, ui: &mut Ui, hears_keys: bool, playback: &mut Playback) {
        self.level.is_shown = true;
        let top = |name: &'static str| TopBottomPanel::top(name).frame(padded_frame());
        top("level commands").show_inside(ui, |ui| self.level_bar(ui, playback));
        let is_unreadable = self.workspace.level().is_some_and(|draft| draft.unreadable().is_some());
        let Some(draft) = &mut self.workspace.level_mut() else { return };
        self.level.follow(draft);
        if hears_keys && !is_unreadable && !self.is_typing && self.level.drag.is_none() {
            self.level.keys(ui, draft);
        }
        if !is_unreadable {
            top("level palette").show_inside(ui, |ui| self.level.palette(ui, draft));
        }
        CentralPanel::default().frame(padded_frame()).show_inside(ui, |ui| {
            let foot = TopBottomPanel::bottom("level problems")
                .frame(egui::Frame::NONE.inner_margin(egui::Margin { top: 6, ..egui::Margin::ZERO }));
            foot.show_inside(ui, |ui| {
                if let Some(refusal) = &self.level.message {
                    ui.colored_label(theme::DANGER, refusal);
                }
                self.file_messages(ui);
                if !is_unreadable {
                    self.level_problems(ui);
                }
            });
            match self.workspace.level_mut().filter(|_| is_unreadable) {
                Some(mut draft) => self.level.mend_text(ui, &mut draft),
                None => self.level_details(ui),
            }
        });
        if let Some(news) = self.level.news.take() {
            self.notice = Some(Notice::warning(news));
        }
    }
}

impl LevelTab {
    fn keys(&mut self, ui: &Ui, draft: &mut LevelDraft) {
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        let (bare, ctrl, shift) = (Modifiers::NONE, Modifiers::COMMAND, Modifiers::SHIFT);
        let undoes = pressed(ctrl, Key::Z);
        let deletes = pressed(bare, Key::Delete) || pressed(bare, Key::Backspace);
        match &mut self.tool {
            Tool::Polygon(corners) if !corners.is_empty() && (undoes || deletes) => _ = corners.pop(),
            Tool::Polygon(_) if pressed(bare, Key::Enter) => self.close_polygon(draft),
            _ if deletes => self.delete_selected(draft),
            _ => {}
        }
        if pressed(ctrl, Key::D) {
            self.duplicate_selected(draft);
        }
        if pressed(ctrl, Key::A) {
            let keys = self.things.iter().map(|thing| thing.key);
            self.selection = keys.filter(|key| key.family != Family::Verdicts).collect();
        }
        for (modifiers, degrees) in [(shift, 15.0), (bare, 90.0)] {
            if pressed(modifiers, Key::R) {
                self.turn_selected(draft, degrees);
            }
        }
        let arrows = [Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft, Key::ArrowUp];
        for (key, way) in arrows.into_iter().zip([Point::X, Point::Y, Point::NEG_X, Point::NEG_Y]) {
            if pressed(bare, key) {
                let (offset, with_route) = (way * self.step(bare), self.selection.len() > 1);
                self.change_selected(draft, |_, json| reshape::shift(json, offset, with_route));
            }
        }
        self.wants_whole_view |= pressed(bare, Key::F);
        if let Some((tool, ..)) = drawing_tools().into_iter().find(|(_, _, key, _)| pressed(bare, *key)) {
            self.tool = tool;
            self.message = None;
        }
    }
}
