//! The editor driven through egui_kittest, as the window drives it.

mod canvas;
mod charts;
mod circuits;
mod devices;
mod drawing;
mod expressions;
mod files;
mod history;
mod images;
mod inspectors;
mod letters;
mod level_files;
mod live;
mod nested_fields;
mod own_levels;
mod panels;
mod particles;
mod plots;
mod puzzles;
mod reading;
mod recovery;
mod reloading;
mod rewind;
mod samples;
mod spanning;
mod spawned_trees;
mod store;
mod tools;
mod typing;

use std::{path::PathBuf, sync::Arc};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, accesskit::Role};
use egui_kittest::{
    Harness,
    kittest::{Queryable, by},
};
use glassmind_editor::{
    Project as _,
    canvas::{Marks, Pin},
    graph_edit,
    project::OpenGraph,
    theme,
};
use serde_json::{Value as Plain, json};
use tempfile::TempDir;

use super::{Event as Asked, *};
use crate::{
    Point, Problems,
    document::{Json, files::save},
    project::tests::folder,
    ui::projection::Projection,
    workspace::finish_interrupted_saves,
};

const CTRL: Modifiers = Modifiers::COMMAND;
/// The world is drawn from the window's corner, at ten points to the metre.
const PROJECTION: Projection = Projection { origin: Pos2::ZERO, centre: Point::ZERO, scale: 10.0 };

struct Game {
    editor: Editor,
    playback: Playback,
    clipboard: String,
    /// All that the editor has asked of the window.
    events: Vec<Asked>,
}

impl Editor {
    fn draft(&self) -> Option<&OpenGraph> {
        self.nodes.sheet.draft(&self.workspace)
    }

    fn can(&self, action: Action) -> bool {
        self.nodes.commands(&self.workspace).can(action)
    }
}

/// A project on disk, and the editor open on its level.
struct Desk {
    harness: Harness<'static, Game>,
    folder: Arc<TempDir>,
}

fn tree_file(root: Plain) -> Plain {
    json!({ "kind": "tree", "blackboard": { "mood": 1 }, "root": root })
}

fn wait(id: &str) -> Plain {
    json!({ "id": id, "type": "wait", "seconds": 100 })
}

fn parent(id: &str, node_type: &str, children: impl Into<Vec<Plain>>) -> Plain {
    json!({ "id": id, "type": node_type, "children": children.into() })
}

/// `top(first, both(second, third))`.
fn sample() -> Plain {
    tree_file(parent(
        "top",
        "reactive_selector",
        [wait("first"), parent("both", "sequence", [wait("second"), wait("third")])],
    ))
}

fn level_file(tree: Plain) -> Plain {
    let agents = [("ann", 10), ("bob", 30)].map(|(id, x)| json!({ "id": id, "at": [x, 10], "tree": tree }));
    json!({ "kind": "level", "size": [40, 40], "player": { "at": [2, 2] }, "agents": agents })
}

/// As the window opens a level.
fn open_level(project: &Project, level: &str) -> (Playback, crate::project::OpenedLevel) {
    let mut problems = Problems::default();
    let opened = project.open_level(level, &mut problems).or_else(|| project.open_broken_level(level));
    let opened = opened.unwrap_or_else(|| panic!("{problems}"));
    (Playback::new(World::new(&opened.level, 0)), opened)
}

fn game(folder: &std::path::Path, level: &str) -> (Editor, Playback) {
    let home = folder.join("home");
    finish_interrupted_saves(&home);
    let (mut playback, opened) = open_level(&Project::open(folder, crate::registry()), level);
    let mut editor = Editor::new(opened.project.clone(), Some(home));
    editor.enter_level(&mut playback, opened);
    (editor, playback)
}

impl Desk {
    fn new() -> Self {
        Self::with_tree(sample())
    }

    fn with_tree(tree: Plain) -> Self {
        Self::start(folder(&[
            ("levels/yard.json", level_file("mind".into())),
            ("graphs/trees/mind.json", tree),
        ]))
    }

