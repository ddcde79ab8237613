//! Everything that the program asks of the page. `web/site/program.js` answers.

use std::io;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value as Plain;

use crate::ui::controls::pad::Touch;

/// What [`glassmind_ask`] gives when there is no reply.
const NOTHING: i32 = -1;

#[allow(unsafe_code, reason = "the page's functions are imports of the module")]
#[link(wasm_import_module = "glassmind")]
unsafe extern "C" {
    /// Takes a verb, a subject and a body as six words, a start and a length for each. Gives the length of the reply.
    fn glassmind_ask(parts: *const usize) -> i32;
    fn glassmind_take_reply(into: *mut u8);
}

#[allow(unsafe_code, reason = "the page reads and writes the module's memory")]
fn ask_for_bytes(verb: &str, subject: &str, body: &[u8]) -> Option<Vec<u8>> {
    let parts = [verb.as_bytes(), subject.as_bytes(), body];
    let parts = parts.map(|part| [part.as_ptr().expose_provenance(), part.len()]);
    // SAFETY: the page only reads the parts, and only during the call.
    let length = unsafe { glassmind_ask(parts.as_flattened().as_ptr()) };
    if length == NOTHING {
        return None;
    }
    let mut reply = vec![0; length.cast_unsigned() as usize];
    // SAFETY: the page writes as many bytes as it said.
    unsafe { glassmind_take_reply(reply.as_mut_ptr()) };
    Some(reply)
}

fn ask(verb: &str, subject: &str) -> Option<String> {
    String::from_utf8(ask_for_bytes(verb, subject, &[])?).ok()
}

fn ask_for_json<T: DeserializeOwned + Default>(verb: &str) -> T {
    ask(verb, "").and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}

pub(super) fn errand() -> String {
    ask("errand", "").unwrap_or_default()
}

pub(super) fn answer(answer: &Plain) {
    ask("answer", &answer.to_string());
}

/// A panic is a bare trap to the page, unless it has been told the cause.
pub(super) fn report_panics() {
    std::panic::set_hook(Box::new(|panic| _ = ask("panic", &panic.to_string())));
}

/// Whether the page is a game that `glassmind export` has made.
pub(super) fn is_exported() -> bool {
    ask("is_exported", "").is_some()
}

/// The file at this place in the errand's list.
pub(super) fn given(index: usize) -> Vec<u8> {
    ask_for_bytes("given", &index.to_string(), &[]).unwrap_or_default()
}

/// Hands over a file that the errand has made. From now on this instance reads it as if it were stored.
pub(super) fn propose(key: &str, bytes: &[u8]) {
    ask_for_bytes("propose", key, bytes);
}

/// What the player has stored, or else what the game was exported with.
pub(super) fn read(key: &str) -> Option<Vec<u8>> {
    ask_for_bytes("read", key, &[])
}

/// Differs after each write. `None` if there is no such file.
pub(super) fn stamp(key: &str) -> Option<String> {
    ask("stamp", key)
}

/// Those that start with `prefix`, in no order.
pub(super) fn keys(prefix: &str) -> Vec<String> {
    ask("keys", prefix).unwrap_or_default().lines().map(str::to_owned).collect()
}

/// A failure leaves what was stored before, and the page holds on to the bytes for a download.
pub(super) fn write(key: &str, bytes: &[u8]) -> io::Result<()> {
    match ask_for_bytes("write", key, bytes) {
        Some(fault) => Err(io::Error::other(String::from_utf8_lossy(&fault))),
        None => Ok(()),
    }
}

pub(super) fn remove(key: &str) {
    ask("remove", key);
}

/// Gives whether no other tab has claimed it.
pub(super) fn claim(key: &str) -> bool {
    ask("claim", key).is_some()
}

pub(super) fn release(key: &str) {
    ask("release", key);
}

pub(super) fn unique_name() -> String {
    ask("unique_name", "").unwrap_or_default()
}

/// Opens the page's list of files, with its downloads and uploads.
pub(crate) fn show_files() {
    ask("show_files", "");
}

/// The browser has the last word on this: it can refuse, and Esc leaves.
pub(crate) fn is_full_screen() -> bool {
    ask("is_full_screen", "").is_some()
}

pub(crate) fn is_on_a_mac() -> bool {
    ask("is_on_a_mac", "").is_some()
}

/// Both sticks, and a bit for each button that is down.
#[derive(Deserialize)]
pub(crate) struct Pad {
    pub axes: [f32; 4],
    pub buttons: u16,
}

pub(crate) fn gamepads() -> Vec<Pad> {
    ask_for_json("gamepads")
}

/// The stick and the buttons on the screen, if the player last used a finger.
pub(crate) fn touch() -> Option<Pad> {
    ask_for_json("touch")
}

/// What the accelerometer has read since the last call, in m/s², along the screen's axes.
pub(crate) fn motion() -> Vec<Vec<f64>> {
    ask_for_json("motion")
}

#[derive(Serialize)]
pub(crate) struct TouchButton<'a> {
    pub bit: u16,
    pub caption: &'a str,
    pub touch: Touch,
}

/// What a touch screen has to offer.
#[derive(Serialize)]
pub(crate) struct TouchNeeds<'a> {
    pub buttons: Vec<TouchButton<'a>>,
    pub stick: bool,
    /// Whether a panel is open, which the stick and the buttons would cover.
    pub panel: bool,
    /// Whether the bar of minions lies along the foot.
    pub bar: bool,
    pub tilt: bool,
    pub text: bool,
}

/// What the page shows in its title and address, and needs to know before it is closed.
#[derive(Serialize)]
pub(crate) struct Status<'a> {
    /// `title`, `menu`, `editor` or `play`.
    pub screen: &'a str,
    pub level: &'a str,
    pub title: &'a str,
    pub has_unsaved_edits: bool,
    pub touch: TouchNeeds<'a>,
}

pub(crate) fn show_status(status: &Status) {
    ask("status", &serde_json::to_string(status).unwrap_or_default());
}
