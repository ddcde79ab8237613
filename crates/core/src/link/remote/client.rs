//! The editor's end of the link.

use std::{
    net::SocketAddr,
    time::{Duration, Instant},
};

use super::{
    connection::{Connection, Incoming, LinkError},
    protocol::{JSON, PATIENCE, TRACE, ToEditor, Update, Welcome},
};
use crate::link::{
    Edit, Interest, Request, Snapshot, TracePlayer, Vocabulary,
    trace::{LATEST_TICK, RATES},
};

/// Of a frame, for taking in messages. A long trace comes in over several.
const READING_TIME: Duration = Duration::from_millis(40);
/// News that nobody takes is dropped, the oldest first.
const MOST_NEWS: usize = 16;

/// What a [`Client`] has to tell besides snapshots.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum News {
    /// It has attached, perhaps to a program that has started again, which has these nodes and keys.
    Attached(Vocabulary),
    /// Something was not done, for this reason.
    Refused(String),
}

/// One run of the program, as far as it has been heard from.
#[derive(Debug)]
struct Program {
    name: String,
    /// Its past, unless it keeps that itself.
    trace: Option<TracePlayer>,
    /// Whether the newest tick of that is on show.
    is_live: bool,
    latest: Option<Snapshot>,
    /// How many requests it has been sent, and has dealt with.
    sent: u64,
    served: u64,
    /// As it will be once it has dealt with them all.
    paused: Option<bool>,
}

/// Another process, as the editor sees it: give the editor a [`snapshot`](Self::snapshot) on each frame, and
/// [`serve`](Self::serve) its requests.
///
/// When the program goes, its last trace stays on show, and the client attaches again as soon as it is back.
#[derive(Debug)]
pub struct Client {
    address: SocketAddr,
    connection: Connection,
    program: Option<Program>,
    /// Whether the connection's first message is yet to come.
    awaits_welcome: bool,
    /// `None` while attached.
    fault: Option<LinkError>,
    heard: Instant,
    interest: Option<Box<Interest>>,
    news: Vec<News>,
}

impl Client {
    /// Attaches whenever there is a program at the address, and does not wait for that.
    pub fn new(address: SocketAddr, token: Option<&str>) -> Self {
        Self {
            address,
            connection: Connection::start(address, token.unwrap_or_default().to_owned()),
            program: None,
            awaits_welcome: false,
            fault: Some(LinkError::Unreachable("not yet tried".to_owned())),
            heard: Instant::now(),
            interest: None,
            news: Vec::new(),
        }
    }

    /// Attaches now, and waits for the program's first snapshot.
    ///
    /// # Errors
    /// Why the first try failed.
    pub fn connect(address: SocketAddr, token: Option<&str>) -> Result<Self, LinkError> {
        let mut client = Self::new(address, token);
        let mut opened = None;
        while client.program.as_ref().is_none_or(|program| program.latest.is_none()) {
            if opened.is_some_and(|then: Instant| then.elapsed() > PATIENCE) {
                return Err(LinkError::Silent);
            }
            match client.connection.receive() {
                Some(incoming) => {
                    opened.get_or_insert_with(Instant::now);
                    client.take(incoming)?;
                }
                None => std::thread::sleep(Duration::from_millis(2)),
            }
        }
        Ok(client)
    }

    /// Where the program is looked for.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The name of the executable that it is attached to, or last was.
    pub fn program(&self) -> Option<&str> {
        self.program.as_ref().map(|program| program.name.as_str())
    }

    /// Why it is not attached, unless it is.
    pub fn fault(&self) -> Option<&LinkError> {
        self.fault.as_ref()
    }

    /// Whether the program, although attached, has said nothing for some seconds. It may be loading, or in a debugger.
    pub fn is_stalled(&self) -> bool {
        self.fault.is_none() && self.heard.elapsed() > PATIENCE / 2
    }

    /// What has happened since the last call. Take it after each snapshot.
    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    fn tell(&mut self, news: News) {
        if self.news.len() >= MOST_NEWS {
            let refusal = self.news.iter().position(|news| matches!(news, News::Refused(_)));
            self.news.remove(refusal.unwrap_or(0));
        }
        self.news.push(news);
    }

    fn take(&mut self, incoming: Incoming) -> Result<(), LinkError> {
        match incoming {
            Incoming::Opened => self.awaits_welcome = true,
            Incoming::Failed(error) => {
                self.awaits_welcome = false;
                return Err(error);
            }
            // What is left of a connection that has been refused.
            Incoming::Message(..) if self.fault.is_some() && !self.awaits_welcome => {}
            Incoming::Message(kind, content) => {
                self.heard = Instant::now();
                if self.take_message(kind, &content).is_none() {
                    self.connection.refuse();
                    return Err(LinkError::Malformed);
                }
            }
        }
        Ok(())
    }

    /// `None` if it is malformed.
    fn take_message(&mut self, kind: u8, content: &[u8]) -> Option<()> {
        let is_first = std::mem::take(&mut self.awaits_welcome);
        if kind == TRACE && !is_first {
            let trace = self.program.as_mut()?.trace.as_mut()?;
            let had_left_out = trace.has_left_out();
            trace.take(content).ok()?;
            if trace.has_left_out() && !had_left_out {
                let why = "Some agents cannot be shown: their trees do not fit the registry that the link was given.";
                self.tell(News::Refused(why.to_owned()));
            }
            return Some(());
        }
        (kind == JSON).then_some(())?;
        match (serde_json::from_slice(content).ok()?, is_first) {
            (ToEditor::Welcome(welcome), true) => self.welcome(welcome)?,
            (ToEditor::Welcome(_), false) | (_, true) => return None,
            (ToEditor::Update(update), _) => self.program.as_mut()?.update(*update)?,
            (ToEditor::Refused(why), _) => self.tell(News::Refused(why.chars().take(500).collect())),
            (ToEditor::Ping, _) => {}
        }
        Some(())
    }

