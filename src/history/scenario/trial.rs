//! Runs a scenario with one seed, and explains what fails.

#[cfg(not(target_arch = "wasm32"))]
use std::fmt::Write;

use super::{
    Scenario,
    expectation::{Expectation, Mode},
};
#[cfg(not(target_arch = "wasm32"))]
use super::{claim::names_in, unreached};
#[cfg(not(target_arch = "wasm32"))]
use crate::history::explain;
use crate::{
    debug::AgentView,
    world::{AgentTrace, Mind, World},
};
#[cfg(not(target_arch = "wasm32"))]
use crate::{
    history::{Chronicle, MarkKind, NOBODY, Recording, why::explain_signal, words},
    world::{Event, Goal},
};

/// How many of the moments before a failure are recalled.
#[cfg(not(target_arch = "wasm32"))]
const RECALLED: usize = 4;

/// An expectation that was not met.
#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "only the command line reports it"))]
pub(crate) struct Miss {
    expectation: usize,
    tick: u64,
    /// What is wrong with the expectation itself.
    fault: Option<String>,
    /// How many agents it held of, if it counts them.
    tally: Option<String>,
}

impl Scenario {
    /// Nothing, if it passes.
    pub fn try_seed(&self, seed: u64) -> Vec<Miss> {
        let recording = self.recording(seed);
        let mut world = recording.world_at(0);
        let mut open: Vec<_> = self.expectations.iter().enumerate().collect();
        let mut is_understood: Vec<_> =
            open.iter().map(|(_, open)| open.claim.unknown_name(&world).is_none()).collect();
        let mut misses = Vec::new();
        while !open.is_empty()
            && world.tick() < self.ticks
            && !(self.stops_at_outcome && world.outcome().is_some())
        {
            let is_watched = |_, agent: AgentView<Mind>| {
                open.iter().any(|(_, open)| open.claim.needs_trace(agent.task.tree()))
            };
            let (_, traces) = recording.redo_step(&mut world, &is_watched);
            recording.redo_edits(&mut world);
            open.retain(|&(index, expectation)| {
                is_understood[index] =
                    is_understood[index] || expectation.claim.unknown_name(&world).is_none();
                let verdict = expectation.judge(&world, &traces);
                misses.extend((verdict == Some(false)).then(|| Miss {
                    expectation: index,
                    tick: world.tick(),
                    fault: None,
                    tally: expectation.claim.tally(&world, &traces),
                }));
                verdict.is_none()
            });
        }
        let tick = world.tick();
        let unmet =
            open.into_iter().filter(|(_, open)| open.mode == Mode::Sometime || tick < *open.ticks.start());
        misses.extend(unmet.map(|(expectation, open)| Miss {
            expectation,
            tick,
            fault: None,
            tally: open.claim.tally(&world, &[]),
        }));
        for (index, expectation) in
            self.expectations.iter().enumerate().filter(|(index, _)| !is_understood[*index])
        {
            let fault =
                expectation.claim.unknown_name(&world).map(|(_, cause, remedy)| format!("{cause}: {remedy}"));
            misses.retain(|miss| miss.expectation != index);
            misses.push(Miss { expectation: index, tick, fault, tally: None });
        }
        misses.sort_by_key(|miss| miss.expectation);
        misses
    }

