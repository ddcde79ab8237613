mod content;
mod site;

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use self::content::Content;
use super::{Failure, console, tell};
use crate::{
    document::files,
    project::{EXPORTED_FOLDER, Project, slug},
};

/// Lists what an export wrote at the top of its folder, so that the next one replaces that and nothing else.
const RECEIPT: &str = ".glassmind-export";
const LICENCE: (&str, &str) = (
    "LICENSE-glassmind.txt",
    concat!(
        include_str!("../../../LICENSE-MIT"),
        "\nIt plays sound files with Symphonia, which is under the Mozilla Public License 2.0.\n",
        "Its source and its licence are at https://github.com/pdeljanov/Symphonia.\n"
    ),
);

/// Writes a folder that plays one project alone, with no Rust and no checkout.
#[derive(clap::Args)]
pub(super) struct Export {
    /// The project's folder.
    project: PathBuf,
    /// Where the game goes. It is made if it is missing.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write a static site, in place of a program for this kind of computer.
    #[arg(long)]
    web: bool,
    /// The site that `web/build` made. [default: site/ beside this program, web/dist in the checkout, or site/ in the data directory]
    #[arg(long, value_name = "DIR", requires = "web")]
    site: Option<PathBuf>,
    /// Replace an earlier export in that folder.
    #[arg(long)]
    force: bool,
}

impl Export {
    pub fn run(self, project: &Project, out: &mut dyn Write) -> Result<(), Failure> {
        let (folder, target) = (files::resolved(&self.project), files::resolved(&self.out));
        if !files::is_folder(&folder) {
            return Err(Failure::Unavailable(format!(
                "{} is not a folder; name a project's",
                files::shown(&folder)
            )));
        }
        if folder.starts_with(&target)
            || content::FOLDERS.iter().any(|name| target.starts_with(folder.join(name)))
        {
            return Err(Failure::Usage(
                "--out needs a folder of its own, apart from the project's content".to_owned(),
            ));
        }
        let content = Content::gather(&project.within(&folder), &folder)?;
        let program = (!self.web).then(|| program_name(&content.manifest.title));
        let mut new =
            if self.web { site::files_of(&site::find(self.site)?, &content)? } else { in_folder(content) };
        new.insert(LICENCE.0.to_owned(), LICENCE.1.into());
        let tops: BTreeSet<_> = new
            .keys()
            .filter_map(|path| path.split('/').next())
            .chain(program.as_deref())
            .map(str::to_owned)
            .collect();
        new.insert(RECEIPT.to_owned(), tops.iter().flat_map(|name| name.bytes().chain([b'\n'])).collect());

        let old = replaceable(&target, self.force)?;
        if let Some(name) = tops.iter().find(|name| files::exists(&target.join(name)) && !old.contains(*name))
        {
            let path = files::shown(&target.join(name));
            return Err(Failure::Unavailable(format!(
                "{path} exists already, so nothing was written; choose an empty folder"
            )));
        }
        write(&target, &new, program.as_deref(), &old).map_err(|error| {
            Failure::Unavailable(format!("{} cannot be written: {error}", files::shown(&target)))
        })?;
        writeln!(out, "{}", files::shown(&target.join(program.as_deref().unwrap_or(site::PAGE))))?;
        if self.web {
            tell(&format!(
                "try it with: python3 -m http.server --bind 127.0.0.1 --directory \"{}\"",
                files::shown(&target)
            ));
        }
        Ok(())
    }
}

fn program_name(title: &str) -> String {
    let name = Some(slug(title)).filter(|name| name != EXPORTED_FOLDER).unwrap_or_else(|| "play".to_owned());
    name + std::env::consts::EXE_SUFFIX
}

fn in_folder(content: Content) -> BTreeMap<String, Vec<u8>> {
    content.files.into_iter().map(|(path, bytes)| (format!("{EXPORTED_FOLDER}/{path}"), bytes)).collect()
}

/// What an earlier export wrote there.
fn replaceable(target: &Path, may_replace: bool) -> Result<BTreeSet<String>, Failure> {
    let Ok(receipt) = fs::read_to_string(target.join(RECEIPT)) else { return Ok(BTreeSet::new()) };
    if !may_replace {
        let remedy = "pass --force to replace it, with any edits that were made in it";
        return Err(Failure::Unavailable(format!(
            "{} holds an export already; {remedy}",
            files::shown(target)
        )));
    }
    let is_plain = |name: &&str| Path::new(name).file_name().is_some_and(|last| last == *name);
    Ok(receipt.lines().filter(is_plain).chain([RECEIPT]).map(str::to_owned).collect())
}

/// All is written aside first, so a full disk leaves the earlier export whole.
fn write(
    target: &Path,
    new: &BTreeMap<String, Vec<u8>>,
    program: Option<&str>,
    old: &BTreeSet<String>,
) -> io::Result<()> {
    fs::create_dir_all(target)?;
    let aside = tempfile::tempdir_in(target)?;
    let (staged, replaced) = (aside.path().join("new"), aside.path().join("old"));
    fs::create_dir(&replaced)?;
    for (name, bytes) in new {
        let path = staged.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&staged))?;
        fs::write(path, bytes)?;
    }
    if let Some(name) = program {
        let own = std::env::current_exe()?;
        let mut bytes = fs::read(&own)?;
        console::mark_as_window(&mut bytes);
        fs::write(staged.join(name), bytes)?;
        fs::set_permissions(staged.join(name), fs::metadata(own)?.permissions())?;
    }
    for name in old.iter().filter(|name| files::exists(&target.join(name))) {
        fs::rename(target.join(name), replaced.join(name))?;
    }
    for entry in fs::read_dir(&staged)? {
        let name = entry?.file_name();
        fs::rename(staged.join(&name), target.join(&name))?;
    }
    Ok(())
}
