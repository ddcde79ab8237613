use egui_kittest::{Harness, kittest::Queryable};
use serde_json::json;
use tempfile::TempDir;

use super::*;
use crate::{
    project::tests::folder,
    world::{Command, PLAYER, World, guide::Control},
};

struct Game {
    menu: Menu,
    project: Project,
    playback: Playback,
    progress: Progress,
    saves: Saves,
    level: String,
    settings: Settings,
    device: Device,
    choices: Vec<Choice>,
}

struct Screen {
    harness: Harness<'static, Game>,
    _folder: TempDir,
}

impl Screen {
    /// In the level `zebra`, which is listed before `ant`.
    fn new(win: &str) -> Self {
        let level = |name: &str, order| {
            let (menu, guide) =
                (json!({ "order": order }), json!({ "checkpoints": [{ "when": "player.alive" }] }));
            json!({ "kind": "level", "name": name, "size": [9, 9], "player": { "at": [2, 2] }, "menu": menu, "guide": guide, "win": win })
        };
        let folder =
            folder(&[("levels/ant.json", level("Ant", 2)), ("levels/zebra.json", level("Zebra", 1))]);
        let project = Project::open(&folder, crate::registry());
        let level = project.load_level("zebra").unwrap();
        let game = Game {
            menu: Menu::default(),
            playback: Playback::new(World::new(&level, 0)).guided(level.guide.clone()),
            progress: Progress::default(),
            saves: Saves::open(project.clone(), Some(folder.path().join("home"))),
            level: catalogue(&project)[0].key.clone(),
            settings: Settings::default(),
            device: Device::Keyboard,
            choices: Vec::new(),
            project,
        };
        let frame = |context: &Context, game: &mut Game| {
            let press = |event: &egui::Event| match event {
                egui::Event::Key { key, pressed: true, .. } => Some(Some(Button::Key(*key))),
                _ => None,
            };
            game.settings.keys.install(context);
            let now = Situation {
                has_editor: true,
                project: &game.project,
                playback: &game.playback,
                progress: &game.progress,
                saves: &game.saves,
                level: &game.level,
                level_reference: "zebra",
                view: context.screen_rect(),
                window: context.screen_rect().size(),
                device: game.device,
                has_keyboard: true,
                is_test_run: false,
                puzzle: None,
                own_puzzle: None,
                press: context.input(|input| input.events.iter().find_map(press)),
            };
            game.choices.extend(game.menu.show(context, &now, &mut game.settings));
        };
        let harness = Harness::builder().with_size([1280.0, 720.0]).build_state(frame, game);
        Self { harness, _folder: folder }
    }

    fn on_title() -> Self {
        let mut screen = Self::new("false");
        let levels = catalogue(&screen.game().project);
        screen.game().menu.open_title(levels, &Project::built_in(crate::registry()));
        screen.harness.run_steps(3);
        screen
    }

    fn game(&mut self) -> &mut Game {
        self.harness.state_mut()
    }

    fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            self.harness.press_key(key);
            self.harness.run_steps(3);
        }
    }

    fn click(&mut self, label: &str) {
        self.harness.get_by_role_and_label(egui::accesskit::Role::Button, label).simulate_click();
        self.harness.run_steps(3);
    }

    fn shows(&mut self, label: &str) -> bool {
        self.harness.run_steps(2);
        self.harness.query_all_by_label_contains(label).next().is_some()
    }

    fn play(&mut self, inputs: &[Command]) {
        self.game().playback.step(inputs, &|_, _| false);
        self.harness.run_steps(3);
    }
}

fn level(name: &str) -> Choice {
    Choice::Level(name.to_owned())
}

#[test]
fn the_title_offers_the_first_level_that_is_not_won_and_marks_those_that_are() {
    let mut screen = Screen::on_title();
    screen.press(&[Key::Escape, Key::Enter]);
    let Game { progress, level: key, .. } = screen.game();
    progress.note_win(key, 61.0, None);
    assert!(!screen.shows("Continue") && !screen.shows("Load"));
    screen.press(&[Key::Enter, Key::S, Key::Enter]);
    assert!(screen.shows("Zebra, won") && !screen.shows("Ant, won"));
    screen.press(&[Key::ArrowUp, Key::Enter]);
    screen.click("Ant");
    assert_eq!(screen.game().choices, ["zebra", "ant", "zebra", "ant"].map(level));
}

#[test]
fn play_and_next_level_pass_over_the_puzzles_on_a_gamepad() {
    let levels = catalogue(&Project::built_in(crate::registry()));
    let first_game = levels.iter().find(|level| !level.is_puzzle).unwrap();
    assert!(levels[0].is_puzzle);
    for (device, wanted) in [(Device::Keyboard, &levels[0]), (Device::Gamepad, first_game)] {
        let mut screen = Screen::new("true");
        screen.game().device = device;
        screen.play(&[]);
        screen.game().menu.ending.as_mut().unwrap().later = levels.clone();
        screen.press(&[Key::Enter]);
        screen.game().menu.open_title(levels.clone(), &Project::built_in(crate::registry()));
        screen.press(&[Key::Enter]);
        assert_eq!(screen.game().choices, [level(&wanted.name), level(&wanted.name)]);
    }
}

