use super::*;

fn entity(kind: &str, px: [i32; 2], pivot: f64, fields: Value) -> Value {
    json!({ "__identifier": kind, "iid": kind, "px": px, "__pivot": [pivot, pivot], "width": 16, "height": 16,
        "fieldInstances": fields })
}

fn field(name: &str, kind: &str, value: Value) -> Value {
    json!({ "__identifier": name, "__type": kind, "__value": value })
}

/// Two rooms, with a door between them at (2, 1).
fn hall(name: &str) -> Value {
    let entities = [
        entity("Player", [8, 24], 0.5, json!([field("life", "Int", json!(40))])),
        entity(
            "Button",
            [8, 8],
            0.5,
            json!([field("targets", "Array<EntityRef>", json!([{ "entityIid": "Door" }]))]),
        ),
        entity("Door", [32, 16], 0.0, json!([field("lockedWith", "LocalEnum.Item", Value::Null)])),
        entity("Item", [56, 8], 0.5, json!([field("type", "LocalEnum.Item", json!("KeyA"))])),
        entity("Gate", [64, 0], 0.0, json!([field("lockedWith", "LocalEnum.Item", json!("KeyA"))])),
    ];
    json!({ "identifier": name, "pxWid": 80, "pxHei": 48, "layerInstances": [
        { "__identifier": "Entities", "__type": "Entities", "__gridSize": 16, "entityInstances": entities },
        { "__identifier": "Walls", "__type": "AutoLayer", "__gridSize": 16, "autoLayerTiles": [{ "px": [0, 0] }] },
        { "__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 16, "layerDefUid": 1, "__cWid": 5, "__cHei": 3,
          "intGridCsv": [0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 0] }] })
}

fn ldtk(levels: Value) -> String {
    let values = json!([{ "value": 1, "identifier": "walls" }, { "value": 2, "identifier": "water" }]);
    json!({ "jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": { "layers": [{ "uid": 1, "intGridValues": values }] },
        "levels": [], "worlds": [{ "levels": levels }] })
    .to_string()
}

pub(super) fn one_hall() -> String {
    ldtk(json!([hall("Hall")]))
}

#[test]
fn a_button_opens_its_door_and_the_player_walks_through() {
    let (level, notes) = imported(&[("map.ldtk", &one_hall())], &Options::default());
    assert_eq!(level["grid"]["rows"], json!(["..#..", ".....", "..#.."]));
    assert_eq!(level["player"], json!({ "at": [0.5, 1.5], "health": 40 }));
    assert_eq!(
        level["props"][3],
        json!({ "id": "gate", "type": "door", "rect": [4, 0, 1, 1], "key": "key_a" })
    );
    assert!(notes.contains("\"water\""), "{notes}");
    for presses in [false, true] {
        let mut world = World::new(&crate::project::tests::level(level.clone()), 1);
        world.step(if presses { &[Command::Interact] } else { &[] });
        for _ in 0..90 {
            world.step(&[Command::Move([1.0, 0.0].into())]);
        }
        let state = world.state_line();
        assert_eq!(state["props"]["door"]["on"], presses);
        assert_eq!(state["player"]["at"][0].as_f64().unwrap() > 3.0, presses);
    }
}

#[test]
fn every_level_is_imported_from_wherever_it_is_saved() {
    let apart = json!({ "identifier": "Hall", "layerInstances": null, "externalRelPath": "map/Hall.ldtkl" });
    let contents =
        [("map.ldtk", &*ldtk(json!([hall("Hall"), apart]))), ("map/Hall.ldtkl", &*hall("Hall").to_string())];
    let levels = attempt(&contents, &Options::default()).unwrap();
    assert_eq!(levels.iter().map(name_of).collect::<Vec<_>>(), ["hall", "hall_2"]);
    let [first, second] =
        [0, 1].map(|it| Vec::from_iter(levels[it].text.lines().filter(|it| !it.contains("\"hall"))));
    assert_eq!(first, second);
}

#[test]
fn a_layers_offset_moves_its_entities_and_their_points() {
    let mut level = hall("Hall");
    let route = field("patrol", "Array<Point>", json!([{ "cx": 0, "cy": 0 }, { "cx": 0, "cy": 2 }]));
    level["layerInstances"][0]["entityInstances"] = json!([entity("Mob", [16, 16], 1.0, json!([route]))]);
    level["layerInstances"][0]["__pxTotalOffsetX"] = json!(8);
    let (level, notes) = imported(&[("map.ldtk", &ldtk(json!([level])))], &Options::default());
    let mob = json!({ "id": "mob", "archetype": "monster", "at": [1, 0.5], "route": [[1, 0.5], [1, 2.5]] });
    assert_eq!(level["agents"], json!([mob]));
    assert!(notes.contains("added a player"), "{notes}");
}

#[test]
fn a_level_with_no_player_gets_one_on_the_buttons_side_of_the_door() {
    let mut level = hall("Hall");
    level["layerInstances"][0]["entityInstances"].as_array_mut().unwrap().remove(0);
    let (level, _) = imported(&[("map.ldtk", &ldtk(json!([level])))], &Options::default());
    assert_eq!(level["player"]["at"], json!([0.5, 1.5]));
}

#[test]
fn a_project_that_is_too_old_is_named_as_such() {
    let with_version = |version: &str| {
        attempt(&[("map.ldtk", &one_hall().replace("\"1.5.3\"", version))], &Options::default())
    };
    for (version, named) in
        [("\"0.7.2\"", "LDtk \"0.7.2\""), ("\"0.2.1-beta\"", "LDtk \"0.2.1-beta\""), ("1", "an early LDtk")]
    {
        let error = with_version(version).err().unwrap();
        assert!(
            error.contains(&format!("map.ldtk:1:16: error: this project is from {named}, which is too old")),
            "{error}"
        );
    }
    for version in ["\"0.8.0\"", "\"0.10.0\"", "\"1.0.0\""] {
        assert_eq!(with_version(version).unwrap().len(), 1);
    }
}

#[test]
fn guesses_give_an_entitys_iid() {
    let map = one_hall().replace("\"__identifier\":\"Gate\"", "\"__identifier\":\"IronGate\"");
    let (_, notes) = imported(&[("map.ldtk", &map)], &Options::default());
    assert!(notes.contains("guessed that \"IronGate\" (id Gate) is a door"), "{notes}");
    assert!(
        notes.contains("guessed that the value \"walls\" of the layer \"Collisions\" is walls"),
        "{notes}"
    );
}
