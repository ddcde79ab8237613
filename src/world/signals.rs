//! The expressions that win and lose a level, and the signals that they read.

use super::{Body, Prop, PropPlan, Stage};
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
enum Signal {
    Bodies(Owner, Pin),
    Prop(usize, PropPin),
    Waves(WavePin),
}

/// Stands for the level's waves, unless something in the level has this id.
const WAVES: &str = "waves";

type WavePin = fn(&Stage) -> Value;

/// The first is the default.
const WAVE_PINS: [(&str, WavePin, ValueType); 2] = [
    ("done", |stage| (stage.waves_come() == stage.rules.waves.len()).into(), ValueType::Bool),
    ("count", |stage| (stage.waves_come() as f64).into(), ValueType::Number),
];

type PropPin = fn(&Prop) -> bool;

/// The first is the default.
const PROP_PINS: [(&str, PropPin); 4] = [
    ("on", |prop| prop.on),
    ("off", |prop| !prop.on),
    ("broken", |prop| prop.is_broken),
    ("locked", |prop| prop.is_locked),
];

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

    pub fn compile(text: &str, bodies: &[Body], teams: &[Id], props: &[PropPlan]) -> Result<Self, Fault> {
        let mut names = SignalNames { bodies, teams, props, signals: Vec::new() };
        let (expr, gives) = expr::compile(text, &mut names)?;
        if !gives.may_be(&[ValueType::Bool, ValueType::Number]) {
            return Err(Fault::new(
                0..text.len(),
                format!("this gives {gives}, not true or false"),
                "write a condition, such as player.dead, with no quotes inside",
            ));
        }
        Ok(Self { text: text.to_owned(), expr, signals: names.signals })
    }

    pub(super) fn is_met(&self, stage: &Stage) -> bool {
        self.expr.holds(&SignalValues { signals: &self.signals, stage })
    }
}

struct SignalNames<'a> {
    bodies: &'a [Body],
    teams: &'a [Id],
    props: &'a [PropPlan],
    signals: Vec<Signal>,
}

impl SignalNames<'_> {
    fn body(&self, id: &str) -> Option<usize> {
        self.bodies.iter().position(|body| body.id.as_str() == id)
    }

    fn prop(&self, id: &str) -> Option<usize> {
        self.props.iter().position(|plan| plan.id.as_str() == id)
    }

    fn unknown(&self, id: &str, teams: &[Id]) -> Fault {
        let entities = self.bodies.iter().map(|body| &body.id).chain(self.props.iter().map(|plan| &plan.id));
        let known = teams.iter().chain(entities).map(Id::as_str);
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
        let (id, pin) = name.split_once('.').map_or((name, None), |(id, pin)| (id, Some(pin)));
        let find_pin = |known: &[&str]| {
            let Some(pin) = pin else { return Ok(0) };
            known.iter().position(|known| known.eq_ignore_ascii_case(pin)).ok_or_else(|| {
                let message = format!("{} has no signal {}", quoted(id), quoted(pin));
                Fault::new(0..name.len(), message, did_you_mean(pin, known.iter().copied()))
            })
        };
        let (signal, value_type) = if let Some(prop) = self.prop(id) {
            let (_, pin) = PROP_PINS[find_pin(&PROP_PINS.map(|(known, _)| known))?];
            (Signal::Prop(prop, pin), ValueType::Bool)
        } else if id == WAVES && self.body(id).is_none() && !self.teams.contains(&id.into()) {
            let (_, pin, value_type) = WAVE_PINS[find_pin(&WAVE_PINS.map(|(known, ..)| known))?];
            (Signal::Waves(pin), value_type)
        } else {
            let team = || {
                self.teams.iter().position(|team| team.as_str() == id).map(|team| Owner::Team(team as u32))
            };
            let owner =
                self.body(id).map(Owner::Body).or_else(team).ok_or_else(|| self.unknown(id, self.teams))?;
            let (_, pin, value_type) = PINS[find_pin(&PINS.map(|(known, ..)| known))?];
            (Signal::Bodies(owner, pin), value_type)
        };
        self.signals.push(signal);
        Ok((Variable::Host(self.signals.len() as u32 - 1), value_type))
    }

    fn check_entity(&mut self, id: &str) -> Result<(), Fault> {
        self.body(id).or(self.prop(id)).map(drop).ok_or_else(|| self.unknown(id, &[]))
    }
}

struct SignalValues<'a> {
    signals: &'a [Signal],
    stage: &'a Stage,
}

impl Scope for SignalValues<'_> {
    fn blackboard(&self) -> Option<&Blackboard> {
        None
    }

    fn host_value(&self, index: u32) -> Value {
        let (owner, pin) = match self.signals[index as usize] {
            Signal::Bodies(owner, pin) => (owner, pin),
            Signal::Waves(pin) => return pin(self.stage),
            Signal::Prop(prop, pin) => return pin(&self.stage.props[prop]).into(),
        };
        let bodies = &self.stage.bodies[..];
        let (bodies, team) = match owner {
            Owner::Body(body) => (&bodies[body..=body], bodies[body].team),
            Owner::Team(team) => (bodies, team),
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
        let prop = || self.stage.props().find(|(_, plan, _)| plan.id == *entity).map(|(.., prop)| prop.at);
        self.stage.bodies.iter().find(|body| body.id == *entity).map(|body| body.at).or_else(prop)
    }
}
