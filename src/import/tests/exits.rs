use super::{
    home::{Home, ids, map, things},
    *,
};

fn world(home: &Home, maps: &[(&str, [i32; 2], String)]) {
    let listed: Vec<_> = maps
        .iter()
        .map(|(name, [x, y], _)| json!({ "fileName": format!("{name}.tmx"), "x": x, "y": y }))
        .collect();
    for (name, _, content) in maps {
        home.put(&format!("{name}.tmx"), map(content));
    }
    home.put("land.world", json!({ "maps": listed }).to_string());
    home.import_with("land.world", Options::default()).unwrap();
}

#[test]
fn maps_that_touch_are_joined_where_both_have_open_floor() {
    let home = Home::new();
    let player = r#"<object type="player" x="8" y="8"><properties><property name="hp" value="7"/></properties></object>"#;
    let walls = |csv| layer(r#"name="Walls""#, csv);
    world(
        &home,
        &[
            ("west", [0, 0], walls("0,0,0,0, 0,0,0,1, 0,0,0,0") + &things(player)),
            ("east", [64, 16], walls("0,0,0,0, 0,0,0,0, 1,0,0,0")),
            ("far", [0, 200], String::new()),
        ],
    );
    let exit = |id: &str, rect: Value, level: &str, shift: Value| json!([{ "id": id, "type": "exit", "rect": rect, "level": level, "shift": shift, "look": "none" }]);
    assert_eq!(
        home.json("levels/west")["props"],
        exit("to_east", json!([3.4, 2.25, 0.6, 0.5]), "east", json!([-2.65, -1]))
    );
    assert_eq!(
        home.json("levels/east")["props"],
        exit("to_west", json!([0, 1.25, 0.6, 0.5]), "west", json!([2.65, 1]))
    );
    assert_eq!(home.json("levels/east")["player"]["health"], 7);
    assert_eq!(home.json("levels/far").get("props"), None);
}

#[test]
fn a_door_or_an_unknown_thing_that_names_a_map_leads_there() {
    let home = Home::new();
    let leading = |head: &str, properties: &[(&str, &str)]| {
        let properties: String = properties
            .iter()
            .map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#))
            .collect();
        format!(
            r#"<object {head} y="0" width="16" height="16"><properties>{properties}</properties></object>"#
        )
    };
    let door = leading(r#"id="1" type="door" x="0""#, &[("map", "Cellar.tmx"), ("entrance", "Foot")]);
    let chest = leading(r#"id="2" type="Chest" x="32""#, &[("level", "hard")]);
    let stairs = leading(r#"id="1" type="Stairs" x="0""#, &[("leadsTo", "hall")]);
    let foot = r#"<object id="2" name="Foot" x="40" y="40"/>"#;
    world(
        &home,
        &[("hall", [0, 0], things(&(door + &chest))), ("Cellar", [0, 500], things(&(stairs + foot)))],
    );
    let [hall, cellar] = ["hall", "cellar"].map(|name| home.json(&format!("levels/{name}"))["props"].take());
    assert_eq!([ids(&hall), ids(&cellar)], [["door", "to_cellar"], ["stairs", "foot"]]);
    assert_eq!(
        hall[1],
        json!({ "id": "to_cellar", "type": "exit", "rect": [0, 0, 1, 1], "level": "cellar", "entrance": "foot" })
    );
    assert_eq!([&cellar[0]["level"], &cellar[1]["type"]], ["hall", "zone"]);
}

#[test]
fn an_ldtk_reference_between_passages_leads_to_the_other_and_one_to_a_key_does_not() {
    let home = Home::new();
    let entity = |kind: &str, iid: &str, field: &str, to: &str| {
        let fields =
            json!([{ "__identifier": field, "__type": "EntityRef", "__value": { "entityIid": to } }]);
        json!({ "__identifier": kind, "iid": iid, "px": [0, 0], "__pivot": [0, 0], "width": 16, "height": 16, "fieldInstances": fields })
    };
    let level = |name: &str, entities: Value| {
        let layer = json!({ "__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": entities });
        json!({ "identifier": name, "pxWid": 64, "pxHei": 64, "worldX": -1, "worldY": -1, "layerInstances": [layer] })
    };
    let levels = [
        level("Top", json!([entity("Ladder", "a", "other", "b"), entity("Chest", "c", "opener", "d")])),
        level("Bottom", json!([entity("Ladder", "b", "other", "a"), entity("Key", "d", "none", "d")])),
    ];
    let project = json!({ "jsonVersion": "1.5.3", "defaultGridSize": 16, "worldLayout": "LinearVertical", "defs": {}, "levels": levels });
    home.put("land.ldtk", project.to_string());
    home.import_with("land.ldtk", Options::default()).unwrap();
    let ladder = json!({ "id": "ladder", "type": "exit", "rect": [0, 0, 1, 1], "level": "bottom", "entrance": "ladder" });
    assert_eq!(home.json("levels/top")["props"], json!([ladder]));
}

#[test]
fn a_world_stays_joined_when_one_map_is_imported_alone_renamed_or_given_another_gap() {
    let home = Home::new();
    let walls = |csv| layer(r#"name="Walls""#, csv);
    let player = things(r#"<object id="1" type="player" x="8" y="8"/>"#);
    let gem = things(r#"<object id="1" name="gem" type="item" x="40" y="8"/>"#);
    world(
        &home,
        &[("west", [0, 0], walls("0,0,0,1, 0,0,0,1, 0,0,0,0") + &player), ("east", [64, 0], gem.clone())],
    );
    home.edit("levels/west", |level| {
        level["props"][0]["label"] = "Road".into();
        level["player"]["color"] = "#ff0000".into();
    });
    home.put("west.tmx", map(&(walls("0,0,0,0, 0,0,0,1, 0,0,0,0") + &player)));
    home.import_with("west.tmx", Options::default()).unwrap();
    let exits = &home.json("levels/west")["props"];
    assert_eq!(
        (ids(exits), &exits[0]["label"], &exits[0]["rect"][1]),
        (vec!["to_east", "to_east_2"], &json!("Road"), &json!(2.25))
    );
    assert_eq!(home.json("levels/east")["player"]["color"], "#ff0000");

    std::fs::remove_file(home.path("east.tmx")).unwrap();
    world(&home, &[("west", [0, 0], player), ("woods", [64, 0], gem)]);
    assert_eq!(home.json("levels/west")["props"][0]["level"], "east");
    assert!(!home.path("game/levels/woods.json").exists());
}