    fn start(folder: TempDir) -> Self {
        Self::start_level(folder, "yard")
    }

    fn start_level(folder: TempDir, level: &str) -> Self {
        let (editor, playback) = game(folder.path(), level);
        Self::around(editor, playback, Arc::new(folder))
    }

    /// A second window on the same project and data directory.
    fn beside(&self, level: &str) -> Self {
        let (editor, playback) = game(self.folder.path(), level);
        Self::around(editor, playback, self.folder.clone())
    }

    fn around(editor: Editor, playback: Playback, folder: Arc<TempDir>) -> Self {
        let frame = |context: &Context, game: &mut Game| {
            let Game { editor, playback, clipboard, events } = game;
            playback.clock.pass_time(1.0 / 60.0 + 1e-9);
            while playback.clock.take_due_tick() {
                let (_, traces) = playback.step(&[], &|index, _| editor.watches(index));
                editor.observe(&traces, playback);
            }
            events.extend(editor.show(context, playback, false));
            egui::CentralPanel::default().show(context, |ui| {
                editor.over_world(
                    &ui.allocate_rect(ui.max_rect(), egui::Sense::click_and_drag()),
                    PROJECTION,
                    playback,
                )
            });
            for command in context.output(|output| output.commands.clone()) {
                if let egui::OutputCommand::CopyText(text) = command {
                    *clipboard = text;
                }
            }
        };
        let harness = Harness::builder()
            .with_size([1280.0, 720.0])
            .with_step_dt(0.1)
            .build_state(frame, Game { editor, playback, clipboard: String::new(), events: Vec::new() });
        theme::install(&harness.ctx);
        let mut desk = Self { harness, folder };
        desk.press(Modifiers::NONE, Key::Tab);
        desk
    }

    /// As after a crash: nothing is told that it is ending.
    fn restart(self) -> Self {
        self.restart_in("yard")
    }

    fn restart_in(self, level: &str) -> Self {
        drop(self.harness);
        let (editor, playback) = game(self.folder.path(), level);
        Self::around(editor, playback, self.folder)
    }

    /// As the menu does it.
    fn play(&mut self, level: &str) {
        let project = Project::open(self.folder.path(), crate::registry());
        let Game { editor, playback, .. } = self.harness.state_mut();
        let opened;
        (*playback, opened) = open_level(&editor.with_drafts(&project), level);
        editor.enter_level(playback, opened);
        self.harness.run_steps(2);
    }

    /// The errors that `glassmind check` finds on disk.
    fn errors(&self) -> Vec<String> {
        let problems = Project::open(self.folder.path(), crate::registry()).check(self.folder.path());
        problems.iter().filter(|it| it.severity == crate::Severity::Error).map(ToString::to_string).collect()
    }

    fn json(&self, file: &str) -> Plain {
        serde_json::from_str(&self.read(file)).unwrap()
    }

    fn tree_of(&self, agent: &str) -> &str {
        self.world().task(agent).unwrap().tree().name()
    }

    fn editor(&self) -> &Editor {
        &self.harness.state().editor
    }

    fn world(&self) -> &World {
        &self.harness.state().playback.world
    }

    fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    /// Writes a file as another program would, and waits for it to be noticed.
    fn write(&mut self, file: &str, text: &str) {
        save(&self.path(file), text).unwrap();
        self.harness.run_steps(8);
    }

