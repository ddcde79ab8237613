use serde_json::{Value as Plain, json};

use super::*;
use crate::{
    app::{
        audio::{
            Audio, PATIENCE,
            ear::{QUERIES_PER_FRAME, floor_at},
            effect::{Effect, Walker},
            happenings::{self, Happening, Signs},
            placement::Listener,
            recordings::Recordings,
        },
        camera::Camera,
    },
    geometry::Point,
    playback::Playback,
    project::tests::level,
    world::{Command, Sound, SoundKind, Stance, World, format::Surface},
};

/// The window's part, and a device's, with no ambience.
pub(super) struct Game {
    pub audio: Audio,
    pub playback: Playback,
    camera: Camera,
}

impl Game {
    fn new(json: Plain) -> Self {
        Self::of(&level(json))
    }

    pub fn of(level: &crate::world::Level) -> Self {
        let (audio, playback) = (Audio::without_output(), Playback::new(World::new(level, 1)));
        audio.mixer.lock().open(RATE);
        audio.mixer.lock().ambience = None;
        let mut game = Self { audio, camera: Camera::new(&playback.world), playback };
        game.listen(6);
        game
    }

    fn with_walls(walls: Plain) -> Self {
        Self::new(json!({ "player": { "at": [20, 20] }, "walls": walls }))
    }

    /// One tick, on which these sounds are made too.
    pub fn step(&mut self, kind: SoundKind, radius: f64, places: &[[f64; 2]]) {
        let world = &mut self.playback.world;
        let (events, tick) = (world.step(&[]), world.tick());
        let sound = |&at: &[f64; 2]| Sound { kind, at: at.into(), radius, source: None, tick };
        world.stage.sounds.extend(places.iter().map(sound));
        self.audio.note(&events, world);
    }

    pub fn listen(&mut self, frames: usize) -> Vec<Frame> {
        let frame = |_| {
            self.audio.play(&self.playback, &self.camera, true);
            take(&mut self.audio.mixer.lock(), RATE as usize / 60)
        };
        (0..frames).flat_map(frame).collect()
    }

    pub fn stone_at(mut self, at: [f64; 2]) -> Vec<Frame> {
        self.step(SoundKind::Land, 8.0, &[at]);
        self.listen(20)
    }

    fn voices(&self) -> usize {
        self.audio.mixer.lock().voices.len()
    }
}

fn happenings_of(world: &mut World, commands: &[Command]) -> Vec<Happening> {
    let (events, mut heard) = (world.step(commands), Vec::new());
    happenings::each(&events, world, world.player_body().unwrap().at, &mut |happening| heard.push(happening));
    heard
}

#[test]
fn left_is_left_of_the_player_or_of_the_middle_of_the_view() {
    for level in [json!({ "player": { "at": [20, 20] } }), json!({})] {
        let sides = |at| rms(&Game::new(level.clone()).stone_at(at));
        let ([left, right], ahead, east) = (sides([10.0, 20.0]), sides([20.0, 10.0]), sides([30.0, 20.0]));
        assert!(left > 2.5 * right && east[1] > 2.5 * east[0], "{left} {right} {east:?}");
        assert!((ahead[0] / ahead[1] - 1.0).abs() < 0.1);
    }
}

#[test]
fn distance_fades_a_sound_to_nothing() {
    let at = |x| loudness(&Game::new(json!({ "player": { "at": [1, 20] } })).stone_at([x, 20.0]));
    let heard = [2.0, 8.0, 16.0, 24.0, 30.0].map(at);
    assert!(heard.is_sorted_by(|near, far| *near > 1.4 * far) && heard[4] < 1e-9, "{heard:?}");
}

#[test]
fn a_corner_makes_a_sound_quieter_and_duller_and_a_wall_more_so() {
    let walls = [json!([]), json!([{ "rect": [22, 0, 1, 22] }]), json!([{ "rect": [22, 0, 1, 40] }])];
    let sounds = walls.map(|walls| Game::with_walls(walls).stone_at([25.0, 20.0]));
    let levels = sounds.each_ref().map(|sound| loudness(sound));
    let brightness = sounds.each_ref().map(|sound| loudness(&slopes(sound)) / loudness(sound));
    for figures in [levels, brightness] {
        assert!(figures.is_sorted_by(|a, b| *a > 1.15 * b) && figures[2] > 0.0, "{figures:?}");
    }
}

#[test]
fn in_the_vault_the_player_hears_whatever_a_guard_would_and_thieves_before_they_hear_the_player() {
    let world = World::new(&crate::Project::built_in(crate::registry()).load_level("vault").unwrap(), 1);
    let (acoustics, loudness) = (world.stage.acoustics(), &world.stage.rules.sounds);
    let places = (0..26).flat_map(|x| (0..17).map(move |y| Point::new(x.into(), y.into()) * 2.0 + 0.9));
    let places: Vec<_> = places.filter(|&at| !acoustics.blockers.contains(at)).collect();
    let mut muffled = 0;
    for &at in places.iter().step_by(7) {
        for &thief in &places {
            let place = |radius| Listener { at, scale: 1.0 }.place(thief, radius, acoustics, true);
            if acoustics.carries(at, loudness.walk, thief) {
                let crouching = place(loudness.crouch).unwrap();
                assert!(crouching.gain > 0.3, "{crouching:?} from {thief} to {at}");
                assert!(f64::from(crouching.pan) * (thief.x - at.x) >= 0.0);
                muffled += usize::from(crouching.cutoff < 3000.0);
            }
            assert!(!acoustics.carries(thief, loudness.run, at) || place(loudness.run).is_some());
        }
    }
    assert!(muffled > 20);
}

