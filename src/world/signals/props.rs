//! The pins of lights and props.

use super::{Family, Pin};
use crate::{
    expr::Value,
    id::Id,
    world::{Device, Event, PLAYER, PropKind, Stage, World},
};

pub(super) struct Props;

const ON: usize = 0;
const OFF: usize = 1;
const BROKEN: usize = 2;
const LOCKED: usize = 3;
/// An item's `held`, or a crate's `reset`.
const OWN: usize = 4;

impl Family for Props {
    fn ids(&self, stage: &Stage) -> Vec<Id> {
        stage.props().map(|(_, plan, _)| plan.id.clone()).collect()
    }

    fn pin<'a>(&self, stage: &'a Stage, prop: usize, pin: usize) -> Option<Pin<'a>> {
        let kind = &stage.plan(prop as u32).kind;
        let (name, is_driven) = match (pin, kind) {
            (ON, _) => ("on", kind.can_be_switched()),
            (OFF, _) => ("off", kind.can_be_switched()),
            (BROKEN, _) => ("broken", false),
            (LOCKED, _) => ("locked", matches!(kind, PropKind::Door { .. })),
            (OWN, PropKind::Item { .. }) => ("held", false),
            (OWN, PropKind::Device(Device::Crate)) => ("reset", true),
            _ => return None,
        };
        Some(Pin { is_driven, ..Pin::flag(name) })
    }

    fn read(&self, stage: &Stage, prop: usize, pin: usize) -> Value {
        let prop = &stage.props[prop];
        Value::from(match pin {
            ON => prop.on,
            OFF => !prop.on,
            BROKEN => prop.is_broken,
            LOCKED => prop.is_locked,
            _ => prop.carrier.is_some_and(|body| stage.bodies[body as usize].id.as_str() == PLAYER),
        })
    }

    fn drive(&self, world: &mut World, prop: usize, pin: usize, on: bool, events: &mut Vec<Event>) {
        let stage = &mut world.stage;
        match pin {
            ON | OFF => stage.switch(prop as u32, on == (pin == ON), events),
            LOCKED => {
                stage.props[prop].is_locked = on;
                stage.note_door(prop as u32);
            }
            _ if on => stage.move_prop(prop as u32, stage.plan(prop as u32).start.at),
            _ => {}
        }
    }
}
