//! The pins of lights and props.

use super::{Family, Pin};
use crate::{
    expr::Value,
    id::Id,
    world::{
        Event, Stage, World,
        props::{kind::PropPin, rules::LiveProp},
    },
};

pub(super) struct Props;

const ON: usize = 0;
const OFF: usize = 1;
const BROKEN: usize = 2;
const LOCKED: usize = 3;
/// The first of those that its kind adds.
const OWN: usize = 4;

fn own_pin(stage: &Stage, prop: usize, pin: usize) -> Option<&'static PropPin> {
    stage.plan(prop as u32).kind.info().pins.get(pin.checked_sub(OWN)?)
}

impl Family for Props {
    fn ids(&self, stage: &Stage) -> Vec<Id> {
        stage.props().map(|(_, plan, _)| plan.id.clone()).collect()
    }

    fn pin<'a>(&self, stage: &'a Stage, prop: usize, pin: usize) -> Option<Pin<'a>> {
        let info = stage.plan(prop as u32).kind.info();
        let (name, is_driven) = match pin {
            ON => ("on", info.can_be_switched),
            OFF => ("off", info.can_be_switched),
            BROKEN => ("broken", false),
            LOCKED => ("locked", info.is_door),
            _ => {
                let own = own_pin(stage, prop, pin)?;
                return Some(Pin {
                    name: own.name,
                    value_type: own.value_type,
                    is_driven: own.drive.is_some(),
                });
            }
        };
        Some(Pin { is_driven, ..Pin::flag(name) })
    }

    fn read(&self, stage: &Stage, prop: usize, pin: usize) -> Value {
        let state = &stage.props[prop];
        match pin {
            ON => state.on.into(),
            OFF => (!state.on).into(),
            BROKEN => state.is_broken.into(),
            LOCKED => state.is_locked.into(),
            _ => own_pin(stage, prop, pin).map_or(Value::Null, |own| (own.read)(stage, state)),
        }
    }

    fn drive(&self, world: &mut World, prop: usize, pin: usize, on: bool, events: &mut Vec<Event>) {
        let stage = &mut world.stage;
        match pin {
            ON | OFF => stage.switch(prop as u32, on == (pin == ON), events),
            LOCKED => {
                stage.props[prop].is_locked = on;
                stage.note_door(prop as u32);
            }
            _ => {
                if let Some(drive) = own_pin(stage, prop, pin).and_then(|own| own.drive) {
                    drive(&mut LiveProp { stage, index: prop as u32, events }, on);
                }
            }
        }
    }
}
