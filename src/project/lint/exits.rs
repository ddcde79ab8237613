//! Checks where a level's exits lead. Loading does not, so that levels can be written in any order.

use std::collections::BTreeMap;

use crate::{
    document::{Document, FileKind, Json, Problems, did_you_mean, name_fault, quoted},
    project::Project,
};

pub(in crate::project) fn check_exits(project: &Project, level: &Document, problems: &mut Problems) {
    let is_exit =
        |prop: &&Json| prop.text_of("type").is_some_and(|it| it.trim().eq_ignore_ascii_case("exit"));
    let (mut known, mut report) = (BTreeMap::new(), problems.about(&level.source));
    for exit in level.root.items_of("props").iter().filter(is_exit) {
        let Some(name) = exit.text_of("level").filter(|name| name_fault(name).is_none()) else { continue };
        let other = known.entry(name).or_insert_with(|| {
            project
                .locate(FileKind::Level, name)
                .map(|origin| project.read(&origin, &mut Problems::default()))
        });
        let other = match other {
            Ok(Some(other)) => &other.root,
            // Its own check says what is wrong with it.
            Ok(None) => continue,
            Err(remedy) => {
                report.error(
                    exit.span_of("level"),
                    format!("there is no level {}", quoted(name)),
                    remedy.clone(),
                );
                continue;
            }
        };
        if other.get("player").is_none() {
            let message = format!("the level {} has no player to arrive in it", quoted(name));
            report.error(exit.span_of("level"), message, "give it a \"player\"");
        }
        let ids = || {
            other.items_of("props").iter().chain(other.items_of("lights")).filter_map(|it| it.text_of("id"))
        };
        if let Some(entrance) = exit.text_of("entrance").filter(|entrance| ids().all(|id| id != *entrance)) {
            let message = format!("the level {} has no prop with the id {}", quoted(name), quoted(entrance));
            report.error(exit.span_of("entrance"), message, did_you_mean(entrance, ids()));
        }
    }
}
