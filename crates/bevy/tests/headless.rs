//! A whole app with no window, stepped by hand.
#![cfg(test)]

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use glassmind_bevy::{glassmind_core::document::disk, prelude::*};

#[derive(Component)]
struct Health(f64);

#[derive(Resource, Default)]
struct Diary(Vec<String>);

#[derive(Clone, PartialEq)]
struct Dig(f64);

impl Action for Dig {
    const INFO: NodeInfo = NodeInfo::leaf("dig", "Test", "");
    type Params = (Param<f64>, Option<Key>);

    fn declare(params: &mut Params) -> Self::Params {
        (params.number("depth", "").or(1), params.optional_key_to_write("into", "", ValueType::Any))
    }

    fn read((depth, _): &Self::Params, tick: &mut Tick<Mind>) -> Option<Self> {
        depth.get(tick).map(Self)
    }

    fn output((_, into): &Self::Params) -> Option<Key> {
        *into
    }
}

fn note_starts(digs: Query<&Running<Dig>, Added<Running<Dig>>>, mut diary: ResMut<Diary>) {
    diary.0.extend(digs.iter().map(|dig| format!("start {}", dig.0)));
}

struct Game {
    app: App,
    folder: PathBuf,
}

impl Drop for Game {
    fn drop(&mut self) {
        _ = std::fs::remove_dir_all(&self.folder);
    }
}

impl Game {
    /// Each file is a name and its root node. An update is so many steps of a 60th of a second.
    fn new(files: &[(&str, &str)], steps: u32) -> Self {
        let name = format!("{}-{:?}", disk::unique_name(), std::thread::current().id());
        let mut game =
            Self { app: App::new(), folder: PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name) };
        for (name, root) in files {
            game.write(name, root);
        }
        let assets = AssetPlugin { file_path: game.folder.display().to_string(), ..AssetPlugin::default() };
        let fixed = Time::<Fixed>::from_hz(60.0);
        game.app
            .add_plugins((TaskPoolPlugin::default(), assets, TimePlugin, GlassmindPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(fixed.timestep() * steps))
            .insert_resource(fixed)
            .init_resource::<Diary>()
            .add_tree_key("self.health", ValueType::Number, "", |it: &Health| it.0.into())
            .set_tree_position(|it: &Health| Point::new(it.0, 0.0))
            .add_tree_action::<Dig>()
            .add_systems(FixedUpdate, note_starts)
            .add_observer(|it: On<Cancelled<Dig>>, mut diary: ResMut<Diary>| {
                diary.0.push(format!("cancel {}", it.action.0))
            });
        game
    }

    fn write(&self, name: &str, root: &str) {
        let folder = self.folder.join("trees");
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(
            folder.join(format!("{name}.json")),
            format!(r#"{{ "kind": "tree", "root": {root} }}"#),
        )
        .unwrap();
    }

    fn tree(&self, name: &str) -> Handle<BehaviorTree> {
        self.app.world().resource::<AssetServer>().load(format!("trees/{name}.json"))
    }

    /// It has thought once when this returns.
    fn spawn(&mut self, agent: Agent) -> Entity {
        let entity = self.app.world_mut().spawn((agent, Health(100.0))).id();
        self.until(|game| game.agent(entity).task().is_some());
        entity
    }

    #[track_caller]
    fn until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < Duration::from_secs(30), "it never came to that");
            std::thread::sleep(Duration::from_millis(2));
            self.app.update();
        }
    }

    fn agent(&mut self, entity: Entity) -> Mut<'_, Agent> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    fn dig(&mut self, entity: Entity) -> Option<Mut<'_, Running<Dig>>> {
        self.app.world_mut().get_mut(entity)
    }

    fn diary(&mut self) -> Vec<String> {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Diary>().0)
    }
}

const WORK: &str = r#"{ "type": "reactive_selector", "children": [
    { "id": "hide", "type": "dig", "depth": 9, "while": "self.health < 50" },
    { "id": "work", "type": "sequence", "children": [
        { "id": "first", "type": "dig", "into": "find" }, { "id": "second", "type": "dig", "depth": "$find" }] }] }"#;

#[test]
fn a_system_ends_a_leaf_and_its_component_follows_the_keys() {
    let mut game = Game::new(&[("miner", WORK)], 1);
    let miner = game.spawn(Agent::new(game.tree("miner")));
    game.dig(miner).unwrap().succeed_with(4);
    game.app.update();
    assert!(game.agent(miner).is_in("second") && *game.agent(miner).get("find") == 4.into());
    game.agent(miner).set("find", 5);
    game.app.update();
    assert_eq!(game.dig(miner).unwrap().0, 5.0);
    game.dig(miner).unwrap().fail("rock");
    game.app.update();
    assert!(game.dig(miner).is_none());
    assert_eq!(game.diary(), ["start 1", "start 4"]);
}