    fn welcome(
        &mut self,
        Welcome { program, ticks_per_second, sends_trace, vocabulary }: Welcome,
    ) -> Option<()> {
        let trace = if sends_trace {
            Some(TracePlayer::new(vocabulary.clone(), ticks_per_second).ok()?)
        } else {
            None
        };
        let name = program.chars().take(100).collect();
        self.program =
            Some(Program { name, trace, is_live: true, latest: None, sent: 0, served: 0, paused: None });
        self.fault = None;
        self.tell(News::Attached(vocabulary));
        if let Some(interest) = self.interest.take() {
            self.serve(Request::Watch(interest));
        }
        Some(())
    }

    /// Takes in what the program has sent, and says how it stands. It does not wait.
    pub fn snapshot(&mut self) -> Snapshot {
        let start = Instant::now();
        while let Some(incoming) = self.connection.receive() {
            if let Err(error) = self.take(incoming) {
                self.fault = Some(error);
            }
            if start.elapsed() > READING_TIME {
                break;
            }
        }
        let has_agent = self.interest.as_ref().is_some_and(|interest| interest.agent.is_some());
        match &mut self.program {
            Some(program) => program.snapshot(self.fault.is_none(), has_agent),
            None => Snapshot::still(),
        }
    }

    /// Passes on a request of the editor's. While it is not attached, only those about the past have any effect.
    pub fn serve(&mut self, request: Request) {
        if let Request::Watch(interest) = &request {
            self.interest = Some(interest.clone());
        }
        let Some(program) = &mut self.program else { return };
        let Some(request) = program.route(request).filter(|_| self.fault.is_none()) else { return };
        match request {
            Request::Pause(paused) => program.paused = Some(paused),
            Request::Step | Request::Seek(_) => program.paused = Some(true),
            _ => {}
        }
        program.sent += 1;
        self.connection.send(request);
    }
}

impl Program {
    /// `None` if it has numbers that no program gives.
    fn update(&mut self, Update { served, mut snapshot, sources }: Update) -> Option<()> {
        let history = &snapshot.history;
        let is_in_order =
            self.trace.is_some() || [history.start, snapshot.tick, history.end, LATEST_TICK].is_sorted();
        let counts = snapshot.roster.iter().flat_map(|roster| [roster.first, roster.found]);
        let fits = counts.into_iter().all(|count| u32::try_from(count).is_ok());
        (is_in_order && fits && snapshot.tick <= LATEST_TICK && RATES.contains(&snapshot.ticks_per_second))
            .then_some(())?;
        let before = self.latest.take().unwrap_or_default();
        snapshot.sources = sources.unwrap_or(before.sources);
        snapshot.stop = snapshot.stop.or(before.stop);
        self.latest = Some(snapshot);
        self.served = served;
        self.paused.take_if(|_| served >= self.sent);
        Some(())
    }

    /// Carries out what concerns the trace, and gives what the program has to be asked.
    fn route(&mut self, request: Request) -> Option<Request> {
        let Some(trace) = &mut self.trace else { return Some(request) };
        let [shown, end] = trace.ticks();
        let tick = match &request {
            Request::Watch(interest) => {
                // Only the program can stop in time.
                trace.serve(Request::Watch(Box::new(Interest {
                    breakpoints: Vec::new(),
                    ..*interest.clone()
                })));
                return Some(request);
            }
            Request::Seek(tick) => *tick,
            Request::Step if !self.is_live => shown + 1,
            // These are about the present.
            Request::Pause(false)
            | Request::Edit(Edit::SetKey { .. } | Edit::Force { .. } | Edit::Assign { .. }) => {
                self.is_live = true;
                return Some(request);
            }
            Request::TakeOver | Request::EndWhatIf { .. } => return None,
            _ => return Some(request),
        };
        trace.serve(Request::Seek(tick));
        self.is_live = tick >= end;
        Some(Request::Pause(true))
    }

    fn snapshot(&mut self, is_attached: bool, has_agent: bool) -> Snapshot {
        let Some(latest) = &mut self.latest else { return Snapshot::still() };
        let mut present = Snapshot { stop: latest.stop.take(), ..latest.clone() };
        present.paused = !is_attached || self.paused.unwrap_or(present.paused);
        if self.served < self.sent || !is_attached {
            // They would be taken to say that the program has other trees than the editor.
            present.sources.clear();
        }
        let Some(trace) = &mut self.trace else { return present };
        if self.is_live {
            trace.catch_up();
        }
        trace.serve(Request::Pause(present.paused || !self.is_live));
        let traced = trace.snapshot();
        let has_nobody = traced.agent_count == 0;
        let mut snapshot = Snapshot {
            speed: present.speed,
            agent_count: present.agent_count.max(traced.agent_count),
            in_use: present.in_use,
            stop: present.stop,
            ..traced
        };
        if !self.is_live || !is_attached {
            return snapshot;
        }
        snapshot.roster = present.roster;
        snapshot.sources = present.sources;
        snapshot.values = present.values;
        if !has_agent {
            snapshot.graph = present.graph;
            snapshot.nodes = present.nodes;
            snapshot.inner = present.inner;
        }
        // The trace stands still while nobody is in it.
        if has_nobody && present.tick > snapshot.tick {
            snapshot.tick = present.tick;
            if snapshot.history.start == snapshot.history.end {
                snapshot.history.start = present.tick;
            }
            snapshot.history.end = present.tick;
        }
        snapshot
    }
}
