//! The editor's socket. It has a thread, so that a window that is hidden and draws no frames still answers the program.

use std::{
    collections::VecDeque,
    fmt,
    io::{self, ErrorKind},
    net::{SocketAddr, TcpStream},
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
    thread::sleep,
    time::{Duration, Instant},
};

use super::{channel::Channel, protocol::*, server::is_token};
use crate::link::Request;

/// Between looks at the socket, and between tries to reach a program that is not there.
const REST: Duration = Duration::from_millis(4);
const RETRY: Duration = Duration::from_millis(250);
/// Bytes that wait for the window, or for the program. Past that, nothing more is read or the connection is dropped.
const FULL: usize = 32 << 20;
/// About what a message costs beside its content.
const OVERHEAD: usize = 64;

/// Why a program could not be attached to. `Display` gives one line, with a remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkError {
    /// Nothing listens there, for this reason.
    Unreachable(String),
    /// What listens there says nothing.
    Silent,
    /// It speaks some other protocol.
    Foreign,
    /// It speaks this other version of the link.
    Version(u32),
    /// It wants a token, or another one.
    Token,
    /// Another editor is attached.
    Busy,
    /// It sent something that cannot be read.
    Malformed,
    /// It has closed the connection.
    Closed,
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreachable(why) => write!(f, "nothing listens there ({why}); start the program first"),
            Self::Silent => f.write_str(
                "what listens there does not answer; if it is a Glassmind program, it must keep calling `serve`",
            ),
            Self::Foreign => f.write_str("what listens there is not a Glassmind program; check the port"),
            Self::Version(theirs) => write!(
                f,
                "the program speaks version {theirs} of the link, and this editor version {PROTOCOL_VERSION}; \
                 build both from the same release"
            ),
            Self::Token => f.write_str("the token is missing or wrong; give the one that the program listens with"),
            Self::Busy => f.write_str("another editor is attached to the program; close that one first"),
            Self::Malformed => {
                f.write_str("the program sent something that cannot be read; build both from the same release")
            }
            Self::Closed => f.write_str("the program has ended, or has closed the connection"),
        }
    }
}

impl std::error::Error for LinkError {}

#[derive(Debug)]
pub(super) enum Incoming {
    Opened,
    Message(u8, Vec<u8>),
    Failed(LinkError),
}

#[derive(Debug, Default)]
struct Queues {
    incoming: VecDeque<Incoming>,
    bytes: usize,
    outgoing: Vec<Request>,
    /// Connections are counted, so that nothing that was meant for one reaches the next.
    opened: u64,
    /// Whether the window has found this one's messages to be malformed.
    is_refused: bool,
}

fn lock(queues: &Mutex<Queues>) -> MutexGuard<'_, Queues> {
    queues.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps a connection to one address, and makes it again whenever it is lost, until this is dropped.
#[derive(Debug)]
pub(super) struct Connection {
    queues: Arc<Mutex<Queues>>,
    /// How many the window has seen open.
    opened: u64,
}

impl Connection {
    pub fn start(address: SocketAddr, token: String) -> Self {
        let queues = Arc::<Mutex<Queues>>::default();
        let theirs = Arc::downgrade(&queues);
        std::thread::spawn(move || {
            while theirs.strong_count() > 0 {
                let error = open(address, &token)
                    .map_or_else(|error| error, |channel| pass_messages(channel, &theirs));
                if let Some(queues) = theirs.upgrade() {
                    let incoming = &mut lock(&queues).incoming;
                    // Tries that fail must not pile up behind a window that is hidden.
                    if !matches!(incoming.back(), Some(Incoming::Failed(_))) {
                        incoming.push_back(Incoming::Failed(error));
                    }
                }
                sleep(RETRY);
            }
        });
        Self { queues, opened: 0 }
    }

    pub fn receive(&mut self) -> Option<Incoming> {
        let mut queues = lock(&self.queues);
        let incoming = queues.incoming.pop_front()?;
        match &incoming {
            Incoming::Opened => {
                self.opened += 1;
                queues.bytes -= OVERHEAD;
            }
            Incoming::Message(_, content) => queues.bytes -= content.len() + OVERHEAD,
            Incoming::Failed(_) => {}
        }
        Some(incoming)
    }

    pub fn send(&self, request: Request) {
        let mut queues = lock(&self.queues);
        if queues.opened == self.opened {
            queues.outgoing.push(request);
        }
    }

    pub fn refuse(&self) {
        let mut queues = lock(&self.queues);
        queues.is_refused |= queues.opened == self.opened;
    }
}

fn open(address: SocketAddr, token: &str) -> Result<Channel, LinkError> {
    if !token.is_empty() && !is_token(token) {
        return Err(LinkError::Token);
    }
    let unreachable = |error: io::Error| LinkError::Unreachable(error.kind().to_string());
    let mut channel =
        TcpStream::connect_timeout(&address, PATIENCE).and_then(Channel::new).map_err(unreachable)?;
    channel.send_line(&greeting(token));
    let line = loop {
        match channel.flush().and_then(|()| channel.greeting()) {
            Ok(Some(line)) => break line,
            Ok(None) if channel.heard.elapsed() < PATIENCE => sleep(REST),
            Ok(None) => return Err(LinkError::Silent),
            Err(_) => return Err(LinkError::Foreign),
        }
    };
    match read_greeting(&line) {
        Some((version, _)) if version != PROTOCOL_VERSION => Err(LinkError::Version(version)),
        Some((_, WELCOME)) => Ok(channel),
        Some((_, WRONG_TOKEN)) => Err(LinkError::Token),
        Some((_, BUSY)) => Err(LinkError::Busy),
        _ => Err(LinkError::Foreign),
    }
}

/// Until the connection ends. A program that is silent may be in a debugger, so it is waited for.
fn pass_messages(mut channel: Channel, queues: &Weak<Mutex<Queues>>) -> LinkError {
    if let Some(queues) = queues.upgrade() {
        let mut queues = lock(&queues);
        queues.opened += 1;
        queues.is_refused = false;
        queues.outgoing.clear();
        queues.bytes += OVERHEAD;
        queues.incoming.push_back(Incoming::Opened);
    }
    while let Some(queues) = queues.upgrade() {
        match exchange(&mut channel, &queues) {
            Ok(()) => drop(queues),
            Err(error) if error.kind() == ErrorKind::InvalidData => return LinkError::Malformed,
            Err(_) => break,
        }
        sleep(REST);
    }
    LinkError::Closed
}

fn exchange(channel: &mut Channel, queues: &Mutex<Queues>) -> io::Result<()> {
    let start = Instant::now();
    while lock(queues).bytes < FULL && start.elapsed() < HEARTBEAT {
        let Some((kind, content)) = channel.receive()? else { break };
        let mut queues = lock(queues);
        queues.bytes += content.len() + OVERHEAD;
        queues.incoming.push_back(Incoming::Message(kind, content));
    }
    if lock(queues).is_refused {
        return Err(ErrorKind::InvalidData.into());
    }
    let requests = std::mem::take(&mut lock(queues).outgoing);
    for request in requests {
        if !channel.send_json(&ToProgram::Request(request)) || channel.backlog() > FULL {
            return Err(ErrorKind::OutOfMemory.into());
        }
    }
    if channel.backlog() == 0 && channel.spoke.elapsed() >= HEARTBEAT {
        channel.send_json(&ToProgram::Ping);
    }
    channel.flush()
}
