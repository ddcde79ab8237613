//! What has arrived and awaits a tick. Its size is bounded, whatever is sent.

use std::{
    collections::{BTreeMap, VecDeque},
    fmt,
    net::IpAddr,
    time::Instant,
};

use super::Reading;
#[cfg(not(target_arch = "wasm32"))]
use super::address_matches;

/// Addresses that are kept track of, among those that the level maps and again among the rest.
#[cfg(not(target_arch = "wasm32"))]
pub(super) const MOST_CHANNELS: usize = 64;
/// Messages to one address that wait for a tick. The newest are kept.
#[cfg(not(target_arch = "wasm32"))]
pub(super) const MOST_WAITING: usize = 8;

/// What has come to one address.
#[derive(Clone, Debug)]
pub(crate) struct Channel {
    pub is_mapped: bool,
    pub messages: u64,
    pub latest: Vec<f64>,
    pub sender: IpAddr,
    pub arrived: Instant,
    waiting: VecDeque<Vec<f64>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Traffic {
    pub channels: BTreeMap<String, Channel>,
    /// Messages that were understood.
    pub messages: u64,
    /// Packets that were not OSC.
    pub malformed: u64,
    /// Packets and messages that came faster than the game takes them.
    pub dropped: u64,
    patterns: Vec<String>,
}

impl fmt::Display for Traffic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "OSC: {} received, {} malformed, {} dropped", self.messages, self.malformed, self.dropped)
    }
}

impl Traffic {
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn add(&mut self, Reading { address, values }: Reading, sender: IpAddr, arrived: Instant) {
        self.messages += 1;
        let is_mapped = self.patterns.iter().any(|pattern| address_matches(pattern, &address));
        if !self.channels.contains_key(&address) {
            self.make_room(is_mapped);
        }
        let (latest, waiting) = Default::default();
        let new = Channel { is_mapped, messages: 0, latest, sender, arrived, waiting };
        let channel = self.channels.entry(address).or_insert(new);
        if is_mapped {
            if channel.waiting.len() == MOST_WAITING {
                channel.waiting.pop_front();
                self.dropped += 1;
            }
            channel.waiting.push_back(values.clone());
        }
        channel.messages += 1;
        channel.latest = values;
        channel.sender = sender;
        channel.arrived = arrived;
    }

    /// Forgets the address that has been silent longest. Unmapped ones never crowd out a mapped one.
    #[cfg(not(target_arch = "wasm32"))]
    fn make_room(&mut self, is_mapped: bool) {
        let rivals = self.channels.iter().filter(|(_, channel)| channel.is_mapped == is_mapped);
        if rivals.clone().count() >= MOST_CHANNELS {
            let stalest =
                rivals.min_by_key(|(_, channel)| channel.arrived).map(|(address, _)| address.clone());
            let forgotten = stalest.and_then(|address| self.channels.remove(&address));
            self.dropped += forgotten.map_or(0, |channel| channel.waiting.len() as u64);
        }
    }

    /// Starts afresh if the patterns are not those that it has.
    pub(super) fn map<'a>(&mut self, patterns: impl Iterator<Item = &'a str> + Clone) {
        if !patterns.clone().eq(self.patterns.iter().map(String::as_str)) {
            self.patterns = patterns.map(str::to_owned).collect();
            self.channels.clear();
        }
    }

    pub(super) fn take(&mut self) -> Vec<Reading> {
        let waiting = self.channels.iter_mut().flat_map(|(address, channel)| {
            channel.waiting.drain(..).map(|values| Reading { address: address.clone(), values })
        });
        waiting.collect()
    }
}
