//! The levels on offer, in the order that their files ask for.

use crate::{
    document::{Described, FileKind, Problems, read},
    geometry::Point,
    project::{Origin, Project},
    ui::controls::Device,
    world::format::Listing,
};

/// The groups of the list, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shelf {
    /// The project's, and no copy of a built-in level unless the project has a manifest.
    Own,
    /// The project's, but not among the manifest's `levels`. Only its author sees it.
    Unlisted,
    BuiltIn,
}

#[derive(Clone)]
pub(crate) struct Entry {
    /// What the project opens it by.
    pub name: String,
    /// What progress knows it by.
    pub key: String,
    pub title: String,
    pub blurb: String,
    pub backdrop: Option<Point>,
    pub shelf: Shelf,
    /// The heading that it is under.
    pub group: Option<String>,
    /// Whether it has a player, or is a puzzle.
    pub is_played: bool,
    pub is_puzzle: bool,
    pub par: Option<usize>,
    order: f64,
}

impl Entry {
    /// A gamepad cannot edit, so a puzzle would be a dead end for it.
    pub fn suits(&self, device: Device) -> bool {
        !self.is_puzzle || device != Device::Gamepad
    }
}

/// The project's own come first. Nothing is linked, so a level with errors is listed too.
pub(crate) fn catalogue(project: &Project) -> Vec<Entry> {
    let manifest = project.manifest();
    let listed = manifest.as_ref().and_then(|manifest| manifest.levels.as_ref());
    let entry = |(name, origin): (String, Origin)| {
        let key = key_for(project, manifest.is_some(), &origin);
        let place = listed.and_then(|levels| levels.iter().position(|level| *level == name));
        let shelf = match (&manifest, &origin) {
            (None, _) if key == name => Shelf::BuiltIn,
            (None, _) => Shelf::Own,
            _ if place.is_some() => Shelf::Own,
            (_, Origin::Disk(_)) if listed.is_none() => Shelf::Own,
            (_, Origin::Disk(_)) if !project.is_exported => Shelf::Unlisted,
            _ => return None,
        };
        let problems = &mut Problems::default();
        let document = project.read(&origin, problems);
        let listing = document.as_ref().and_then(|document| {
            let report = &mut problems.about(&document.source);
            read::<Listing>(document.root.get("menu")?, &Listing::shape(), "menu", report)
        });
        let root = document.map(|document| document.root).unwrap_or_default();
        let Listing { order, group, blurb, backdrop } =
            listing.unwrap_or(Listing { order: None, group: None, blurb: None, backdrop: None });
        Some(Entry {
            title: root.text_of("name").unwrap_or(&name).to_owned(),
            blurb: blurb.as_deref().or(root.text_of("objective")).unwrap_or_default().to_owned(),
            shelf,
            group,
            is_played: root.get("player").or(root.get("puzzle")).is_some(),
            is_puzzle: root.get("puzzle").is_some(),
            par: root.get("puzzle").and_then(|it| it.get("par")?.as_f64()).map(|par| par as usize),
            order: place.map(|place| place as f64).or(order).unwrap_or(f64::INFINITY),
            backdrop,
            key,
            name,
        })
    };
    let mut entries: Vec<_> = project.list(FileKind::Level).into_iter().filter_map(entry).collect();
    entries.sort_by(|a, b| a.shelf.cmp(&b.shelf).then(a.order.total_cmp(&b.order)));
    entries
}

pub(super) fn progress_key(project: &Project, origin: &Origin) -> String {
    key_for(project, project.manifest().is_some(), origin)
}

/// An edited copy of a built-in level is still that level, but two projects may each have a `start`. One with a
/// manifest has progress of its own, which holds wherever its folder is moved to.
fn key_for(project: &Project, has_manifest: bool, origin: &Origin) -> String {
    let built_in = Project::built_in(project.registry.clone()).list(FileKind::Level);
    match origin {
        Origin::Disk(path) if !has_manifest && !built_in.contains_key(origin.name()) => {
            crate::document::files::resolved(path).display().to_string()
        }
        _ => origin.name().to_owned(),
    }
}

/// The levels after this one, among the project's own or among the built-in ones.
pub(super) fn after(entries: Vec<Entry>, key: &str) -> Vec<Entry> {
    let mut rest = entries.into_iter().skip_while(|entry| entry.key != key);
    let shelf = rest.next().map(|entry| entry.shelf);
    rest.take_while(|entry| Some(entry.shelf) == shelf).collect()
}
