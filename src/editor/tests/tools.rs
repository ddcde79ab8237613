use super::*;
use crate::{debug_draw::Layer, geometry::Rect};

pub(super) const YARD: &str = "levels/yard.json";

/// One blocker, from 20 to 30 m each way.
pub(super) fn yard() -> Plain {
    json!({ "kind": "level", "size": [60, 60], "walls": [{ "rect": [20, 20, 10, 10] }], "player": { "at": [5, 5] } })
}

pub(super) fn at(x: f64, y: f64) -> Pos2 {
    PROJECTION.to_screen(Point::new(x, y))
}

impl Desk {
    pub(super) fn at_tools(folder: TempDir) -> Self {
        let mut desk = Self::start(folder);
        desk.click_on(&["Tools"]);
        desk
    }

    pub(super) fn in_yard() -> Self {
        Self::at_tools(folder(&[(YARD, yard())]))
    }

    /// The running game's, each as `[x, y, width, height]`.
    pub(super) fn walls(&self) -> Vec<[i32; 4]> {
        let bounds = self.world().walls().iter().map(|wall| Rect::around(wall.corners().iter().copied()));
        bounds
            .map(|Rect { min, max }| [min.x, min.y, max.x - min.x, max.y - min.y].map(|m| m.round() as i32))
            .collect()
    }

    fn node_set(&self) -> Option<Vec<Point>> {
        self.world().walls()[0].waypoints.clone()
    }

    fn path_length(&self) -> f64 {
        let label = self.harness.get(by().label_contains("Length ")).value().unwrap();
        label.split(' ').nth(1).unwrap().parse().unwrap()
    }

    fn find_path(&mut self, from: Pos2, to: Pos2) {
        self.click_on(&["Find Path"]);
        self.click(from);
        self.click(to);
    }
}

#[test]
fn a_blocker_is_created_moved_scaled_and_deleted_with_one_undo_for_each() {
    let mut desk = Desk::in_yard();
    let mut versions = vec![desk.walls()];
    let mut expect = |desk: &Desk, added: &[[i32; 4]]| {
        assert_eq!(desk.walls()[1..], *added);
        versions.push(desk.walls());
    };
    desk.click_on(&["Add Blocker"]);
    desk.drag(at(48.0, 46.0), at(40.0, 40.0));
    expect(&desk, &[[40, 40, 8, 6]]);
    desk.drag(at(44.0, 43.0), at(39.0, 45.0));
    expect(&desk, &[[35, 42, 8, 6]]);
    desk.drag(at(43.0, 48.0), at(50.0, 52.0));
    expect(&desk, &[[35, 42, 15, 10]]);
    desk.fill("Width", "12");
    expect(&desk, &[[35, 42, 12, 10]]);
    desk.key(Key::Delete);
    assert_eq!(desk.walls(), versions[0]);
    for version in versions.iter().rev() {
        desk.press(CTRL, Key::Z);
        assert_eq!(desk.walls(), *version);
    }
    assert!(!desk.shows("unsaved"));
    desk.click_on(&["Redo"]);
    assert_eq!(desk.walls(), versions[1]);
}

#[test]
fn escape_takes_back_a_drag() {
    let mut desk = Desk::in_yard();
    desk.send(Event::PointerMoved(at(25.0, 25.0)));
    desk.button(at(25.0, 25.0), PointerButton::Primary, true);
    desk.send(Event::PointerMoved(at(35.0, 25.0)));
    assert_eq!(desk.walls(), [[30, 20, 10, 10]]);
    desk.key(Key::Escape);
    desk.button(at(35.0, 25.0), PointerButton::Primary, false);
    assert_eq!(desk.walls(), [[20, 20, 10, 10]]);
    assert!(!desk.editor().can(Action::Undo));
}

#[test]
fn the_path_follows_its_markers_and_the_walls() {
    let mut desk = Desk::in_yard();
    desk.find_path(at(10.0, 25.0), at(40.0, 25.0));
    // Round two corners, half a metre out.
    assert!((32.7..33.0).contains(&desk.path_length()), "{}", desk.path_length());
    desk.drag(at(40.0, 25.0), at(10.0, 45.0));
    assert_eq!(desk.path_length(), 20.0);
    desk.drag(at(25.0, 25.0), at(10.0, 35.0));
    assert!(desk.path_length() > 24.0);
    desk.drag(at(10.0, 45.0), at(10.0, 35.0));
    assert!(desk.shows("marker B is not on open floor"));
}

#[test]
fn the_graph_is_generated_stitched_and_cleared() {
    let mut desk = Desk::in_yard();
    desk.click_on(&["Generate Node Set Path", "Add Blocker"]);
    desk.drag(at(40.0, 20.0), at(50.0, 30.0));
    assert!(desk.shows("2 node sets and the level's edge make 3 outlines"));
    desk.drag(at(45.0, 25.0), at(35.5, 25.0));
    assert!(desk.shows("make 2 outlines"));
    desk.click_on(&["Clear"]);
    assert!(desk.shows("shown apart") && desk.walls().len() == 2);
}

#[test]
fn a_node_set_is_edited_by_hand_moves_with_its_blocker_and_is_saved() {
    let mut desk = Desk::in_yard();
    desk.find_path(at(10.0, 21.0), at(40.0, 21.0));
    let before = desk.path_length();
    desk.click(at(25.0, 25.0));
    // The handle for a new node lies just beyond the one that scales.
    desk.drag(at(25.0, 19.4), at(25.0, 14.9));
    let tip = |desk: &Desk| desk.node_set().unwrap().into_iter().min_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    assert!(tip(&desk).distance(Point::new(25.0, 15.0)) < 0.01, "{}", tip(&desk));
    assert!(desk.path_length() > before + 1.5);

    let count = desk.node_set().unwrap().len();
    desk.drag(at(25.0, 15.0), at(25.0, 45.0));
    assert!(desk.shows("crosses itself"));
    desk.press(CTRL, Key::Z);
    desk.drag(at(23.0, 23.0), at(26.0, 23.0));
    desk.press(CTRL, Key::S);
    let mut desk = desk.restart();
    desk.click_on(&["Tools"]);
    assert!(tip(&desk).distance(Point::new(28.0, 15.0)) < 0.01, "{}", tip(&desk));

    desk.click(at(28.0, 25.0));
    desk.click_with(at(28.0, 15.0), PointerButton::Secondary);
    assert_eq!(desk.node_set().unwrap().len(), count - 1);
    desk.click_on(&["Reset Node Set"]);
    assert_eq!(desk.node_set(), None);
}

#[test]
fn the_graphics_tab_has_a_switch_for_every_layer() {
    let mut desk = Desk::in_yard();
    let shown = |desk: &Desk| -> Vec<_> {
        Layer::ALL.iter().copied().filter(|&layer| desk.editor().debug_layers().contains(layer)).collect()
    };
    assert_eq!(shown(&desk), []);
    desk.click_on(&["Graphics", "Show Debug Lines"]);
    assert!(shown(&desk).contains(&Layer::Paths));
    desk.click_on(&["None"]);
    for (index, layer) in Layer::ALL.iter().enumerate() {
        desk.click_on(&[&layer.title()]);
        assert_eq!(shown(&desk), Layer::ALL[..=index]);
    }
    desk.click_on(&["Show Debug Lines"]);
    assert_eq!(shown(&desk), []);
}
