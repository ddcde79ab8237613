use std::{fs, path::PathBuf};

use egui::accesskit::Role;
use egui_kittest::{Harness, kittest::Queryable};
use serde_json::json;
use tempfile::TempDir;

use super::*;
use crate::registry;

/// A project, and the path of its own `hit`, which holds `text` if there is any.
fn project(text: Option<&str>) -> (TempDir, PathBuf, ParticleTab) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("assets/particles/hit.json");
    text.into_iter().for_each(|text| files::save(&path, text).unwrap());
    let mut tab = ParticleTab::new(Project::open(folder.path(), registry()));
    tab.choose("hit".to_owned());
    (folder, path, tab)
}

fn hit(tab: &mut ParticleTab) -> &mut Draft {
    tab.library.drafts.get_mut("hit").unwrap()
}

#[test]
fn an_edit_plays_at_once_undoes_and_is_saved_into_the_project() {
    let (_folder, path, tab) = project(None);
    let show = |ui: &mut Ui, tab: &mut ParticleTab| tab.show(ui, 0, true, false);
    let mut harness = Harness::builder().with_size([820.0, 700.0]).build_ui_state(show, tab);
    let mut click = |role, label| {
        harness.get_by_role_and_label(role, label).click();
        harness.run_steps(2);
        (harness.state().emitters()["hit"].on, harness.state().unsaved().len())
    };
    assert_eq!(click(Role::Button, "Try in game"), (true, 0));
    assert_eq!(click(Role::CheckBox, "On"), (false, 1));
    assert_eq!(click(Role::Button, "Undo"), (true, 0));
    assert_eq!(click(Role::Button, "Redo"), (false, 1));
    assert_eq!(click(Role::Button, "Save"), (false, 0));
    harness.get_by_label_contains("hit.json");
    assert!(fs::read_to_string(path).unwrap().contains("\"on\": false"));
}

#[test]
fn a_drag_is_one_step_and_pushes_the_other_end_of_its_range() {
    let (_folder, _, mut tab) = project(Some(r#"{ "kind": "emitter" }"#));
    let draft = hit(&mut tab);
    [2, 3, 4].into_iter().for_each(|seconds| draft.set("life_min", Some(json!(seconds)), 1));
    assert_eq!(draft.last_valid.as_ref().unwrap().life_max, 4.0);
    draft.step_history(false);
    assert!(!draft.is_dirty() && !draft.can_step_history(false));
}

#[test]
fn a_save_keeps_comments_and_never_overwrites_what_another_program_wrote() {
    let (_folder, path, mut tab) = project(Some("{ \"kind\": \"emitter\",\n// Wide.\n\"radius\": 3 }"));
    hit(&mut tab).set("radius", Some(json!(4)), 1);
    tab.save_all().unwrap();
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains("// Wide.") && text.contains("\"radius\": 4"), "{text}");

    hit(&mut tab).set("radius", Some(json!(5)), 2);
    fs::write(&path, r#"{ "kind": "emitter", "radius": 6 }"#).unwrap();
    assert!(tab.save_all().unwrap_err().contains("its file has changed"));
    hit(&mut tab).keep_edits();
    tab.save_all().unwrap();
    assert!(fs::read_to_string(&path).unwrap().contains("\"radius\": 5"));
}

#[test]
fn a_failed_save_says_why_and_keeps_the_edits() {
    let (folder, _, mut tab) = project(None);
    fs::write(folder.path().join("assets"), "in the way").unwrap();
    hit(&mut tab).set("radius", Some(json!(4)), 1);
    tab.choose("death".to_owned());
    let refusal = tab.save_all().unwrap_err();
    assert!(refusal.starts_with("hit was not saved") && refusal.contains("hit.json"), "{refusal}");
    assert_eq!(tab.unsaved(), ["hit"]);
}

#[test]
fn a_broken_file_leaves_the_built_in_playing_until_it_is_mended() {
    let built_in = project(None).2.emitters()["hit"].clone();
    for text in ["{ \"kind\": ", "[]", r#"{ "kind": "emitter", "radius": -1 }"#] {
        let (_folder, path, mut tab) = project(Some(text));
        assert_eq!((tab.troubled(), &tab.emitters()["hit"]), (Some("hit"), &built_in));
        fs::write(path, r#"{ "kind": "emitter", "radius": 7 }"#).unwrap();
        tab.poll_files();
        assert_eq!((tab.troubled(), tab.emitters()["hit"].radius), (None, 7.0));
    }
}

#[test]
fn a_new_emitter_needs_a_free_name_that_a_file_can_have() {
    let (folder, _, mut tab) = project(None);
    for name in ["", "HIT", "../up"] {
        assert!(tab.library.create(name, draft::blank()).is_err(), "{name}");
    }
    tab.library.create("Smoke", draft::blank()).unwrap();
    tab.save_all().unwrap();
    assert!(folder.path().join("assets/particles/Smoke.json").is_file() && tab.unsaved().is_empty());
}
