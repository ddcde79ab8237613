//! The player as data.

use super::*;

fn act(action: &str, held: bool) -> Command {
    Command::Act { action: action.into(), held }
}

fn counter(name: &str, key: &str, hold: bool) -> Plain {
    json!({ "key": key, "hold": hold, "tree": { "root": { "type": "sequence", "children": [
        { "type": "add", "key": format!("var.{name}") }, { "type": "wait", "seconds": 0.5 }] } } })
}

#[test]
fn an_action_runs_once_a_press_unless_it_is_held_to_repeat() {
    let actions = json!({ "tap": counter("taps", "e", false), "auto": counter("autos", "click", true) });
    let mut world = world(
        json!({ "variables": { "taps": 0, "autos": 0 }, "player": { "at": [3, 3], "actions": actions } }),
    );
    run(&mut world, 10);
    world.step(&[act("tap", true), act("auto", true)]);
    run(&mut world, 70);
    world.step(&[act("tap", false), act("auto", false)]);
    run(&mut world, 70);
    assert_eq!((variable(&world, "taps"), variable(&world, "autos")), (1.0, 3.0));
    world.step(&[act("tap", true), act("tap", false)]);
    assert_eq!((variable(&world, "taps"), world.agent_ids().count()), (2.0, 0));
}

#[test]
fn an_action_acts_with_the_players_body_at_the_pointer() {
    let actions = json!({ "blink": { "key": "space", "tree": { "root": { "type": "teleport", "to": "$input.pointer" } } } });
    let archetype = json!({ "health": 7, "team": "others", "tags": ["hero"] });
    let mut world = world(json!({ "player": { "at": [3, 3], "archetype": archetype, "actions": actions } }));
    world.step(&[Command::Aim([9.0, 8.0].into()), act("blink", true)]);
    let player = body(&world, PLAYER);
    assert_eq!((player.at, player.health, player.traits.team.as_str()), ([9.0, 8.0].into(), 7.0, PLAYER));
    world.step(&[
        Command::Kill(PLAYER.into()),
        Command::Aim([20.0, 8.0].into()),
        act("blink", false),
        act("blink", true),
    ]);
    assert_eq!(body(&world, PLAYER).at.x, 9.0);
}
