//! The mistakes of a level as a whole.

use std::{
    cell::RefCell,
    collections::{HashMap, HashSet},
};

use super::{
    possible::{Fact, Possible, barred_doors},
    routes,
};
use crate::{
    document::{Json, Report, quoted},
    expr::Value,
    world::{Level, Outcome, Stage, SwitchedBy, World},
};

const UNCHANGED: &str = "nothing changes";

/// `level` is what `json` loaded as.
pub(in crate::project) fn check_level(level: &Level, json: &Json, report: &mut Report) {
    check_team_names(level, json, report);
    let stage = &World::opening(level).stage;
    let has_ended = check_start(level, stage, json, report);
    let has_goal = !has_ended && (level.win.is_some() || driver_of_win(json).is_some());
    let mut shut = Vec::new();
    if (has_goal || !barred_doors(stage).is_empty()) && !has_free_hands(level) {
        let possible = Possible::new(level, stage);
        for &(door, shape) in
            possible.barred.iter().filter(|(door, _)| !possible.knows(Fact::Switched(*door)))
        {
            report_door(door, &possible, stage, json, report);
            shut.push(shape.clone());
        }
        if has_goal {
            check_goal(level, &possible, stage, json, report);
        }
    }
    routes::check(level, &shut, json, report);
}

/// Whether a tree can do from afar what otherwise takes a walk. Then nothing can be shown to be impossible.
fn has_free_hands(level: &Level) -> bool {
    const NODES: [&str; 6] = ["spawn", "remove", "teleport", "change_health", "blast", "push"];
    let mut seen = HashSet::new();
    let trees = level.agents.iter().map(|agent| &agent.tree).chain(&level.spawnable_trees);
    trees
        .filter(|tree| seen.insert(tree.name()))
        .flat_map(|tree| &tree.labels)
        .any(|label| NODES.contains(&label.type_name))
}

fn check_team_names(level: &Level, json: &Json, report: &mut Report) {
    let teams = &level.rules.teams;
    let mut members: HashMap<&str, Vec<&str>> =
        teams.iter().map(|team| (team.as_str(), Vec::new())).collect();
    let later = level.rules.blueprints.iter().map(|blueprint| (blueprint.team, ""));
    for (team, id) in level.bodies.iter().map(|body| (body.team, body.id.as_str())).chain(later) {
        members.entry(teams[team as usize].as_str()).or_default().push(id);
    }
    for entity in
        ["agents", "lights", "props", "circuits", "sensors"].iter().flat_map(|list| json.items_of(list))
    {
        // For a team of one, both readings agree.
        if let Some(id) = entity.text_of("id").filter(|id| members.get(id).is_some_and(|team| team != &[*id]))
        {
            let message = format!(
                "{} is also the name of a team, so a signal of that name can mean either",
                quoted(id)
            );
            report.warning(entity.span_of("id"), message, "rename this, or the team");
        }
    }
}

/// Whether the level ends on its first tick.
fn check_start(level: &Level, stage: &Stage, json: &Json, report: &mut Report) -> bool {
    let is_set = |verdict| stage.signal(verdict).as_ref().is_some_and(Value::is_truthy);
    let is_met = [&level.win, &level.lose].into_iter().flatten().any(|goal| goal.is_met(stage));
    if !is_met && !is_set("level.win") && !is_set("level.lose") {
        return false;
    }
    // A whole step costs more, but a wave or a spawner may bring someone in time.
    let mut world = World::new(level, level.seed());
    world.step(&[]);
    let Some(outcome) = world.outcome() else { return false };
    let (field, goal, word) =
        if outcome == Outcome::Won { ("win", &level.win, "won") } else { ("lose", &level.lose, "lost") };
    let (span, cause) = if goal.as_ref().is_some_and(|goal| goal.is_met(&world.stage)) {
        (json.span_of(field), format!("\"{field}\" is already true"))
    } else {
        (json.span_of("circuits"), format!("level.{field} is on"))
    };
    let remedy = if level.rules.waves.is_empty() {
        "test for something that has yet to happen"
    } else {
        "test for something that has yet to happen; a team is dead until its first wave, so add \"and waves.done\""
    };
    report.warning(span, format!("{cause} at the start, so the level is {word} at once"), remedy);
    true
}

