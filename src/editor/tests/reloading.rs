use super::{tools::YARD, *};
use crate::world::Command;

const ARCHETYPE: &str = "assets/archetypes/slug.json";

fn level(slug_x: i32) -> Plain {
    let slug =
        json!({ "id": "slug", "archetype": "slug", "at": [slug_x, 30], "tree": { "root": wait("rest") } });
    json!({ "kind": "level", "size": [60, 60], "player": { "at": [5, 5] }, "agents": [slug] })
}

fn slug(health: i32) -> Plain {
    json!({ "kind": "archetype", "health": health })
}

/// With the editor closed, and a player who has walked away from the start.
fn playing() -> (Desk, [f64; 2]) {
    let mut desk = Desk::start(folder(&[(YARD, level(30)), (ARCHETYPE, slug(10))]));
    desk.key(Key::Tab);
    for way in [Point::X, Point::ZERO] {
        desk.harness.state_mut().playback.step(&[Command::Move(way)], &|_, _| false);
        desk.harness.run_steps(40);
    }
    let player = desk.body_at("player");
    assert!(player[0] > 6.0);
    (desk, player)
}

#[test]
fn a_saved_level_or_archetype_is_reloaded_round_the_player_and_can_be_rewound() {
    let (mut desk, player) = playing();
    desk.write(YARD, &level(40).to_string());
    assert!(desk.shows("Level reloaded"));
    assert_eq!([desk.body_at("slug"), desk.body_at("player")], [[40.0, 30.0], player]);
    desk.write(ARCHETYPE, &slug(77).to_string());
    assert_eq!((desk.world().stage.bodies[1].health, desk.body_at("player")), (77.0, player));

    let (tick, hash) = (desk.world().tick(), desk.world().hash());
    desk.harness.run_steps(10);
    desk.harness.state_mut().playback.seek(tick);
    assert_eq!(desk.world().hash(), hash);
}

#[test]
fn an_error_is_shown_with_its_line_while_the_last_good_level_runs_on() {
    let (mut desk, _) = playing();
    let good = format!("{:#}", level(40));
    let line = good.lines().position(|line| line.contains("archetype")).unwrap() + 1;
    for (file, text, place) in [
        (
            YARD,
            good.replace(r#""archetype": "slug""#, r#""archetype": "slog""#),
            format!("yard.json:{line}:"),
        ),
        (YARD, good.replace(r#""archetype": "slug""#, r#""archetype" "slug""#), format!("yard.json:{line}:")),
        (ARCHETYPE, "{ \"kind\": \"archetype\",\n \"health\": -1 }".to_owned(), "slug.json:2:".to_owned()),
    ] {
        let (tick, before) = (desk.world().tick(), desk.read(file));
        desk.write(file, &text);
        assert!(desk.shows(&place) && desk.shows("last good version"), "{place}");
        desk.write(file, &before);
        assert!(!desk.shows("last good version"));
        assert_eq!((desk.world().tick(), desk.body_at("slug")), (tick + 16, [30.0, 30.0]));
    }
}

#[test]
fn walls_notes_and_inline_trees_change_without_a_new_start() {
    let (mut desk, _) = playing();
    let (mut changed, tick) = (level(30), desk.world().tick());
    changed["walls"] = json!([{ "rect": [20, 20, 1, 1] }]);
    changed["agents"][0]["note"] = "slow".into();
    changed["agents"][0]["tree"]["root"] = wait("sleep");
    desk.write(YARD, &format!("{changed:#}"));
    assert_eq!(
        (desk.world().tick(), desk.walls(), desk.leaf("slug")),
        (tick + 8, vec![[20, 20, 1, 1]], "sleep")
    );
    changed["agents"][0]["tree"] = "idle".into();
    desk.write(YARD, &changed.to_string());
    assert_eq!(desk.world().task("slug").unwrap().tree().name().as_str(), "idle");
}

#[test]
fn a_player_whose_place_is_gone_is_put_on_the_nearest_floor() {
    let (mut desk, [x, y]) = playing();
    let mut changed = level(40);
    changed["walls"] = json!([{ "rect": [x - 0.2, 0, 10, 10] }]);
    desk.write(YARD, &changed.to_string());
    let [new_x, new_y] = desk.body_at("player");
    assert!((x - 1.0..x - 0.5).contains(&new_x) && (new_y - y).abs() < 0.1, "{new_x}, {new_y}");
}

#[test]
fn unsaved_drawing_outlasts_a_text_editors_change_and_a_crash() {
    let (mut desk, _) = playing();
    desk.key(Key::F4);
    desk.place("Lever", 20.0, 20.0);
    desk.write(YARD, &level(40).to_string());
    assert!(desk.world().signal("lever_1").is_some() && desk.body_at("slug") == [40.0, 30.0]);
    let mut desk = desk.restart();
    desk.click_on(&["Restore"]);
    assert!(desk.world().signal("lever_1").is_some());
}

#[test]
fn a_reloaded_level_starts_with_what_was_carried_into_it() {
    let scored = |x| {
        let mut level = level(x);
        level["variables"] = json!({ "score": 0 });
        level
    };
    let mut desk = Desk::start(folder(&[(YARD, scored(30)), (ARCHETYPE, slug(10))]));
    let set = |name: &str| Command::SetVariable { name: name.into(), value: 40.0.into() };
    desk.harness.state_mut().editor.carry_in(vec![set("unknown"), set("score")]);
    desk.write(YARD, &scored(40).to_string());
    assert_eq!((desk.body_at("slug"), desk.world().variable("score")), ([40.0, 30.0], Some(&40.0.into())));
    desk.key(Key::F4);
    desk.click_on(&["▶ Play"]);
    assert_eq!(desk.world().variable("score"), Some(&40.0.into()));
}
