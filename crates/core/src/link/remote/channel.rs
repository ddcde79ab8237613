//! Messages over a socket that never blocks.

use std::{
    io::{self, ErrorKind, Read, Write},
    net::TcpStream,
    time::Instant,
};

use serde::Serialize;

use super::protocol::{JSON, LARGEST_MESSAGE, LONGEST_GREETING, MAGIC};

/// A length and a kind.
const HEADER: usize = 5;
/// Bytes that are read at once.
const CHUNK: usize = 16 << 10;
/// A buffer that one large message has grown is cut back to this.
const USUAL_CAPACITY: usize = 64 << 10;

/// Bytes, of which the first have been used.
#[derive(Debug, Default)]
struct Buffer {
    bytes: Vec<u8>,
    used: usize,
}

impl Buffer {
    fn rest(&self) -> &[u8] {
        &self.bytes[self.used..]
    }

    fn advance(&mut self, count: usize) {
        self.used += count;
        if self.used > self.rest().len() {
            self.bytes.drain(..self.used);
            self.bytes.shrink_to(USUAL_CAPACITY);
            self.used = 0;
        }
    }
}

#[derive(Debug)]
pub(super) struct Channel {
    stream: TcpStream,
    incoming: Buffer,
    outgoing: Buffer,
    /// When a whole message last came, so that a trickle of bytes counts for nothing.
    pub heard: Instant,
    /// When the last one was sent.
    pub spoke: Instant,
    /// When the peer last took any bytes, or there were none for it.
    pub drained: Instant,
}

impl Channel {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        let now = Instant::now();
        let (incoming, outgoing) = Default::default();
        Ok(Self { stream, incoming, outgoing, heard: now, spoke: now, drained: now })
    }

    /// False if nothing has come.
    fn read(&mut self) -> io::Result<bool> {
        let mut chunk = [0; CHUNK];
        match self.stream.read(&mut chunk) {
            Ok(0) => Err(ErrorKind::UnexpectedEof.into()),
            Ok(count) => {
                self.incoming.bytes.extend_from_slice(&chunk[..count]);
                Ok(true)
            }
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// The peer's first line, once it is all there. The first byte that cannot be part of one is `InvalidData`.
    pub fn greeting(&mut self) -> io::Result<Option<String>> {
        loop {
            let rest = self.incoming.rest();
            let end = rest.iter().take(LONGEST_GREETING).position(|&byte| byte == b'\n');
            let is_foreign = rest.iter().zip(MAGIC.bytes()).any(|(&byte, expected)| byte != expected);
            if is_foreign || (end.is_none() && rest.len() >= LONGEST_GREETING) {
                return Err(ErrorKind::InvalidData.into());
            }
            if let Some(end) = end {
                let line = String::from_utf8_lossy(&rest[..end]).into_owned();
                self.incoming.advance(end + 1);
                self.heard = Instant::now();
                return Ok(Some(line));
            }
            if !self.read()? {
                return Ok(None);
            }
        }
    }

    /// The next message's kind and content, once it is all there.
    pub fn receive(&mut self) -> io::Result<Option<(u8, Vec<u8>)>> {
        loop {
            if let Some(([length @ .., kind], rest)) = self.incoming.rest().split_first_chunk::<HEADER>() {
                let length = u32::from_le_bytes(*length) as usize;
                if length > LARGEST_MESSAGE {
                    return Err(ErrorKind::InvalidData.into());
                }
                if let Some(content) = rest.get(..length) {
                    let message = (*kind, content.to_vec());
                    self.incoming.advance(HEADER + length);
                    self.heard = Instant::now();
                    return Ok(Some(message));
                }
            }
            if !self.read()? {
                return Ok(None);
            }
        }
    }

    pub fn send_line(&mut self, line: &str) {
        self.outgoing.bytes.extend_from_slice(line.as_bytes());
    }

    /// False if it is too large.
    pub fn send(&mut self, kind: u8, content: &[u8]) -> bool {
        if content.len() > LARGEST_MESSAGE {
            return false;
        }
        self.outgoing.bytes.extend((content.len() as u32).to_le_bytes());
        self.outgoing.bytes.push(kind);
        self.outgoing.bytes.extend_from_slice(content);
        self.spoke = Instant::now();
        true
    }

    pub fn send_json(&mut self, message: &impl Serialize) -> bool {
        serde_json::to_vec(message).is_ok_and(|content| self.send(JSON, &content))
    }

    /// Bytes that the peer has yet to take.
    pub fn backlog(&self) -> usize {
        self.outgoing.rest().len()
    }

    /// Writes as much as the socket takes.
    pub fn flush(&mut self) -> io::Result<()> {
        let before = self.backlog();
        while self.backlog() > 0 {
            match self.stream.write(self.outgoing.rest()) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(count) => self.outgoing.advance(count),
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => break,
                Err(error) => return Err(error),
            }
        }
        if before == 0 || self.backlog() < before {
            self.drained = Instant::now();
        }
        Ok(())
    }
}
