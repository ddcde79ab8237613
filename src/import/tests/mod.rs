mod again;
mod art;
mod damage;
mod exits;
mod guesses;
mod home;
mod ldtk;
mod outlines;
mod properties;
mod tiled;
mod worlds;

use serde_json::{Value, json};

use super::*;
use crate::{
    document::Problems,
    world::{Command, World},
};

fn project() -> Project {
    Project::built_in(crate::registry())
}

/// Imports the first of these files.
fn attempt(contents: &[(&str, &str)], options: &Options) -> Result<Vec<Imported>, String> {
    let folder = tempfile::TempDir::new().unwrap();
    for (name, text) in contents {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    import(&folder.path().join(contents[0].0), options, &project()).map_err(|problems| problems.to_string())
}

/// The first level, and its notes.
fn imported(contents: &[(&str, &str)], options: &Options) -> (Value, String) {
    let level = attempt(contents, options).unwrap().remove(0);
    (serde_json::from_str(&level.text).unwrap(), level.notes.join("\n"))
}

fn name_of(level: &Imported) -> &str {
    level.path.file_stem().unwrap().to_str().unwrap()
}

fn plainly(map: &str) -> (Value, String) {
    imported(&[("map.tmx", map)], &Options::default())
}

fn objects(content: &str) -> (Value, String) {
    plainly(&tmx(&format!("<objectgroup>{content}</objectgroup>")))
}

fn case_path(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/maps").join(name)
}

/// The level of a map in `tests/maps`, and its notes.
fn case(name: &str) -> (Value, String) {
    let level = import(&case_path(name), &Options::default(), &project()).unwrap().remove(0);
    (serde_json::from_str(&level.text).unwrap(), level.notes.join("\n"))
}

fn error(map: &str) -> String {
    attempt(&[("map.tmx", map)], &Options::default()).err().unwrap()
}

/// Four by three tiles of 16 pixels. Tile 2 has a collision shape in its top-left corner, 8 by 4.
fn tmx(content: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="absent.png"/>
<tile id="1"><objectgroup><object width="8" height="4"/></objectgroup></tile>
<tile id="2"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>
{content}</map>"#
    )
}

fn layer(attributes: &str, csv: &str) -> String {
    format!(r#"<layer {attributes} width="4" height="3"><data encoding="csv">{csv}</data></layer>"#)
}

const CORNER: &str = "1,1,0,0, 1,0,0,0, 0,0,0,0";

#[test]
fn only_names_that_end_in_a_word_for_walls_mean_walls() {
    for name in ["Walls", "outer_wall 2", "CollisionLayer", "COLLISIONS", "solid tiles"] {
        assert!(names::means_wall(name), "{name}");
    }
    for name in ["Wall_tops", "wallpaper", "No collision", "Ground", ""] {
        assert!(!names::means_wall(name), "{name}");
    }
}

#[test]
fn ids_never_repeat_or_leave_the_folder() {
    let mut names = names::Names::default();
    assert_eq!(names.claim_file("Aux", "level"), "aux_level");
    let ids = ["door", "Door", "door_2", "../../Up", "", "door"].map(|name| names.claim(name, "thing"));
    assert_eq!(ids, ["door", "door_2", "door_2_2", "up", "thing", "door_3"]);
}
