//! The program's socket. It is worked from the program's own loop, so it needs no thread, and no call on it waits.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind},
    net::{SocketAddr, TcpListener},
    time::{Duration, Instant},
};

use super::{channel::Channel, protocol::*};

/// Between looks for a new caller.
const ACCEPT_INTERVAL: Duration = Duration::from_millis(100);
/// Callers that have yet to say who they are. A new one displaces the oldest, so silent ones cannot keep the editor out.
const MOST_CALLERS: usize = 8;
const SHORTEST_TOKEN: usize = 16;
const LONGEST_TOKEN: usize = 256;

#[derive(Debug)]
pub(super) struct Server {
    listener: TcpListener,
    token: Option<Token>,
    callers: VecDeque<Channel>,
    next_accept: Instant,
}

struct Token(String);

impl Token {
    /// Takes as long wherever the first wrong letter is.
    fn is(&self, given: &str) -> bool {
        let differences =
            self.0.bytes().zip(given.bytes()).fold(0, |any, (a, b)| std::hint::black_box(any | (a ^ b)));
        differences == 0 && self.0.len() == given.len()
    }
}

impl std::fmt::Debug for Token {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Token")
    }
}

pub(super) fn is_token(text: &str) -> bool {
    (SHORTEST_TOKEN..=LONGEST_TOKEN).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_graphic())
}

impl Server {
    pub fn bind(address: SocketAddr, token: Option<&str>) -> io::Result<Self> {
        if token.is_none() && !address.ip().is_loopback() {
            let why =
                format!("other computers can reach {address}, so it needs a token: use `listen_with_token`");
            return Err(io::Error::new(ErrorKind::PermissionDenied, why));
        }
        if token.is_some_and(|token| !is_token(token)) {
            let why =
                format!("a token is {SHORTEST_TOKEN} to {LONGEST_TOKEN} ASCII characters, with no spaces");
            return Err(io::Error::new(ErrorKind::InvalidInput, why));
        }
        let listener = TcpListener::bind(address)
            .map_err(|error| io::Error::new(error.kind(), format!("cannot listen on {address}: {error}")))?;
        listener.set_nonblocking(true)?;
        let token = token.map(|token| Token(token.to_owned()));
        Ok(Self { listener, token, callers: VecDeque::new(), next_accept: Instant::now() })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Answers callers, and gives the first that is an editor, unless it `is_busy` with another.
    pub fn admit(&mut self, now: Instant, is_busy: bool) -> Option<Channel> {
        if now >= self.next_accept {
            self.next_accept = now + ACCEPT_INTERVAL;
            for _ in 0..MOST_CALLERS {
                let Ok((stream, _)) = self.listener.accept() else { break };
                self.callers.extend(Channel::new(stream));
            }
        }
        let mut admitted = None;
        for _ in 0..self.callers.len() {
            let mut caller = self.callers.pop_front()?;
            match caller.greeting() {
                Ok(Some(line)) => {
                    let Some(answer) = self.answer(&line, is_busy || admitted.is_some()) else { continue };
                    caller.send_line(&greeting(answer));
                    if caller.flush().is_ok() && answer == WELCOME {
                        admitted = Some(caller);
                    }
                }
                Ok(None) if now.saturating_duration_since(caller.heard) < PATIENCE => {
                    self.callers.push_back(caller)
                }
                // A web page's request ends here, with no answer.
                Ok(None) | Err(_) => {}
            }
        }
        self.callers.drain(..self.callers.len().saturating_sub(MOST_CALLERS));
        admitted
    }

    fn answer(&self, line: &str, is_busy: bool) -> Option<&'static str> {
        Some(match read_greeting(line)? {
            (version, _) if version != PROTOCOL_VERSION => WRONG_VERSION,
            (_, given) if self.token.as_ref().is_some_and(|token| !token.is(given)) => WRONG_TOKEN,
            _ if is_busy => BUSY,
            _ => WELCOME,
        })
    }
}
