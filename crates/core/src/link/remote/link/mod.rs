//! The program's end of the link.
//!
//! `tracing` is what happens as agents think. `serving` answers the editor for any program, and `rewinding` for one
//! that is a simulation. `offers` keeps the trees that the editor has sent.

mod offers;
mod rewinding;
mod serving;
mod tracing;

use std::{
    fmt::Display,
    io,
    net::SocketAddr,
    sync::Arc,
    time::{Duration, Instant},
};

use self::{offers::Offers, tracing::Tracer};
use super::{protocol::Welcome, server::Server, session::Session, socket_address};
use crate::{
    link::{
        Clock, Interest, Request, Stop, Vocabulary,
        trace::{Cursor, RATES},
    },
    tree::{Host, Registry, Tree},
};

/// With more agents than this, the editor is served less often.
const CROWD: usize = 1000;
/// Between turns at the socket, with few agents and in a crowd.
const TURN_INTERVALS: [Duration; 2] = [Duration::from_millis(8), Duration::from_millis(45)];
/// Between snapshots that no request has called for.
const UPDATE_INTERVALS: [Duration; 2] = [Duration::from_millis(12), Duration::from_millis(240)];

/// Lets `glassmind attach` watch and edit this program's trees, and keeps a trace of what they did.
///
/// ```no_run
/// # use glassmind_core::{link::Link, tree::{Registry, Task}};
/// # fn play(registry: Registry<()>, mut agents: Vec<(String, Task<()>, ())>) -> std::io::Result<()> {
/// # let (world, mut now) = ((), 0);
/// let mut link = Link::new(&registry);
/// link.listen(7700)?;
/// loop {
///     link.serve(&world, now, agents.iter_mut().map(|(id, task, host)| (&*id, task, host)));
///     while link.take_step() {
///         now += 1;
///         for (id, task, host) in &mut agents {
///             link.tick(id, task, host, &world, now);
///         }
///     }
///     // Draw, and wait for the next frame.
/// }
/// # }
/// ```
///
/// It starts no thread, and none of its calls waits for the editor. When that goes, in any way, the program runs on.
pub struct Link<H: Host> {
    registry: Registry<H>,
    ticks_per_second: f64,
    server: Option<Server>,
    session: Option<Session>,
    /// How many agents there were at the last count.
    agent_count: usize,
    tracer: Tracer<H>,
    /// What the editor has had of the trace.
    cursor: Cursor,
    /// It counts one frame as one step.
    clock: Clock,
    interest: Interest,
    offers: Offers<H>,
    /// A breakpoint that the editor has yet to hear of.
    stop: Option<Stop>,
}

/// What a turn at the socket has brought.
struct Turn {
    now: Instant,
    /// The session of an editor that has gone.
    ended: Option<Session>,
    requests: Vec<Request>,
    /// Whether the editor is to be answered.
    is_due: bool,
}

fn running_clock() -> Clock {
    Clock::new(1.0 / Clock::LONGEST_FRAME)
}

impl<H: Host> Link<H> {
    /// A link for trees of this registry. It traces, and has no socket until it is told to [listen](Self::listen).
    pub fn new(registry: &Registry<H>) -> Self {
        Self {
            registry: registry.clone(),
            ticks_per_second: H::TICKS_PER_SECOND.clamp(*RATES.start(), *RATES.end()),
            server: None,
            session: None,
            agent_count: 0,
            tracer: Tracer::default(),
            cursor: Cursor::default(),
            clock: running_clock(),
            interest: Interest::default(),
            offers: Offers::default(),
            stop: None,
        }
    }

    /// Listens for an editor on this computer, at a [port or an address](socket_address). Gives the address, which
    /// for port 0 has the port that the system chose.
    ///
    /// # Errors
    /// The port is taken, or other computers could reach the address.
    pub fn listen(&mut self, address: impl Display) -> io::Result<SocketAddr> {
        self.bind(&address.to_string(), None)
    }

    /// Listens at any address, for an editor that has this token. Nothing is encrypted, not even the token.
    ///
    /// # Errors
    /// The port is taken, or the token is not 16 to 256 ASCII characters with no spaces.
    pub fn listen_with_token(&mut self, address: impl Display, token: &str) -> io::Result<SocketAddr> {
        self.bind(&address.to_string(), Some(token))
    }

    fn bind(&mut self, address: &str, token: Option<&str>) -> io::Result<SocketAddr> {
        self.server.insert(Server::bind(socket_address(address)?, token)?).address()
    }

    /// Whether an editor is attached.
    pub fn is_attached(&self) -> bool {
        self.session.is_some()
    }

    /// Says how many ticks make a second, if the host's [constant](Host::TICKS_PER_SECOND) does not. An editor learns
    /// of it as it attaches.
    pub fn set_ticks_per_second(&mut self, rate: f64) {
        if RATES.contains(&rate) {
            self.ticks_per_second = rate;
        }
    }

    /// The editor's version of a tree while one is attached that has changed it, or else the tree itself.
    ///
    /// A new agent that starts on an older version is moved to that within a quarter of a second anyway.
    pub fn newest<'a>(&'a self, tree: &'a Arc<Tree<H>>) -> &'a Arc<Tree<H>> {
        self.offers.newer_than(tree).unwrap_or(tree)
    }

    /// Reads from the editor if it is time to, and lets a new one in. `sends_trace` is for its welcome.
    fn begin_turn(&mut self, sends_trace: bool) -> Option<Turn> {
        let server = self.server.as_mut()?;
        let mut turn = Turn { now: Instant::now(), ended: None, requests: Vec::new(), is_due: false };
        if let Some(session) = &mut self.session {
            if turn.now < session.next_turn && self.stop.is_none() {
                return None;
            }
            session.next_turn = turn.now + TURN_INTERVALS[usize::from(self.agent_count > CROWD)];
            match session.requests(turn.now) {
                Ok(requests) => turn.requests = requests,
                Err(_) => {
                    // The next editor waits for the next turn, so that it finds all of this one undone.
                    return Some(Turn { ended: self.session.take(), ..turn });
                }
            }
        }
        if let Some(channel) = server.admit(turn.now, self.session.is_some()) {
            let program =
                std::env::current_exe().ok().and_then(|path| Some(path.file_stem()?.to_str()?.to_owned()));
            let welcome = Welcome {
                program: program.unwrap_or_default(),
                ticks_per_second: self.ticks_per_second,
                sends_trace,
                vocabulary: Vocabulary::of(&self.registry),
            };
            let mut session = Session::new(channel, welcome, turn.now);
            session.end_turn(turn.now);
            self.session = Some(session);
            self.cursor = Cursor::default();
            // The program may have lent no more agents than were wanted before.
            return None;
        }
        let session = self.session.as_mut()?;
        turn.is_due = session.is_ready() && (turn.now >= session.next_update || self.stop.is_some());
        if turn.is_due {
            session.next_update = turn.now + UPDATE_INTERVALS[usize::from(self.agent_count > CROWD)];
        }
        Some(turn)
    }

    fn refuse(&mut self, why: String) {
        if let Some(session) = &mut self.session {
            session.refuse(why);
        }
    }
}

impl<H: Host> std::fmt::Debug for Link<H> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Link")
            .field("server", &self.server)
            .field("is_attached", &self.is_attached())
            .finish_non_exhaustive()
    }
}
