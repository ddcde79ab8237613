//! Recorded input: JSON Lines that stand for the player.

use super::{
    Command, Level, Stance,
    adventure::{CraftLine, SensorLine, WriteLine, check_line},
    format::{GROUPS, words},
};
use crate::{
    document::{
        Described, Json, Problems, Report, Shape, Source, did_you_mean, parse_lines, quoted, read, record,
    },
    expr::Value,
    geometry::Point,
    id::Id,
};

record! {
    pub(crate) struct InputLine: Record {
        /// The line applies before the step after this tick.
        tick: u64,
        /// The direction to move in, until changed. A length of 1 or more is full speed.
        r#move: Option<Point>,
        /// The stance, until changed.
        stance: Option<Stance> as (Shape::Keyword(&["crouch", "walk", "run"])),
        /// A point to turn towards.
        face: Option<Point>,
        /// Swings.
        strike: bool = false,
        /// A point to throw a stone at.
        throw: Option<Point>,
        /// Uses the nearest door or item, or else puts an item down.
        interact: bool = false,
        /// Spawns minions.
        spawn: Option<SpawnLine>,
        /// Gives a group of minions a path.
        path: Option<PathLine>,
        /// Picks an option of the line being said, by its place in the file, from 1.
        choose: Option<u32> as (Shape::Integer { min: 1, max: 9 }),
        /// Goes on from a line that has no open option.
        r#continue: bool = false,
        /// Writes in the crossword of the terminal in use.
        write: Option<WriteLine>,
        /// Leaves a talk or a terminal.
        leave: bool = false,
        /// Makes something.
        craft: Option<CraftLine>,
        /// A reading from an outside sensor.
        sensor: Option<SensorLine>,
        /// The id of an agent, or player, to kill.
        kill: Option<Id>,
        /// Where the pointer is, until changed.
        pointer: Option<Point>,
        /// The player's actions whose keys go down and at once come up.
        press: Vec<Id> as (words()) = [],
        /// Those whose keys go down, and stay down.
        hold: Vec<Id> as (words()) = [],
        /// Those whose keys come up.
        release: Vec<Id> as (words()) = [],
        /// New values for the level's variables.
        set: serde_json::Map<String, serde_json::Value> as (Shape::map(Shape::Value)) = {},
    }
}

const GROUP: Shape = Shape::Integer { min: 1, max: GROUPS as u64 };

record! {
    pub(crate) struct SpawnLine: Record {
        /// The id of a type of minion.
        r#type: Id,
        /// The group that they join.
        group: u8 as (GROUP) = 1,
        /// Where the player aims.
        at: Point,
    }
}

record! {
    pub(crate) struct PathLine: Record {
        /// The id of a type of minion.
        r#type: Id,
        /// The group that takes the path.
        group: u8 as (GROUP) = 1,
        /// Where it leads.
        to: Point,
        /// Adds the point to the group's path, where it would replace it.
        add: bool = false,
    }
}

/// Checks the `type` in a line's `spawn` or `path`.
fn check_minion_type(json: &Json, level: &Level, report: &mut Report) {
    let Some(kind) = json.text_of("type") else { return };
    let Some(minions) = &level.rules.minions else {
        return report.error(
            json.span,
            "this line commands minions, and the level has none",
            "add \"minions\" to the level",
        );
    };
    let known = minions.types.iter().map(|known| known.id.as_str());
    if !known.clone().any(|known| known == kind) {
        let message = format!("the level has no type of minion {}", quoted(kind));
        report.error(json.span_of("type"), message, did_you_mean(kind, known));
    }
}

