//! From keys and clicks to orders for the player's minions.

use egui::{Event as Happening, PointerButton};
use macroquad::miniquad::KeyCode;

use super::{camera::Camera, input::Input};
use crate::{
    geometry::Point,
    world::{Command, Event, Group, World, format::GROUPS},
};

/// As the menu lists them, in a level with minions.
pub(super) const BINDINGS: &[(&str, &str)] = &[
    ("Q and E", "Choose the type of minion"),
    ("1 to 0", "Choose its group; hold to highlight"),
    ("Space, held", "Show where minions will appear"),
    ("Left click", "Spawn minions"),
    ("Right click", "Send the group there"),
    ("F + left click", "Add a point to its path"),
];

const GROUP_KEYS: [KeyCode; GROUPS as usize] = [
    KeyCode::Key1,
    KeyCode::Key2,
    KeyCode::Key3,
    KeyCode::Key4,
    KeyCode::Key5,
    KeyCode::Key6,
    KeyCode::Key7,
    KeyCode::Key8,
    KeyCode::Key9,
    KeyCode::Key0,
];
/// A refusal is shown for this many ticks.
const REFUSAL_TICKS: u64 = 150;

/// What the player has chosen and is holding down. It is for the eye, and no part of the world.
#[derive(Clone, Copy)]
pub(super) struct Selection {
    pub group: Group,
    /// Which groups' keys are held.
    held: [bool; GROUPS as usize],
    pub shows_reticle: bool,
    pub adds_points: bool,
}

impl Default for Selection {
    fn default() -> Self {
        let group = Group { kind: 0, number: 1 };
        Self { group, held: Default::default(), shows_reticle: false, adds_points: false }
    }
}

impl Selection {
    pub fn highlights(&self, group: Group) -> bool {
        group.kind == self.group.kind && self.held.get(usize::from(group.number) - 1) == Some(&true)
    }
}

#[derive(Default)]
pub(super) struct Orders {
    pub selection: Selection,
    /// Kept until a tick takes them, as a frame may have no tick.
    pub pending: Vec<Command>,
    /// Why the last command was refused, and on which tick.
    refusal: Option<(String, u64)>,
}

impl Orders {
    /// `pointer` is the world's part of the screen, unless clicks there belong to the editor.
    pub fn read(
        &mut self,
        input: &Input,
        has_keyboard: bool,
        pointer: Option<&egui::Response>,
        camera: &Camera,
        world: &World,
    ) {
        let Some(minions) = &world.stage.rules.minions else { return };
        // The editor has its own uses for these keys.
        let has_keyboard = has_keyboard && pointer.is_some();
        let held = |key| has_keyboard && input.is_held(key);
        let pressed = |key| has_keyboard && input.was_pressed(key);
        let selection = &mut self.selection;
        let kind = selection.group.kind + usize::from(pressed(KeyCode::E));
        selection.group.kind = kind.saturating_sub(pressed(KeyCode::Q).into()).min(minions.types.len() - 1);
        if let Some((number, _)) = (1..).zip(GROUP_KEYS).find(|&(_, key)| pressed(key)) {
            selection.group.number = number;
        }
        // A click and the release of F may come in one frame, and the click must not spend gold.
        let adds = std::mem::replace(&mut selection.adds_points, held(KeyCode::F)) || held(KeyCode::F);
        (selection.held, selection.shows_reticle) = (GROUP_KEYS.map(held), held(KeyCode::Space));

        let Some(view) = pointer.filter(|view| view.contains_pointer()) else { return };
        let (kind, group) = (&minions.types[selection.group.kind].id, selection.group.number);
        let order = |button, at: Point| match button {
            PointerButton::Primary if !adds => Some(Command::Spawn { kind: kind.clone(), group, at }),
            PointerButton::Primary | PointerButton::Secondary => {
                Some(Command::Path { kind: kind.clone(), group, to: at, adds })
            }
            _ => None,
        };
        // Presses, since a hurried click moves too far for egui to count it as one.
        view.ctx.input(|input| {
            self.pending.extend(input.events.iter().filter_map(|event| match *event {
                Happening::PointerButton { pos, button, pressed: true, .. } => {
                    order(button, camera.to_world(pos))
                }
                _ => None,
            }));
        });
    }

    /// Call after each step.
    pub fn note(&mut self, events: &[Event], tick: u64) {
        for event in events {
            if let Event::Refused(reason) = event {
                self.refusal = Some((reason.clone(), tick));
            }
        }
    }

    pub fn refusal(&self, now: u64) -> Option<&str> {
        let (reason, tick) = self.refusal.as_ref()?;
        (*tick..tick + REFUSAL_TICKS).contains(&now).then_some(reason)
    }
}
