//! Explains the expectations that a scenario has failed, from one more run of it.

use std::fmt::Write;

use super::{
    Scenario,
    claim::names_in,
    expectation::{Expectation, Mode},
    trial::Miss,
    unreached::Unreached,
};
use crate::{
    history::{Chronicle, MarkKind, Recording, explain, why::explain_signal, words},
    world::{Event, Goal, World},
};

/// How many of the moments before a failure are recalled.
const RECALLED: usize = 4;

/// A run that has been read up to the last miss.
struct Evidence {
    recording: Recording,
    chronicle: Chronicle,
    /// The first command that the world would not carry out: its tick, and why.
    refusal: Option<(u64, String)>,
}

impl Scenario {
    /// For each miss: the expectation, what happened in its place, and why.
    pub fn account(&self, misses: &[Miss], seed: u64) -> String {
        let mut recording = self.recording(seed);
        let explained = || misses.iter().filter(|miss| miss.fault.is_none());
        let agents = explained().filter_map(|miss| Some(miss.questions.as_ref()?.0.clone()));
        let last = explained().map(|miss| miss.tick).max().unwrap_or(0);
        let (mut chronicle, mut refusal) = (Chronicle::about(agents, last, &recording), None);
        let mut unreached: Vec<_> = misses.iter().map(|miss| self.unreached(miss)).collect();
        while chronicle.read_tick(&mut recording, |world, events, traces| {
            for search in unreached.iter_mut().flatten() {
                search.note(world, traces);
            }
            for event in events {
                if let Event::Refused(reason) = event {
                    refusal.get_or_insert_with(|| (world.tick() - 1, reason.clone()));
                }
            }
        }) {}
        let evidence = Evidence { recording, chronicle, refusal };
        let accounts = misses.iter().zip(unreached);
        accounts
            .map(|(miss, unreached)| evidence.account(&self.expectations[miss.expectation], miss, unreached))
            .collect()
    }

    /// For a node that was to run at some time.
    fn unreached(&self, miss: &Miss) -> Option<Unreached> {
        let Expectation { mode, ticks, claim, .. } = &self.expectations[miss.expectation];
        let (agent, _) = miss.questions.as_ref().filter(|_| *mode == Mode::Sometime)?;
        Some(Unreached::new(agent.clone(), claim.node()?.clone(), *ticks.start()..=miss.tick))
    }
}

impl Evidence {
    fn account(&self, expectation: &Expectation, miss: &Miss, unreached: Option<Unreached>) -> String {
        let Expectation { mode, ticks, place, text, .. } = expectation;
        let (tick, mut out) = (miss.tick, format!("{place}: expected that {text}\n"));
        if let Some(fault) = &miss.fault {
            return format!("{out}  But {fault}\n");
        }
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
        if let Some(unreached) = unreached {
            lines.extend(unreached.account(&self.recording));
        }
        if let Some((agent, questions)) = &miss.questions {
            for question in questions {
                let answer = explain(&self.recording, &self.chronicle, agent, tick, question);
                let answer = answer.map_or_else(|fault| fault, |answer| answer.to_string());
                lines.push(format!("Of {agent}:"));
                lines.extend(answer.lines().map(|line| format!("  {line}")));
            }
        }
        lines.extend(self.of_the_level(expectation, tick));
        let marks = self.chronicle.observer.marks.iter().rev();
        let notable =
            marks.filter(|mark| mark.tick <= tick && mark.kind >= MarkKind::Sighting).take(RECALLED);
        let mut recalled: Vec<_> =
            notable.map(|mark| format!("  Tick {}: {}.", mark.tick, mark.text)).collect();
        recalled.extend((!recalled.is_empty()).then(|| "Leading up to it:".to_owned()));
        lines.extend(recalled.into_iter().rev());
        if let Some((given, reason)) = self.refusal.as_ref().filter(|(given, _)| *given < tick) {
            lines.push(format!("A command of tick {given} was refused: {reason}."));
        }
        for line in &lines {
            _ = writeln!(out, "  {line}");
        }
        out
    }

    /// The signals and the outcome that it is about, if any.
    fn of_the_level(&self, Expectation { claim, .. }: &Expectation, tick: u64) -> Vec<String> {
        if claim.signals.is_none() && claim.outcome.is_none() {
            return Vec::new();
        }
        let world = self.recording.world_at(tick);
        let mut lines: Vec<_> = claim.signals.iter().flat_map(|goal| self.readings(goal, &world)).collect();
        if claim.outcome.is_some() {
            let state = world.outcome().map_or("not over", words::outcome);
            lines.push(format!("The level was {state}."));
            // The world goes on after its ending, and the goals are to be read as they stood then.
            let ending = self.chronicle.observer.marks.iter().find(|mark| mark.kind == MarkKind::Ending);
            let then = ending
                .filter(|mark| mark.tick < tick)
                .map_or(world, |mark| self.recording.world_at(mark.tick));
            lines.extend(
                then.goals().flat_map(|goal| self.readings(goal, &then)).map(|line| format!("  {line}")),
            );
        }
        lines
    }

    /// Whether an expression over signals holds, and then each signal in it.
    fn readings(&self, goal: &Goal, world: &World) -> Vec<String> {
        let causes: String = names_in(&goal.text)
            .iter()
            .map(|name| explain_signal(&world.stage, &self.chronicle, name).to_string())
            .collect();
        let verdict = format!("`{}` was {}.", goal.text, goal.is_met(&world.stage));
        std::iter::once(verdict).chain(causes.lines().map(|line| format!("  {line}"))).collect()
    }
}
