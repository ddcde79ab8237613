//! How far a stored run had come through its level's guide, which is no part of its world.

use serde::{Deserialize, Serialize};

use super::DAMAGED;
use crate::document::{Json, Report};

/// One objective, prompt or checkpoint. Its text identifies it, so a level can gain others between saves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bookmark {
    pub of: GuidePart,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    pub state: Headway,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GuidePart {
    Objective,
    Prompt,
    Checkpoint,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Headway {
    Waiting,
    Listed,
    Done,
}

pub(super) fn read(guide: Option<&Json>, report: &mut Report) -> Option<Vec<Bookmark>> {
    let Some(guide) = guide else { return Some(Vec::new()) };
    serde_json::from_value(guide.to_plain())
        .map_err(|why| report.error(guide.span, format!("the file is damaged: in \"guide\", {why}"), DAMAGED))
        .ok()
}
