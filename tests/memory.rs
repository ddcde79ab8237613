//! The memory rows, in a process of their own that has the counting allocator.

use std::{
    sync::{Mutex, PoisonError},
    thread,
};

use glassmind::{
    Project,
    profile::{self, Allocator},
    world::{Level, World},
};
use serde_json::json;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator::new();

/// The rows are the whole process's, so the tests take turns.
static TURN: Mutex<()> = Mutex::new(());

/// Allocations and bytes.
fn row(name: &str) -> [usize; 2] {
    let rows = profile::memory().expect("the allocator is installed");
    let row = rows.iter().find(|row| row.name == name).expect("there is such a row");
    [row.allocations, row.bytes]
}

fn crowd(count: usize) -> Level {
    let agent = |index| json!({ "archetype": "monster", "at": [2 + index % 40 * 2, 2 + index / 40 * 2] });
    let level =
        json!({ "kind": "level", "size": [90, 90], "agents": (0..count).map(agent).collect::<Vec<_>>() });
    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join("crowd.json");
    std::fs::write(&path, level.to_string()).expect("a scratch file");
    Project::built_in(glassmind::registry()).load_level(&path.to_string_lossy()).expect("a good level")
}

fn played(level: &Level) -> World {
    let mut world = World::new(level, 1);
    for _ in 0..5 {
        world.step(&[]);
    }
    world
}

#[test]
fn the_rows_grow_and_shrink_with_the_number_of_agents() {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    // Enough for the step to use several threads, whose own memory is then in the baseline.
    drop(played(&crowd(1000)));
    let baseline = ["Agents", "Level"].map(row);
    let [few, many, few_again] = [100, 1000, 100].map(|count| {
        let level = crowd(count);
        let _world = played(&level);
        assert!(row("Trees")[1] > 0 && row("Physics")[1] > 0);
        ["Agents", "Level"].map(row)
    });
    for counter in 0..2 {
        let added = |rows: [[usize; 2]; 2]| (rows[0][counter] - baseline[0][counter]) as f64;
        assert!(added(few) >= 100.0, "{few:?}");
        assert!((8.0..12.0).contains(&(added(many) / added(few))), "{baseline:?} {few:?} {many:?}");
        assert!(added(few_again) < 1.2 * added(few), "{few:?} {few_again:?}");
    }
    assert!(many[1][1] > few[1][1] && few_again[1][1] < many[1][1]);
    assert!(row("Agents")[1] < baseline[0][1] + 8192, "{baseline:?} {:?}", row("Agents"));
}

#[test]
fn a_free_is_credited_to_the_component_that_allocated_on_any_thread() {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let level = crowd(20);
    drop(World::new(&level, 1));
    let before = row("Agents");
    // More threads than have counters of their own.
    for _ in 0..300 {
        let world = World::new(&level, 1);
        assert!(row("Agents")[0] >= before[0] + 20);
        thread::spawn(move || drop(world)).join().expect("dropping does not panic");
        assert_eq!(row("Agents"), before);
    }
}

#[test]
fn blocks_keep_their_content_and_alignment_and_are_counted_as_they_change_size() {
    #[derive(Clone, Copy, PartialEq)]
    #[repr(align(4096))]
    struct Page(u8);
    const MIB: usize = 1 << 20;

    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    // The test harness allocates a little meanwhile.
    let before = row("Other")[1] as f64;
    let added_mib = || ((row("Other")[1] as f64 - before) / MIB as f64).round();
    let mut bytes = vec![0_u8; 8 * MIB];
    assert!(bytes.iter().all(|&byte| byte == 0) && added_mib() == 8.0);
    bytes.fill(0xff);
    bytes.reserve_exact(8 * MIB);
    assert_eq!(added_mib(), 16.0);
    bytes.truncate(2 * MIB);
    bytes.shrink_to_fit();
    assert!(bytes.iter().all(|&byte| byte == 0xff) && added_mib() == 2.0);
    assert!(bytes.try_reserve_exact(isize::MAX as usize - 2 * MIB).is_err());
    drop(bytes);
    assert_eq!(added_mib(), 0.0);

    let mut pages = vec![Page(7)];
    pages.resize(50, Page(7));
    assert!(pages.as_ptr().is_aligned() && pages.iter().all(|&page| page == Page(7)));
}
