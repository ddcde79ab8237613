//! The levels on offer, in the order that their files ask for.

use crate::{
    document::{Described, FileKind, Problems, read},
    geometry::Point,
    project::{Origin, Project},
    world::format::Listing,
};

#[derive(Clone)]
pub(crate) struct Entry {
    /// What the project opens it by.
    pub name: String,
    /// What progress knows it by.
    pub key: String,
    pub title: String,
    pub blurb: String,
    pub backdrop: Option<Point>,
    /// Whether it is the project's, and no copy of a built-in level.
    pub is_own: bool,
    /// Whether it has a player.
    pub is_played: bool,
    order: f64,
}

/// The project's own come first. Nothing is linked, so a level with errors is listed too.
pub(crate) fn catalogue(project: &Project) -> Vec<Entry> {
    let entry = |(name, origin): (String, Origin)| {
        let problems = &mut Problems::default();
        let document = project.read(&origin, problems);
        let listing = document.as_ref().and_then(|document| {
            let report = &mut problems.about(&document.source);
            read::<Listing>(document.root.get("menu")?, &Listing::shape(), "menu", report)
        });
        let root = document.map(|document| document.root).unwrap_or_default();
        let Listing { order, blurb, backdrop } =
            listing.unwrap_or(Listing { order: None, blurb: None, backdrop: None });
        let key = progress_key(project, &origin);
        Entry {
            title: root.text_of("name").unwrap_or(&name).to_owned(),
            blurb: blurb.as_deref().or(root.text_of("objective")).unwrap_or_default().to_owned(),
            is_own: key != name,
            is_played: root.get("player").is_some(),
            order: order.unwrap_or(f64::INFINITY),
            backdrop,
            key,
            name,
        }
    };
    let mut entries: Vec<_> = project.list(FileKind::Level).into_iter().map(entry).collect();
    entries.sort_by(|a, b| b.is_own.cmp(&a.is_own).then(a.order.total_cmp(&b.order)));
    entries
}

/// An edited copy of a built-in level is still that level, but two projects may each have a `start`.
pub(super) fn progress_key(project: &Project, origin: &Origin) -> String {
    let built_in = Project::built_in(project.registry.clone()).list(FileKind::Level);
    match origin {
        Origin::Disk(path) if !built_in.contains_key(origin.name()) => {
            crate::document::files::resolved(path).display().to_string()
        }
        _ => origin.name().to_owned(),
    }
}

/// The level after this one, among the project's own or among the built-in ones.
pub(super) fn after<'a>(entries: &'a [Entry], key: &str) -> Option<&'a Entry> {
    let pair = entries.windows(2).find(|pair| pair[0].key == key && pair[0].is_own == pair[1].is_own)?;
    Some(&pair[1])
}
