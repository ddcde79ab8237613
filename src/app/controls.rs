//! From keys and clicks to the player's commands.

use super::{actions::Actions, camera::Camera, input::Input, orders::Orders};
use crate::{
    geometry::{Point, direction},
    playback::Playback,
    world::{Command, PLAYER, Stance, World, guide::Control},
};

/// How far a stone is thrown, in metres, when the pointer is not over the world.
const BLIND_THROW: f64 = 8.0;

#[derive(Clone, Copy)]
enum Aim {
    At(Point),
    Ahead,
}

#[derive(Default)]
pub(super) struct Controls {
    direction: Point,
    stance: Stance,
    /// Kept until a tick takes them, as a frame may have no tick.
    actions: Vec<Command>,
    /// The same for a key that acts once a press.
    interacts: bool,
    gives_up: bool,
    throw: Option<Aim>,
    pub orders: Orders,
    pub own: Actions,
}

impl Controls {
    /// `pointer` is the world's part of the screen, unless clicks there belong to the editor.
    pub fn read(
        &mut self,
        input: &Input,
        has_keyboard: bool,
        pointer: Option<&egui::Response>,
        camera: &Camera,
        stick_aim: Option<Point>,
    ) {
        let held = |control| has_keyboard && input.is_held(control);
        self.direction = if has_keyboard { input.direction() } else { Point::ZERO };
        self.stance = match (held(Control::Run), held(Control::Crouch)) {
            (_, true) => Stance::Crouch,
            (true, false) => Stance::Run,
            (false, false) => Stance::Walk,
        };
        let pressed = |control| has_keyboard && input.was_pressed(control);
        self.interacts |= pressed(Control::Use);
        // A browser keeps Ctrl+N for itself, and in an editor it means something else to everyone.
        let asks_to_die = pressed(Control::GiveUp) || (has_keyboard && input.was_shortcut(egui::Key::N));
        self.gives_up |= asks_to_die && pointer.is_some();
        if pressed(Control::Throw) {
            let pointed = pointer.and_then(egui::Response::hover_pos).map(|at| camera.to_world(at));
            self.throw = Some(stick_aim.or(pointed).map_or(Aim::Ahead, Aim::At));
        }
        let is_pressing = |view: &&egui::Response| {
            view.clicked()
                || (view.is_pointer_button_down_on() && view.ctx.input(|i| i.pointer.primary_down()))
        };
        if let Some(aim) = pointer
            .filter(is_pressing)
            .filter(|_| input.click_strikes)
            .and_then(egui::Response::interact_pointer_pos)
        {
            self.actions = vec![Command::Face(camera.to_world(aim)), Command::Strike];
        } else if held(Control::Strike) {
            let turn = stick_aim.filter(|_| input.is_aiming_by_stick()).map(Command::Face);
            self.actions = turn.into_iter().chain([Command::Strike]).collect();
        }
    }

    /// Call after reading, while the world is held still. Nothing may pile up for the tick on which it goes on.
    pub fn act_in_a_pause(&mut self, playback: &mut Playback) {
        self.actions.clear();
        self.interacts = false;
        self.gives_up = false;
        self.throw = None;
        self.own.forget_presses();
        self.orders.give_now(playback);
    }

    /// This tick's commands: only what has changed.
    pub fn commands(&mut self, world: &World) -> Vec<Command> {
        let mut commands = std::mem::take(&mut self.actions);
        if world.stage.rules.minions.is_some() {
            // The same clicks and keys are orders there.
            commands = std::mem::take(&mut self.orders.pending);
        }
        commands.extend(std::mem::take(&mut self.gives_up).then(|| Command::Kill(PLAYER.into())));
        commands.extend(std::mem::take(&mut self.interacts).then_some(Command::Interact));
        let throw = self.throw.take();
        let Some((player, body)) = world.player.as_ref().zip(world.player_body()) else {
            return self.own.commands(world);
        };
        commands.extend(self.own.commands(world));
        if let Some(aim) = throw {
            let target = match aim {
                Aim::At(point) => point,
                Aim::Ahead => body.at + direction(body.facing) * BLIND_THROW,
            };
            commands.extend([Command::Face(target), Command::Throw(target)]);
        }
        commands.extend(
            (!player.direction.abs_diff_eq(self.direction, 1e-9)).then_some(Command::Move(self.direction)),
        );
        commands.extend((player.stance != self.stance).then_some(Command::Stance(self.stance)));
        commands
    }
}
