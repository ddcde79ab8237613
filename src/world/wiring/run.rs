//! One tick of a level's circuits: signals in, settle, signals out.

use std::sync::Arc;

use crate::{
    circuit::{Cause, format::split_pin},
    expr::Value,
    id::Id,
    world::{Event, Stage, World, signals::Signal},
};

impl Stage {
    pub(super) fn is_any_on(&self, signals: &[Signal]) -> bool {
        signals.iter().any(|&signal| self.read_signal(signal).is_truthy())
    }

    /// A loop's signal is fixed before the tick begins, so channels need no order.
    fn carry_channels(&mut self) {
        let (links, now) = (self.circuits.links.clone(), self.tick);
        let instances = &mut self.circuits.instances;
        for members in &links.channels {
            let mut on = false;
            for member in members {
                let board = &mut instances[member.instance].board;
                if !board.is_idle(now) {
                    Arc::make_mut(board).advance(now);
                }
                on |= board.value(member.sent);
            }
            let cause = Cause::of_all(members.iter().filter_map(|member| {
                let board = &instances[member.instance].board;
                (board.value(member.sent) == on).then(|| board.cause_of(member.sent, now))
            }));
            for member in members {
                instances[member.instance].give(member.received, on, cause);
            }
        }
    }

    /// Gives the sinks whose drivers have changed.
    fn settle_circuits(&mut self, events: &mut Vec<Event>) -> Vec<usize> {
        self.carry_channels();
        let (links, mut stirred) = (self.circuits.links.clone(), Vec::new());
        for &index in &links.order {
            for (input, sources) in &links.feeds[index] {
                let on = self.is_any_on(sources);
                let cause = self.cause_of(sources, on);
                self.circuits.instances[index].feed(input, on, cause);
            }
            let instance = &mut self.circuits.instances[index];
            if instance.board.is_idle(self.tick) {
                continue;
            }
            let circuit = instance.circuit().clone();
            Arc::make_mut(&mut instance.board).settle(self.tick, |node, on| {
                stirred.extend(links.sinks_of.get(&(index, node)).into_iter().flatten());
                if circuit.notifies(node) {
                    events.push(Event::Notified {
                        circuit: instance.id.clone(),
                        node: circuit.id_of(node).clone(),
                        on,
                    });
                }
            });
        }
        self.circuits.starting.clear();
        stirred.sort_unstable();
        stirred.dedup();
        stirred
    }
}

impl World {
    /// For after the bodies have moved and the props have sensed them.
    /// `writers` has at least the agents that have set a signal, in order.
    pub(in crate::world) fn run_circuits(&mut self, writers: &[usize], events: &mut Vec<Event>) {
        let mut writes = Vec::new();
        for &agent in writers {
            writes.append(&mut self.agents[agent].mind.signal_writes);
        }
        self.stage.begin_switching();
        for (name, value) in writes {
            self.write_signal(name, value, events);
        }
        for sink in self.stage.settle_circuits(events) {
            self.drive_sink(sink, Cause::Start, events);
        }
        self.stage.end_switching();
    }

    /// Shows the effect of a command at once, with no time passing.
    pub(super) fn resettle_circuits(&mut self, events: &mut Vec<Event>) {
        // Or the circuits' first values would be those of an empty level.
        if self.stage.tick == 0 {
            self.stage.settle_props(events);
        }
        self.stage.settle_circuits(events);
        self.stage.begin_switching();
        for sink in 0..self.stage.circuits.links.sinks.len() {
            self.drive_sink(sink, Cause::Start, events);
        }
        self.stage.end_switching();
        self.stage.light_bodies();
    }

    fn write_signal(&mut self, name: Id, value: Value, events: &mut Vec<Event>) {
        if split_pin(&name).1.is_none() && self.stage.pins_of(&name).next().is_none() {
            self.stage.circuits.loose.insert(name, value);
        } else if let Err(reason) = self.set_signal(&name, value.is_truthy(), events) {
            events.push(Event::Refused(reason));
        }
    }

    /// Trees and commands share one driver, which is ORed with any circuits on the pin.
    pub(in crate::world) fn set_signal(
        &mut self,
        name: &str,
        on: bool,
        events: &mut Vec<Event>,
    ) -> Result<(), String> {
        let signal = self.stage.check_signal(name, true).map_err(|fault| fault.message)?;
        let name = self.stage.whole_name(name).unwrap_or_default();
        let circuits = &mut self.stage.circuits;
        match circuits.links.sink_named(&name) {
            Some(sink) => {
                if on {
                    circuits.held.insert(name);
                } else {
                    circuits.held.remove(&name);
                }
                self.drive_sink(sink, Cause::Event, events);
            }
            None => self.drive(signal, on, events),
        }
        Ok(())
    }

    /// `cause` is `Start` if only its drivers can have changed, which then have their own causes.
    fn drive_sink(&mut self, index: usize, cause: Cause, events: &mut Vec<Event>) {
        let links = self.stage.circuits.links.clone();
        let sink = &links.sinks[index];
        let on = self.stage.circuits.held.contains(&sink.name) || self.stage.is_any_on(&sink.drivers);
        if self.stage.circuits.driven.insert(sink.name.clone(), on) == Some(on) {
            return;
        }
        let before = self.stage.read_signal(sink.signal);
        self.drive(sink.signal, on, events);
        if let Some(prop) = sink.signal.prop()
            && self.stage.read_signal(sink.signal) != before
        {
            if cause == Cause::Start && self.stage.cause_of(&sink.drivers, on) == Cause::Start {
                self.stage.circuits.starting.insert(prop);
            } else {
                self.stage.circuits.starting.remove(&prop);
            }
        }
    }
}
