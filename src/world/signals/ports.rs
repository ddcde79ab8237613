//! The pins of a level's circuits: their outputs, their inputs and the nodes that notify.

use super::{Family, Pin};
use crate::{
    circuit::Role,
    expr::Value,
    id::Id,
    world::{Event, Stage, World},
};

pub(super) struct Ports;

impl Family for Ports {
    fn ids(&self, stage: &Stage) -> Vec<Id> {
        stage.circuits.instances.iter().map(|instance| instance.id.clone()).collect()
    }

    fn pin<'a>(&self, stage: &'a Stage, instance: usize, pin: usize) -> Option<Pin<'a>> {
        let port = stage.circuits.instances[instance].circuit().ports.get(pin)?;
        Some(Pin { is_driven: port.role == Role::Input, ..Pin::flag(&port.name) })
    }

    fn read(&self, stage: &Stage, instance: usize, pin: usize) -> Value {
        let instance = &stage.circuits.instances[instance];
        instance.board.value(instance.circuit().ports[pin].node).into()
    }

    fn drive(&self, world: &mut World, instance: usize, pin: usize, on: bool, _: &mut Vec<Event>) {
        world.stage.circuits.instances[instance].hold(pin, on);
    }
}
