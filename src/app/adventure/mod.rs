//! What the player sees of an adventure: talks, the quest log, the inventory and crossword terminals.
//!
//! The panels keep only what is pointed at. All else is read from the world and changed by commands.

mod inventory;
mod look;
mod news;
mod quest_log;
mod talk;
mod terminal;

use egui::{Context, Event, Key};

use self::{inventory::Inventory, quest_log::QuestLog, talk::Talk, terminal::Cursor};
use super::camera::Camera;
use crate::{
    playback::Playback,
    ui::controls::Bindings,
    world::{Command, World, guide::Control},
};

pub(super) use self::{
    look::{PAPER, VERMILION, lacquer},
    news::prompt,
};

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Inventory,
    QuestLog,
}

#[derive(Default)]
pub(super) struct Panels {
    /// What the player has done, until a tick takes it.
    pub commands: Vec<Command>,
    page: Option<Page>,
    inventory: Inventory,
    quest_log: QuestLog,
    talk: Talk,
    cursor: Cursor,
}

impl Panels {
    /// An open panel has the keyboard.
    pub fn is_open(&self, world: &World) -> bool {
        self.page.is_some() || world.stage.progress.focus.is_some()
    }

    /// Unless it `has_keyboard`, only the pointer works.
    pub fn show(&mut self, context: &Context, playback: &mut Playback, camera: &Camera, has_keyboard: bool) {
        let (world, view) = (&playback.world, camera.view);
        let keys = Keys { context, is_heard: has_keyboard };
        let adventure = &world.stage.rules.adventure;
        let mut commands = Vec::new();
        if let Some(terminal) = world.stage.terminal() {
            self.cursor.show(keys, &terminal, view, &mut commands);
        } else if world.talk().is_some() {
            commands.extend(self.talk.show(keys, world, view));
        } else {
            self.cursor = Default::default();
            self.talk = Default::default();
            for (control, page, has_content) in [
                (Control::Inventory, Page::Inventory, !adventure.wares.is_empty()),
                (Control::Quests, Page::QuestLog, !adventure.quests.is_empty()),
            ] {
                if has_content && keys.pressed_for(control) {
                    self.page = (self.page != Some(page)).then_some(page);
                }
            }
            let stays_open = match self.page {
                Some(Page::Inventory) => self.inventory.show(keys, world, view, &mut commands),
                Some(Page::QuestLog) => self.quest_log.show(keys, world, view),
                None => false,
            };
            self.page = self.page.filter(|_| stays_open);
        }
        news::show(context, world, camera, self.is_open(world));
        // A paused game has no tick to wait for, and a panel must still answer.
        if playback.clock.paused {
            for command in commands {
                playback.command(command);
            }
        } else {
            self.commands.extend(commands);
        }
    }
}

/// The keyboard, if it is the panels' to read.
#[derive(Clone, Copy)]
struct Keys<'a> {
    context: &'a Context,
    is_heard: bool,
}

impl Keys<'_> {
    /// Whether one of these went down, which nothing else will then hear of. A held key counts once.
    fn pressed(self, keys: &[Key]) -> bool {
        let is_press = |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, modifiers, .. } if keys.contains(key) && !(modifiers.command || modifiers.ctrl || modifiers.alt));
        self.is_heard
            && self
                .context
                .input_mut(|input| input.events.extract_if(.., |event| is_press(event)).count() > 0)
    }

    /// As [`Device::pick`](crate::ui::controls::Device::pick).
    fn help(self, texts: [&str; 3]) -> &str {
        crate::ui::controls::Labels::of(self.context).device.pick(texts)
    }

    fn pressed_for(self, control: Control) -> bool {
        self.pressed(Bindings::of(self.context).key(control).as_slice())
    }

    /// Moves a choice among `count` by the up and down keys.
    fn steer(self, chosen: &mut usize, count: usize) -> bool {
        let up = self.pressed(&[Key::ArrowUp]) || self.pressed_for(Control::Up);
        let down = self.pressed(&[Key::ArrowDown]) || self.pressed_for(Control::Down);
        *chosen =
            (*chosen + count + usize::from(down)).saturating_sub(up.into()).checked_rem(count).unwrap_or(0);
        up || down
    }
}
