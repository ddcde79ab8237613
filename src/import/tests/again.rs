//! Importing a map again, after it and its level have both changed.

use super::{
    home::{Home, ids, map, things},
    *,
};

const LEVEL: &str = "levels/yard";

fn guard(id: u32, x: u32) -> String {
    format!(r#"<object id="{id}" type="guard" x="{x}" y="24"/>"#)
}

fn walls(csv: &str) -> String {
    layer(r#"name="Walls""#, csv)
}

#[test]
fn what_the_author_added_changed_and_deleted_stays_while_the_rest_follows_the_map() {
    let home = Home::new();
    home.import(&(walls(CORNER) + &things(&[guard(1, 24), guard(2, 40), guard(3, 56)].concat())));
    home.edit(LEVEL, |level| {
        level["agents"][1]["health"] = 7.into();
        level["agents"][2] = json!({ "id": "guard_4", "archetype": "monster", "at": [2.5, 2.5] });
        level["props"] = json!([{ "id": "bell", "type": "lever", "at": [1.5, 2.5] }]);
        level["grid"]["rows"][0] = "#..#".into();
    });
    home.put("game/levels/yard.json", home.text(LEVEL).replacen("\"health\"", "/* weak */ \"health\"", 1));
    home.import(
        &(walls("1,1,0,0, 0,0,0,0, 1,0,0,0") + &things(&[guard(2, 8), guard(3, 56), guard(9, 40)].concat())),
    );
    let level = home.json(LEVEL);
    assert_eq!(ids(&level["agents"]), ["guard_2", "guard_4", "guard_5"]);
    assert_eq!([&level["agents"][0]["at"], &level["agents"][0]["health"]], [&json!([0.5, 1.5]), &json!(7)]);
    assert_eq!(level["grid"]["rows"], json!(["#..#", "....", "#..."]));
    assert_eq!(ids(&level["props"]), ["bell"]);
    assert!(home.text(LEVEL).contains("/* weak */"));
    assert_eq!(home.json("assets/tilemaps/yard")["layers"][0]["rows"], json!(["1 1", "", "1"]));

    let before = home.text(LEVEL);
    home.import_with("yard.tmx", Options::default()).unwrap();
    assert_eq!(home.text(LEVEL), before);
    home.import_with("yard.tmx", Options { is_forced: true, ..Options::default() }).unwrap();
    assert_eq!(home.json(LEVEL).get("props"), None);
}

#[test]
fn where_both_have_changed_a_thing_the_author_wins_and_is_told() {
    let home = Home::new();
    home.import(&things(&[guard(1, 24), guard(2, 40)].concat()));
    home.edit(LEVEL, |level| {
        level["agents"][0]["at"] = json!([1, 1]);
        level["agents"][1]["speed"] = 1.into();
    });
    let notes = home.import(&things(&guard(1, 8)));
    assert!(notes.contains(r#"kept your "at" of "guard", which the map has changed too"#), "{notes}");
    assert!(notes.contains(r#"kept "guard_2", which you have changed and the map no longer has"#), "{notes}");
    assert_eq!(home.json(LEVEL)["agents"][0]["at"], json!([1, 1]));
    home.import(&things(&[guard(1, 8), guard(5, 56)].concat()));
    assert_eq!(ids(&home.json(LEVEL)["agents"]), ["guard", "guard_2", "guard_3"]);
}

#[test]
fn a_renamed_level_and_a_renamed_thing_are_found_again() {
    let home = Home::new();
    let door = |x: u32| format!(r#"<object id="1" type="door" x="{x}" y="0" width="16" height="16"/>"#);
    home.import(&things(&door(16)));
    home.edit(LEVEL, |level| level["props"][0]["id"] = "gate".into());
    std::fs::rename(home.path("game/levels/yard.json"), home.path("game/levels/court.json")).unwrap();
    let lever = r#"<object id="2" type="lever" x="8" y="8"><properties><property name="target" type="object" value="1"/></properties></object>"#;
    home.import(&things(&(door(32) + lever)));
    let level = home.json("levels/court");
    assert_eq!(
        (ids(&level["props"]), &level["props"][0]["rect"]),
        (vec!["gate", "lever"], &json!([2, 0, 1, 1]))
    );
    assert_eq!(level["circuits"][0]["outputs"]["out"], json!(["gate"]));
    assert!(!home.path("game/levels/yard.json").exists());
}

#[test]
fn additions_move_with_an_infinite_map_that_grows_to_the_left() {
    let home = Home::new();
    let import = |x: i32, row: &str| {
        let width = row.split(',').count();
        let chunk = format!(r#"<chunk x="{x}" y="0" width="{width}" height="1">{row}</chunk>"#);
        let content = format!(r#"<layer name="Walls"><data encoding="csv">{chunk}</data></layer>"#);
        home.put("yard.tmx", map(&content).replace("<map ", r#"<map infinite="1" "#));
        home.import_with("yard.tmx", Options::default()).unwrap();
    };
    import(0, "1,0,0,0,1");
    home.edit(LEVEL, |level| {
        level["props"] = json!([{ "type": "zone", "rect": [1, 0, 1, 1] }]);
        level["grid"]["rows"][0] = "#..##".into();
    });
    import(-2, "1,0,1,0,0,0,1");
    let level = home.json(LEVEL);
    assert_eq!(
        [&level["props"][0]["rect"], &level["grid"]["rows"]],
        [&json!([3, 0, 1, 1]), &json!(["#.#..##"])]
    );
}

#[test]
fn an_image_follows_the_map_until_the_author_changes_it_and_no_other_is_replaced() {
    let home = Home::new();
    home.paint("game/assets/images/Tiles.png", 1);
    let green = |name| home.image(name).rgba[1];
    home.import(&walls(CORNER));
    home.paint("tiles.png", 2);
    home.import(&walls(CORNER));
    assert_eq!([green("Tiles"), green("tiles_2")], [1, 2]);
    home.paint("game/assets/images/tiles_2.png", 3);
    home.paint("tiles.png", 4);
    assert!(home.import(&walls(CORNER)).contains("which the map has changed too"));
    assert_eq!(green("tiles_2"), 3);
    std::fs::remove_file(home.path("tiles.png")).unwrap();
    assert!(home.import(&walls(CORNER)).contains("so the project's copy is used"));
    assert_eq!(home.json(LEVEL)["scenery"]["tilemap"], "yard");
}

#[test]
fn flags_are_remembered_and_nothing_is_written_over_what_cannot_be_merged() {
    let home = Home::new();
    let rocks = |csv| map(&layer(r#"name="Rocks""#, csv));
    home.put("yard.tmx", rocks(CORNER));
    home.import_with("yard.tmx", Options { walls: vec!["rocks".into()], ..Options::default() }).unwrap();
    home.edit(LEVEL, |level| level["props"] = json!([{ "id": "bell", "type": "lever", "at": [3.5, 0.5] }]));
    home.put("yard.tmx", rocks("0,0,0,1, 0,0,0,0, 0,0,0,0"));
    let refusal = home.import_with("yard.tmx", Options::default()).unwrap_err();
    assert!(
        refusal.contains("\"bell\" is inside a wall") && refusal.contains("since the last import"),
        "{refusal}"
    );

    home.edit("assets/tilemaps/yard", |tilemap| tilemap["layers"][0]["opacity"] = 0.5.into());
    home.put("yard.tmx", rocks(CORNER));
    home.import_with("yard.tmx", Options::default()).unwrap();
    assert_eq!(home.json("assets/tilemaps/yard")["layers"][0]["opacity"], 0.5);
    home.put("yard.tmx", rocks("1,0,0,0, 0,0,0,0, 0,0,0,0"));
    assert!(
        home.import_with("yard.tmx", Options::default()).unwrap_err().contains("not as an import left it")
    );
}

#[test]
fn a_level_of_the_same_name_from_another_map_is_not_merged() {
    let home = Home::new();
    for name in ["one.ldtk", "two.ldtk"] {
        home.put(name, ldtk::one_hall());
    }
    home.import_with("one.ldtk", Options::default()).unwrap();
    assert_eq!(
        home.import_with("two.ldtk", Options::default())
            .unwrap_err()
            .lines()
            .next()
            .unwrap()
            .split("error: ")
            .last(),
        Some("this level is from another map, ../one.ldtk, so nothing was written")
    );
}

#[test]
fn a_level_that_was_saved_over_an_import_gets_its_changes_from_the_next() {
    let home = Home::new();
    home.import(&things(&guard(1, 24)));
    let before = home.text(LEVEL);
    home.import(&things(&[guard(1, 8), guard(2, 40)].concat()));
    home.put("game/levels/yard.json", before);
    home.edit(LEVEL, |level| level["seed"] = 5.into());
    home.import_with("yard.tmx", Options::default()).unwrap();
    let level = home.json(LEVEL);
    assert_eq!((ids(&level["agents"]), &level["seed"]), (vec!["guard", "guard_2"], &json!(5)));
    assert_eq!(level["agents"][0]["at"], json!([0.5, 1.5]));
}

#[test]
fn a_changed_thing_is_never_doubled_when_the_map_renames_retypes_or_restores_it() {
    let home = Home::new();
    let gem = |name: &str, kind: &str| {
        things(&format!(r#"<object id="1" name="{name}" type="{kind}" x="8" y="8"/>"#))
    };
    home.import(&gem("gem", "item"));
    home.edit(LEVEL, |level| level["props"][0]["color"] = "#ff0000".into());
    for content in [gem("jewel", "item"), String::new(), gem("jewel", "item")] {
        home.import(&content);
        assert_eq!(ids(&home.json(LEVEL)["props"]), ["gem"]);
    }
    home.import(&gem("gem", "guard"));
    assert_eq!([ids(&home.json(LEVEL)["props"]), ids(&home.json(LEVEL)["agents"])], [["gem"], ["gem_2"]]);
}

#[test]
fn additions_follow_the_things_of_a_map_that_is_resized() {
    let home = Home::new();
    home.import(&things(&guard(1, 24)));
    home.edit(LEVEL, |level| level["props"] = json!([{ "type": "lever", "at": [1, 1] }]));
    home.put("yard.tmx", map(&things(&guard(1, 56))).replacen(r#"width="4""#, r#"width="6""#, 1));
    home.import_with("yard.tmx", Options::default()).unwrap();
    assert_eq!(home.json(LEVEL)["props"][0]["at"], json!([3, 1]));
}

#[test]
fn a_map_in_another_folder_takes_neither_the_level_nor_the_image_of_its_namesake() {
    let home = Home::new();
    home.import(&walls(CORNER));
    home.paint("act/tiles.png", 0);
    for name in ["yard", "field"] {
        home.put(&format!("act/{name}.tmx"), map(&walls(CORNER)));
    }
    assert!(home.import_with("act/yard.tmx", Options::default()).unwrap_err().contains("from another map"));
    home.import_with("act/field.tmx", Options::default()).unwrap();
    home.paint("act/tiles.png", 9);
    home.import_with("act/field.tmx", Options::default()).unwrap();
    assert_eq!(["tiles", "tiles_2"].map(|name| home.image(name).rgba[1]), [0, 9]);
}

#[test]
fn two_copies_of_a_renamed_level_are_not_guessed_between() {
    let home = Home::new();
    home.import("");
    home.put("game/levels/night.json", home.text(LEVEL));
    std::fs::rename(home.path("game/levels/yard.json"), home.path("game/levels/town.json")).unwrap();
    assert!(home.import_with("yard.tmx", Options::default()).unwrap_err().contains("both come from"));
}
