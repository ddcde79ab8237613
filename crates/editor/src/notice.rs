//! The passing line that says what came of the last thing done.

use egui::Color32;

use crate::{graph_edit::Refusal, theme};

#[derive(Debug)]
struct Notice {
    text: String,
    color: Color32,
    seconds_left: f32,
    /// The frame on which it was made, and the revision of the drafts that it is true of.
    made: Option<(u64, u64)>,
}

/// Holds one notice at most: whatever has just been done outdates the last.
#[derive(Debug, Default)]
pub struct Notices(Option<Notice>);

impl Notices {
    fn post(&mut self, text: String, color: Color32, seconds_left: f32) {
        self.0 = Some(Notice { text, color, seconds_left, made: None });
    }

    /// Says that something went well.
    pub fn tell(&mut self, text: String) {
        self.post(text, theme::SUCCESS, 6.0);
    }

    /// Says something that should be read.
    pub fn warn(&mut self, text: String) {
        self.post(text, theme::GOLD, 15.0);
    }

    /// Says why something was not done.
    pub fn refuse(&mut self, text: String) {
        self.post(text, theme::DANGER, 15.0);
    }

    /// Takes the notice down.
    pub fn clear(&mut self) {
        self.0 = None;
    }

    /// Shows a refusal, or else nothing.
    pub fn accept<T>(&mut self, result: Result<T, Refusal>) -> Option<T> {
        self.clear();
        result.map_err(|refusal| self.refuse(refusal)).ok()
    }

    /// What is on show.
    pub fn shown(&self) -> Option<(&str, Color32)> {
        self.0.as_ref().map(|notice| (notice.text.as_str(), notice.color))
    }

    pub(crate) fn prefix(&mut self, text: &str) {
        if let Some(notice) = &mut self.0 {
            notice.text.insert_str(0, text);
        }
    }

    /// Notes the frame and the revision that a new notice is true of.
    pub(crate) fn stamp(&mut self, frame: u64, revision: u64) {
        if let Some(notice) = &mut self.0 {
            notice.made.get_or_insert((frame, revision));
        }
    }

    /// Whether a refusal is on show that was made on this frame or since.
    pub(crate) fn has_refused_since(&self, frame: u64) -> bool {
        self.0.as_ref().is_some_and(|notice| {
            notice.color == theme::DANGER && notice.made.is_none_or(|(made, _)| made >= frame)
        })
    }

    /// Any change to a draft outdates it.
    pub(crate) fn age(&mut self, seconds: f32, revision: u64) {
        self.0.take_if(|notice| {
            notice.seconds_left -= seconds;
            notice.seconds_left <= 0.0 || notice.made.is_some_and(|(_, then)| then != revision)
        });
    }
}
