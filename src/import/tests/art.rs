use super::{
    home::{Home, ids, map, things},
    *,
};

const FLOOR: &str = "1,1,1,1, 1,1,1,1, 1,1,1,1";

#[test]
fn layers_keep_their_tiles_flips_animations_and_what_their_groups_hand_down() {
    let home = Home::new();
    let detail =
        layer(r#"name="Detail" opacity="0.5" offsetx="2""#, "0,0,0,0, 0,2147483650,0,4, 0,0,1610612739,0");
    let hidden = layer(r#"name="Walls" visible="0""#, CORNER);
    home.import(&format!(
        r##"<group offsetx="1" opacity="0.5" tintcolor="#ff8000">{detail}</group>{hidden}"##
    ));
    let tilemap = home.json("assets/tilemaps/yard");
    let expected = json!([{ "id": "detail", "offset": [19, 16], "opacity": 0.25, "tint": "#ff8000", "cell": [16, 16],
        "rows": ["2h . 4", ". 3dv"] }]);
    assert_eq!(tilemap["layers"], expected);
    let frames = json!([{ "tile": 4, "seconds": 0.2 }, { "tile": 1, "seconds": 0.1 }]);
    assert_eq!(tilemap["animations"], json!([{ "tile": 4, "frames": frames }]));
    let level = home.json("levels/yard");
    assert_eq!([&level["scenery"]["tilemap"], &level["scenery"]["walls"]["look"]], ["yard", "none"]);
    assert_eq!(level["grid"]["rows"][0], "##..");
}

#[test]
fn a_missing_or_damaged_image_is_a_warning_and_leaves_the_walls_in_sight() {
    let home = Home::new();
    home.put("sky.png", "no picture");
    let sky = r#"<imagelayer><image source="sky.png"/></imagelayer><imagelayer><image source="gone.png"/></imagelayer>"#;
    let notes = home.import(&format!("{sky}{}", layer(r#"name="Walls""#, CORNER)));
    assert!(notes.contains("gone.png is missing, so its tiles are left out"), "{notes}");
    assert!(notes.contains("sky.png is damaged"), "{notes}");
    assert_eq!(ids(&home.json("assets/tilemaps/yard")["layers"]), ["walls"]);
    assert_eq!(home.json("levels/yard")["scenery"].get("walls"), None);
}

#[test]
fn an_image_layer_repeats_and_its_colour_key_becomes_clear() {
    let home = Home::new();
    home.import(
        r#"<imagelayer offsety="8" repeaty="1"><image source="tiles.png" trans="640000"/></imagelayer>"#,
    );
    let layer = &home.json("assets/tilemaps/yard")["layers"][0];
    assert_eq!(
        [&layer["offset"], &layer["cell"], &layer["rows"]],
        [&json!([0, -8]), &json!([64, 16]), &json!(["1", "1", "1", "1"])]
    );
    let alphas: Vec<_> = home.image("tiles").rgba.iter().skip(3).step_by(4 * 16).take(4).copied().collect();
    assert_eq!(alphas, [255, 0, 255, 255]);
}

#[test]
fn a_layer_is_overhead_by_a_flag_a_property_its_name_or_its_place() {
    let overhead = |layers: &[&str], asked: &[&str]| {
        let home = Home::new();
        let property =
            r#"<properties><property name="overhead" type="bool" value="false"/></properties><data"#;
        let content = |name: &&str| match *name {
            "" => things(r#"<object type="player" x="8" y="8"/>"#),
            "Low" => layer(r#"name="Low""#, FLOOR).replace("<data", property),
            name => layer(&format!(r#"name="{name}""#), FLOOR),
        };
        home.put("yard.tmx", map(&layers.iter().map(content).collect::<String>()));
        let overhead = asked.iter().map(|&name| name.to_owned()).collect();
        home.import_with("yard.tmx", Options { overhead, ..Options::default() }).unwrap();
        let mut layers = home.json("assets/tilemaps/yard")["layers"].take();
        layers.as_array_mut().unwrap().retain(|layer| layer["overhead"] == true);
        ids(&layers).join(" ")
    };
    assert_eq!(overhead(&["Ground", "Above player", "Birds", ""], &[]), "above_player birds");
    assert_eq!(overhead(&["Ground", "", "Low", "Leaves"], &[]), "leaves");
    assert_eq!(overhead(&["", "Ground", "Leaves"], &[]), "");
    assert_eq!(overhead(&["Ground", "Leaves"], &["leaves"]), "leaves");
}

#[test]
fn a_tile_object_is_its_things_image_or_else_a_stamp() {
    let home = Home::new();
    home.import(&things(
        r#"<object id="1" type="guard" gid="4" x="16" y="32" width="32" height="32"/>
        <object id="2" gid="2147483650" x="8" y="40" rotation="90"/><object id="3" gid="1" x="0" y="20"/>
        <object id="4" gid="1" x="0" y="16" visible="0"/>"#,
    ));
    let image = &home.json("levels/yard")["agents"][0]["image"];
    assert_eq!(
        [&image["width"], &image["animations"]["idle"]],
        [&json!(2), &json!({ "frames": [0, 0, 1], "fps": 10 })]
    );
    let strip = home.image(image["file"].as_str().unwrap());
    assert_eq!((strip.size, strip.rgba[0], strip.rgba[4 * 16]), ([32, 16], 200, 50));
    let stamps = json!([{ "tile": 1, "at": [0, 4], "size": [16, 16] },
        { "tile": 2, "at": [24, 40], "size": [16, 16], "rotation": 90, "flip": "h" }]);
    assert_eq!(home.json("assets/tilemaps/yard")["layers"][0]["stamps"], stamps);
    assert_eq!(home.json("levels/yard")["scenery"].get("walls"), None);
}

#[test]
fn ldtk_tiles_that_share_a_cell_keep_their_order_over_the_background() {
    let home = Home::new();
    let tile = |x: u32, src: u32, f: u32| json!({ "px": [x, 0], "src": [src, 0], "f": f });
    let tiles = |name: &str, tiles: Value| json!({ "__identifier": name, "__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 7, "gridTiles": tiles });
    let layers = [
        tiles("Loose", json!([tile(5, 48, 0)])),
        tiles("Floor", json!([tile(0, 0, 0), tile(16, 16, 3), tile(16, 32, 1)])),
    ];
    let level = json!({ "identifier": "Hall", "pxWid": 64, "pxHei": 32, "layerInstances": layers, "__bgColor": "#102030",
        "bgRelPath": "tiles.png", "__bgPos": { "topLeftPx": [0, 0], "scale": [2, 2], "cropRect": [16, 0, 32, 16] } });
    let tilesets = json!([{ "uid": 7, "relPath": "tiles.png", "pxWid": 64, "tileGridSize": 16 }]);
    let project = json!({ "jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": { "tilesets": tilesets }, "levels": [level] });
    home.put("land.ldtk", project.to_string());
    home.import_with("land.ldtk", Options::default()).unwrap();
    let layers = &home.json("assets/tilemaps/hall")["layers"];
    assert_eq!(ids(layers), ["background", "floor", "floor_2", "loose"]);
    assert_eq!([&layers[1]["rows"], &layers[2]["rows"]], [&json!(["1 2hv"]), &json!(["3h"])]);
    assert_eq!(
        [&layers[0]["stamps"][0]["size"], &layers[3]["stamps"][0]["at"]],
        [&json!([64, 32]), &json!([5, 0])]
    );
    assert_eq!(home.json("levels/hall")["scenery"]["ground"]["color"], "#102030");
}
