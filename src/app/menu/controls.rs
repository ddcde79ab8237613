//! The page that F1 opens.

use egui::{Align2, Context, Ui, vec2};
use glassmind_core::debug::words::capitalised;
use glassmind_editor::{Action, keymap::Hotkey, theme, timeline::keys as timeline};

use super::{
    Situation,
    look::{INDENT, caption, write},
};
use crate::{
    app::phrase::Phrase,
    ui::controls::{ActionKeys, Bindings, Device, Labels, click_strikes, hotkeys, works},
    world::{
        Rules,
        guide::Control::{self, *},
    },
};

type Section = (&'static str, Vec<(Phrase, String)>);

/// One command shows each of its keys, and two show their first.
fn caps(hotkeys: &[Hotkey], context: &Context) -> Phrase {
    let each = if hotkeys.len() == 1 { 2 } else { 1 };
    let keys = hotkeys.iter().flat_map(|it| it.shortcuts(context).into_iter().take(each));
    keys.map(|key| glassmind_editor::keymap::shortcut_text(key, context)).fold(Phrase::default(), Phrase::cap)
}

fn sections(context: &Context, rules: &Rules, has_editor: bool) -> [Section; 4] {
    let (keys, own) = (&Bindings::of(context), &ActionKeys::of(context));
    let hot = |hotkeys: &[Hotkey]| caps(hotkeys, context);
    let bound = |controls: &[Control]| {
        controls.iter().fold(Phrase::default(), |row, &it| row.cap(keys[it].label(context)))
    };
    let fixed = |names: &[&str]| names.iter().fold(Phrase::default(), Phrase::cap);
    let actions =
        rules.actions.iter().map(|action| (Phrase::default().cap(own.label(action)), action.hint.as_str()));
    let if_it_works =
        |controls: &[Control], text| works(controls[0], rules, keys, own).then(|| (bound(controls), text));
    let playing = [
        if_it_works(&Control::MOVES, "Move"),
        if_it_works(&[Run], "Run: fast and loud"),
        if_it_works(&[Crouch], "Crouch: slow and quiet"),
        click_strikes(rules, own).then(|| (fixed(&["Click"]), "Strike towards the pointer")),
        if_it_works(&[Strike], "Strike ahead"),
        if_it_works(&[Throw], "Throw a stone at the pointer"),
        if_it_works(&[Use], "Use, talk, pick up or put down"),
        if_it_works(&[Inventory, Quests], "Inventory, and quests"),
        Some((fixed(&["Wheel"]), "Zoom")),
        if_it_works(&[GiveUp], "Give up"),
    ];
    let playing: Vec<_> = actions.chain(playing.into_iter().flatten()).collect();
    let commanding = vec![
        (bound(&[PreviousMinion, NextMinion]), "Choose the type of minion"),
        (fixed(&["1"]).words(" to ").cap("0"), "Choose a group; hold to find it"),
        (bound(&[Strike]), "Hold to see where they will appear"),
        (fixed(&["Click"]), "Spawn minions"),
        (fixed(&["Right click"]), "Send the group there"),
        (bound(&[AddPoint]).words(" + ").cap("Click"), "Add a point to its path"),
    ];
    let commanding = if rules.minions.is_some() { commanding } else { Vec::new() };
    let inside = vec![
        (bound(&[Minds]), "Watch and edit minds"),
        (fixed(&["Click"]), "With no player: see a mind"),
        (hot(&[timeline::WHY]), "Ask an agent why"),
        (hot(&[timeline::SECOND_BACK, timeline::SECOND_ON]), "A second back in time, and on"),
        (hot(&[Action::Pause.hotkey()]), "Hold the world still, and go on"),
        (hot(&[hotkeys::DRAW_LEVEL]), "Draw this level"),
        (bound(&[LinesOn, LinesOff]), "Debug lines on, and off"),
        (bound(&[Profiler]), "Hold for memory and time"),
        (bound(&[Sensors]), "Outside sensors"),
    ];
    let inside = if has_editor { inside } else { Vec::new() };
    let game = vec![
        (fixed(&["Esc"]), "Menu"),
        (hot(&[hotkeys::HELP]), "These controls"),
        (hot(&[hotkeys::QUICK_SAVE]), "Save"),
        (hot(&[hotkeys::QUICK_LOAD]), "Load the latest save"),
    ];
    [("Playing", playing), ("Commanding minions", commanding), ("Looking inside", inside), ("The game", game)]
        .map(|(title, lines)| {
            (title, lines.into_iter().map(|(keys, text)| (keys, capitalised(text))).collect())
        })
}

/// In place of looking inside and of saving.
fn of_puzzle(context: &Context) -> [Section; 2] {
    let [delete, undo, pause, why] =
        [Action::Delete.hotkey(), Action::Undo.hotkey(), Action::Pause.hotkey(), timeline::WHY]
            .map(|it| it.text(context));
    let changing = [
        ("Drag", "Move a node past its siblings"),
        ("Click", "Read about a node, or change it"),
        (&delete, "Remove a node, an arrow or a wire"),
        (&undo, "Undo"),
        ("Wheel", "Zoom"),
    ];
    let running = [
        ("Enter", "Run it from the start"),
        (&pause, "Hold the world still, and go on"),
        (&why, "Ask why"),
        ("Esc", "Menu"),
    ];
    [("Changing a mind", &changing[..]), ("Running it", &running)].map(|(title, lines)| {
        (title, lines.iter().map(|(key, text)| (Phrase::default().cap(key), (*text).to_owned())).collect())
    })
}

/// In place of all the rest, on a gamepad or a touch screen.
fn of_device(labels: &Labels, rules: &Rules) -> [Section; 2] {
    let line = |(key, text): (&str, &str)| (Phrase::default().cap(key), text.to_owned());
    if labels.device == Device::Gamepad {
        let sticks = [("Left stick", "Move"), ("Right stick", "Aim")];
        let buttons = labels.pad.0.iter().map(|it| (it.button.name(), it.caption.as_str()));
        let menus = [("Left stick", "Choose"), ("A", "Select"), ("B", "Back")];
        return [
            ("Playing", sticks.into_iter().chain(buttons).map(line).collect()),
            ("Menus", menus.map(line).into()),
        ];
    }
    let pointing: &[_] = match rules.minions {
        Some(_) => &[
            ("Tap", "Spawn"),
            ("Long press", "Send the group"),
            ("Add a point", "While it is on, add to a path"),
        ],
        None => &[("Drag a button", "Aim"), ("Tap an agent", "See its mind")],
    };
    let playing = [("Stick", "Move"), ("Pinch", "Zoom")].into_iter().chain(pointing.iter().copied());
    let minds = [
        ("Drag", "Pan, or move a node"),
        ("Pinch", "Zoom"),
        ("Tap", "Choose a node"),
        ("Long press", "Its menu"),
    ];
    [("Playing", playing.map(line).collect()), ("In a mind", minds.map(line).into())]
}

pub(super) fn show(ui: &mut Ui, now: &Situation) {
    const KEYS_WIDTH: f32 = 136.0;
    let world = &now.playback.world;
    let mut sections = Vec::from(sections(ui.ctx(), &world.stage.rules, now.has_editor));
    let labels = Labels::of(ui.ctx());
    if labels.device != Device::Keyboard {
        sections = of_device(&labels, &world.stage.rules).into();
    } else if now.puzzle.is_some() {
        sections.truncate(if world.player.is_some() { 2 } else { 0 });
        sections.extend(of_puzzle(ui.ctx()));
    }
    let count = if ui.available_width() < 700.0 { 1 } else { 2 };
    ui.columns(count, |columns| {
        for (ui, sections) in columns.iter_mut().zip(sections.chunks(sections.len() / count)) {
            for (title, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
                caption(ui, title);
                for (keys, action) in lines {
                    let laid = keys.lay_out(ui.painter(), 14.0, theme::TEXT, KEYS_WIDTH);
                    let size = vec2(ui.available_width(), laid.size.y + 3.0);
                    let (line, response) = ui.allocate_exact_size(size, egui::Sense::hover());
                    let label = || format!("{}: {action}", keys.plain());
                    response
                        .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, label()));
                    laid.paint(ui.painter(), line.min + vec2(INDENT, 1.0));
                    let words = line.with_min_x(line.left() + INDENT + KEYS_WIDTH + 6.0);
                    write(ui.painter(), words, Align2::LEFT_CENTER, action, 15.0, theme::TEXT);
                }
                ui.add_space(8.0);
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Problems, Project, project::tests::folder};

    #[test]
    fn a_levels_own_actions_are_capitalised_like_the_rest() {
        let player =
            serde_json::json!({ "at": [1, 1], "actions": { "wave": { "key": "x", "tree": "idle" } } });
        let level = serde_json::json!({ "kind": "level", "size": [9, 9], "player": player });
        let folder = folder(&[("levels/yard.json", level)]);
        let opened =
            Project::open(folder.path(), crate::registry()).open_level("yard", &mut Problems::default());
        let [(_, playing), ..] = sections(&Context::default(), &opened.unwrap().level.rules, true);
        assert_eq!(playing[0].1, "Wave");
    }
}
