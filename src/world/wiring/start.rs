//! A level's starting state, which is no press to its circuits by whatever way it reaches them.

use std::sync::Arc;

use crate::{
    circuit::Cause,
    world::{Stage, signals::Signal},
};

impl Stage {
    /// Tells each board of a new world how its bound inputs stand before anything has happened.
    pub(in crate::world) fn note_starting_inputs(&mut self) {
        let links = self.circuits.links.clone();
        if links.feeds.iter().all(Vec::is_empty) {
            return;
        }
        // Plates and boards are settled only to be read. The first tick does it in earnest.
        let props = self.props.clone();
        let mut instances = self.circuits.instances.clone();
        self.settle_props(&mut Vec::new());
        for &index in &links.order {
            let board = Arc::make_mut(&mut instances[index].board);
            for (input, sources) in &links.feeds[index] {
                board.start_input(input.name.clone(), self.is_any_on(sources));
            }
            self.circuits.instances[index].board = Arc::new(board.at_start(self.tick));
        }
        self.props = props;
        self.circuits.instances = instances;
    }

    /// Why these signals, ORed, have come to be `on`.
    pub(super) fn cause_of(&self, signals: &[Signal], on: bool) -> Cause {
        let mut cause = Cause::Event;
        for &signal in signals {
            if self.read_signal(signal).is_truthy() == on {
                cause = self.cause_of_one(signal);
                if cause == Cause::Event {
                    break;
                }
            }
        }
        cause
    }

    fn cause_of_one(&self, signal: Signal) -> Cause {
        if let Some((instance, port)) = signal.port() {
            let board = &self.circuits.instances[instance].board;
            return board.cause_of(board.circuit().ports[port].node, self.tick);
        }
        let is_starting = signal.prop().is_some_and(|prop| self.circuits.starting.contains(&prop));
        if is_starting { Cause::Start } else { Cause::Event }
    }
}