#[test]
fn an_action_is_cancelled_once_and_before_the_next_however_it_is_stopped() {
    let mut game =
        Game::new(&[("miner", WORK), ("idler", r#"{ "id": "idle", "type": "wait", "seconds": 99 }"#)], 1);
    let miner = game.spawn(Agent::new(game.tree("miner")));
    game.app.world_mut().get_mut::<Health>(miner).unwrap().0 = 10.0;
    game.app.update();
    assert_eq!(game.diary(), ["start 1", "cancel 1", "start 9"]);
    game.agent(miner).tree = game.tree("idler");
    game.until(|game| game.agent(miner).is_in("idle"));
    assert!(game.diary() == ["cancel 9"] && game.dig(miner).is_none());

    let stops: [fn(EntityWorldMut); 2] = [|mut it| _ = it.remove::<Agent>(), |it| it.despawn()];
    for stop in stops {
        let miner = game.spawn(Agent::new(game.tree("miner")));
        stop(game.app.world_mut().entity_mut(miner));
        game.app.update();
        assert!(game.diary() == ["start 1", "cancel 1"] && game.dig(miner).is_none());
    }
}

#[test]
fn a_second_action_of_one_type_fails_and_leaves_the_first_alone() {
    let both = r#"{ "type": "parallel", "children": [{ "type": "dig" }, { "type": "selector", "children": [
        { "type": "dig", "depth": 2 }, { "id": "instead", "type": "wait", "seconds": 9 }] }] }"#;
    let mut game = Game::new(&[("miner", both)], 1);
    let miner = game.spawn(Agent::new(game.tree("miner")));
    assert!(game.agent(miner).is_in("instead") && game.diary() == ["start 1"]);
}

#[test]
fn entities_are_values_that_are_placed_read_and_sent_to_until_they_are_despawned() {
    let caller = r#"{ "type": "reactive_selector", "children": [
        { "id": "near", "type": "sequence", "while": "distance([90, 0], friend) == 10 and get(friend, 'health') == 100",
          "children": [{ "type": "send", "event": "hello", "to": "$friend", "value": 7 }, { "type": "wait", "seconds": 99 }] },
        { "id": "alone", "type": "wait", "seconds": 99 }] }"#;
    let hearer = r#"{ "type": "wait_for_event", "event": "hello", "into": "heard" }"#;
    let mut game = Game::new(&[("caller", caller), ("hearer", hearer)], 1);
    let friend = game.spawn(Agent::new(game.tree("hearer")));
    let caller = game.spawn(Agent::new(game.tree("caller")).with("friend", entity_value(friend)));
    game.app.update();
    assert_eq!(
        (game.agent(friend).get("heard").clone(), entity_of(game.agent(caller).get("friend"))),
        (7.into(), Some(friend))
    );

    game.app.world_mut().despawn(friend);
    game.spawn(Agent::new(game.tree("hearer")));
    assert!(game.agent(caller).is_in("alone"));
}

#[test]
fn timers_follow_the_fixed_timestep() {
    for rate in [60, 64, 10] {
        let mut game = Game::new(&[("idler", r#"{ "id": "idle", "type": "wait", "seconds": 1 }"#)], 1);
        let fixed = Time::<Fixed>::from_hz(rate.into());
        game.app.insert_resource(TimeUpdateStrategy::ManualDuration(fixed.timestep())).insert_resource(fixed);
        let (idler, mut ticks) = (game.spawn(Agent::new(game.tree("idler"))), 0);
        while game.agent(idler).is_in("idle") {
            game.app.update();
            ticks += 1;
        }
        assert_eq!(ticks, rate);
    }
}

#[test]
fn a_changed_subtree_reloads_under_a_running_action_and_a_broken_one_does_not() {
    let dig = |depth: &str| format!(r#"{{ "id": "dig", "type": "dig", "depth": {depth} }}"#);
    let mut game =
        Game::new(&[("miner", r#"{ "type": "subtree", "tree": "shaft" }"#), ("shaft", &dig("1"))], 1);
    let tree = game.tree("miner");
    let miner = game.spawn(Agent::new(tree.clone()));
    game.write("shaft", &dig("2"));
    game.until(|game| game.dig(miner).unwrap().0 == 2.0);
    game.write("shaft", &dig("\"deep\""));
    game.until(|game| game.app.world().resource::<AssetServer>().load_state(&tree).is_failed());
    assert_eq!(game.dig(miner).unwrap().0, 2.0);
    game.write("shaft", &dig("3"));
    game.until(|game| game.dig(miner).unwrap().0 == 3.0);
    assert_eq!(game.diary(), ["start 1"]);
}

#[test]
#[cfg(feature = "link")]
fn the_editor_stops_the_game_on_a_breakpoints_tick_steps_it_and_lets_it_go() {
    use glassmind_bevy::{
        EditorLink,
        glassmind_core::link::{Breakpoint, Client, Interest, Request, RosterQuery},
    };

    let day = r#"{ "type": "sequence", "children": [
        { "type": "wait_for_event", "event": "go" }, { "type": "wait", "seconds": 0.1 }, { "id": "work", "type": "dig" }] }"#;
    let mut game = Game::new(&[("miner", day)], 5);
    game.app.add_plugins(LinkPlugin::listen(0));
    let miner = game.spawn(Agent::new(game.tree("miner")));
    let mut editor = Client::new(game.app.world().resource::<EditorLink>().address().unwrap(), None);
    editor.serve(Request::Watch(Box::new(Interest {
        roster: Some(RosterQuery::default()),
        breakpoints: vec![Breakpoint { tree: "miner".to_owned(), node: "work".to_owned(), agent: None }],
        ..Interest::default()
    })));
    game.until(|_| editor.snapshot().roster.is_some());
    let steps =
        |game: &Game| (game.app.world().resource::<Time<Fixed>>().elapsed_secs_f64() * 60.0).round() as u64;
    let sent_on = steps(&game);
    game.agent(miner).send("go", true);
    game.until(|_| editor.snapshot().stop.is_some());
    assert_eq!((steps(&game), editor.snapshot().tick), (sent_on + 7, sent_on + 7));

    editor.serve(Request::Step);
    game.until(|_| editor.snapshot().tick == sent_on + 8);
    game.app.update();
    assert_eq!(steps(&game), sent_on + 8);
    drop(editor);
    game.until(|game| steps(game) > sent_on + 20);
}
