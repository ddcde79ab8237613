//! The expressions that win and lose a level, and the signals that they read.

use super::Body;
use crate::{
    document::{did_you_mean, quoted},
    expr::{self, Blackboard, Expr, Fault, Names, Scope, Value, ValueType, Variable},
    geometry::Point,
    id::Id,
};

pub(crate) struct Goal {
    pub text: String,
    expr: Expr,
    signals: Vec<Signal>,
}

#[derive(Clone, Copy)]
struct Signal {
    owner: Owner,
    pin: Pin,
}

#[derive(Clone, Copy)]
enum Owner {
    Body(usize),
    Team(u32),
}

#[derive(Clone, Copy)]
enum Pin {
    Alive,
    Dead,
    Health,
    Count,
}

/// The first is the default.
const PINS: [(&str, Pin, ValueType); 4] = [
    ("alive", Pin::Alive, ValueType::Bool),
    ("dead", Pin::Dead, ValueType::Bool),
    ("health", Pin::Health, ValueType::Number),
    ("count", Pin::Count, ValueType::Number),
];

impl Goal {
    /// How the fault for a name that the level lacks begins.
    pub const UNKNOWN_NAME: &str = "the level has nothing named";

    pub fn compile(text: &str, bodies: &[Body], teams: &[Id]) -> Result<Self, Fault> {
        let mut names = SignalNames { bodies, teams, signals: Vec::new() };
        let (expr, _) = expr::compile(text, &mut names)?;
        Ok(Self { text: text.to_owned(), expr, signals: names.signals })
    }

    pub(super) fn is_met(&self, bodies: &[Body]) -> bool {
        self.expr.holds(&SignalValues { signals: &self.signals, bodies })
    }
}

struct SignalNames<'a> {
    bodies: &'a [Body],
    teams: &'a [Id],
    signals: Vec<Signal>,
}

impl SignalNames<'_> {
    fn body(&self, id: &str) -> Option<usize> {
        self.bodies.iter().position(|body| body.id.as_str() == id)
    }

    fn unknown(&self, id: &str, teams: &[Id]) -> Fault {
        let known = teams.iter().chain(self.bodies.iter().map(|body| &body.id)).map(Id::as_str);
        let hyphenated = known
            .clone()
            .find(|known| known.strip_prefix(id).is_some_and(|rest| rest.starts_with(['-', ' '])));
        let remedy = hyphenated.map_or_else(
            || did_you_mean(id, known),
            |known| format!("put the whole name in backticks: `{known}.dead`"),
        );
        Fault::new(0..id.len(), format!("{} {}", Goal::UNKNOWN_NAME, quoted(id)), remedy)
    }
}

impl Names for SignalNames<'_> {
    fn resolve(&mut self, name: &str) -> Result<(Variable, ValueType), Fault> {
        let (id, pin) = name.split_once('.').unwrap_or((name, PINS[0].0));
        let team =
            || self.teams.iter().position(|team| team.as_str() == id).map(|team| Owner::Team(team as u32));
        let owner =
            self.body(id).map(Owner::Body).or_else(team).ok_or_else(|| self.unknown(id, self.teams))?;
        let Some(&(_, pin, value_type)) = PINS.iter().find(|(known, ..)| known.eq_ignore_ascii_case(pin))
        else {
            let remedy = did_you_mean(pin, PINS.map(|(known, ..)| known));
            return Err(Fault::new(
                0..name.len(),
                format!("{} has no signal {}", quoted(id), quoted(pin)),
                remedy,
            ));
        };
        self.signals.push(Signal { owner, pin });
        Ok((Variable::Host(self.signals.len() as u32 - 1), value_type))
    }

    fn check_entity(&mut self, id: &str) -> Result<(), Fault> {
        self.body(id).map(drop).ok_or_else(|| self.unknown(id, &[]))
    }
}

struct SignalValues<'a> {
    signals: &'a [Signal],
    bodies: &'a [Body],
}

impl Scope for SignalValues<'_> {
    fn blackboard(&self) -> Option<&Blackboard> {
        None
    }

    fn host_value(&self, index: u32) -> Value {
        let Signal { owner, pin } = self.signals[index as usize];
        let (bodies, team) = match owner {
            Owner::Body(body) => (&self.bodies[body..=body], self.bodies[body].team),
            Owner::Team(team) => (self.bodies, team),
        };
        let mut living = bodies.iter().filter(|body| body.team == team && body.is_alive());
        match pin {
            Pin::Alive => living.next().is_some().into(),
            Pin::Dead => living.next().is_none().into(),
            Pin::Health => living.map(|body| body.health).sum::<f64>().into(),
            Pin::Count => (living.count() as f64).into(),
        }
    }

    fn locate(&self, entity: &Id) -> Option<Point> {
        self.bodies.iter().find(|body| body.id == *entity).map(|body| body.at)
    }
}
