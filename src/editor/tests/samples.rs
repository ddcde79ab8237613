//! The recovery files of version 1, which every later release must offer back.

use super::{tools::at, *};
use crate::document::files::entries;

/// Starts again as after a crash, with `sample` in place of the one recovery file that was left.
fn restored_from(desk: Desk, sample: &str) -> Desk {
    let left = Vec::from_iter(entries(&desk.path("home/recovery")).iter().flat_map(|folder| entries(folder)));
    assert_eq!(left.len(), 1);
    drop(desk.harness);
    save(&left[0], sample).unwrap();
    let mut desk = Desk::start(desk.folder);
    desk.click_on(&["Restore"]);
    desk
}

#[test]
fn the_sample_of_an_unsaved_tree_is_restored() {
    let mut desk = Desk::new();
    desk.select("first");
    desk.key(Key::Delete);
    desk.harness.run_steps(120);
    let desk = restored_from(desk, include_str!("../../../tests/samples/recovery/v1-graphs.json"));
    assert_eq!((desk.outline().as_str(), desk.leaf("ann")), ("unsaved", "unsaved"));
}

#[test]
fn the_sample_of_an_unsaved_level_is_restored() {
    let mut desk = Desk::in_yard();
    desk.drag(at(23.0, 23.0), at(28.0, 23.0));
    desk.harness.run_steps(120);
    let desk = restored_from(desk, include_str!("../../../tests/samples/recovery/v1-level.json"));
    assert_eq!(desk.walls(), [[35, 20, 10, 10]]);
}
