use std::{io::Write, path::PathBuf};

use super::{
    Failure, tell,
    writing::{Existing, write_each},
};
use crate::{
    document::{FileKind, files},
    import::{Options, Output, import},
    project::Project,
};

/// Makes levels from a Tiled or LDtk map, with its art. Run again, it keeps what you have added to them.
#[derive(clap::Args)]
pub(super) struct Import {
    /// A .tmx, .tmj, .world or .ldtk file. Its images are copied into the project.
    map: PathBuf,
    /// The project to write to. Levels go in DIR/levels/.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A layer, or an IntGrid value, that is walls whatever it is called. May be repeated.
    #[arg(long, value_name = "LAYER")]
    walls: Vec<String>,
    /// A layer that is drawn over bodies. May be repeated.
    #[arg(long, value_name = "LAYER")]
    overhead: Vec<String>,
    /// What a type or a name in the map becomes, as in Skeleton=guard or Hatch=door. May be repeated.
    #[arg(long = "as", value_name = "TYPE=KIND", value_parser = pair)]
    kinds: Vec<(String, String)>,
    /// Pixels to a metre. Left out: the width of a tile.
    #[arg(long, value_name = "PIXELS", value_parser = scale)]
    scale: Option<f64>,
    /// Replace levels that are already there, and all that was added to them. A file of another kind is never replaced.
    #[arg(long)]
    force: bool,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let halves = text.rsplit_once('=').filter(|(name, _)| name.contains(char::is_alphanumeric));
    halves.map(|(name, kind)| (name.to_owned(), kind.to_owned())).ok_or("write it as in Skeleton=guard")
}

fn scale(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|scale| (0.001..=1e6).contains(scale))
        .ok_or("give a number from 0.001 to 1000000")
}

impl Import {
    pub fn run(self, project: &Project, out: &mut dyn Write) -> Result<(), Failure> {
        let Self { map, out: folder, walls, overhead, kinds, scale, force } = self;
        let options = Options { walls, overhead, scale, kinds, out: Some(folder.clone()), is_forced: force };
        let project = project.around(&folder.join(FileKind::Level.folder()).join("level.json"));
        let levels = import(&map, &options, &project)?;

        let mut new = Vec::new();
        for level in &levels {
            let existing = if force || level.is_update {
                Existing::Replace(FileKind::Level.keyword())
            } else {
                Existing::Refuse
            };
            new.push((folder.join(&level.path), level.text.as_bytes(), existing));
            for Output { path, bytes, replaces } in &level.others {
                new.push((
                    folder.join(path),
                    bytes,
                    if *replaces { Existing::Update } else { Existing::Refuse },
                ));
            }
        }
        let remedy = if force { "move it" } else { "add --force to replace a level" };
        write_each(&new, &format!("{remedy}, or choose another --out"))?;
        for level in levels {
            // A reader that has gone away must not cost the notes that remain.
            _ = writeln!(out, "{}", files::shown(&folder.join(level.path))).and_then(|()| out.flush());
            for note in level.notes.iter() {
                tell(&format!("  {note}"));
            }
        }
        Ok(())
    }
}
