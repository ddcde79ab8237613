use super::*;

const HIT: &str = "assets/particles/hit.json";

impl Desk {
    /// On the emitter `hit`, whose own file holds `text` if there is any.
    pub(super) fn at_particles(text: Option<&str>) -> Self {
        let folder = folder(&[("levels/yard.json", level_file("idle".into()))]);
        if let Some(text) = text {
            save(&folder.path().join(HIT), text).unwrap();
        }
        let mut desk = Self::start(folder);
        desk.click_on(&["Particles", "Emitter", if desk.is_hit_broken() { "hit ⚠" } else { "hit" }]);
        desk
    }

    fn is_hit_broken(&self) -> bool {
        self.editor().tabs.particles.troubled(&self.editor().workspace.store) == Some("hit")
    }

    pub(super) fn hit(&self) -> &crate::particles::Emitter {
        &self.editor().tabs.particles.emitters()["hit"]
    }
}

#[test]
fn an_edit_plays_at_once_undoes_and_is_saved_into_the_project() {
    let mut desk = Desk::at_particles(None);
    let steps = [
        ("Try in game", true, false),
        ("On", false, true),
        ("Undo", true, false),
        ("Redo", false, true),
        ("Save", false, false),
    ];
    for (button, is_on, is_unsaved) in steps {
        desk.click_on(&[button]);
        assert_eq!((desk.hit().on, desk.editor().has_unsaved_edits()), (is_on, is_unsaved), "{button}");
    }
    assert!(desk.shows("hit.json") && desk.read(HIT).contains("\"on\": false"));
}

#[test]
fn one_end_of_a_range_pushes_the_other_in_the_same_step() {
    let mut desk = Desk::at_particles(Some(r#"{ "kind": "emitter" }"#));
    desk.fill("Life min", "4");
    assert_eq!(desk.hit().life_max, 4.0);
    desk.press(CTRL, Key::Z);
    assert!(!desk.editor().has_unsaved_edits());
}

#[test]
fn a_save_keeps_comments_and_never_overwrites_what_another_program_wrote() {
    let mut desk = Desk::at_particles(Some("{ \"kind\": \"emitter\",\n// Wide.\n\"radius\": 3 }"));
    desk.fill("Radius", "4");
    desk.press(CTRL, Key::S);
    assert_eq!(desk.read(HIT), "{ \"kind\": \"emitter\",\n// Wide.\n\"radius\": 4 }");

    desk.fill("Radius", "5");
    save(&desk.path(HIT), r#"{ "kind": "emitter", "radius": 6 }"#).unwrap();
    desk.press(CTRL, Key::S);
    assert!(desk.shows("choose which version to keep") && desk.json(HIT)["radius"] == 6);
    desk.click_on(&["Keep my edits", "Save"]);
    assert!(desk.read(HIT).contains("\"radius\": 5"));
}

#[test]
fn a_failed_save_says_why_and_keeps_the_edits() {
    let mut desk = Desk::at_particles(None);
    std::fs::write(desk.path("assets"), "in the way").unwrap();
    desk.click_on(&["On", "Save"]);
    assert!(desk.shows("Did not save the emitter hit") && desk.editor().has_unsaved_edits());
}

#[test]
fn a_broken_file_leaves_the_built_in_playing_until_it_is_mended() {
    let built_in = Desk::at_particles(None).hit().clone();
    for text in ["{ \"kind\": ", "[]", r#"{ "kind": "emitter", "radius": -1 }"#] {
        let mut desk = Desk::at_particles(Some(text));
        assert!(desk.is_hit_broken() && *desk.hit() == built_in);
        desk.write(HIT, r#"{ "kind": "emitter", "radius": 7 }"#);
        assert!(!desk.is_hit_broken() && desk.hit().radius == 7.0);
    }
}

#[test]
fn a_new_emitter_needs_a_free_name_that_a_file_can_have() {
    let mut desk = Desk::at_particles(None);
    desk.click_on(&["New"]);
    for name in [" ", "HIT", "../up"] {
        desk.fill("Name of the new emitter", name);
        assert!(!desk.editor().has_unsaved_edits(), "{name}");
    }
    desk.press(CTRL, Key::A);
    desk.type_text("Smoke");
    desk.press(CTRL, Key::S);
    assert!(desk.path("assets/particles/Smoke.json").is_file() && !desk.editor().has_unsaved_edits());
}
