use std::{fs, path::Path};

use serde_json::{Value as Plain, json};
use tempfile::TempDir;

use super::{sheet::Playhead, *};
use crate::{Project, project::tests::folder, world::World};

fn encoded(
    [width, height]: [u32; 2],
    color: png::ColorType,
    depth: png::BitDepth,
    samples: &[u8],
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == png::ColorType::Indexed {
        encoder.set_palette(vec![9, 9, 9, 10, 20, 30]);
        encoder.set_trns(vec![255, 40]);
    }
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

fn grey(size: [u32; 2]) -> Vec<u8> {
    encoded(size, png::ColorType::Grayscale, png::BitDepth::Eight, &vec![7; (size[0] * size[1]) as usize])
}

fn put(project: &Path, file: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(project.join(FOLDER)).unwrap();
    fs::write(project.join(FOLDER).join(file), bytes).unwrap();
}

/// A project whose one level has these fields, with an image `strip` of 8 by 2 pixels.
pub(crate) fn project_with(mut level: Plain) -> TempDir {
    level["kind"] = "level".into();
    level["size"] = json!([20, 20]);
    let folder = folder(&[("levels/yard.json", level)]);
    put(folder.path(), "strip.png", grey([8, 2]));
    folder
}

fn open(folder: &TempDir) -> Project {
    Project::open(folder.path(), crate::registry())
}

fn frames() -> Vec<Plain> {
    let frame = |index: u32| {
        json!({ "frame": { "x": 2 * index, "y": 0, "w": 2, "h": 2 }, "rotated": false, "trimmed": true,
            "spriteSourceSize": { "x": 1, "y": 3, "w": 2, "h": 2 }, "sourceSize": { "w": 4, "h": 6 },
            "duration": if index == 0 { 200 } else { 100 } })
    };
    (0..4).map(frame).collect()
}

fn sheet_of(description: Plain) -> Result<Sheet, String> {
    let folder = project_with(json!({}));
    put(folder.path(), "hero.json", format!("{description:#}"));
    open(&folder).images().get("Hero").map(|image| image.sheet.clone()).map_err(|fault| fault.message)
}

fn tagged(tags: Plain) -> Result<Sheet, String> {
    sheet_of(json!({ "frames": frames(), "meta": { "image": "C:\\art\\strip.png", "frameTags": tags } }))
}

/// The frame in the middle of each tenth of a second.
fn played(sheet: &Sheet, name: &str) -> Vec<u32> {
    let (animation, _) = sheet.animation(name, 0.0).unwrap();
    (0..8)
        .map(|tenth| animation.frame(Playhead::Looping(0.05 + 0.1 * f64::from(tenth))).rect[0] / 2)
        .collect()
}

#[test]
fn every_kind_of_png_comes_out_as_rgba() {
    use png::{BitDepth::*, ColorType::*};
    for (color, depth, samples, wanted) in [
        (Rgba, Eight, &[1, 2, 3, 4][..], [1, 2, 3, 4]),
        (Rgb, Sixteen, &[1, 0, 2, 0, 3, 0], [1, 2, 3, 255]),
        (GrayscaleAlpha, Eight, &[5, 6], [5, 5, 5, 6]),
        (Grayscale, One, &[0x80], [255; 4]),
        (Indexed, Four, &[0x10], [10, 20, 30, 40]),
    ] {
        assert_eq!(Pixels::decode("it", &encoded([1, 1], color, depth, samples), 1).unwrap().rgba, wanted);
    }
}

#[test]
fn an_image_over_a_limit_is_refused_by_its_header_alone() {
    let fault = |bytes: &[u8], room| Pixels::decode("it", bytes, room).err().unwrap().message;
    // The signature and the header, with no pixels after them.
    const HEAD: usize = 33;
    assert_eq!(
        fault(&grey([4097, 1])[..HEAD], u64::MAX),
        "it is 4097 by 1 pixels, and the limit is 4096 a side"
    );
    assert!(fault(&grey([8, 8])[..HEAD], 63).contains("more than 67108864 pixels"));
    assert!(fault(&grey([8, 8])[..HEAD], 64).contains("damaged"));
    assert!(Pixels::decode("it", &grey([4096, 1]), 4096).is_ok());
}

#[test]
fn both_of_aseprites_forms_give_the_same_frames_in_the_order_written() {
    let hash: serde_json::Map<_, _> =
        ["b 9", "b 10", "a", "c"].map(String::from).into_iter().zip(frames()).collect();
    let hash = sheet_of(json!({ "frames": hash, "meta": { "image": "strip.png" } })).unwrap();
    assert_eq!(hash.frames(), tagged(json!([])).unwrap().frames());
    let second = hash.frames()[1];
    assert_eq!(
        (second.rect, second.size, second.offset, second.seconds),
        ([2, 0, 2, 2], [4, 6], [1, 3], 0.1)
    );
    assert_eq!(hash.fallback(0.35, 0.0).0.rect[0], 4);
}

#[test]
fn tags_play_in_their_direction_for_their_durations_and_as_often_as_they_say() {
    let sheet = tagged(json!([
        { "name": "on", "from": 0, "to": 2, "direction": "forward" },
        { "name": "back", "from": 1, "to": 3, "direction": "reverse" },
        { "name": "swing", "from": 1, "to": 3, "direction": "pingpong" },
        { "name": "twice", "from": 1, "to": 2, "repeat": "2" },
        { "name": "nod", "from": 1, "to": 3, "direction": "pingpong_reverse", "repeat": "2" },
    ]));
    let sheet = sheet.unwrap();
    assert_eq!(played(&sheet, "on"), [0, 0, 1, 2, 0, 0, 1, 2]);
    assert_eq!(played(&sheet, "back"), [3, 2, 1, 3, 2, 1, 3, 2]);
    assert_eq!(played(&sheet, "swing"), [1, 2, 3, 2, 1, 2, 3, 2]);
    assert_eq!(played(&sheet, "twice"), [1, 2, 1, 2, 2, 2, 2, 2]);
    assert_eq!(played(&sheet, "nod"), [3, 2, 1, 2, 3, 3, 3, 3]);
}

#[test]
fn a_facing_takes_its_own_view_or_else_the_nearest() {
    let tag = |name: &str, frame: u32| json!({ "name": name, "from": frame, "to": frame });
    let sheet =
        tagged(json!([tag("Walk Left", 0), tag("walk_up", 1), tag("idle", 2), tag("idle-down", 3)])).unwrap();
    let views = |name| {
        [0.0, 90.0, 180.0, 270.0].map(|heading| {
            let (animation, is_mirrored) = sheet.animation(name, heading).unwrap();
            (animation.frame(Playhead::Share(0.0)).rect[0] / 2, is_mirrored)
        })
    };
    assert_eq!(views("walk"), [(0, true), (0, true), (0, false), (1, false)]);
    assert_eq!(views("idle"), [(2, false), (3, false), (2, true), (2, false)]);
}

#[test]
fn a_bad_sheet_is_told_with_its_place() {
    let outside = json!({ "frames": [{ "frame": { "x": 7, "y": 0, "w": 2, "h": 2 } }], "meta": { "image": "strip.png" } });
    for (sheet, wanted) in [
        (sheet_of(outside), "hero.json:4:16: this frame leaves the image, which is 8 by 2"),
        (sheet_of(json!({ "frames": [], "meta": { "image": "strip.png" } })), "it has no frames"),
        (tagged(json!([{ "name": "a", "from": 2, "to": 4 }])), "there is no frame 4: they go from 0 to 3"),
        (tagged(json!([{ "name": "a", "from": 2, "to": 1 }])), "this animation has no frames"),
        (
            tagged(json!([{ "name": "a", "from": -1, "to": 1 }])),
            "\"from\" must be a whole number from 0 to 65535",
        ),
    ] {
        let message = sheet.unwrap_err();
        assert!(message.ends_with(wanted), "{message}");
    }
}

#[test]
fn a_library_goes_stale_when_a_file_changes_or_a_missing_one_comes() {
    let folder = project_with(json!({}));
    let mut library = open(&folder).images();
    assert!(library.get("strip").is_ok() && !library.is_stale());
    put(folder.path(), "strip.png", grey([300, 2]));
    assert!(library.is_stale());
    let mut library = open(&folder).images();
    assert_eq!(library.get("strip").unwrap().pixels.size, [300, 2]);
    assert!(library.get("late").is_err() && !library.is_stale());
    put(folder.path(), "late.png", grey([1, 1]));
    assert!(library.is_stale());
}

fn with_images_everywhere() -> Plain {
    let spawn = json!({ "type": "spawn", "archetype": { "image": "in_tree" } });
    let wave = json!({ "type": "animate", "animation": "wave" });
    json!({
        "theme": "plain",
        "scenery": { "ground": { "image": "on_ground" }, "walls": { "face": "on_face" } },
        "player": { "at": [2, 2], "image": "stirp", "attack": { "projectile": { "image": "on_shot" } } },
        "agents": [{ "at": [4, 4], "archetype": { "image": { "file": "strip", "animation": "on_agent" } },
            "blackboard": { "image": "no_image" },
            "tree": { "root": { "type": "sequence", "children": [spawn, wave, { "type": "wait", "seconds": 9 }] } } }],
        "walls": [{ "rect": [9, 9, 1, 1], "image": "torn" }],
        "floors": [{ "rect": [0, 0, 5, 5], "image": { "file": "strip", "frame": [9, 9] } }],
        "lights": [{ "type": "point", "at": [6, 6], "image": "huge" }],
        "props": [{ "type": "lever", "at": [7, 7], "look": "disc",
            "image": { "file": "strip", "frame": [2, 2], "animations": { "on": [3, 4] } } }],
    })
}

#[test]
fn check_places_each_fault_of_an_image_and_the_level_still_loads() {
    let folder = project_with(with_images_everywhere());
    put(folder.path(), "torn.png", &grey([8, 8])[..45]);
    put(folder.path(), "huge.png", grey([1, 5000]));
    let path = folder.path().join("levels/yard.json");
    let (problems, text) = (open(&folder).check(&path), fs::read_to_string(&path).unwrap());
    let errors: Vec<_> = problems.iter().filter(|it| it.severity == crate::Severity::Error).collect();
    let faults = [
        ("\"on_ground\"", "there is no image named"),
        ("\"on_face\"", "there is no image named"),
        ("\"on_shot\"", "there is no image named"),
        ("\"in_tree\"", "there is no image named"),
        ("\"stirp\"", "did you mean \"strip\"?"),
        ("\"on_agent\"", "has no animation"),
        ("\"torn\"", "torn.png is damaged"),
        ("\"huge\"", "1 by 5000 pixels"),
        ("[", "no frame of 9 by 9 pixels fits"),
        ("{", "in \"on\", there is no frame 4"),
    ];
    for (place, wanted) in faults {
        let is_it = |it: &&crate::Problem| {
            text[it.span.start as usize..].starts_with(place)
                && format!("{} {}", it.message, it.remedy).contains(wanted)
        };
        assert!(errors.iter().any(is_it), "{wanted} at {place}: {problems}");
    }
    assert_eq!(errors.len(), faults.len(), "{problems}");
    assert!(open(&folder).load_level("yard").is_ok());
}

#[test]
fn a_world_is_the_same_without_its_art_and_a_snapshot_keeps_its_looks() {
    let folder = project_with(with_images_everywhere());
    let played = || {
        let mut world = World::new(&open(&folder).load_level("yard").unwrap(), 1);
        for _ in 0..5 {
            world.step(&[]);
        }
        world
    };
    let with_art = played();
    fs::remove_dir_all(folder.path().join(FOLDER)).unwrap();
    assert_eq!(played().hash(), with_art.hash());

    let text = serde_json::to_string(&with_art.snapshot()).unwrap();
    let restored = World::restore(serde_json::from_str(&text).unwrap(), crate::registry()).unwrap();
    assert_eq!(restored.hash(), with_art.hash());
    for name in ["on_ground", "on_face", "on_shot", "stirp", "torn", "huge", "plain", "disc"] {
        assert!(text.contains(&format!("\"{name}\"")), "{name}");
    }
    assert_eq!(restored.stage.bodies[1].animating.as_ref().unwrap().name, "wave");
}

#[test]
fn a_look_that_is_given_alone_replaces_an_archetypes_image() {
    let archetype = json!({ "image": { "file": "strip", "width": 2 } });
    let folder = project_with(json!({
        "player": { "at": [1, 1], "archetype": archetype },
        "agents": [
            { "at": [3, 3], "archetype": archetype, "look": "fox" },
            { "at": [5, 5], "archetype": archetype, "image": "other" },
        ],
    }));
    let level = open(&folder).load_level("yard").unwrap();
    let images =
        level.bodies.iter().map(|body| body.traits.image.as_ref().map(|it| (it.file.as_str(), it.width)));
    assert_eq!(Vec::from_iter(images), [Some(("strip", Some(2.0))), None, Some(("other", Some(2.0)))]);
}

#[test]
fn a_level_that_names_no_theme_has_its_projects() {
    use crate::world::format::Theme;
    let manifest = json!({ "kind": "project", "title": "Yard", "theme": "plain" });
    let level = |name: &str, theme: Option<&str>, manifest: &Plain| {
        let folder = project_with(theme.map_or(json!({}), |theme| json!({ "theme": theme })));
        fs::write(folder.path().join(name), manifest.to_string()).unwrap();
        open(&folder).load_level("yard").unwrap().map.terrain.theme
    };
    assert_eq!(level("project.json", None, &manifest), Theme::Plain);
    assert_eq!(level("project.json", Some("moonlit"), &manifest), Theme::Moonlit);
    assert_eq!(level("other.json", None, &manifest), Theme::Moonlit);
}

#[test]
fn a_built_in_level_keeps_its_theme_in_a_project_that_has_another() {
    let folder = folder(&[("project.json", json!({ "kind": "project", "title": "Yard", "theme": "plain" }))]);
    let level = open(&folder).load_level("first_night").unwrap();
    assert_eq!(level.map.terrain.theme, crate::world::format::Theme::Moonlit);
}

#[test]
fn a_wide_icon_lies_across_the_middle_of_its_square_and_survives_being_written() {
    let [red, blue] = [[255, 0, 0, 255], [0, 0, 255, 255]];
    let square = Pixels { size: [4, 2], rgba: [red, red, blue, blue].repeat(2).concat() }.squared(8);
    let clear = vec![[0; 4]; 16];
    assert_eq!(
        square.rgba,
        [clear.clone(), [[red; 4], [blue; 4]].concat().repeat(4), clear].concat().concat()
    );
    assert_eq!(Pixels::decode("icon.png", &square.to_png().unwrap(), 64).unwrap().rgba, square.rgba);
}
