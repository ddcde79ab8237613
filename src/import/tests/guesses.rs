use super::*;

#[test]
fn a_name_never_overrides_a_type() {
    let (level, notes) = case("typed-events.tmx");
    for field in ["walls", "props", "agents"] {
        assert_eq!(level[field], Value::Null, "{field}");
    }
    for (id, name) in (1..).zip(["npc blockers", "knock on the door", "greet guard", "greet tennis player"]) {
        assert!(
            notes.contains(&format!("skipped \"{name}\" of type \"event\" (id {id}): its type")),
            "{notes}"
        );
    }
    assert!(notes.contains("added a player"), "{notes}");

    let (level, _) = objects(
        r#"<object type="npc" name="tennis player" x="8" y="8"/><object type="crate" name="door" x="40" y="8"/>"#,
    );
    assert_eq!(level["agents"][0]["archetype"], "guard");
    assert_eq!(level["props"][0]["type"], "crate");
}

#[test]
fn each_guess_is_listed_with_its_id_and_nothing_certain_is() {
    let (_, notes) = plainly(&tmx(r#"<objectgroup><object id="1" type="Player" x="8" y="8"/>
        <object id="2" name="oak door" x="56" y="8"/><object id="10" type="WallLamp" x="8" y="40"/>
        <object id="3" type="WallLamp" x="24" y="40"/><object id="4" type="npc" name="raider" x="24" y="8"/>
        <object id="5" type="guard" x="24" y="24"/></objectgroup>
        <objectgroup name="Solids"><object id="6" type="rock" x="48" y="32" width="8" height="8"/></objectgroup>"#));
    let expected = [
        r#"guessed that "WallLamp" (ids 3, 10) is a point light, from its type"#,
        r#"guessed that "oak door" (id 2) is a door, from its name"#,
        r#"guessed that "raider" of type "npc" (id 4) is an agent of the archetype "raider", from its name"#,
        r#"guessed that "rock" (id 6) is a wall, from its layer"#,
        r#"guessed that the layer "Solids" is walls, from its name"#,
    ];
    assert_eq!(notes, expected.join("\n"));
}

#[test]
fn a_spawn_is_the_player_only_if_it_can_be_nothing_else() {
    let is_player = |layer: &str, content: &str| {
        let (level, notes) =
            plainly(&tmx(&format!(r#"<objectgroup name="{layer}">{content}</objectgroup>"#)));
        assert!(notes.contains("(id"), "{notes}");
        level["player"]["at"] == json!([0.5, 0.5]) && !notes.contains("added a player")
    };
    for content in [
        r#"<object id="1" type="spawn" x="8" y="8"/>"#,
        r#"<object id="1" name="Spawn Point" width="16" height="16"/>"#,
        r#"<object id="1" type="spawn" name="Player 1" x="8" y="8"/><object id="2" type="spawn" x="40" y="8"/>"#,
        r#"<object id="1" type="start" name="West" x="8" y="8"/>"#,
        r#"<object id="1" name="tennis player" x="40" y="8"/><object id="2" type="player" x="8" y="8"/>"#,
    ] {
        assert!(is_player("Things", content), "{content}");
    }
    for content in [
        r#"<object id="1" type="spawn" x="-16" y="-16" width="48" height="48"/>"#,
        r#"<object id="1" type="spawn" name="Maggot" x="8" y="8"/>"#,
        r#"<object id="1" type="spawn" x="8" y="8"><properties><property name="monster_id" value="2"/></properties></object>"#,
        r#"<object id="1" type="spawn" x="8" y="8"/><object id="2" type="spawn" x="40" y="8"/>"#,
        r#"<object id="1" type="warp" name="start" x="8" y="8"/>"#,
    ] {
        assert!(!is_player("Things", content), "{content}");
    }
    assert!(!is_player("Enemies", r#"<object id="1" type="spawn" x="8" y="8"/>"#));
}

#[test]
fn the_user_may_say_what_a_typed_object_is_by_its_name() {
    let map =
        tmx(r#"<objectgroup><object id="1" type="Location" name="player-start" x="8" y="8"/></objectgroup>"#);
    let options = Options { kinds: vec![("player-start".into(), "player".into())], ..Options::default() };
    let (level, notes) = imported(&[("map.tmx", &map)], &options);
    assert_eq!(level["player"]["at"], json!([0.5, 0.5]));
    assert!(!notes.contains("guessed"), "{notes}");
}
