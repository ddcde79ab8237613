//! Everything that the program asks of the page. `web/site/program.js` answers.

use std::io;

use serde_json::Value as Plain;

/// What [`glassmind_ask`] gives when there is no reply.
const NOTHING: i32 = -1;

#[allow(unsafe_code, reason = "the page's functions are imports of the module")]
#[link(wasm_import_module = "glassmind")]
unsafe extern "C" {
    /// Takes three texts as six words, a start and a length for each. Gives the length of the reply.
    fn glassmind_ask(texts: *const usize) -> i32;
    fn glassmind_take_reply(into: *mut u8);
}

#[allow(unsafe_code, reason = "the page reads and writes the module's memory")]
fn ask(verb: &str, subject: &str, body: &str) -> Option<String> {
    let texts = [verb, subject, body].map(|text| [text.as_ptr().expose_provenance(), text.len()]);
    // SAFETY: the page only reads the texts, and only during the call.
    let length = unsafe { glassmind_ask(texts.as_flattened().as_ptr()) };
    if length == NOTHING {
        return None;
    }
    let mut reply = vec![0; length.cast_unsigned() as usize];
    // SAFETY: the page writes as many bytes as it said.
    unsafe { glassmind_take_reply(reply.as_mut_ptr()) };
    String::from_utf8(reply).ok()
}

pub(super) fn errand() -> String {
    ask("errand", "", "").unwrap_or_default()
}

pub(super) fn answer(answer: &Plain) {
    ask("answer", "", &answer.to_string());
}

/// A panic is a bare trap to the page, unless it has been told the cause.
pub(super) fn report_panics() {
    std::panic::set_hook(Box::new(|panic| _ = ask("panic", "", &panic.to_string())));
}

pub(super) fn stored(key: &str) -> Option<String> {
    ask("stored", key, "")
}

/// What the browser would not store, and the page keeps for a download.
pub(super) fn held(key: &str) -> Option<String> {
    ask("held", key, "")
}

/// Those that start with `prefix`, in no order.
pub(super) fn stored_keys(prefix: &str) -> Vec<String> {
    lines(ask("stored_keys", prefix, ""))
}

/// A file that the game was exported with, in Base64.
pub(super) fn shipped(key: &str) -> Option<String> {
    ask("shipped", key, "")
}

pub(super) fn shipped_keys(prefix: &str) -> Vec<String> {
    lines(ask("shipped_keys", prefix, ""))
}

pub(super) fn held_keys() -> Vec<String> {
    lines(ask("held_keys", "", ""))
}

fn lines(reply: Option<String>) -> Vec<String> {
    reply.iter().flat_map(|reply| reply.lines()).map(str::to_owned).collect()
}

/// A failure leaves what was stored before.
pub(super) fn store(key: &str, entry: &str) -> io::Result<()> {
    ask("store", key, entry).map_or(Ok(()), |fault| Err(io::Error::other(fault)))
}

pub(super) fn hold(key: &str, entry: &str) {
    ask("hold", key, entry);
}

pub(super) fn remove(key: &str) {
    ask("remove", key, "");
}

/// Gives whether no other tab has claimed it.
pub(super) fn claim(key: &str) -> bool {
    ask("claim", key, "").is_some()
}

pub(super) fn release(key: &str) {
    ask("release", key, "");
}

pub(super) fn unique_name() -> String {
    ask("unique_name", "", "").unwrap_or_default()
}

/// Opens the page's list of files, with its downloads and uploads.
pub(crate) fn show_files() {
    ask("show_files", "", "");
}

/// The browser has the last word on this: it can refuse, and Esc leaves.
pub(crate) fn is_full_screen() -> bool {
    ask("is_full_screen", "", "").is_some()
}

/// What the page shows in its title and address, and needs to know before it is closed.
#[derive(serde::Serialize)]
pub(crate) struct Status<'a> {
    /// `title`, `menu`, `editor` or `play`.
    pub screen: &'a str,
    pub level: &'a str,
    pub title: &'a str,
    pub has_unsaved_edits: bool,
}

pub(crate) fn show_status(status: &Status) {
    ask("status", "", &serde_json::to_string(status).unwrap_or_default());
}
