//! Loop channels that have only one end.

use std::collections::BTreeSet;

use super::uses::find;
use crate::{
    circuit::Circuit,
    document::{Json, Report, Span, did_you_mean, quoted},
    world::Instance,
};

/// The channels that are sent on and never listened to, and those of which the opposite holds.
fn loose_ends<'a>(circuits: impl Iterator<Item = &'a Circuit>) -> [BTreeSet<&'a str>; 2] {
    let (mut sent, mut heard) = (BTreeSet::new(), BTreeSet::new());
    for circuit in circuits {
        for channel in &circuit.channels {
            sent.extend(circuit.sends_on(channel).then_some(channel.name.as_str()));
            heard.extend(circuit.listens_to(channel).then_some(channel.name.as_str()));
        }
    }
    [&sent - &heard, &heard - &sent]
}

fn span_of_channel(name: &str, json: &Json) -> Option<Span> {
    find(json, &|node| node.text_of("channel") == Some(name)).map(|node| node.span_of("channel"))
}

pub(super) fn check_ends(instances: &[Instance], sources: &[Json], report: &mut Report) {
    let [unheard, unsent] = loose_ends(instances.iter().map(|instance| &**instance.circuit()));
    for (instance, json) in instances.iter().zip(sources) {
        for name in instance.circuit().channels.iter().map(|channel| channel.name.as_str()) {
            let (lack, others, remedy) = if unheard.contains(name) {
                ("receives from", &unsent, "lead a wire out of a loop of this channel")
            } else if unsent.contains(name) {
                ("sends on", &unheard, "lead a wire into a loop of this channel")
            } else {
                continue;
            };
            let remedy = if others.is_empty() {
                remedy.to_owned()
            } else {
                did_you_mean(name, others.iter().copied())
            };
            let span = span_of_channel(name, json).unwrap_or(json.span_of("graph"));
            report.warning(span, format!("nothing in the level {lack} the channel {}", quoted(name)), remedy);
        }
    }
}

/// By itself a circuit may well hold one end of a channel, but hardly two that differ in letter case alone.
pub(in crate::project) fn check_channel_case(circuit: &Circuit, json: &Json, report: &mut Report) {
    let [unheard, unsent] = loose_ends(std::iter::once(circuit));
    for name in unsent {
        if let Some(other) = unheard.iter().find(|other| other.eq_ignore_ascii_case(name)) {
            let message = format!("nothing here sends on the channel {}: letter case matters", quoted(name));
            let span = span_of_channel(name, json).unwrap_or(json.span);
            report.warning(span, message, format!("did you mean {}?", quoted(other)));
        }
    }
}
