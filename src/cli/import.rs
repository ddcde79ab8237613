use std::{io::Write, path::PathBuf};

use super::{
    Failure, tell,
    writing::{Existing, write_all},
};
use crate::{
    document::{FileKind, files},
    import::{Options, import},
    project::Project,
};

/// Makes levels from a Tiled or LDtk map, and lists what it skipped.
#[derive(clap::Args)]
pub(super) struct Import {
    /// A .tmx, .tmj, .world or .ldtk file. Its images need not be there.
    map: PathBuf,
    /// The project to write to. Levels go in DIR/levels/.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A layer, or an IntGrid value, that is walls whatever it is called. May be repeated.
    #[arg(long, value_name = "LAYER")]
    walls: Vec<String>,
    /// What a type or a name in the map becomes, as in Skeleton=guard or Hatch=door. May be repeated.
    #[arg(long = "as", value_name = "TYPE=KIND", value_parser = pair)]
    kinds: Vec<(String, String)>,
    /// Pixels to a metre. Left out: the width of a tile.
    #[arg(long, value_name = "PIXELS", value_parser = scale)]
    scale: Option<f64>,
    /// Replace levels that are already there. A file of another kind is never replaced.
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
        let path = |name: &str| self.out.join(FileKind::Level.folder()).join(format!("{name}.json"));
        let options = Options { walls: self.walls, scale: self.scale, kinds: self.kinds };
        let levels = import(&self.map, &options, &project.around(&path("level")))?;

        let new: Vec<_> = levels.iter().map(|level| (path(&level.name), level.text.clone())).collect();
        if self.force {
            write_all(
                &new,
                Existing::Replace(FileKind::Level.keyword()),
                "move it, or choose another --out",
            )?;
        } else {
            write_all(&new, Existing::Refuse, "add --force to replace a level, or choose another --out")?;
        }
        for level in levels {
            // A reader that has gone away must not cost the notes that remain.
            _ = writeln!(out, "{}", files::shown(&path(&level.name))).and_then(|()| out.flush());
            for note in level.notes.iter() {
                tell(&format!("  {note}"));
            }
        }
        Ok(())
    }
}