#[test]
fn the_menus_offer_the_saves_and_continue_from_the_newest_until_its_level_is_won() {
    let mut screen = Screen::new("false");
    screen.press(&[Key::Escape]);
    screen.click("Save");
    assert_eq!(std::mem::take(&mut screen.game().choices), [Choice::Save]);
    for level in ["zebra", "zebra", "ant"] {
        screen.play(&[]);
        let Game { saves, playback, .. } = screen.game();
        saves.save(playback, level, &Default::default()).unwrap();
    }
    let loads: Vec<_> = screen.game().saves.own.iter().map(|save| Choice::Load(save.path.clone())).collect();
    screen.click("Load");
    screen.click("Zebra, 0:00, The save before");
    screen.press(&[Key::Escape, Key::Escape]);
    screen.play(&[Command::Kill(PLAYER.into())]);
    screen.click("Load the latest save");
    let levels = catalogue(&screen.game().project);
    screen.game().menu.open_title(levels, &Project::built_in(crate::registry()));
    screen.press(&[Key::Enter]);
    assert_eq!(screen.game().choices, [2, 1, 0].map(|index| loads[index].clone()));

    let Game { saves, progress, .. } = screen.game();
    progress.note_win("ant", 9.0, Some(saves.own[0].key()));
    assert!(!screen.shows("Continue") && screen.shows("Load"));
}

#[test]
fn every_built_in_level_has_a_place_and_a_blurb_and_one_is_the_backdrop() {
    let project = Project::built_in(crate::registry());
    let levels = catalogue(&project);
    assert!(
        levels
            .iter()
            .all(|level| level.shelf == crate::app::catalogue::Shelf::BuiltIn && !level.blurb.is_empty())
    );
    assert!(levels[0].is_played && levels.iter().any(|level| level.backdrop.is_some()));
}

#[test]
fn a_key_that_is_taken_is_exchanged_and_the_controls_page_follows() {
    let mut screen = Screen::on_title();
    for label in ["Settings", "Key bindings", "Crouch"] {
        screen.click(label);
    }
    screen.press(&[Key::F1]);
    assert!(screen.shows("F1 is kept for"));
    screen.press(&[Key::G]);
    assert!(screen.shows("\"Throw a stone\" had that key, and is now on C"));
    screen.press(&[Key::Enter, Key::Escape]);
    assert!(screen.shows("Reset all keys"), "Esc left the page as well as the wait");
    screen.press(&[Key::F1]);
    assert!(screen.shows("G: Crouch") && screen.shows("C: Throw"));
    screen.press(&[Key::F1]);
    screen.press(&[Key::ArrowUp; Control::Crouch as usize + 1]);
    screen.press(&[Key::Enter]);
    assert_eq!(screen.game().settings, Settings::default());
}

#[test]
fn settings_change_by_key_and_by_pointer_and_stop_at_their_ends() {
    let mut screen = Screen::on_title();
    screen.click("Settings");
    screen.press(&[Key::ArrowRight; 6]);
    for label in ["Larger", "Larger", "Full screen"] {
        screen.click(label);
    }
    let wanted = Settings { volume: 1.0, interface_scale: 1.25, full_screen: true, ..Settings::default() };
    assert_eq!(screen.game().settings, wanted);
    screen.click("Reset these settings");
    assert_eq!(screen.game().settings, Settings::default());
}

#[test]
fn a_win_leads_to_the_next_level_and_a_loss_to_the_checkpoint() {
    let mut won = Screen::new("true");
    won.play(&[]);
    won.press(&[Key::Enter]);
    assert_eq!(won.game().choices, [level("ant")]);
    won.click("Stay and look round");
    assert!(!won.shows("Victory"));

    let mut lost = Screen::new("false");
    lost.play(&[Command::Kill(PLAYER.into())]);
    lost.press(&[Key::Enter, Key::ArrowDown, Key::Enter]);
    lost.click("Rewind and ask why");
    assert_eq!(lost.game().choices, [Choice::Retry, Choice::Restart, Choice::Rewind]);
}

#[test]
fn every_page_can_be_shown_in_a_tiny_window_and_esc_leads_back_to_the_game() {
    let mut screen = Screen::new("true");
    screen.harness.set_size(vec2(320.0, 200.0));
    screen.play(&[]);
    screen.game().menu.show_notice("A notice.".to_owned());
    screen.press(&[Key::Enter, Key::Escape]);
    for page in [Page::Levels, Page::Saves, Page::Settings, Page::Keys, Page::Controls] {
        screen.game().menu.pages.push((page, Cursor::default()));
        screen.press(&[Key::ArrowDown, Key::Escape]);
    }
    assert!(screen.shows("Resume"));
    screen.press(&[Key::Escape]);
    assert!(!screen.game().menu.is_open() && screen.game().choices.is_empty());
}

#[test]
fn every_press_in_a_slow_frame_moves_the_cursor_and_clicks() {
    let mut screen = Screen::on_title();
    for pressed in [true, false, true, false] {
        let modifiers = egui::Modifiers::NONE;
        let event =
            egui::Event::Key { key: Key::ArrowDown, physical_key: None, pressed, repeat: false, modifiers };
        screen.harness.input_mut().events.push(event);
    }
    screen.harness.step();
    let menu = &screen.game().menu;
    assert_eq!((menu.chosen_row(), menu.click), (2, Some(Click::Move)));
    screen.harness.step();
    assert_eq!(screen.game().menu.click, None);
}