fn check_actions_and_variables(line: &Json, level: &Level, report: &mut Report) {
    let actions = level.rules.actions.iter().map(|action| action.name.as_str());
    for given in ["press", "hold", "release"].into_iter().filter_map(|field| line.get(field)) {
        for json in given.items().iter().chain([given]) {
            if let Some(name) = json.as_str().filter(|&name| actions.clone().all(|known| known != name)) {
                report.error(
                    json.span,
                    format!("the player has no action {}", quoted(name)),
                    did_you_mean(name, actions.clone()),
                );
            }
        }
    }
    let variables = level.rules.variables.iter().map(|(name, _)| name.as_str());
    for member in line.get("set").map_or(&[][..], Json::members) {
        if variables.clone().all(|known| known != member.key) {
            let message = format!("the level has no variable {}", quoted(&member.key));
            report.error(member.key_span, message, did_you_mean(&member.key, variables.clone()));
        }
    }
}

/// Each command with its tick, in order. Without a level, what depends on one is not checked.
pub(crate) fn read_input(
    source: &Source,
    level: Option<&Level>,
    problems: &mut Problems,
) -> Vec<(u64, Command)> {
    read_input_lines(parse_lines(source, problems), source, level, problems)
}

/// The same, for lines that stand anywhere in `source`.
pub(crate) fn read_input_lines(
    lines: Vec<Json>,
    source: &Source,
    level: Option<&Level>,
    problems: &mut Problems,
) -> Vec<(u64, Command)> {
    let shape = InputLine::shape();
    let mut commands = Vec::new();
    for json in lines {
        let mut report = problems.about(source);
        let Some(line): Option<InputLine> = read(&json, &shape, "this line", &mut report) else { continue };
        let controls = [
            line.r#move.map(Command::Move),
            line.stance.map(Command::Stance),
            line.face.map(Command::Face),
            line.strike.then_some(Command::Strike),
            line.throw.map(Command::Throw),
            line.interact.then_some(Command::Interact),
            line.spawn.map(|SpawnLine { r#type: kind, group, at }| Command::Spawn { kind, group, at }),
            line.path.map(|PathLine { r#type: kind, group, to, add: adds }| Command::Path {
                kind,
                group,
                to,
                adds,
            }),
            line.choose.map(Command::Choose),
            line.r#continue.then_some(Command::Continue),
            line.write.map(Command::from),
            line.leave.then_some(Command::Leave),
            line.craft.map(Command::from),
        ];
        if let Some(level) = level {
            if level.player.is_none() && controls.iter().any(Option::is_some) {
                report.error(
                    json.span,
                    "this line controls the player, and the level has none",
                    "add \"player\" to the level",
                );
            }
            check_actions_and_variables(&json, level, &mut report);
            check_line(&json, &level.rules, &mut report);
            for json in ["spawn", "path"].into_iter().filter_map(|field| json.get(field)) {
                check_minion_type(json, level, &mut report);
            }
            let may_be_spawned = |id| level.rules.blueprints.iter().any(|blueprint| blueprint.may_name(id));
            let ids = level.bodies.iter().map(|body| body.id.as_str());
            if let Some(id) = line
                .kill
                .as_deref()
                .filter(|&id| !may_be_spawned(id) && !ids.clone().any(|known| known == id))
            {
                report.error(
                    json.span_of("kill"),
                    format!("the level has no agent {}", quoted(id)),
                    did_you_mean(id, ids),
                );
            }
        }
        let act = |action: &Id, held| Command::Act { action: action.clone(), held };
        let ups = line.release.iter().map(|action| act(action, false));
        let taps = line.press.iter().flat_map(|action| [act(action, true), act(action, false)]);
        let keys = ups.chain(taps).chain(line.hold.iter().map(|action| act(action, true)));
        let set = |(name, value): (&String, _)| Command::SetVariable {
            name: name.as_str().into(),
            value: Value::from_plain(value),
        };
        commands.extend(
            controls
                .into_iter()
                .flatten()
                .chain(line.pointer.map(Command::Aim))
                .chain(keys)
                .chain(line.set.iter().map(set))
                .chain(line.sensor.map(Command::from))
                .chain(line.kill.map(Command::Kill))
                .map(|command| (line.tick, command)),
        );
    }
    commands.sort_by_key(|(tick, _)| *tick);
    commands
}
