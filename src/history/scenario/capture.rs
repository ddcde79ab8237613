//! Turns a run into a scenario that expects what happened in it.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value as Plain, json};

use super::Scenario;
use crate::{
    document::{Document, Json, Problems, VERSION, files},
    history::{Chronicle, MarkKind, Recording, observer::edits_circuits, save_text, stored::commands},
    id::Id,
    project::Project,
    world::{Command, PLAYER},
};

/// What happened on a tick is expected by this many later, so that a little tuning does not fail the test.
const SLACK: u64 = 30;
/// Of the agents whose branches are expected.
const MOST_AGENTS: usize = 8;

pub(crate) struct Captured {
    /// The scenario's own is last.
    pub files: Vec<(PathBuf, String)>,
    /// Whether it holds graphs of its own, and so does not test the project's.
    pub pins_graphs: bool,
}

/// A scenario for `path`. `level` is the name or path that the level was opened by, and `chronicle` has
/// studied all of `recording`.
pub(crate) fn capture(
    recording: &Recording,
    chronicle: &Chronicle,
    chosen: Option<&Id>,
    level: &str,
    project: &Project,
    path: &Path,
) -> Result<Captured, String> {
    let expect = expectations(recording, chronicle, chosen);
    if expect.is_empty() || recording.end() == recording.start() {
        return Err("nothing has happened yet".to_owned());
    }
    let start = recording.unedited_at(0);
    let text = |origin: &Plain, keeps_graphs: bool| {
        let mut scenario = json!({ "version": VERSION, "kind": "scenario" });
        for (field, value) in origin.as_object().into_iter().flatten() {
            scenario[field] = value.clone();
        }
        scenario["ticks"] = (recording.end() + SLACK).into();
        scenario["expect"] = expect.clone().into();
        let (input, commands) = script(recording, keeps_graphs);
        for (field, lines) in
            [("input", input), ("commands", commands)].into_iter().filter(|(_, lines)| !lines.is_empty())
        {
            scenario[field] = lines.into();
        }
        Json::from(scenario).to_file_text()
    };
    let has_graphs = recording.turns().any(|(_, turn)| turn.edits.iter().any(changes_graph));
    let passes = |text: &str, is_whole_run: bool| {
        let mut problems = Problems::default();
        let document = Document::from_text("scenario.json", text, &mut problems);
        document.and_then(|document| Scenario::read(&document, path, project, &mut problems)).is_some_and(
            |scenario| {
                let is_the_same_run =
                    is_whole_run && scenario.start.world(scenario.seed).hash() == start.hash();
                is_the_same_run || scenario.try_seed(scenario.seed).is_empty()
            },
        )
    };
    // Best is a test of the project's files, so a live edit is left out if they do as well without it.
    let from_level = json!({ "level": level_reference(level, project, path), "seed": start.seed() });
    for keeps_graphs in [false, true].into_iter().filter(|&keeps| start.tick() == 0 && (has_graphs || !keeps))
    {
        let text = text(&from_level, keeps_graphs);
        if passes(&text, keeps_graphs || !has_graphs) {
            return Ok(Captured { files: vec![(path.to_owned(), text)], pins_graphs: keeps_graphs });
        }
    }
    let save = path.with_extension("save.json");
    let from_save = json!({ "save": save.file_name().map(|name| name.to_string_lossy()) });
    let files = vec![
        (save, save_text(&start, level, &[], &Default::default())?),
        (path.to_owned(), text(&from_save, true)),
    ];
    Ok(Captured { files, pins_graphs: true })
}

fn changes_graph(command: &Command) -> bool {
    matches!(command, Command::EditTree(_) | Command::RenameTree { .. } | Command::SetWalls(_))
        || edits_circuits(command)
}

/// A level's name if the scenario would find it by that, or else its path from the scenario.
fn level_reference(level: &str, project: &Project, scenario: &Path) -> String {
    if !files::is_file(Path::new(level)) {
        return level.to_owned();
    }
    let file = files::resolved(Path::new(level));
    let name = file.file_stem().map(|name| name.to_string_lossy().into_owned()).unwrap_or_default();
    let found = project.holding(scenario).locate(crate::document::FileKind::Level, &name);
    if found.is_ok_and(|origin| origin == crate::project::Origin::Disk(file.clone())) {
        return name;
    }
    let relative = scenario.ancestors().skip(1).enumerate().find_map(|(ups, folder)| {
        let parts = file.strip_prefix(folder).ok()?.iter().map(|part| part.to_string_lossy());
        Some("../".repeat(ups) + &parts.collect::<Vec<_>>().join("/"))
    });
    relative.unwrap_or_else(|| file.display().to_string())
}