    /// The expectation, what happened in its place, and why.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn account(&self, miss: &Miss, seed: u64) -> String {
        let Expectation { mode, ticks, claim, place, text } = &self.expectations[miss.expectation];
        let (tick, mut out) = (miss.tick, format!("{place}: expected that {text}\n"));
        if let Some(fault) = &miss.fault {
            return format!("{out}  But {fault}\n");
        }
        let mut recording = self.recording(seed);
        let world = recording.world_at(tick);
        let questions = claim.questions(&world);
        let chronicle = Chronicle::until(tick, questions.as_ref().map(|(agent, _)| agent), &mut recording);
        let verdict = match mode {
            _ if tick < *ticks.start() || (*mode == Mode::Sometime && tick < *ticks.end()) => {
                "the level ended first,"
            }
            Mode::Sometime if ticks.start() < ticks.end() => "it never was so, up to and",
            Mode::Sometime | Mode::Always => "it was not so",
            Mode::Never => "it was so",
        };
        _ = writeln!(out, "  But {verdict} on tick {tick} ({}).", words::seconds(tick));
        let mut lines = Vec::from_iter(miss.tally.clone());
        if let Some(((agent, _), node)) =
            questions.as_ref().zip(claim.node()).filter(|_| *mode == Mode::Sometime)
        {
            lines.extend(unreached::account(&recording, agent, node, *ticks.start()..=tick));
        }
        if let Some((agent, questions)) = &questions {
            for question in questions {
                let answer = explain(&recording, &chronicle, agent, tick, question);
                let answer = answer.map_or_else(|fault| fault, |answer| answer.to_string());
                lines.push(format!("Of {agent}:"));
                lines.extend(answer.lines().map(|line| format!("  {line}")));
            }
        }
        lines.extend(claim.signals.iter().flat_map(|goal| readings(goal, &world, &chronicle)));
        if claim.outcome.is_some() {
            let state = world.outcome().map_or("not over", words::outcome);
            lines.push(format!("The level was {state}."));
            // The world goes on after its ending, and the goals are to be read as they stood then.
            let ending = chronicle.observer.marks.iter().find(|mark| mark.kind == MarkKind::Ending);
            let then = recording.world_at(ending.map_or(tick, |mark| mark.tick));
            lines.extend(
                then.goals()
                    .flat_map(|goal| readings(goal, &then, &chronicle))
                    .map(|line| format!("  {line}")),
            );
        }
        let notable = chronicle
            .observer
            .marks
            .iter()
            .rev()
            .filter(|mark| mark.kind >= MarkKind::Sighting)
            .take(RECALLED);
        let mut recalled: Vec<_> =
            notable.map(|mark| format!("  Tick {}: {}.", mark.tick, mark.text)).collect();
        recalled.extend((!recalled.is_empty()).then(|| "Leading up to it:".to_owned()));
        lines.extend(recalled.into_iter().rev().chain(refusal(&recording, tick)));
        for line in &lines {
            _ = writeln!(out, "  {line}");
        }
        out
    }
}

impl Expectation {
    /// `None` while it could still go either way.
    fn judge(&self, world: &World, traces: &[AgentTrace]) -> Option<bool> {
        let is_last = world.tick() == *self.ticks.end();
        match (self.mode, self.ticks.contains(&world.tick()).then(|| self.claim.holds(world, traces))?) {
            (Mode::Sometime, true) => Some(true),
            (Mode::Always, false) | (Mode::Never, true) => Some(false),
            (mode, _) => is_last.then_some(mode != Mode::Sometime),
        }
    }
}

/// Whether an expression over signals holds, and then each signal in it.
#[cfg(not(target_arch = "wasm32"))]
fn readings(goal: &Goal, world: &World, chronicle: &Chronicle) -> Vec<String> {
    let causes: String = names_in(&goal.text)
        .iter()
        .map(|name| explain_signal(&world.stage, chronicle, name).to_string())
        .collect();
    let verdict = format!("`{}` was {}.", goal.text, goal.is_met(&world.stage));
    std::iter::once(verdict).chain(causes.lines().map(|line| format!("  {line}"))).collect()
}

/// The first command up to `tick` that the world would not carry out.
#[cfg(not(target_arch = "wasm32"))]
fn refusal(recording: &Recording, tick: u64) -> Option<String> {
    let mut world = recording.unedited_at(0);
    while world.tick() < tick {
        let (given, edited) = (world.tick(), recording.redo_edits(&mut world));
        for event in edited.into_iter().chain(recording.redo_step(&mut world, NOBODY).0) {
            if let Event::Refused(reason) = event {
                return Some(format!("A command of tick {given} was refused: {reason}."));
            }
        }
    }
    None
}