/// Where a prop is written. The lights come first.
fn source_of(prop: u32, level: &Json) -> &Json {
    let (lights, index) = (level.items_of("lights"), prop as usize);
    lights.get(index).or_else(|| level.items_of("props").get(index - lights.len())).unwrap_or(level)
}

fn report_door(door: u32, possible: &Possible, stage: &Stage, json: &Json, report: &mut Report) {
    let (cause, remedy) = match possible.key_of(door) {
        _ if stage.props[door as usize].is_wired => (
            "only its circuit can move it, and that never turns its output".to_owned(),
            "bind each input that the circuit needs to something that can be reached",
        ),
        Some(key) if !possible.knows(Fact::Touched(key)) => (
            format!("nobody can get to its key, {}", quoted(&stage.plan(key).id)),
            "move the key to this side of the door, or make another way to it",
        ),
        // What keeps everyone away from it is the mistake, if there is one.
        Some(_) => return,
        None => (
            "it is locked, has no key, and nothing unlocks it".to_owned(),
            "give it a \"key\", drive it from a circuit, or remove \"locked\"",
        ),
    };
    let message = format!("nothing opens the door {}: {cause}", quoted(&stage.plan(door).id));
    report.warning(source_of(door, json).span_of("id"), message, remedy);
}

/// The binding of a circuit's output to `level.win`.
fn driver_of_win(level: &Json) -> Option<&Json> {
    let outputs = level.items_of("circuits").iter().filter_map(|circuit| circuit.get("outputs"));
    let mut names =
        outputs.flat_map(Json::members).flat_map(|bound| bound.value.items().iter().chain([&bound.value]));
    names.find(|name| matches!(name.as_str(), Some("level.win" | "level")))
}

fn check_goal(level: &Level, possible: &Possible, stage: &Stage, json: &Json, report: &mut Report) {
    const REMEDY: &str = "open a way there that is wide enough for a body, or change the goal";
    if possible.knows(Fact::Won) {
        return;
    }
    let Some(win) = &level.win else {
        let message = "the level cannot be won: this output never turns on";
        let remedy = "bind each input that the circuit needs to something that can be reached";
        return report.warning(driver_of_win(json).unwrap_or(json).span, message, remedy);
    };
    let causes = RefCell::new(Vec::new());
    let is_fixed = |signal: &str| {
        let cause = why_fixed(signal, possible, stage);
        causes.borrow_mut().extend(cause.clone());
        cause.is_some()
    };
    if win.foresee(stage, is_fixed) == Some(false) {
        let mut causes = causes.into_inner();
        causes.dedup();
        causes.truncate(3);
        let cause =
            if causes.is_empty() { "\"win\" is never true".to_owned() } else { causes.join(", and ") };
        let is_unwired = causes.iter().all(|cause| cause.starts_with(UNCHANGED));
        let remedy = if is_unwired {
            "have a circuit, a tree or a dialogue set it, or change the goal"
        } else {
            REMEDY
        };
        report.warning(json.span_of("win"), format!("the level cannot be won: {cause}"), remedy);
    }
}

/// Why a signal never changes, if it does not.
fn why_fixed(signal: &str, possible: &Possible, stage: &Stage) -> Option<String> {
    if let Some(body) = possible.safe_body(signal) {
        return Some(format!("the player cannot get to {}", quoted(&body.id)));
    }
    if possible.can_change(signal) {
        return None;
    }
    let plan = stage.find_signal(signal).and_then(|signal| signal.prop()).map(|prop| stage.plan(prop));
    Some(match plan.map(|plan| (quoted(&plan.id), &plan.kind)) {
        Some((id, kind)) if kind.info().is_door => format!("the door {id} never opens"),
        Some((id, kind)) if !kind.detects().is_empty() => format!("nothing that {id} detects can get to it"),
        Some((id, kind)) if kind.info().switched_by == SwitchedBy::Hands => format!("nobody can get to {id}"),
        _ => format!("{UNCHANGED} {}", quoted(signal)),
    })
}
