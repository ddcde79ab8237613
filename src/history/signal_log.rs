//! When the signals of a level's props and circuits changed.

use std::collections::BTreeSet;

use glassmind_core::debug::Tracks;

use super::{Mark, MarkKind, words::on_or_off};
use crate::{
    circuit::Role,
    id::Id,
    world::{Signal, Stage},
};

/// Of the outputs that change on one tick.
const MOST_MARKS: usize = 4;

#[derive(Debug, Default)]
pub(super) struct SignalLog {
    /// By `entity.pin`.
    pub changes: Tracks,
    /// Those of the changes that were to on.
    pub rises: Tracks,
    watched: Option<Vec<Watched>>,
}

#[derive(Debug)]
struct Watched {
    name: Id,
    signal: Signal,
    is_on: bool,
    /// Props are marked by their events, and inputs follow from them.
    is_output: bool,
}

fn worth_watching(stage: &Stage) -> Vec<Watched> {
    let mut names: BTreeSet<(Id, bool)> =
        stage.props().map(|(_, plan, _)| (plan.id.clone(), false)).collect();
    for instance in &stage.circuits.instances {
        let ports = instance.circuit().ports.iter();
        names.extend(
            ports.map(|port| (format!("{}.{}", instance.id, port.name).into(), port.role != Role::Input)),
        );
        names.extend(stage.links_of(instance).into_iter().map(|link| (link.signal, false)));
    }
    let watched = names.into_iter().filter_map(|(name, is_output)| {
        let signal = stage.find_signal(&name)?;
        Some(Watched {
            name: stage.whole_name(&name)?,
            signal,
            is_on: stage.read_signal(signal).is_truthy(),
            is_output,
        })
    });
    watched.collect()
}

impl SignalLog {
    /// Call before a tick's edits.
    pub fn resume(&mut self, stage: &Stage) {
        self.watched.get_or_insert_with(|| worth_watching(stage));
    }

    /// Call after any command that may have edited a circuit, which renumbers the signals.
    pub fn rewire(&mut self, stage: &Stage) {
        let old = self.watched.replace(worth_watching(stage)).unwrap_or_default();
        let was_on: std::collections::BTreeMap<_, _> =
            old.into_iter().map(|old| (old.name, old.is_on)).collect();
        for watched in self.watched.iter_mut().flatten() {
            watched.is_on = was_on.get(&watched.name).copied().unwrap_or(watched.is_on);
        }
    }

    pub fn note(&mut self, stage: &Stage) -> Vec<Mark> {
        let (tick, mut marks) = (stage.tick, Vec::new());
        for watched in self.watched.iter_mut().flatten() {
            let is_on = stage.read_signal(watched.signal).is_truthy();
            if std::mem::replace(&mut watched.is_on, is_on) != is_on {
                self.changes.note(&watched.name, tick);
                if is_on {
                    self.rises.note(&watched.name, tick);
                }
                if watched.is_output && marks.len() < MOST_MARKS {
                    let text = format!("{} turns {}", watched.name, on_or_off(is_on));
                    marks.push(Mark {
                        tick,
                        kind: MarkKind::Signal,
                        witness: None,
                        subject: None,
                        text: text.into(),
                    });
                }
            }
        }
        marks
    }

    pub fn forget_after(&mut self, tick: u64) {
        self.changes.forget_after(tick);
        self.rises.forget_after(tick);
        self.watched = None;
    }
}
