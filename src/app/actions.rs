//! From keys and the pointer to the commands of a level's own actions.

use std::collections::BTreeSet;

use super::{camera::Camera, input::Input};
use crate::{
    geometry::Point,
    id::Id,
    ui::controls::{ActionKeys, Trigger},
    world::{Command, World},
};

#[derive(Default)]
pub(super) struct Actions {
    held: BTreeSet<Id>,
    /// Kept until a tick takes them, as a frame may have no tick.
    pressed: BTreeSet<Id>,
    pointer: Option<Point>,
}

impl Actions {
    /// `view` is the world's part of the screen, unless clicks there belong to something else.
    pub fn read(
        &mut self,
        input: &Input,
        has_keyboard: bool,
        view: Option<&egui::Response>,
        camera: &Camera,
        keys: &ActionKeys,
        world: &World,
    ) {
        self.held.clear();
        for action in &world.stage.rules.actions {
            let (is_held, went_down) = match keys.trigger(action) {
                Some(Trigger::Key(key)) => {
                    (has_keyboard && input.is_down(key), has_keyboard && input.went_down(key))
                }
                Some(trigger) if input.pad_holds(trigger) => {
                    (has_keyboard, has_keyboard && input.pad_pressed(trigger))
                }
                Some(Trigger::Pointer(button)) => view.map_or((false, false), |view| {
                    let (is_down, went_down) = view
                        .ctx
                        .input(|it| (it.pointer.button_down(button), it.pointer.button_pressed(button)));
                    (is_down && view.is_pointer_button_down_on(), went_down && view.hovered())
                }),
                None => (false, false),
            };
            self.held.extend(is_held.then(|| action.name.clone()));
            self.pressed.extend(went_down.then(|| action.name.clone()));
        }
        let pointed = view.and_then(|view| view.hover_pos().or(view.interact_pointer_pos()));
        if let Some(at) = input.aim(world).or(pointed.map(|at| camera.to_world(at))) {
            // To the centimetre, so that a camera which settles does not fill the recording.
            self.pointer = Some((at * 100.0).round() / 100.0);
        }
    }

    pub fn forget_presses(&mut self) {
        self.pressed.clear();
    }

    /// This tick's commands: only what has changed.
    pub fn commands(&mut self, world: &World) -> Vec<Command> {
        let (rules, known) = (&world.stage.rules, &world.stage.input);
        let is_read = rules.has_director || !rules.player_minds.is_empty();
        let mut commands =
            Vec::from_iter(self.pointer.filter(|&at| is_read && known.pointer != Some(at)).map(Command::Aim));
        for action in rules.actions.iter().map(|action| &action.name) {
            let mut is_down = known.held.contains(action);
            let press = if self.pressed.contains(action) { &[false, true][..] } else { &[] };
            for held in press.iter().copied().chain([self.held.contains(action)]) {
                if std::mem::replace(&mut is_down, held) != held {
                    commands.push(Command::Act { action: action.clone(), held });
                }
            }
        }
        self.pressed.clear();
        commands
    }
}
