//! An export as a static site: the site that `web/build` made, with the game's files packed beside it.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::json;

use super::{Failure, content::Content};
use crate::document::files;

/// The game's files, which the page loads before it starts.
pub(super) const PACK: &str = "game.json";
pub(super) const PAGE: &str = "index.html";
/// What the page has in place of the pack's name, until an export fills it in.
const NO_PACK: &str = "data-game=\"\"";
const ICON: &str = "icon.png";
const PROGRAM: &str = "glassmind.wasm";
const EXTENSIONS: [&str; 5] = ["html", "js", "css", "svg", "wasm"];

/// The one that is given, or else the first of the usual places that has one.
pub(super) fn find(given: Option<PathBuf>) -> Result<PathBuf, Failure> {
    let is_site =
        |folder: &PathBuf| files::is_file(&folder.join(PROGRAM)) && files::is_file(&folder.join(PAGE));
    let home = files::home_folder().map(|home| home.join("site"));
    let starts = [files::working_folder(), std::env::current_exe().ok()];
    let checkouts =
        starts.iter().flatten().flat_map(|start| start.ancestors()).map(|folder| folder.join("web/dist"));
    let beside = std::env::current_exe().ok().map(|program| program.with_file_name("site"));
    let found = match &given {
        Some(folder) => Some(folder.clone()).filter(is_site),
        None => beside.into_iter().chain(checkouts).chain(home.clone()).find(is_site),
    };
    found.ok_or_else(|| {
        let fault = given.map_or("there is no built site".to_owned(), |folder| format!("{} holds no built site", files::shown(&folder)));
        let place = home.map_or("FOLDER".to_owned(), |home| format!("\"{}\"", home.display()));
        Failure::Unavailable(format!(
            "{fault}. Build one once, in Glassmind's source: `rustup target add wasm32-unknown-unknown`, and then \
             `web/build {place}`. If you have one elsewhere, name it with --site"
        ))
    })
}

/// Every file of the export, by name.
pub(super) fn files_of(site: &Path, content: &Content) -> Result<BTreeMap<String, Vec<u8>>, Failure> {
    let mut all = BTreeMap::new();
    for path in files::entries(site)
        .into_iter()
        .filter(|path| path.extension().is_some_and(|it| EXTENSIONS.iter().any(|known| it == *known)))
    {
        let bytes = std::fs::read(&path).map_err(|error| {
            Failure::Unavailable(format!("{} cannot be read: {error}", files::shown(&path)))
        })?;
        all.insert(path.file_name().unwrap_or_default().to_string_lossy().into_owned(), bytes);
    }
    let page = String::from_utf8_lossy(all.get(PAGE).map_or(&[][..], Vec::as_slice)).into_owned();
    if !page.contains(NO_PACK) {
        let fault = "is an export already, or was built by an older Glassmind; build a site with `web/build`";
        return Err(Failure::Unavailable(format!("{} {fault}", files::shown(site))));
    }
    all.insert(PAGE.to_owned(), titled(&page, content).into_bytes());
    if let Some(icon) = &content.icon {
        all.insert(ICON.to_owned(), icon.squared(256).to_png()?);
    }
    let packed: serde_json::Map<_, _> =
        content.files.iter().map(|(path, bytes)| (path.clone(), STANDARD.encode(bytes).into())).collect();
    all.insert(
        PACK.to_owned(),
        json!({ "id": content.manifest.id(), "files": packed }).to_string().into_bytes(),
    );
    Ok(all)
}

fn titled(page: &str, Content { manifest, icon, .. }: &Content) -> String {
    let title = escaped(&manifest.title);
    let description = escaped(manifest.tagline.as_deref().unwrap_or(&manifest.title));
    let line_for = |line: &str| {
        let (indent, tag) = line.split_at(line.len() - line.trim_start().len());
        let tag = match tag {
            _ if tag.starts_with("<title>") => format!("<title>{title}</title>"),
            _ if tag.starts_with("<h1>") => format!("<h1>{title}</h1>"),
            _ if tag.starts_with("<meta name=\"description\"") => {
                format!("<meta name=\"description\" content=\"{description}\" />")
            }
            _ if icon.is_some() && tag.contains("emblem.svg") => tag.replace("emblem.svg", ICON),
            _ if tag.starts_with("<link rel=\"icon\"") => "<link rel=\"icon\" href=\"data:,\" />".to_owned(),
            _ if tag.starts_with("<img src=\"emblem.svg\"") => return String::new(),
            _ => tag.replace(NO_PACK, &format!("data-game=\"{PACK}\"")),
        };
        format!("{indent}{tag}\n")
    };
    page.lines().map(line_for).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
