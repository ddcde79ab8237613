//! Where results go.

use std::io::{self, ErrorKind, Write};

/// Carries on when the reader has gone, for a command that has files to write or a verdict to give:
/// `glassmind test … | head` must not pass because its output was cut short.
pub(super) struct ToTheEnd<'a>(pub &'a mut dyn Write);

impl Write for ToTheEnd<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_unread(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_unread(self.0.flush(), ())
    }
}

fn unless_unread<T>(result: io::Result<T>, instead: T) -> io::Result<T> {
    result.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(instead) } else { Err(error) })
}

/// Whether results may show up in the terminal as they are written, directly or through another program.
#[cfg(unix)]
pub(super) fn may_be_on_screen() -> bool {
    use std::{
        io::IsTerminal,
        os::{fd::AsFd, unix::fs::FileTypeExt},
    };

    let file = io::stdout().as_fd().try_clone_to_owned().map(std::fs::File::from);
    let kind = file.and_then(|file| file.metadata()).map(|metadata| metadata.file_type());
    io::stdout().is_terminal() || !kind.is_ok_and(|kind| kind.is_file() || kind.is_char_device())
}

#[cfg(not(unix))]
pub(super) fn may_be_on_screen() -> bool {
    io::IsTerminal::is_terminal(&io::stdout())
}
