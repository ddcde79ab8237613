//! One editor's stay: its requests on the way in, and the program's answers on the way out.

use std::{
    collections::BTreeSet,
    io::{self, ErrorKind},
    time::Instant,
};

use super::{channel::Channel, guard, protocol::*};
use crate::{
    id::Id,
    link::{Edit, GraphSource, Request, Snapshot},
};

/// One turn takes in no more messages than this, or bytes. The rest wait in the socket, which slows the sender.
const MOST_MESSAGES: usize = 32;
const MOST_BYTES: usize = 1 << 20;
/// Bytes that may wait to be sent before refusals are no longer added to them.
const FULL: usize = 2 << 20;
const LONGEST_REFUSAL: usize = 500;
const MOST_FORCED: usize = 1024;

#[derive(Debug)]
pub(super) struct Session {
    pub channel: Channel,
    /// When it is next to be worked, and next to be sent a snapshot.
    pub next_turn: Instant,
    pub next_update: Instant,
    /// Whether the editor has had a hand on the clock.
    pub holds_the_clock: bool,
    /// By agent and node.
    forced: BTreeSet<(Id, Id)>,
    served: u64,
    /// What it was last sent.
    last: Option<(u64, Snapshot)>,
    sources: Vec<GraphSource>,
}

impl Session {
    pub fn new(mut channel: Channel, welcome: Welcome, now: Instant) -> Self {
        channel.send_json(&ToEditor::Welcome(welcome));
        Self {
            channel,
            next_turn: now,
            next_update: now,
            holds_the_clock: false,
            forced: BTreeSet::new(),
            served: 0,
            last: None,
            sources: Vec::new(),
        }
    }

    /// The requests that have come and are within the limits. An error ends the session.
    pub fn requests(&mut self, now: Instant) -> io::Result<Vec<Request>> {
        let (mut requests, mut bytes) = (Vec::new(), 0);
        for _ in 0..MOST_MESSAGES {
            let Some((kind, content)) = self.channel.receive()? else { break };
            if kind != JSON {
                return Err(ErrorKind::InvalidData.into());
            }
            if let ToProgram::Request(request) = serde_json::from_slice(&content)? {
                self.served += 1;
                self.next_update = now;
                match guard::admit(request, content.len()).and_then(|request| self.note(request)) {
                    Ok(request) => {
                        // A drag along the timeline asks for many, and only the last is seen.
                        requests.pop_if(|last| {
                            matches!((&*last, &request), (Request::Seek(_), Request::Seek(_)))
                        });
                        requests.push(request);
                    }
                    Err(why) => self.refuse(why),
                }
            }
            bytes += content.len();
            if bytes > MOST_BYTES {
                break;
            }
        }
        // After reading and writing, as it may be the program that has been away.
        self.channel.flush()?;
        if now.saturating_duration_since(self.channel.heard.min(self.channel.drained)) > PATIENCE {
            return Err(ErrorKind::TimedOut.into());
        }
        Ok(requests)
    }

    /// Keeps track of what has to be undone when the editor goes.
    fn note(&mut self, request: Request) -> Result<Request, String> {
        match &request {
            Request::Pause(_)
            | Request::Step
            | Request::Speed(_)
            | Request::Seek(_)
            | Request::EndWhatIf { .. } => self.holds_the_clock = true,
            Request::Edit(Edit::Force { agent, node, succeeds: None }) => {
                self.forced.remove(&(agent.clone(), node.clone()));
            }
            Request::Edit(Edit::Force { .. }) if self.forced.len() >= MOST_FORCED => {
                return Err("Too many results are forced.".to_owned());
            }
            Request::Edit(Edit::Force { agent, node, .. }) => {
                _ = self.forced.insert((agent.clone(), node.clone()))
            }
            _ => {}
        }
        Ok(request)
    }

    /// The agents that it has forced a result on.
    pub fn forced_agents(&self) -> BTreeSet<&str> {
        self.forced.iter().map(|(agent, _)| agent.as_str()).collect()
    }

    pub fn refuse(&mut self, why: String) {
        if self.channel.backlog() < FULL {
            self.channel.send_json(&ToEditor::Refused(why.chars().take(LONGEST_REFUSAL).collect()));
        }
    }

    /// Whether the editor has taken all that it was sent. A slow one gets fewer snapshots.
    pub fn is_ready(&self) -> bool {
        self.channel.backlog() == 0
    }

    /// Sends the snapshot, unless it is the same as the last.
    pub fn update(&mut self, mut snapshot: Snapshot) {
        self.holds_the_clock |= snapshot.stop.is_some();
        let sources = Some(std::mem::take(&mut snapshot.sources)).filter(|new| *new != self.sources);
        let is_known = |(served, last): &(u64, Snapshot)| *served == self.served && *last == snapshot;
        if sources.is_none() && snapshot.stop.is_none() && self.last.as_ref().is_some_and(is_known) {
            return;
        }
        if let Some(sources) = &sources {
            self.sources.clone_from(sources);
        }
        self.last = Some((self.served, snapshot.clone()));
        if !self.channel.send_json(&ToEditor::Update(Box::new(Update {
            served: self.served,
            snapshot,
            sources,
        }))) {
            self.refuse("The program has too much to show at once.".to_owned());
        }
    }

    /// Call last in each turn. A failure shows on the next.
    pub fn end_turn(&mut self, now: Instant) {
        if self.is_ready() && now.saturating_duration_since(self.channel.spoke) >= HEARTBEAT {
            self.channel.send_json(&ToEditor::Ping);
        }
        _ = self.channel.flush();
    }
}
