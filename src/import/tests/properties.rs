use super::*;

fn tmj(objects: Value) -> String {
    json!({ "orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16,
        "layers": [{ "type": "objectgroup", "objects": objects }] })
    .to_string()
}

fn class(name: &str, usage: &str, members: Value) -> Value {
    json!({ "type": "class", "name": name, "useAs": [usage], "members": members })
}

fn project_file(types: &[Value]) -> String {
    json!({ "folders": ["maps"], "propertyTypes": types }).to_string()
}

fn with_types(map: &str, types: &[Value]) -> (Value, String) {
    imported(&[("maps/town/map", map), ("game.tiled-project", &project_file(types))], &Options::default())
}

#[test]
fn lists_of_references_give_routes_and_wires() {
    let (level, notes) = case("list-properties.tmx");
    assert_eq!(level["agents"][0]["route"], json!([[6.25, 2.5], [6.25, 8.75]]));
    let wire = json!({ "id": "lever_wire", "graph": "relay", "inputs": { "in": "lever" }, "outputs": { "out": ["door"] } });
    assert_eq!(level["circuits"], json!([wire]));
    assert!(!notes.contains("skipped"), "{notes}");
}

#[test]
fn lists_of_values_names_and_classes_are_the_same_in_xml_and_json() {
    let xml = tmx(r#"<objectgroup><object id="1" type="guard" x="8" y="8"><properties>
        <property name="loot" type="list"><item type="int" value="3"/><item>gold</item>
          <item type="list"><item type="bool" value="true"/></item></property>
        <property name="none" type="list"/></properties></object>
        <object id="2" type="door" name="A" x="56" y="8"/><object id="3" type="door" name="B" x="56" y="40"/>
        <object id="4" type="lever" x="8" y="40"><properties>
          <property name="opens" type="list"><item value="A"/><item value="B"/></property></properties></object>
        <object id="5" type="button" x="24" y="40"><properties><property name="steps" type="list">
          <item type="class" propertytype="Step"><properties><property name="door" type="object" value="3"/></properties></item>
        </property></properties></object></objectgroup>"#);
    let list = |name: &str, items: Value| json!({ "name": name, "type": "list", "value": items });
    let text = |text: &str| json!({ "type": "string", "value": text });
    let loot = json!([{ "type": "int", "value": 3 }, text("gold"), { "type": "list", "value": [{ "type": "bool", "value": true }] }]);
    let step = json!({ "type": "class", "propertytype": "Step", "value": { "door": 3 } });
    let json = tmj(json!([
        { "id": 1, "type": "guard", "x": 8, "y": 8, "properties": [list("loot", loot), list("none", json!([]))] },
        { "id": 2, "type": "door", "name": "A", "x": 56, "y": 8 },
        { "id": 3, "type": "door", "name": "B", "x": 56, "y": 40 },
        { "id": 4, "type": "lever", "x": 8, "y": 40, "properties": [list("opens", json!([text("A"), text("B")]))] },
        { "id": 5, "type": "button", "x": 24, "y": 40, "properties": [list("steps", json!([step]))] },
    ]));
    let types = [class("Step", "property", json!([{ "name": "door", "type": "object", "value": 0 }]))];
    for map in [xml, json] {
        let (level, notes) = with_types(&map, &types);
        assert_eq!(level["agents"][0]["blackboard"], json!({ "loot": [3, "gold", [true]] }));
        assert_eq!(level["circuits"][0]["outputs"]["out"], json!(["a", "b"]));
        assert_eq!(level["circuits"][1]["outputs"]["out"], json!(["b"]));
        assert!(!notes.contains("skipped"), "{notes}");
    }
}

#[test]
fn the_projects_class_defaults_apply() {
    let (level, notes) = case("classes/map.tmx");
    assert_eq!(level["walls"], json!([{ "rect": [2, 2, 2, 2] }]));
    assert_eq!(level["agents"][0]["health"], 7);
    assert!(notes.contains("game.tiled-project"), "{notes}");
}

#[test]
fn nested_classes_and_enums_are_the_same_in_xml_and_json() {
    let choices = |name: &str, is_flags: bool| json!({ "type": "enum", "name": name, "storageType": "int", "values": ["calm", "wary", "wild"], "valuesAsFlags": is_flags });
    let types = [
        class(
            "guard",
            "object",
            json!([
            { "name": "health", "type": "int", "value": 7 },
            { "name": "mind", "type": "class", "propertyType": "Mind", "value": { "eyes": { "near": 2 } } },
            { "name": "sight", "type": "class", "propertyType": "Sight", "value": {} }]),
        ),
        class(
            "Mind",
            "property",
            json!([
            { "name": "eyes", "type": "class", "propertyType": "Eyes", "value": { "far": 8 } },
            { "name": "mood", "type": "int", "propertyType": "Mood", "value": 0 },
            { "name": "moods", "type": "int", "propertyType": "Moods", "value": 5 }]),
        ),
        class(
            "Eyes",
            "property",
            json!([
            { "name": "count", "type": "int", "value": 1 }, { "name": "far", "type": "int", "value": 1 },
            { "name": "near", "type": "int", "value": 1 }, { "name": "open", "type": "bool", "value": true }]),
        ),
        class("Sight", "property", json!([{ "name": "range", "type": "float", "value": 3 }])),
        choices("Mood", false),
        choices("Moods", true),
    ];
    let xml = tmx(r#"<objectgroup><object type="guard" x="8" y="8"><properties>
        <property name="health" type="int" value="9"/><property name="past" propertytype="Moods" value="calm,wary"/>
        <property name="mind" type="class" propertytype="Mind"><properties>
          <property name="mood" type="int" propertytype="Mood" value="1"/>
          <property name="eyes" type="class" propertytype="Eyes"><properties><property name="count" type="int" value="3"/>
          </properties></property></properties></property></properties></object></objectgroup>"#);
    let json = tmj(json!([{ "type": "guard", "x": 8, "y": 8, "properties": [
        { "name": "health", "type": "int", "value": 9 },
        { "name": "past", "type": "string", "propertytype": "Moods", "value": "calm,wary" },
        { "name": "mind", "type": "class", "propertytype": "Mind", "value": { "mood": 1, "eyes": { "count": 3 } } }] }]));
    let blackboard = json!({ "mind_eyes_count": 3, "mind_eyes_far": 8, "mind_eyes_near": 2, "mind_eyes_open": true,
        "mind_mood": "wary", "mind_moods": ["calm", "wild"], "past": ["calm", "wary"] });
    let guard = json!({ "id": "guard", "archetype": "guard", "at": [0.5, 0.5], "health": 9, "sight": { "range": 3 },
        "blackboard": blackboard });
    for map in [xml, json] {
        assert_eq!(with_types(&map, &types).0["agents"][0], guard);
        assert!(plainly(&map).1.contains("found no definition of the type \"Mind\""));
    }
}

#[test]
fn maps_layers_and_tiles_take_the_defaults_of_classes_that_are_for_them() {
    let collides = || json!([{ "name": "collides", "type": "bool", "value": true }]);
    let types = [
        class("Rock", "tile", collides()),
        class("Hedge", "layer", collides()),
        class("Quest", "map", json!([{ "name": "objective", "type": "string", "value": "Get out" }])),
    ];
    let layers = [
        layer(r#"name="a""#, "4,1,0,0, 0,0,0,0, 0,0,0,0"),
        layer(r#"name="b" class="Hedge""#, "0,0,0,0, 0,1,0,0, 0,0,0,0"),
        layer(r#"name="c" class="Rock""#, "0,0,0,0, 0,0,0,0, 0,0,1,0"),
        r#"<objectgroup><object gid="4" x="48" y="16"/></objectgroup>"#.to_owned(),
    ];
    let map = tmx(&layers.concat()).replace("</tileset>", r#"<tile id="3" type="Rock"/></tileset>"#);
    let (level, _) = with_types(&map.replace("<map ", r#"<map class="Quest" "#), &types);
    assert_eq!(level["grid"]["rows"], json!(["#...", ".#..", "...."]));
    assert_eq!(level["walls"], json!([{ "rect": [3, 0, 1, 1] }]));
    assert_eq!(level["objective"], "Get out");
}

#[test]
fn a_project_for_other_folders_is_passed_over_and_a_damaged_one_is_named() {
    let map = tmx(r#"<objectgroup><object type="guard" x="8" y="8"/></objectgroup>"#);
    let project =
        project_file(&[class("guard", "object", json!([{ "name": "health", "type": "int", "value": 7 }]))]);
    let (level, notes) =
        imported(&[("other/map.tmx", &map), ("a.tiled-project", &project)], &Options::default());
    assert_eq!(level["agents"][0]["health"], Value::Null);
    assert!(notes.contains("the map is in none of its folders"), "{notes}");
    let error = attempt(&[("map.tmx", &map), ("a.tiled-project", "{ \"folders\": [")], &Options::default())
        .err()
        .unwrap();
    assert!(error.contains("a.tiled-project:1:"), "{error}");
}

#[test]
fn classes_that_multiply_or_hold_themselves_are_refused() {
    let holding = |level: usize, next: usize| {
        let member = |n| json!({ "name": format!("m{n}"), "type": "class", "propertyType": format!("C{next}"), "value": {} });
        class(&format!("C{level}"), "object", (0..10).map(member).collect())
    };
    let map = tmx(r#"<objectgroup><object type="C0"/></objectgroup>"#);
    for types in [(0..14).map(|level| holding(level, level + 1)).collect(), vec![holding(0, 0)]] {
        let error =
            attempt(&[("map.tmx", &map), ("a.tiled-project", &project_file(&types))], &Options::default());
        let error = error.err().unwrap();
        assert!(error.contains("map.tmx:5:14") && error.contains("more than 10000 properties"), "{error}");
    }
}
