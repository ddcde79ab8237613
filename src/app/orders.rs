//! From keys and clicks to orders for the player's minions.

use egui::{Event as Happening, Key, PointerButton};

use super::{camera::Camera, hud, input::Input};
use crate::{
    geometry::Point,
    playback::Playback,
    ui::controls::{Button, Trigger},
    world::{Command, Event, Group, World, format::GROUPS, guide::Control},
};

const GROUP_KEYS: [Key; GROUPS as usize] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
    Key::Num0,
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
        let held = |control| has_keyboard && input.is_held(control);
        let pressed = |control| has_keyboard && input.was_pressed(control);
        let selection = &mut self.selection;
        let kind = selection.group.kind + usize::from(pressed(Control::NextMinion));
        selection.group.kind =
            kind.saturating_sub(pressed(Control::PreviousMinion).into()).min(minions.types.len() - 1);
        let groups = GROUP_KEYS.map(Button::Key);
        if let Some((number, _)) = (1..).zip(groups).find(|&(_, key)| has_keyboard && input.went_down(key)) {
            selection.group.number = number;
        }
        // A click and the release of the key may come in one frame, and the click must not spend gold.
        let adds =
            std::mem::replace(&mut selection.adds_points, held(Control::AddPoint)) || held(Control::AddPoint);
        selection.held = groups.map(|key| has_keyboard && input.is_down(key));
        selection.shows_reticle = held(Control::Strike);

        let (kind, group) = (&minions.types[selection.group.kind].id, selection.group.number);
        let order = |button, at: Point| match button {
            PointerButton::Primary if !adds => Some(Command::Spawn { kind: kind.clone(), group, at }),
            PointerButton::Primary | PointerButton::Secondary => {
                Some(Command::Path { kind: kind.clone(), group, to: at, adds })
            }
            _ => None,
        };
        for button in [PointerButton::Primary, PointerButton::Secondary] {
            let aim =
                input.aim(world).filter(|_| has_keyboard && input.pad_pressed(Trigger::Pointer(button)));
            self.pending.extend(aim.and_then(|at| order(button, at)));
        }
        let Some(view) = pointer.filter(|view| view.contains_pointer()) else { return };
        // Presses, since a hurried click moves too far for egui to count it as one.
        for event in view.ctx.input(|input| input.events.clone()) {
            if let Happening::PointerButton { pos, button, pressed: true, .. } = event
                && !hud::is_covered(view, pos)
            {
                self.pending.extend(order(button, camera.to_world(pos)));
            }
        }
    }

    /// With no tick to wait for, so that the player sees each order, and what it has cost, before the next.
    pub fn give_now(&mut self, playback: &mut Playback) {
        let tick = playback.world.tick();
        for order in std::mem::take(&mut self.pending) {
            if playback.is_past() {
                self.refusal = Some(("this is the past: take over to give orders".to_owned(), tick));
                continue;
            }
            let known = playback.events.len();
            playback.command(order);
            self.refusal = None;
            self.note(&playback.events[known..], tick);
        }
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
