//! A whole project as one JSON file. Each file in it is a string, so that it comes back byte for byte.

use serde_json::{Map, json};

use super::store;
use crate::document::{
    Described, Document, Json, Member, Problems, Shape, VERSION, check_members, quoted, read as read_as,
};
use crate::project::PROJECT_KIND;

pub(super) fn write() -> Result<String, String> {
    let file = |key: String| store::latest(&key).map(|text| (key, text.into()));
    let files: Map<_, _> = store::latest_keys().into_iter().map(file).collect::<Result<_, _>>()?;
    Ok(format!("{:#}\n", json!({ "version": VERSION, "kind": PROJECT_KIND, "files": files })))
}

pub(super) fn is_one(json: &Json) -> bool {
    json.text_of("kind").is_some_and(|kind| kind.trim().eq_ignore_ascii_case(PROJECT_KIND))
}

/// Each file's path and text.
pub(super) fn read(Document { root, source }: &Document, problems: &mut Problems) -> Vec<(String, String)> {
    let report = &mut problems.about(source);
    let any_version = Shape::Integer { min: 1, max: u64::MAX };
    let version =
        root.get("version").and_then(|json| read_as::<u64>(json, &any_version, "\"version\"", report));
    if let Some(version) = version.filter(|&version| version > VERSION) {
        let message =
            format!("this is format version {version}, and this Glassmind reads up to version {VERSION}");
        report.error(root.span_of("version"), message, "open it with a newer Glassmind");
        return Vec::new();
    }
    check_members(root, &mut ["version", "kind", "name", "files"].into_iter(), "this project", report);
    let Some(files) = root.get("files").filter(|files| files.is_object()) else {
        let remedy = "write \"files\": { \"levels/yard.json\": \"…\" }";
        report.error(root.span_of("files"), "a project needs its files, by path", remedy);
        return Vec::new();
    };
    let file = |Member { key, key_span, value }: &Member| {
        let is_name = |part: &str| {
            !part.is_empty()
                && !part.starts_with('.')
                && !part.contains(|c: char| c.is_control() || c == '\\')
        };
        if !key.split('/').all(is_name) {
            let message = format!("{} is not a path inside a project", quoted(key));
            report.error(*key_span, message, "write it like graphs/trees/guard.json");
            return None;
        }
        Some((key.clone(), read_as(value, &String::shape(), &quoted(key), report)?))
    };
    files.members().iter().filter_map(file).collect()
}
