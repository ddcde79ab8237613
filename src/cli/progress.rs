//! A bar on stderr, for work that turns out to be long while someone is watching.

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that is done sooner shows no bar.
const QUIET: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
const LAYOUT: &str = "{prefix} {wide_bar} {human_pos}/{human_len} {msg}, {elapsed} so far";

/// Dropping it rubs the bar out, so drop it before printing a result.
pub(super) struct Progress {
    bar: ProgressBar,
    /// The thread that draws, which stops when the sender is dropped.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// `units` is what `total` counts, in the plural.
    pub fn new(doing: &'static str, total: u64, units: &'static str) -> Self {
        if !io::stderr().is_terminal() {
            return Self::hidden();
        }
        let style = ProgressStyle::with_template(LAYOUT).expect("the layout is well formed");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden())
            .with_style(style)
            .with_prefix(doing)
            .with_message(units);
        let (stop, stopped) = mpsc::channel();
        let painted = bar.clone();
        let paint = move || {
            let outlasts = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if outlasts(QUIET) {
                painted.set_draw_target(ProgressDrawTarget::stderr());
                while outlasts(REDRAW) {
                    painted.tick();
                }
            }
        };
        Self { bar, painter: thread::Builder::new().spawn(paint).ok().map(|thread| (stop, thread)) }
    }

    pub fn hidden() -> Self {
        Self { bar: ProgressBar::hidden(), painter: None }
    }

    pub fn reach(&self, done: u64) {
        self.bar.set_position(done);
    }

    pub fn advance(&self) {
        self.bar.inc(1);
    }

    /// Writes a line to stderr, above the bar.
    pub fn tell(&self, message: &dyn std::fmt::Display) {
        self.bar.suspend(|| super::tell(message));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.painter.take() {
            drop(stop);
            _ = thread.join();
        }
        self.bar.finish_and_clear();
    }
}
