//! The tab's layout, its keys, and its list of problems.

use egui::{Button, CentralPanel, Context, Key, Modifiers, RichText, ScrollArea, TopBottomPanel, Ui};

use super::{LevelTab, Tool, palette::drawing_tools, reshape, thing::Family};
use crate::{
    editor::{
        Editor,
        level_draft::LevelDraft,
        panels::{Tab, padded_frame, sentence},
        theme,
    },
    geometry::Point,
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
                self.play_level(self.level.pointer.filter(|_| from_pointer))
            }
            Some(_) => {
                (self.is_open, self.tab) = (false, Tab::Level);
                self.toggle(world);
            }
            None => {}
        }
    }

    /// Takes the place of the game's clock.
    pub(in crate::editor) fn level_toolbar(&mut self, ui: &mut Ui) {
        let play = Button::new("▶ Play").fill(theme::BLUE).min_size([90.0, 22.0].into());
        if ui.add(play).on_hover_text("Play from the start  F4\nPlay from the pointer  Shift+F4").clicked() {
            self.play_level(None);
        }
        self.level.snap_choice(ui);
        self.level.wants_whole_view |=
            ui.button("Show all").on_hover_text("Show the whole level  F").clicked();
    }

    pub(in crate::editor) fn level_tab(&mut self, ui: &mut Ui, hears_keys: bool) {
        let Some(draft) = self.tools.levels.current_mut() else { return };
        self.level.follow(draft);
        self.level.is_shown = true;
        let asks_to_save = hears_keys && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S));
        let saves = std::mem::replace(&mut self.level.is_save_due, asks_to_save);
        if hears_keys && !self.is_typing && self.level.drag.is_none() {
            self.level.keys(ui, draft);
        }
        let top = |name: &'static str| TopBottomPanel::top(name).frame(padded_frame());
        let saves = top("level commands").show_inside(ui, |ui| self.tools.file_commands(ui)).inner || saves;
        let Some(draft) = self.tools.levels.current_mut() else { return };
        self.level.follow(draft);
        top("level palette").show_inside(ui, |ui| self.level.palette(ui, draft));
        CentralPanel::default().frame(padded_frame()).show_inside(ui, |ui| {
            let foot = TopBottomPanel::bottom("level problems").frame(egui::Frame::NONE);
            foot.show_separator_line(false).show_inside(ui, |ui| self.level_problems(ui));
            self.level_details(ui);
        });
        if saves {
            self.tools.save();
        }
        let version = self.tools.levels.current().map(LevelDraft::version);
        if saves {
            self.level.saved_version = version;
        } else if self.level.saved_version != version {
            self.tools.forget_message();
        }
    }

    fn level_problems(&mut self, ui: &mut Ui) {
        const MOST: usize = 3;
        if let Some(refusal) = &self.level.message {
            ui.colored_label(theme::DANGER, refusal);
        }
        self.tools.file_messages(ui);
        let mut problems: Vec<_> = self.reload.problems.iter().collect();
        problems.sort_by_key(|(problem, _)| std::cmp::Reverse(problem.severity));
        let mut show = |ui: &mut Ui, (problem, culprit): &(crate::Problem, Option<super::Key>)| {
            let line = if culprit.is_some() { String::new() } else { format!("Line {}: ", problem.line) };
            let text = format!("{line}{} {}", sentence(&problem.message), sentence(&problem.remedy));
            let text = RichText::new(text).size(13.0).color(theme::of_severity(problem.severity));
            let row = ui.add(egui::Label::new(text).sense(egui::Sense::click()));
            if row.on_hover_text(format!("{}:{}", problem.file, problem.line)).clicked() {
                self.level.selection = culprit.iter().copied().collect();
            }
        };
        problems.iter().take(MOST).for_each(|problem| show(ui, problem));
        if problems.len() > MOST {
            ui.menu_button(format!("{} more problems", problems.len() - MOST), |ui| {
                ui.set_width(360.0);
                ScrollArea::vertical()
                    .show(ui, |ui| problems[MOST..].iter().for_each(|problem| show(ui, problem)));
            });
        }
    }
}

impl LevelTab {
    fn keys(&mut self, ui: &Ui, draft: &mut LevelDraft) {
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        let (bare, ctrl, shift) = (Modifiers::NONE, Modifiers::COMMAND, Modifiers::SHIFT);
        let redoes = pressed(ctrl | shift, Key::Z) || pressed(ctrl, Key::Y);
        let undoes = pressed(ctrl, Key::Z);
        let deletes = pressed(bare, Key::Delete) || pressed(bare, Key::Backspace);
        match &mut self.tool {
            Tool::Polygon(corners) if !corners.is_empty() && (undoes || deletes) => _ = corners.pop(),
            Tool::Polygon(_) if pressed(bare, Key::Enter) => self.close_polygon(draft),
            _ if redoes || undoes => {
                self.message = None;
                draft.step_history(redoes);
                self.follow(draft);
            }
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
            (self.tool, self.message) = (tool, None);
        }
    }
}
