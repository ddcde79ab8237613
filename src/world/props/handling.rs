//! What is done to props: doors moved, items carried, things broken.

use crate::{
    geometry::{Point, direction},
    world::{
        Body, Event, SoundKind, Stage, Thing,
        props::{Doors, rules::LiveProp},
    },
};

/// What a body does with its hands on one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Handling {
    Open(u32),
    Close(u32),
    PickUp(u32),
    /// A lever or a button.
    Work(u32),
    /// The item that it picked up last.
    PutDown,
    /// A pickup, a terminal or a talker, which only the player has a use for.
    Attend(Thing),
}

impl Stage {
    /// What interacting would do: use the likeliest item, door, lever or button in reach, or else put something down.
    pub(crate) fn nearest_handling(&self, body: &Body) -> Option<Handling> {
        let usable = self.props().filter_map(|(index, plan, prop)| {
            let (handling, offset) =
                (self.handling_of(body, index)?, plan.nearest_point(prop, body.at) - body.at);
            Some((handling, self.drawbacks(body, handling, offset), offset.length()))
        });
        let best = usable.min_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2)));
        // It wins a tie, so that a door with a dialogue speaks.
        let attraction = self.nearest_attraction(body).filter(|&(_, distance)| {
            best.is_none_or(|(_, [is_in_vain, ..], nearest)| is_in_vain || distance <= nearest)
        });
        let handling =
            attraction.map(|(thing, _)| Handling::Attend(thing)).or(best.map(|(handling, ..)| handling));
        handling.or((!body.carrying.is_empty()).then_some(Handling::PutDown))
    }

    /// What counts against a handling before distance does, worst first. A door is large, so it is nearly always nearest.
    fn drawbacks(&self, body: &Body, handling: Handling, offset: Point) -> [bool; 3] {
        let (is_door, is_in_vain) = match handling {
            Handling::Open(door) => (true, !self.can_move_door(body, door)),
            Handling::Close(door) => {
                (true, !self.can_move_door(body, door) || self.is_doorway_occupied(door))
            }
            _ => (false, false),
        };
        let is_behind = offset.dot(direction(body.facing)) < -body.radius();
        [is_in_vain, is_behind, is_door]
    }

    /// What a body can do to a prop from where it stands, apart from attending to it.
    pub(crate) fn handling_of(&self, body: &Body, index: u32) -> Option<Handling> {
        let (plan, prop) = (self.plan(index), &self.props[index as usize]);
        let handling =
            plan.kind.handling(index, prop).filter(|handling| !matches!(handling, Handling::Attend(_)))?;
        let point = plan.nearest_point(prop, body.at);
        let is_in_reach = point.distance(body.at) <= body.radius() + body.traits.reach;
        (is_in_reach && self.solid().is_clear(body.at, point, 0.0)).then_some(handling)
    }

    /// Whether a door is unlocked, or the body carries its key. No hand moves one that a circuit drives.
    pub(crate) fn can_move_door(&self, body: &Body, door: u32) -> bool {
        let prop = &self.props[door as usize];
        self.plan(door).door_shape().is_some()
            && !prop.is_wired
            && (!prop.is_locked || self.has_key(body, door))
    }

    pub(crate) fn has_key(&self, body: &Body, door: u32) -> bool {
        body.carrying.iter().any(|&item| self.is_key_of(item, door))
    }

    pub(crate) fn is_key_of(&self, item: u32, door: u32) -> bool {
        self.plan(door).kind.key() == Some(&self.plan(item).id)
    }

    pub(in crate::world) fn handle(&mut self, actor: u32, handling: Handling, events: &mut Vec<Event>) {
        match handling {
            Handling::Open(prop) | Handling::Close(prop) | Handling::PickUp(prop) | Handling::Work(prop) => {
                self.handle_prop(prop, actor, handling, events);
            }
            Handling::PutDown => self.put_down(actor, events),
            // It may start a dialogue, which takes the whole world.
            Handling::Attend(_) => {}
        }
    }

    pub(in crate::world) fn handle_prop(
        &mut self,
        index: u32,
        actor: u32,
        handling: Handling,
        events: &mut Vec<Event>,
    ) {
        let map = self.map.clone();
        map.terrain.props[index as usize].kind.handle(
            &mut LiveProp { stage: self, index, events },
            actor,
            handling,
        );
    }

    pub(in crate::world) fn drop_everything(&mut self, body: u32, events: &mut Vec<Event>) {
        while !self.bodies[body as usize].carrying.is_empty() {
            self.put_down(body, events);
        }
    }

    fn put_down(&mut self, actor: u32, events: &mut Vec<Event>) {
        let body = &mut self.bodies[actor as usize];
        let (Some(item), at) = (body.carrying.pop(), body.at) else { return };
        self.props[item as usize].carrier = None;
        self.move_prop(item, at);
        self.set_on(item, false, events);
        self.make_sound(SoundKind::Item, actor, at);
    }

    /// Opens or closes a door, locked or not, or turns a light on or off. A broken light stays dark.
    pub(in crate::world) fn switch(&mut self, index: u32, on: bool, events: &mut Vec<Event>) {
        let is_held_open = !on && self.props[index as usize].on && self.is_held_open(index);
        let prop = &mut self.props[index as usize];
        prop.is_closing = is_held_open;
        let on = (on || is_held_open) && !prop.is_broken;
        self.set_on(index, on, events);
        self.note_door(index);
    }

    /// For after a prop has changed, which may be a door.
    pub(in crate::world) fn note_door(&mut self, prop: u32) {
        if let Ok(gate) = self.map.doors.binary_search(&prop) {
            self.doors.note(gate, &self.props[prop as usize]);
        }
    }

    pub(in crate::world) fn note_doors(&mut self) {
        self.doors = Doors::new(&self.map.doors, &self.props);
    }

    pub(in crate::world) fn shatter(&mut self, index: u32, by: u32, events: &mut Vec<Event>) {
        self.props[index as usize].is_broken = true;
        let at = self.props[index as usize].at;
        events.push(Event::Broke { id: self.plan(index).id.clone(), at });
        self.set_on(index, false, events);
        self.make_sound(SoundKind::Break, by, at);
    }

    /// Every change of a prop's `on` passes through here, and is reported once.
    pub(in crate::world) fn set_on(&mut self, index: u32, on: bool, events: &mut Vec<Event>) {
        let prop = &mut self.props[index as usize];
        if prop.on != on {
            prop.on = on;
            prop.changed = Some(self.tick);
            prop.rose = if on { prop.changed } else { prop.rose };
            events.push(Event::Switched { id: self.plan(index).id.clone(), on });
        }
    }
}
