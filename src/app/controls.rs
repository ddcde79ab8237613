//! From keys and clicks to the player's commands.

use macroquad::miniquad::KeyCode;

use super::{camera::Camera, input::Input, scene::Scene};
use crate::{
    geometry::Point,
    world::{Command, Stance, World},
};

/// As the menu lists them.
pub(super) const BINDINGS: &[(&str, &str)] = &[
    ("W A S D", "Move"),
    ("Shift", "Run"),
    ("C", "Crouch"),
    ("Left click", "Strike towards the pointer"),
    ("Space", "Strike ahead"),
    ("Wheel", "Zoom"),
    ("Tab", "Watch and edit minds"),
    ("Esc", "Menu"),
];

#[derive(Default)]
pub(super) struct Controls {
    direction: Point,
    stance: Stance,
    /// Kept until a tick takes them, as a frame may have no tick.
    actions: Vec<Command>,
}

impl Controls {
    /// `pointer` is the world's part of the screen, unless clicks there belong to the editor.
    pub fn read(
        &mut self,
        input: &Input,
        has_keyboard: bool,
        pointer: Option<&egui::Response>,
        camera: &Camera,
        _scene: &mut Scene,
    ) {
        let held = |keys: &[KeyCode]| has_keyboard && keys.iter().any(|&key| input.is_held(key));
        let axis = |less: &[KeyCode], more: &[KeyCode]| f64::from(held(more)) - f64::from(held(less));
        let x = axis(&[KeyCode::A, KeyCode::Left], &[KeyCode::D, KeyCode::Right]);
        let y = axis(&[KeyCode::W, KeyCode::Up], &[KeyCode::S, KeyCode::Down]);
        self.direction = Point::new(x, y).normalize_or_zero();
        self.stance = match (held(&[KeyCode::LeftShift, KeyCode::RightShift]), held(&[KeyCode::C])) {
            (_, true) => Stance::Crouch,
            (true, false) => Stance::Run,
            (false, false) => Stance::Walk,
        };
        let is_pressing = |view: &&egui::Response| {
            view.clicked()
                || (view.is_pointer_button_down_on() && view.ctx.input(|i| i.pointer.primary_down()))
        };
        if let Some(aim) = pointer.filter(is_pressing).and_then(egui::Response::interact_pointer_pos) {
            self.actions = vec![Command::Face(camera.to_world(aim)), Command::Strike];
        } else if held(&[KeyCode::Space]) {
            self.actions = vec![Command::Strike];
        }
    }

    /// This tick's commands: only what has changed.
    pub fn commands(&mut self, world: &World) -> Vec<Command> {
        let mut commands = std::mem::take(&mut self.actions);
        let Some(player) = &world.player else { return Vec::new() };
        commands.extend(
            (!player.direction.abs_diff_eq(self.direction, 1e-9)).then_some(Command::Move(self.direction)),
        );
        commands.extend((player.stance != self.stance).then_some(Command::Stance(self.stance)));
        commands
    }
}
