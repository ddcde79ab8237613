//! The timeline and why, for a circuit's signals.

use super::probe::watched;
use crate::{
    circuit::Role,
    history::{Explanation, explain_signal},
    link::{Answer, Interest, Snapshot},
    playback::Playback,
    world::World,
};

/// Of a circuit with many outputs.
const MOST_SIGNALS: usize = 12;
/// An answer may be of a run that is studied to within this many ticks.
const MOST_BEHIND: u64 = 45;

/// The selected input or output, or else every output.
fn selected_signals(interest: &Interest, world: &World) -> Vec<String> {
    let Some((instance, prefix)) = watched(interest, world) else { return Vec::new() };
    let (ports, selected) =
        (&instance.circuit().ports, interest.node.as_deref().filter(|_| prefix.is_empty()));
    let port = ports.iter().find(|port| Some(port.name.as_str()) == selected);
    let outputs = ports.iter().filter(|other| port.is_none() && other.role == Role::Output);
    port.into_iter().chain(outputs).map(|port| format!("{}.{}", instance.id, port.name)).collect()
}

/// Puts the circuit's signals in the place of an agent's nodes.
pub fn add_history(snapshot: &mut Snapshot, interest: &Interest, playback: &Playback) {
    let (world, chronicle) = (&playback.world, &playback.timeline.chronicle);
    let signals = selected_signals(interest, world);
    if let Some(track) = snapshot.track.as_mut().filter(|_| interest.node.is_some()) {
        track.spans =
            signals.iter().flat_map(|name| chronicle.observer.signal_changes(name)).copied().collect();
    }
    snapshot.why = interest.why.then(|| {
        if signals.is_empty() {
            return Answer::Refused("the level uses no output of this circuit".to_owned());
        }
        if chronicle.tick() + MOST_BEHIND < world.tick() {
            return Answer::Reading(
                chronicle.ticks() as f32 / (chronicle.ticks() + world.tick() - chronicle.tick()) as f32,
            );
        }
        let lines = signals
            .iter()
            .take(MOST_SIGNALS)
            .flat_map(|name| explain_signal(&world.stage, chronicle, name).lines);
        Answer::Given { tick: world.tick(), explanation: Explanation { lines: lines.collect() } }
    });
}
