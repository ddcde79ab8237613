//! The `commands` of a replay or a scenario: `{"tick": 5, "input": …}` and `{"tick": 5, "edit": …}`.

use std::{ops::RangeInclusive, slice};

use serde_json::{Value as Plain, json};

use crate::{
    document::{self, Described, Json, JsonValue, Report, check_members},
    history::Recording,
    world::Command,
};

pub(in crate::history) struct CommandLine {
    pub tick: u64,
    pub is_edit: bool,
    pub command: Command,
}

impl CommandLine {
    pub fn add_to(&self, recording: &mut Recording) {
        let command = slice::from_ref(&self.command);
        let (edits, inputs) = if self.is_edit { (command, &[][..]) } else { (&[][..], command) };
        recording.add(self.tick, edits, inputs);
    }
}

pub(in crate::history) fn lines(tick: u64, edits: &[Command], inputs: &[Command]) -> Vec<Plain> {
    let edits = edits.iter().map(|command| json!({ "tick": tick, "edit": command }));
    edits.chain(inputs.iter().map(|command| json!({ "tick": tick, "input": command }))).collect()
}

pub(in crate::history) fn read(
    list: &Json,
    ticks: RangeInclusive<u64>,
    report: &mut Report,
) -> Vec<CommandLine> {
    const FORM: &str = "write { \"tick\": 5, \"input\": \"Strike\" }, or the same with \"edit\"";
    if !matches!(list.value, JsonValue::List(_)) {
        report.error(
            list.span,
            format!("\"commands\" must be a list, not {}", list.description()),
            "write [ … ]",
        );
    }
    let line = |json: &Json| {
        check_members(json, &mut ["tick", "edit", "input"].into_iter(), "this command", report);
        let (Some(tick), (Some(given), None) | (None, Some(given))) =
            (json.get("tick"), (json.get("edit"), json.get("input")))
        else {
            report.error(json.span, "a command needs a tick, and one input or edit", FORM);
            return None;
        };
        let tick = document::read(tick, &u64::shape(), "\"tick\"", report)?;
        if !ticks.contains(&tick) {
            let message = format!(
                "tick {tick} is outside the run, which goes from {} to {}",
                ticks.start(),
                ticks.end()
            );
            report.error(json.span_of("tick"), message, "change the tick, or remove the command");
            return None;
        }
        let command = serde_json::from_value(given.to_plain());
        let command =
            command.map_err(|error| report.error(given.span, format!("this is no command: {error}"), FORM));
        Some(CommandLine { tick, is_edit: json.get("edit").is_some(), command: command.ok()? })
    };
    list.items().iter().filter_map(line).collect()
}
