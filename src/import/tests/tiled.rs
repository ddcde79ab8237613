use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::*;

pub(super) fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub(super) fn packed(compression: &str, bytes: &[u8]) -> String {
    format!(r#"<data encoding="base64" compression="{compression}">{}</data>"#, STANDARD.encode(bytes))
}

#[test]
fn every_encoding_gives_the_same_grid() {
    let gids = [1u32, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0];
    let bytes = gids.map(u32::to_le_bytes).concat();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let encodings = [
        format!(r#"<data encoding="csv">{CORNER}</data>"#),
        format!("<data>{}</data>", gids.map(|gid| format!(r#"<tile gid="{gid}"/>"#)).concat()),
        packed("", &bytes),
        packed("zlib", &zlib(&bytes)),
        packed("gzip", &gzip.finish().unwrap()),
        packed("zstd", &compress_to_vec(&bytes[..], CompressionLevel::Fastest)),
    ];
    let tmj = json!({ "orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{ "firstgid": 1, "tilewidth": 16, "tileheight": 16 }],
        "layers": [{ "type": "tilelayer", "name": "Walls", "width": 4, "height": 3, "data": gids }] });
    let maps =
        encodings.map(|data| tmx(&format!(r#"<layer name="Walls" width="4" height="3">{data}</layer>"#)));
    for map in maps.into_iter().chain([tmj.to_string()]) {
        assert_eq!(plainly(&map).0["grid"], json!({ "cell": 1, "rows": ["##..", "#...", "...."] }), "{map}");
    }
}

#[test]
fn a_collision_shape_follows_each_flip_of_its_tile() {
    // By the three high bits: mirrored, upside down, transposed.
    let expected = [
        json!([1, 1, 0.5, 0.25]),
        json!([1, 1, 0.25, 0.5]),
        json!([1, 1.75, 0.5, 0.25]),
        json!([1, 1.5, 0.25, 0.5]),
        json!([1.5, 1, 0.5, 0.25]),
        json!([1.75, 1, 0.25, 0.5]),
        json!([1.5, 1.75, 0.5, 0.25]),
        json!([1.75, 1.5, 0.25, 0.5]),
    ];
    for (bits, rect) in (0u32..).zip(expected) {
        let map = tmx(&layer("", &format!("0,0,0,0, 0,{},0,0, 0,0,0,0", (bits << 29) | 2)));
        assert_eq!(plainly(&map).0["walls"], json!([{ "rect": rect }]), "{bits:03b}");
    }
}

#[test]
fn objects_turn_about_their_origin_and_tiles_stretch_from_their_foot() {
    let wall = |object: &str| objects(object).0["walls"][0].clone();
    let turned = r#"<object type="wall" x="32" y="0" width="32" height="16" rotation="90"/>"#;
    assert_eq!(wall(turned)["rect"], json!([1, 0, 1, 2]));
    let mirrored = r#"<object gid="2147483650" x="16" y="32" width="32" height="32"/>"#;
    assert_eq!(wall(mirrored)["rect"], json!([2, 0, 1, 0.5]));
    assert_eq!(wall(r#"<object gid="2" x="16" y="16" rotation="90"/>"#)["rect"], json!([1.75, 1, 0.25, 0.5]));
    let slanted =
        r#"<object type="wall" x="16" y="16" rotation="30"><polygon points="0,0 16,0 0,16"/></object>"#;
    assert_eq!(wall(slanted)["polygon"], json!([[1, 1], [1.866, 1.5], [0.5, 1.866]]));
}

#[test]
fn groups_hand_down_their_offsets_and_their_names() {
    let inner = layer(r#"name="a" offsetx="8" offsety="4" visible="0""#, CORNER);
    let (level, _) = plainly(&tmx(&format!(r#"<group name="Collision" offsetx="16">{inner}</group>"#)));
    assert_eq!(level["walls"], json!([{ "rect": [1.5, 0.25, 2, 1] }, { "rect": [1.5, 1.25, 1, 1] }]));
}

#[test]
fn a_flag_or_a_property_makes_walls_and_scale_sizes_them() {
    let map = tmx(&layer(r#"name="Rocks""#, "1,1,0,0, 0,0,0,0, 0,0,0,3"));
    assert_eq!(plainly(&map).0["grid"]["rows"], json!(["....", "....", "...#"]));
    let options = Options { walls: vec!["rocks".into()], scale: Some(8.0), ..Options::default() };
    let (level, _) = imported(&[("map.tmx", &map)], &options);
    assert_eq!(level["grid"], json!({ "cell": 2, "rows": ["##..", "....", "...#"] }));
    let options = Options { walls: vec!["Rock".into()], ..Options::default() };
    assert!(attempt(&[("map.tmx", &map)], &options).err().unwrap().contains("no layer named \"Rock\""));
}

#[test]
fn an_infinite_map_is_cut_to_what_it_holds() {
    let content = r#"<layer name="Walls"><data encoding="csv"><chunk x="-4" y="-2" width="2" height="2">0,0,0,1</chunk>
        <chunk x="0" y="0" width="2" height="1">1,0</chunk></data></layer>
        <objectgroup><object type="Player" x="-24" y="8"/></objectgroup>"#;
    let (level, _) = plainly(&tmx(content).replace("<map ", r#"<map infinite="1" "#));
    assert_eq!(level["grid"]["rows"], json!(["#...", "...#"]));
    assert_eq!(level["player"]["at"], json!([1.5, 1.5]));
}

#[test]
fn templates_and_tilesets_are_found_from_the_file_that_names_them() {
    let map = tmx(r#"<objectgroup><object template="parts/sentry.tx" x="16" y="32"><properties>
        <property name="health" value="7"/></properties></object></objectgroup>"#);
    let template = r#"<template><tileset firstgid="1" source="sets/people.tsj"/><object name="Sentry" gid="1">
        <properties><property name="health" value="9"/><property name="sight.range" type="float" value="3"/>
        </properties></object></template>"#;
    let tileset = r#"{ "tilewidth": 16, "tileheight": 16, "objectalignment": "center", "tiles": [{ "id": 0, "type": "Guard" }] }"#;
    let contents = [("map.tmx", &*map), ("parts/sentry.tx", template), ("parts/sets/people.tsj", tileset)];
    let expected =
        json!([{ "id": "sentry", "archetype": "guard", "at": [1, 2], "health": 7, "sight": { "range": 3 } }]);
    assert_eq!(imported(&contents, &Options::default()).0["agents"], expected);
    let missing = attempt(&contents[..2], &Options::default()).err().unwrap();
    assert!(
        missing.contains("sentry.tx:1:") && missing.contains("\"sets/people.tsj\" is missing"),
        "{missing}"
    );
}

pub(super) const PEOPLED: &str = r##"<objectgroup>
    <object id="1" type="Skeleton" x="8" y="8" rotation="90"><properties><property name="route" type="object" value="2"/>
      <property name="Mood" value="grim"/><property name="speed" value="fast"/></properties></object>
    <object id="2" x="8" y="8"><polyline points="0,0 32,0"/></object>
    <object id="3" type="Torch" x="16" y="16" width="32" height="32"><ellipse/><properties>
      <property name="color" type="color" value="#ff102030"/><property name="switch" type="object" value="4"/></properties></object>
    <object id="4" type="lever" x="8" y="40"/><object id="5" type="Bush" x="8" y="24"/><object id="6" type="Bush" x="8" y="24"/>
    </objectgroup>"##;

#[test]
fn objects_keep_their_properties_and_references_and_the_rest_is_listed() {
    let options = Options { kinds: vec![("skeleton".into(), "monster".into())], ..Options::default() };
    let (level, notes) = imported(&[("map.tmx", &tmx(PEOPLED))], &options);
    let agent = json!({ "id": "skeleton", "archetype": "monster", "at": [0.5, 0.5], "facing": 90,
        "blackboard": { "mood": "grim" }, "route": [[0.5, 0.5], [2.5, 0.5]], "route_mode": "back_and_forth" });
    assert_eq!(level["agents"], json!([agent]));
    let light =
        json!({ "id": "torch", "type": "point", "at": [2, 2], "radius": 1, "color": "#102030", "on": false });
    assert_eq!(level["lights"], json!([light]));
    let wire = json!({ "id": "lever_wire", "graph": "relay", "inputs": { "in": "lever" }, "outputs": { "out": ["torch"] } });
    assert_eq!(level["circuits"], json!([wire]));
    assert!(notes.contains("skipped \"Bush\" (ids 5, 6)"), "{notes}");
    assert!(notes.contains("the property \"speed\"") && !notes.contains("no type or name"), "{notes}");
}

#[test]
fn a_thing_in_a_wall_is_moved_out() {
    let (level, notes) =
        objects(r#"<object type="wall" width="16" height="48"/><object type="button" x="12" y="24"/>"#);
    assert_eq!(level["props"][0]["at"], json!([1.2, 1.5]));
    assert!(notes.contains("moved \"button\""), "{notes}");
}

#[test]
fn a_goal_takes_the_maps_names_and_its_zone_waits_for_the_player() {
    let (level, notes) =
        plainly(&tmx(r#"<properties><property name="win" value="Exit.on and not L1"/></properties>
        <objectgroup><object name="Exit" type="Zone" x="48" y="16" width="16" height="16"/>
        <object name="Main Gate" type="Door" x="32" y="16" width="16" height="16"/>
        <object name="L1" type="Lever" x="8" y="8"><point/>
        <properties><property name="opens" value="Main Gat"/></properties></object></objectgroup>"#));
    assert_eq!(
        (&level["win"], &level["props"][0]["detects"]),
        (&json!("exit.on and not l_1"), &json!("player"))
    );
    assert!(notes.contains(r#"nothing is named "Main Gat"; did you mean "main_gate"?"#), "{notes}");
}
