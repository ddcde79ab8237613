use super::*;

fn levels(world: &Value) -> Result<Vec<Imported>, String> {
    let map = tmx(&layer(r#"name="Walls""#, CORNER));
    let json =
        r#"{ "orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16 }"#;
    let contents = [
        ("land.world", &*world.to_string()),
        ("p0-0.tmx", &map),
        ("p1-0.tmj", json),
        ("p0-0.png", "a picture"),
        ("p0-0.tmx.bak", &map),
        ("caves/Deep.tmx", &map),
    ];
    attempt(&contents, &Options::default())
}

#[test]
fn a_world_gives_a_level_for_each_map() {
    let levels = import(&case_path("world/land.world"), &Options::default(), &project()).unwrap();
    let alone = import(&case_path("world/map.tmx"), &Options::default(), &project()).unwrap();
    assert_eq!(levels.len(), 1);
    assert_eq!((name_of(&levels[0]), &levels[0].text), ("map", &alone[0].text));
}

#[test]
fn a_map_is_imported_once_whether_it_is_listed_or_matched() {
    let maps = json!([{ "fileName": "caves\\Deep.tmx" }, { "fileName": "./p1-0.tmj" }]);
    let patterns = json!([{ "regexp": "p(\\d+)-(\\d+)" }, { "regexp": "q(\\d+)-(\\d+)" }]);
    let levels = levels(&json!({ "maps": maps, "patterns": patterns })).unwrap();
    assert_eq!(levels.iter().map(name_of).collect::<Vec<_>>(), ["deep", "p_1_0", "p_0_0"]);
    assert!(levels[0].notes.iter().any(|note| note.ends_with("no map matches it")));
}

#[test]
fn a_bad_world_is_refused_with_its_place_and_cause() {
    for (world, expected) in [
        (
            json!({ "maps": [{ "fileName": "gone.tmx" }] }),
            "land.world:1:22: error: the file \"gone.tmx\" is missing",
        ),
        (json!({ "maps": [{ "x": 0 }] }), "\"fileName\" is missing"),
        (json!({ "maps": [{ "fileName": "land.world" }] }), "it is not a Tiled map"),
        (json!({ "patterns": [{ "regexp": "p(" }] }), "land.world:1:24: error: this pattern cannot be read"),
        (json!({ "type": "world" }), "this world has no maps"),
    ] {
        let error = levels(&world).err().unwrap();
        assert!(error.contains(expected), "{expected}: {error}");
    }
}
