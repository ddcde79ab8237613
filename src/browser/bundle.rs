//! A whole project as one JSON file, as version 1 downloaded it. Each file in it is a string.

use super::{File, placing};
use crate::document::{
    Described, Document, Json, Member, Problems, Shape, VERSION, check_members, quoted, read as read_as,
};
use crate::project::{Manifest, PROJECT_KIND};

pub(super) fn is_one(json: &Json) -> bool {
    json.text_of("kind").is_some_and(|kind| kind.trim().eq_ignore_ascii_case(PROJECT_KIND))
        && !Manifest::is_one(json)
}

pub(super) fn read(Document { root, source }: &Document, problems: &mut Problems) -> Vec<File> {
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
        if !placing::is_inside(key) {
            let message = format!("{} is not a path inside a project", quoted(key));
            report.error(*key_span, message, "write it like graphs/trees/guard.json");
            return None;
        }
        let text: String = read_as(value, &String::shape(), &quoted(key), report)?;
        Some(File { path: key.clone(), bytes: text.into_bytes() })
    };
    files.members().iter().filter_map(file).collect()
}
