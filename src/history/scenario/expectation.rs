//! One expectation: a claim, and the ticks on which it should hold.

use std::ops::RangeInclusive;

use super::{TICK, claim::Claim};
use crate::{
    document::{Json, Report, Shape, record},
    id::Id,
    world::{Outcome, World},
};

record! {
    pub(super) struct ExpectationFile: Record {
        /// It holds on some tick up to this one.
        by: Option<u64> as (TICK),
        /// It holds on this tick.
        at: Option<u64> as (TICK),
        /// It holds on every tick.
        always: Option<bool>,
        /// It holds on no tick.
        never: Option<bool>,
        /// The first tick that counts.
        from: Option<u64> as (TICK),
        /// The last tick that counts.
        until: Option<u64> as (TICK),
        /// An agent, or a team or a tag for any of its agents. Without it, any agent will do.
        agent: Option<Id>,
        /// A node that the agent is in.
        r#in: Option<String>,
        /// An expression over the agent's keys, or with no agent, over the level's signals.
        r#if: Option<String> as (Shape::Expression),
        /// The body that is the agent's `sense.target`.
        seen: Option<Id>,
        /// How the level has ended.
        outcome: Option<Outcome> as (Shape::Keyword(&["won", "lost"])),
        /// How many of the agents it holds of. Left out: at least one.
        count: Option<Count>,
    }
}

record! {
    pub(super) struct Count: Record {
        /// At least this many.
        min: usize as (AGENTS) = 0,
        /// At most this many.
        max: Option<usize> as (AGENTS),
    }
}

const AGENTS: Shape = Shape::Integer { min: 0, max: u32::MAX as u64 };

impl Count {
    pub fn allows(&self, count: usize) -> bool {
        self.min <= count && self.max.is_none_or(|max| count <= max)
    }
}

impl std::fmt::Display for Count {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.min, self.max) {
            (min, None) => write!(f, "at least {min}"),
            (min, Some(max)) if min == max => write!(f, "exactly {max}"),
            (0, Some(max)) => write!(f, "at most {max}"),
            (min, Some(max)) => write!(f, "from {min} to {max}"),
        }
    }
}

impl ExpectationFile {
    pub fn last_tick(&self) -> Option<u64> {
        self.by.max(self.at).max(self.until)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Sometime,
    Always,
    Never,
}

#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "only the command line reports it"))]
pub(super) struct Expectation {
    pub mode: Mode,
    pub ticks: RangeInclusive<u64>,
    pub claim: Claim,
    /// `file:line`.
    pub place: String,
    /// "by tick 300, g1 is in `investigate`".
    pub text: String,
}

impl Expectation {
    /// The run goes from `world` to the tick `end`.
    pub fn new(
        file: ExpectationFile,
        json: &Json,
        world: &World,
        end: u64,
        report: &mut Report,
    ) -> Option<Self> {
        let given: Vec<_> =
            ["by", "at", "always", "never"].into_iter().filter(|field| json.get(field).is_some()).collect();
        let clash = match given[..] {
            [first, second, ..] => Some((first, second)),
            ["at"] if file.from.is_some() => Some(("at", "from")),
            [first @ ("at" | "by")] if file.until.is_some() => Some((first, "until")),
            _ => None,
        };
        if let Some((first, second)) = clash {
            let message = format!("an expectation cannot have both \"{first}\" and \"{second}\"");
            report.error(json.span_of(second), message, "remove one, or write two expectations");
            return None;
        }
        if file.always.or(file.never) == Some(false) {
            let remedy = "write \"always\": true or \"never\": true, or leave both out to mean at some time";
            report.error(json.span_of(given[0]), format!("\"{}\" cannot be false", given[0]), remedy);
            return None;
        }
        let (first, last) =
            (file.at.or(file.from).unwrap_or(world.tick() + 1), file.last_tick().unwrap_or(end));
        if first > last || first <= world.tick() || last > end {
            let message = format!(
                "this expectation is about ticks {first} to {last}, and the run goes from {} to {end}",
                world.tick() + 1
            );
            report.error(json.span, message, "change its ticks, or the scenario's \"ticks\"");
            return None;
        }
        let claim = Claim::new(&file, json, world, report)?;
        let span = match (file.from, file.until) {
            (None, None) => String::new(),
            _ => format!(" from tick {first} to {last}"),
        };
        let (mode, text) = match given[..] {
            ["always"] => (Mode::Always, format!("on every tick{span}, {claim}")),
            ["never"] => (Mode::Never, format!("it is never so{span} that {claim}")),
            ["at"] => (Mode::Sometime, format!("on tick {last}, {claim}")),
            _ if file.from.is_some() => (Mode::Sometime, format!("on some tick{span}, {claim}")),
            _ => (Mode::Sometime, format!("by tick {last}, {claim}")),
        };
        let place = format!("{}:{}", report.source.file, report.source.line_of(json.span));
        Some(Self { mode, ticks: first..=last, claim, place, text })
    }
}
