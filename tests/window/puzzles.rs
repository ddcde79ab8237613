//! A stranger's first minute.

use serde_json::Value;

use crate::{desktop::Desktop, flow::shows_menu, running_cards};

/// The cards of the guard's third branch and his first.
const CATCH_THIEF: [u32; 2] = [1130, 340];
const WALK_ROUND: [u32; 2] = [620, 340];

fn progress(desktop: &Desktop) -> Value {
    let text = std::fs::read_to_string(desktop.path("home/progress.json")).unwrap_or_default();
    serde_json::from_str(&text).unwrap_or_default()
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn play_leads_to_a_puzzle_whose_solution_outlasts_a_restart_and_changes_no_level() {
    let mut desktop = Desktop::new();
    desktop.restart_with(&[]);
    desktop.wait_for("the title screen", shows_menu);
    desktop.key("Return");
    desktop.wait_for("the guard's mind", |picture| running_cards(picture).len() == 2);
    desktop.drag(CATCH_THIEF, WALK_ROUND);
    let first_branch = |desktop: &Desktop, version: &str| {
        progress(desktop)["solutions"]["first_things_first"][version]["guard"]["root"]["children"][0]["id"]
            .clone()
    };
    desktop.wait_for("the edit kept", |_| first_branch(&desktop, "latest") == "catch_thief");

    desktop.restart_with(&["play", "first_things_first"]);
    desktop.wait_for("the win", |_| first_branch(&desktop, "best") == "catch_thief");
    assert!(progress(&desktop)["won"]["first_things_first"].is_object());
    assert!(!desktop.path("home/levels").exists() && !desktop.path("home/graphs").exists());
}