#[test]
fn a_crowd_or_a_fast_game_starts_few_voices() {
    let mut game = Game::with_walls(json!([]));
    let crowd: Vec<_> = (0..2000).map(|index| [f64::from(index % 40), f64::from(index / 50)]).collect();
    for _ in 0..30 {
        for kind in [SoundKind::Step(Stance::Run), SoundKind::Swing, SoundKind::Land, SoundKind::Alarm] {
            game.step(kind, 10.0, &crowd);
        }
    }
    game.listen(1);
    assert_eq!(game.voices(), QUERIES_PER_FRAME);

    let mut started = 0;
    for frame in 0..60 {
        game.step(SoundKind::Step(Stance::Run), 10.0, &crowd);
        started += game
            .audio
            .ear
            .voices(&game.playback.world, &mut Recordings::new(None), 1.0 + f64::from(frame) / 60.0, 1.0)
            .len();
    }
    assert!((15..=22).contains(&started), "{started}");
    game.step(SoundKind::Step(Stance::Run), 10.0, &crowd);
    assert!(game.audio.ear.voices(&game.playback.world, &mut Recordings::new(None), 9.0, 4.0).is_empty());
}

#[test]
fn a_pause_a_rewind_or_a_restart_leaves_no_sound_behind() {
    let interruptions: [fn(&mut Playback); 3] = [
        |playback| playback.clock.paused = true,
        |playback| playback.seek(0),
        |playback| *playback = Playback::new(playback.timeline.recording.world_at(0)),
    ];
    for interrupt in interruptions {
        let mut game = Game::with_walls(json!([]));
        game.step(SoundKind::Alarm, 20.0, &[[21.0, 20.0]]);
        assert!(peak(&game.listen(3)) > 0.1);
        interrupt(&mut game.playback);
        game.listen(3);
        assert_eq!(game.voices(), 0);
        game.playback.clock.paused = false;
        game.step(SoundKind::Alarm, 20.0, &[]);
        game.listen(1);
        assert_eq!(game.voices(), 0);
    }
}

#[test]
fn nothing_piles_up_while_no_device_takes_sound() {
    let mut game = Game::with_walls(json!([]));
    for _ in 0..PATIENCE + 2 {
        game.step(SoundKind::Land, 8.0, &[[21.0, 20.0]]);
        game.audio.play(&game.playback, &game.camera, true);
    }
    assert!(peak(&game.listen(5)) < 1e-9);
    assert!(peak(&game.stone_at([21.0, 20.0])) > 0.1);
}

#[test]
fn props_sound_as_what_they_are() {
    let door = |locked| json!({ "id": "p", "type": "door", "rect": [20.7, 19, 0.4, 2], "locked": locked });
    let small = |kind| json!({ "id": "p", "type": kind, "at": [20.7, 20] });
    for (prop, effect) in [
        (door(false), Effect::Door { opens: true }),
        (door(true), Effect::Locked),
        (small("lever"), Effect::Lever { on: true }),
        (small("button"), Effect::Button),
        (small("item"), Effect::PickUp),
        (json!({ "id": "p", "type": "plate", "rect": [19, 19, 2, 2] }), Effect::Plate { on: true }),
    ] {
        let mut world = World::new(&level(json!({ "player": { "at": [20, 20] }, "props": [prop] })), 1);
        let heard = [&[Command::Interact][..], &[], &[]].map(|commands| happenings_of(&mut world, commands));
        assert_eq!(heard.concat().iter().map(|happening| happening.effect).collect::<Vec<_>>(), [effect]);
    }
}

#[test]
fn a_step_knows_its_walker_and_the_topmost_floor() {
    let floors =
        json!([{ "rect": [0, 0, 9, 9], "surface": "gravel" }, { "rect": [4, 4, 2, 2], "surface": "boards" }]);
    let mut world = World::new(&level(json!({ "player": { "at": [5, 5] }, "floors": floors })), 1);
    let heard = happenings_of(&mut world, &[Command::Stance(Stance::Run), Command::Move(Point::X)]);
    assert_eq!(heard[0].effect, Effect::Step(Stance::Run, Walker::Player));
    let floors = [5.0, 8.0, 12.0].map(|x| floor_at(&world, Point::new(x, 5.0)));
    assert_eq!(floors, [Some(Surface::Boards), Some(Surface::Gravel), None]);
}

#[test]
fn a_guard_that_notices_the_player_sounds_the_alert_once_and_not_again_after_a_jump() {
    let guard = json!({ "id": "g", "archetype": "guard", "at": [12, 20], "facing": 0 });
    let mut world = World::new(&level(json!({ "player": { "at": [20, 20] }, "agents": [guard] })), 1);
    let (mut signs, mut heard) = (Signs::default(), Vec::new());
    for tick in 0..180 {
        if tick == 170 {
            signs.forget();
        }
        world.step(&[]);
        signs.each_change(&world, &mut |happening| heard.push(happening.effect));
    }
    assert_eq!(heard, [Effect::Glance, Effect::Alert]);
}

#[test]
fn a_click_is_heard_once_through_the_hush_of_the_menu_that_it_opens() {
    let mut game = Game::with_walls(json!([]));
    game.audio.click = Some(crate::app::audio::Click::Select);
    for _ in 0..2 {
        game.audio.play(&game.playback, &game.camera, false);
    }
    assert_eq!(game.voices(), 1);
    assert!(peak(&take(&mut game.audio.mixer.lock(), RATE as usize / 4)) > 0.03);
}
