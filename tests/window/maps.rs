//! Imported maps beside Tiled's own pictures of them, and the way from one level to another.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use image::{Rgba, RgbaImage};

use super::*;

/// Round a level that is shown whole, in pixels.
const MARGIN: [u32; 2] = [24, 48];

fn run(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::write(to.join(entry.file_name()), fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}

/// Tiled draws the outlines of objects that are no tiles, which are not art.
fn picture_by_tiled(map: &Path) -> RgbaImage {
    let mut text = fs::read_to_string(map).unwrap();
    let xml = roxmltree::Document::parse(&text).unwrap();
    let is_shape = |node: &roxmltree::Node| {
        node.has_tag_name("object") && !node.has_attribute("gid") && !node.has_attribute("template")
    };
    for shape in
        xml.descendants().filter(is_shape).map(|node| node.range()).collect::<Vec<_>>().into_iter().rev()
    {
        text.replace_range(shape, "");
    }
    let (bare, picture) = (map.with_file_name("bare.tmx"), map.with_file_name("bare.png"));
    fs::write(&bare, text).unwrap();
    run(Command::new("tmxrasterizer")
        .env("QT_QPA_PLATFORM", "offscreen")
        .arg("--no-smoothing")
        .args([&bare, &picture]));
    image::open(picture).unwrap().into_rgba8()
}

/// Imports a map, and waits until 99% of its pixels in the window are those that Tiled draws.
fn compare(map: &Path) {
    let wanted = picture_by_tiled(map);
    // In a narrower window the interface shrinks, and the margin with it. The map is then fitted by its height.
    let size = [(wanted.width() + 2 * MARGIN[0]).max(800), wanted.height() + 2 * MARGIN[1]];
    let left = (size[0] - wanted.width()) / 2;
    let mut desktop = Desktop::of_size([size[0].max(1280), size[1].max(720)]);
    run(Command::new(env!("CARGO_BIN_EXE_glassmind"))
        .arg("import")
        .arg(map)
        .arg("--out")
        .arg(desktop.path("")));
    let name = map.file_stem().unwrap().to_str().unwrap().replace('-', "_");
    let file = desktop.path(&format!("levels/{name}.json"));
    let mut level: Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    level
        .as_object_mut()
        .unwrap()
        .retain(|field, _| !["player", "agents", "props", "ambient"].contains(&&**field));
    level["hud"] = json!({ "view": "whole", "panels": [], "overlays": [] });
    level["scenery"]["ground"] = json!({ "color": "#000000" });
    fs::write(file, level.to_string()).unwrap();
    desktop.restart_with(&["play", &name]);
    desktop.resize(size);
    let share = |picture: &Picture| {
        let agrees = |&(x, y, &Rgba([red, green, blue, alpha])): &(u32, u32, &Rgba<u8>)| {
            let over_black = [red, green, blue].map(|channel| i32::from(channel) * i32::from(alpha) / 255);
            near(picture.at([x + left, y + MARGIN[1]]), over_black)
        };
        wanted.enumerate_pixels().filter(agrees).count() as f64 / wanted.pixels().len() as f64
    };
    let picture = desktop.wait_for(&format!("{name} as Tiled draws it"), |picture| share(picture) >= 0.99);
    println!("{name}: {:.2}% of {} by {} pixels", 100.0 * share(&picture), wanted.width(), wanted.height());
}

/// No two of its 8-pixel tiles are alike, nor one and any flip of itself. Magenta is its colour key.
fn tileset(path: &Path) {
    let paint = |x: u32, y: u32| match (x * 7 + y * 3) % 11 {
        0 => Rgba([255, 0, 255, 255]),
        _ => Rgba([(x * 37 % 256) as u8, (y * 53 % 256) as u8, (x * y % 200) as u8, 255]),
    };
    RgbaImage::from_fn(96, 48, paint).save(path).unwrap();
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Tiled"]
fn flips_overlaps_tints_image_layers_and_turned_objects_are_drawn_as_tiled_draws_them() {
    let folder = tempfile::TempDir::new().unwrap();
    tileset(&folder.path().join("set.png"));
    let layer = |attributes: &str, gid: &dyn Fn(u32) -> u32| {
        let csv = (0..50 * 30).map(|cell| gid(cell).to_string()).collect::<Vec<_>>().join(",");
        format!(r#"<layer {attributes} width="50" height="30"><data encoding="csv">{csv}</data></layer>"#)
    };
    let flips = |cell: u32| (cell / 3 % 8) << 29;
    let is_inner = |cell: u32| (2..36).contains(&(cell % 50)) && (4..28).contains(&(cell / 50));
    let ground = layer("", &|cell| if cell % 5 == 0 { 0 } else { (1 + cell % 10) | flips(cell) });
    let tall =
        layer("", &|cell| if is_inner(cell) && cell % 13 < 2 { (101 + cell % 3) | flips(cell) } else { 0 });
    let veil = layer(r#"name="Roof" opacity="0.5""#, &|cell| if cell % 7 == 0 { 4 } else { 0 });
    let object = |n: u32| {
        let (gid, x, y) = ((101 + n % 3) | (n % 4) << 30, 100 + 40 * (n % 12), 100 + 90 * (n / 12));
        format!(
            r#"<object id="{}" gid="{gid}" x="{x}" y="{y}" width="64" height="96" rotation="{}"/>"#,
            n + 1,
            90 * (n / 4 % 4)
        )
    };
    let map = format!(
        r##"<map version="1.8" orientation="orthogonal" renderorder="left-up" width="50" height="30" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="a" tilewidth="16" tileheight="16" margin="2" spacing="1"><image source="set.png" trans="ff00ff"/></tileset>
<tileset firstgid="101" name="b" tilewidth="32" tileheight="48"><tileoffset x="3" y="0"/><image source="set.png"/></tileset>
<imagelayer repeatx="1" repeaty="1"><image source="set.png"/></imagelayer>{ground}<group tintcolor="#80ffc0">{tall}</group>
<objectgroup>{}</objectgroup>{veil}</map>"##,
        (0..16).map(object).collect::<String>()
    );
    fs::write(folder.path().join("all.tmx"), map).unwrap();
    compare(&folder.path().join("all.tmx"));
}

/// The maps that come with Tiled and its libraries are not part of the repository.
#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Tiled"]
fn the_maps_that_an_outside_folder_holds_are_drawn_as_tiled_draws_them() {
    let Some(outside) = std::env::var_os("TILED_MAPS").map(PathBuf::from) else { return };
    let folder = tempfile::TempDir::new().unwrap();
    copy(&outside, folder.path());
    let (mut pending, mut maps) = (vec![folder.path().to_owned()], Vec::new());
    while let Some(path) = pending.pop() {
        pending.extend(fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()));
        maps.extend(path.extension().is_some_and(|it| it == "tmx").then_some(path));
    }
    // The tileset of a map may name an image that is not there.
    let out = tempfile::TempDir::new().unwrap();
    maps.retain(|map| {
        let mut import = Command::new(env!("CARGO_BIN_EXE_glassmind"));
        let told = import
            .arg("import")
            .arg(map)
            .arg("--force")
            .arg("--out")
            .arg(out.path())
            .output()
            .unwrap()
            .stderr;
        !String::from_utf8_lossy(&told).contains("is missing, so its tiles")
    });
    assert!(!maps.is_empty());
    for map in maps {
        compare(&map);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_level_that_is_left_by_an_exit_waits_as_it_was_even_across_a_save() {
    let room = |ground: &str, to: &str, exit_x: u32, player_x: u32| {
        json!({ "kind": "level", "size": [16, 10], "theme": "plain", "scenery": { "ground": { "color": ground } },
            "player": { "at": [player_x, 5] }, "props": [
                { "id": "way", "type": "exit", "rect": [exit_x, 0, 1, 10], "level": to, "entrance": "mat" },
                { "id": "mat", "type": "zone", "rect": [7, 4, 2, 2] },
                { "id": "pot", "type": "lever", "at": [player_x, 5.5] }] })
    };
    let mut desktop = Desktop::play(&room("#804020", "east", 10, 8));
    fs::write(desktop.path("levels/east.json"), room("#204080", "test", 5, 14).to_string()).unwrap();
    let shows = |desktop: &Desktop, what, color| desktop.wait_for(what, |it| near(it.at([640, 250]), color));
    let lever = |save: &Value| save["world"]["state"]["props"][2]["on"].clone();
    desktop.key("r");
    desktop.xdotool("keydown d");
    shows(&desktop, "the second room", [0x20, 0x40, 0x80]);
    desktop.xdotool("keyup d");
    let save = desktop.quick_save();
    assert_eq!(
        [&save["level"], &lever(&save), &lever(&save["elsewhere"][0])],
        [&json!("east"), &json!(false), &json!(true)]
    );

    desktop.restart_with(&["play", "east"]);
    desktop.key("F8");
    desktop.xdotool("keydown a");
    shows(&desktop, "the first room", [0x80, 0x40, 0x20]);
    desktop.xdotool("keyup a");
    let save = desktop.quick_save();
    assert_eq!(
        [&save["level"], &lever(&save), &save["elsewhere"][0]["level"]],
        [&json!("test"), &json!(true), &json!("east")]
    );
}