/// The lines of `input`, and the `commands` that those cannot say.
fn script(recording: &Recording, keeps_graphs: bool) -> (Vec<Plain>, Vec<Plain>) {
    let (mut input, mut commands) = (Vec::new(), Vec::new());
    for (tick, turn) in recording.turns() {
        let edits: Vec<_> =
            turn.edits.iter().filter(|edit| keeps_graphs || !changes_graph(edit)).cloned().collect();
        let line = input_line(tick, &turn.inputs);
        commands.extend(commands::lines(tick, &edits, if line.is_some() { &[] } else { &turn.inputs }));
        input.extend(line);
    }
    (input, commands)
}

/// Gives whether the name was in the line's list.
fn take_from(line: &mut Map<String, Plain>, field: &str, name: &str) -> bool {
    let Some(names) = line.get_mut(field).and_then(Plain::as_array_mut) else { return false };
    names.iter().position(|known| known == name).map(|place| names.remove(place)).is_some()
}

fn input_line(tick: u64, inputs: &[Command]) -> Option<Plain> {
    let mut line = Map::from_iter([("tick".to_owned(), tick.into())]);
    for command in inputs {
        let (field, value) = match command {
            Command::Move(way) => ("move", json!(way)),
            Command::Stance(stance) => ("stance", json!(stance)),
            Command::Face(point) => ("face", json!(point)),
            Command::Throw(point) => ("throw", json!(point)),
            Command::Strike => ("strike", true.into()),
            Command::Interact => ("interact", true.into()),
            Command::Aim(point) => ("pointer", json!(point)),
            Command::Act { action, held } => {
                // A line releases before it holds, so a press that ends on the same tick has a field of its own.
                let is_tap = !held && take_from(&mut line, "hold", action);
                let field = if is_tap {
                    "press"
                } else if *held {
                    "hold"
                } else {
                    "release"
                };
                line.entry(field).or_insert(json!([])).as_array_mut()?.push(json!(action));
                continue;
            }
            _ => return None,
        };
        line.insert(field.to_owned(), value);
    }
    (!inputs.is_empty()).then(|| line.into())
}

fn expectations(recording: &Recording, chronicle: &Chronicle, chosen: Option<&Id>) -> Vec<Plain> {
    let (first, end) = (recording.start() + 1, recording.end());
    let world = recording.world_at(end);
    let marks = || chronicle.observer.marks.iter().filter(|mark| mark.tick >= first);
    let mut expect = Vec::new();
    if let Some(outcome) = world.outcome() {
        let tick = marks().find(|mark| mark.kind == MarkKind::Ending).map_or(first, |mark| mark.tick);
        expect.push(json!({ "by": tick + SLACK, "outcome": outcome }));
    }
    if let Some(player) = world.player_body() {
        let is_player = |id: &Option<Id>| id.as_deref() == Some(PLAYER);
        let sighting = marks().find(|mark| mark.kind == MarkKind::Sighting && is_player(&mark.subject));
        let was_seen =
            || recording.unedited_at(0).agents.iter().any(|agent| agent.mind.perception.target.is_some());
        expect.extend(match sighting {
            Some(mark) => Some(json!({ "by": mark.tick + SLACK, "agent": mark.witness, "seen": PLAYER })),
            None => (!was_seen()).then(|| json!({ "never": true, "until": end, "seen": PLAYER })),
        });
        expect.extend(player.is_alive().then(|| json!({ "at": end, "if": "player.alive" })));
    }
    // The chosen agent, and then those whose minds changed most.
    let mut lives: Vec<_> = world
        .agents
        .iter()
        .map(|agent| &world.body_of(agent).id)
        .filter_map(|id| Some((id, chronicle.agent_log(id)?)))
        .collect();
    let branches = |log: &crate::history::AgentLog| {
        let mut firsts: Vec<(u64, Id)> = Vec::new();
        for (stint, branch) in log
            .stints
            .iter()
            .filter(|stint| stint.start >= first)
            .filter_map(|stint| Some((stint, stint.branch.as_ref()?)))
        {
            firsts.extend(
                firsts.iter().all(|(_, known)| known != branch).then(|| (stint.start, branch.clone())),
            );
        }
        firsts
    };
    lives.sort_by_cached_key(|(id, log)| (Some(*id) != chosen, std::cmp::Reverse(branches(log).len())));
    for (id, log) in lives.into_iter().take(MOST_AGENTS) {
        expect.extend(
            branches(log)
                .into_iter()
                .map(|(tick, node)| json!({ "by": tick + SLACK, "agent": id, "in": node })),
        );
    }
    expect
}
