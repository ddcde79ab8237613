//! The custom classes and enums of a Tiled project, which a map names but does not hold.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::settings::Settings;
use crate::{
    document::{files, quoted},
    import::entry::{Entry, Read, open},
};

pub(super) struct Class {
    pub members: Settings,
    /// Such as `object` and `layer`. Before Tiled 1.9 a class did not say.
    uses: Option<Vec<String>>,
}

pub(super) struct Enum {
    pub values: Vec<String>,
    pub is_flags: bool,
}

#[derive(Default)]
pub(super) struct Types {
    pub classes: BTreeMap<String, Class>,
    pub enums: BTreeMap<String, Enum>,
    /// Which project they come from, and which were passed over.
    pub notes: Vec<String>,
}

impl Types {
    /// From the nearest project, in this folder or above it, that holds the folder.
    pub fn for_folder(folder: &Path) -> Read<Self> {
        let mut types = Self::default();
        let mut is_found = false;
        for above in folder.ancestors() {
            for path in projects_in(above) {
                let document = open(&path)?;
                let project = Entry::root(&document);
                let name = quoted(&files::shown(&path));
                let holds = |listed: &String| folder.starts_with(files::resolved(&above.join(listed)));
                if is_found {
                    types.notes.push(format!("skipped the project {name}: another beside it was read"));
                } else if above == folder || project.texts("folders")?.iter().any(holds) {
                    types.read(project, &name)?;
                    is_found = true;
                } else {
                    types
                        .notes
                        .push(format!("skipped the project {name}: the map is in none of its folders"));
                }
            }
            if is_found {
                break;
            }
        }
        Ok(types)
    }

    fn read(&mut self, project: Entry, file: &str) -> Read<()> {
        for entry in project.list("propertyTypes")? {
            let name = entry.text("name")?.to_owned();
            if entry.text("type")? == "class" {
                let uses = if entry.has("useAs") { Some(entry.texts("useAs")?) } else { None };
                self.classes
                    .insert(name, Class { members: Settings::from_list(entry.list("members")?)?, uses });
            } else {
                self.enums.insert(
                    name,
                    Enum { values: entry.texts("values")?, is_flags: entry.flag("valuesAsFlags") },
                );
            }
        }
        if !self.classes.is_empty() || !self.enums.is_empty() {
            self.notes.push(format!("read classes and enums from the project {file}"));
        }
        if !project.text("objectTypesFile")?.is_empty() {
            let remedy = "save the project with Tiled 1.9 or newer, which makes classes of them";
            self.notes.push(format!("skipped the object types of the project {file}: {remedy}"));
        }
        Ok(())
    }

    /// What something of this class has unless it says otherwise. `usage` is what that is, such as `tile`.
    pub fn defaults(&self, class: &str, usage: &str) -> Settings {
        let applies =
            |class: &&Class| class.uses.as_ref().is_none_or(|uses| uses.iter().any(|one| one == usage));
        self.classes.get(class).filter(applies).map(|class| class.members.clone()).unwrap_or_default()
    }
}

fn projects_in(folder: &Path) -> Vec<PathBuf> {
    let is_project =
        |path: &PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("tiled-project"));
    files::entries(folder).into_iter().filter(|path| is_project(path) && files::is_file(path)).collect()
}
