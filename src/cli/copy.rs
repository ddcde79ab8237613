use std::{
    io::Write,
    path::{Path, PathBuf},
};

use super::{
    Failure,
    schema::one_of,
    writing::{Existing, write_all},
};
use crate::{
    document::{FileKind, Member, Problems, files, new_name_fault, quoted},
    project::Project,
    schema::Subject,
};

/// Copies a built-in file into your project, for you to change. It never overwrites a file.
#[derive(clap::Args)]
pub(super) struct CopyOut {
    /// The kind of file.
    #[arg(ignore_case = true, value_parser = one_of(FileKind::ALL.into_iter().map(|kind| (kind.keyword(), kind))))]
    kind: FileKind,
    /// The file's name. Without it, the names of this kind are listed.
    name: Option<String>,
    /// The copy's name. Under its own, it takes the built-in file's place throughout the project.
    #[arg(long = "as", value_name = "NAME", requires = "name", value_parser = file_name)]
    new_name: Option<String>,
    /// The project's folder. [default: the project that you are in, or else this folder]
    #[arg(long, value_name = "DIR", requires = "name")]
    into: Option<PathBuf>,
}

fn file_name(name: &str) -> Result<String, String> {
    new_name_fault(name)
        .map_or(Ok(name.to_owned()), |fault| Err(format!("{fault}; give a name with no folder and no .json")))
}

impl CopyOut {
    pub fn run(self, project: &Project, out: &mut dyn Write) -> Result<(), Failure> {
        let (kind, built_in) = (self.kind, Project::built_in(project.registry.clone()));
        let Some(name) = self.name else {
            for name in built_in.list(kind).keys() {
                writeln!(out, "{name}")?;
            }
            return Ok(());
        };
        let origin = built_in.locate(kind, &name).map_err(|remedy| {
            Failure::Unavailable(format!(
                "there is no built-in {} named {}; {remedy}",
                kind.keyword(),
                quoted(&name)
            ))
        })?;
        let mut problems = Problems::default();
        let document = origin.read(&mut problems);
        let mut json = problems.into_result(document)?.root;

        let root = self.into.or_else(|| project.working_root().map(Path::to_owned)).unwrap_or_default();
        if let Some(new_name) = &self.new_name {
            json.set("name", new_name.as_str());
        }
        let schema = Subject::Content(kind).path_in_project();
        if let Some(members) = json.members_mut().filter(|_| files::is_file(&root.join(&schema))) {
            let up = "../".repeat(kind.folder().split('/').count());
            members.insert(0, Member::new("$schema", format!("{up}{schema}").as_str().into()));
        }
        let file = format!("{}.json", self.new_name.as_deref().unwrap_or(origin.name()));
        // Names are looked up in any letter case.
        let is_same =
            |path: &PathBuf| path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(&file));
        let folder = root.join(kind.folder());
        let path = files::entries(&folder).into_iter().find(is_same).unwrap_or_else(|| folder.join(&file));
        let shown = files::shown(&path);
        write_all(&[(path, json.to_file_text())], Existing::Refuse, "choose another name with --as")?;
        Ok(writeln!(out, "{shown}")?)
    }
}