    fn send(&mut self, event: Event) {
        self.harness.input_mut().events.push(event);
        self.harness.step();
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        for pressed in [true, false] {
            self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
        self.harness.step();
    }

    fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.send(Event::Text(character.to_string()));
        }
    }

    /// Searches the open picker, and takes the first match.
    fn pick(&mut self, query: &str) {
        self.type_text(query);
        self.key(Key::Enter);
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        let modifiers = self.harness.input().modifiers;
        self.send(Event::PointerButton { pos, button, pressed, modifiers });
    }

    fn click_with(&mut self, pos: Pos2, button: PointerButton) {
        self.send(Event::PointerMoved(pos));
        self.button(pos, button, true);
        self.button(pos, button, false);
        // Long enough for the next click not to make a double one.
        self.harness.run_steps(6);
    }

    fn click(&mut self, pos: Pos2) {
        self.click_with(pos, PointerButton::Primary);
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.send(Event::PointerMoved(from));
        self.button(from, PointerButton::Primary, true);
        for share in [0.3, 0.6, 1.0] {
            self.send(Event::PointerMoved(from.lerp(to, share)));
        }
        self.button(to, PointerButton::Primary, false);
        self.harness.run_steps(2);
    }

    /// The middle of the last widget with this label, which is the one in a menu if a menu is open.
    fn widget(&self, label: &str) -> Pos2 {
        let found = self.harness.query_all(by().label(label)).rfind(|node| node.role() != Role::Label);
        let bounds = found.unwrap_or_else(|| panic!("nothing is labelled {label}")).raw_bounds().unwrap();
        Pos2::new((bounds.x0 + bounds.x1) as f32 / 2.0, (bounds.y0 + bounds.y1) as f32 / 2.0)
    }

    fn click_on(&mut self, labels: &[&str]) {
        for label in labels.iter() {
            self.click(self.widget(label));
        }
    }

    /// Clicks an entry of a long list, after scrolling it to where the entry `first` is.
    fn scroll_and_click(&mut self, first: &str, label: &str) {
        let (top, at) = (self.widget(first), self.widget(label));
        self.send(Event::PointerMoved(top));
        let (unit, delta) = (egui::MouseWheelUnit::Point, Vec2::Y * (top.y - at.y));
        self.send(Event::MouseWheel { unit, delta, modifiers: Modifiers::NONE });
        self.harness.run_steps(12);
        self.click_on(&[label]);
    }

    fn fill(&mut self, label: &str, text: &str) {
        self.click_on(&[label]);
        self.press(CTRL, Key::A);
        self.type_text(text);
        self.key(Key::Enter);
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all(by().label_contains(text)).next().is_some()
    }

    fn card(&self, id: &str) -> Pos2 {
        let view = &self.editor().nodes.sheet;
        view.canvas.screen_rect(&view.graph.cards[view.graph.index_of(id).unwrap()]).center()
    }

    fn pin(&self, id: &str, is_output: bool) -> Pos2 {
        let view = &self.editor().nodes.sheet;
        view.canvas
            .screen_pin(&view.graph, Pin { card: view.graph.index_of(id).unwrap(), is_output, index: 0 })
    }

    fn marks(&self, id: &str) -> Marks {
        let Editor { nodes, workspace, .. } = self.editor();
        nodes.marks(workspace).swap_remove(nodes.sheet.graph.index_of(id).unwrap())
    }

    fn select(&mut self, id: &str) {
        self.click(self.card(id));
    }

    /// A free place on the grid, clear of the banners and of where the dock opens.
    fn grid(&self) -> Pos2 {
        let corner = self.editor().nodes.sheet.canvas.area.left_bottom();
        Pos2::new(corner.x + 90.0, corner.y.min(554.0) - 120.0)
    }

    fn node(&self, id: &str) -> Plain {
        graph_edit::find(self.editor().draft().unwrap().root(), id).unwrap().to_plain()
    }

    /// The root and then each unlinked branch, as `top(a b) c`.
    fn outline(&self) -> String {
        fn outline<'a>(nodes: impl Iterator<Item = &'a Json>) -> String {
            let one = |node| match outline(graph_edit::children(node).collect::<Vec<_>>().into_iter()) {
                below if below.is_empty() => graph_edit::id_of(node).to_owned(),
                below => format!("{}({below})", graph_edit::id_of(node)),
            };
            nodes.map(one).collect::<Vec<_>>().join(" ")
        }
        outline(crate::tree::format::top_nodes(self.editor().draft().unwrap().root()))
    }

    fn leaf(&self, agent: &str) -> &str {
        self.world().task(agent).unwrap().active().last().map_or("", |id| id.as_str())
    }
}
