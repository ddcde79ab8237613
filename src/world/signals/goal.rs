//! The expressions that win and lose a level.

use crate::{
    document::{did_you_mean, quoted},
    expr::{Blackboard, Expression, Fault, Names, Scope, Value, ValueType, Variable},
    geometry::Point,
    id::Id,
    world::Stage,
};

pub(crate) struct Goal {
    pub text: String,
    expr: Expression,
    /// By name, since an edit to a circuit can move or remove one.
    signals: Vec<Id>,
}

impl Goal {
    /// With no stage, names are not checked.
    pub fn compile(text: &str, stage: Option<&Stage>) -> Result<Self, Fault> {
        let mut names = SignalNames { stage, signals: Vec::new() };
        let (expr, gives) = Expression::compile(text, &mut names)?;
        if !gives.may_be(&[ValueType::Bool, ValueType::Number]) {
            return Err(Fault::new(
                0..text.len(),
                format!("this gives {gives}, not true or false"),
                "write a condition, such as player.dead, with no quotes inside",
            ));
        }
        Ok(Self { text: text.to_owned(), expr, signals: names.signals })
    }

    /// The same for one that is shown, and may give anything.
    pub fn compile_value(text: &str, stage: &Stage) -> Result<Self, Fault> {
        let mut names = SignalNames { stage: Some(stage), signals: Vec::new() };
        let (expr, _) = Expression::compile(text, &mut names)?;
        Ok(Self { text: text.to_owned(), expr, signals: names.signals })
    }

    #[cfg(feature = "app")]
    pub fn value(&self, stage: &Stage) -> Value {
        self.expr.value(&SignalValues { signals: &self.signals, stage })
    }

    /// The signals that it reads, as it spells them.
    pub fn signals(&self) -> &[Id] {
        &self.signals
    }

    /// Whether it is met for ever or never, if that follows from the signals that `is_fixed` says never change.
    pub fn foresee(&self, stage: &Stage, is_fixed: impl Fn(&str) -> bool) -> Option<bool> {
        let is_fixed =
            |name| matches!(name, Variable::Host(index) if is_fixed(&self.signals[index as usize]));
        self.expr.foresee(&SignalValues { signals: &self.signals, stage }, &is_fixed)
    }

    pub fn is_met(&self, stage: &Stage) -> bool {
        self.expr.holds(&SignalValues { signals: &self.signals, stage })
    }
}

struct SignalNames<'a> {
    stage: Option<&'a Stage>,
    signals: Vec<Id>,
}

/// An id with a hyphen reads as a subtraction, so only its start is looked up.
fn with_hint_of_backticks(fault: Fault, start: &str, stage: &Stage) -> Fault {
    let is_cut = |known: &&Id| known.strip_prefix(start).is_some_and(|rest| rest.starts_with(['-', ' ']));
    match stage.signal_owners().find(is_cut).filter(|_| fault.message.starts_with(Stage::UNKNOWN_NAME)) {
        Some(known) => {
            let pins = || stage.pins_of(known).map(|(_, pin)| pin.name);
            let pin = pins().find(|pin| *pin == "dead").or(pins().next()).unwrap_or_default();
            Fault { remedy: format!("put the whole name in backticks: `{known}.{pin}`"), ..fault }
        }
        None => fault,
    }
}

impl Names for SignalNames<'_> {
    fn resolve(&mut self, name: &str) -> Result<(Variable, ValueType), Fault> {
        let mut value_type = ValueType::Any;
        if let Some(stage) = self.stage {
            value_type =
                stage.check_readable(name).map_err(|fault| with_hint_of_backticks(fault, name, stage))?;
        }
        self.signals.push(name.into());
        Ok((Variable::Host(self.signals.len() as u32 - 1), value_type))
    }

    fn check_entity(&mut self, id: &str) -> Result<(), Fault> {
        let Some(stage) = self.stage.filter(|stage| place_of(id, stage).is_none()) else { return Ok(()) };
        let known =
            stage.bodies.iter().map(|body| &body.id).chain(stage.props().map(|(_, plan, _)| &plan.id));
        let message = format!("{} {}", Stage::UNKNOWN_NAME, quoted(id));
        let fault = Fault::new(0..id.len(), message, did_you_mean(id, known.map(Id::as_str)));
        Err(with_hint_of_backticks(fault, id, stage))
    }
}

fn place_of(id: &str, stage: &Stage) -> Option<Point> {
    let prop = || {
        stage
            .props()
            .find(|(_, plan, _)| plan.id.as_str() == id && !plan.has_place())
            .map(|(.., prop)| prop.at)
    };
    stage.thing_with_id(id).map(|thing| stage.percept_of(thing).at).or_else(prop)
}

struct SignalValues<'a> {
    signals: &'a [Id],
    stage: &'a Stage,
}

impl Scope for SignalValues<'_> {
    fn blackboard(&self) -> Option<&Blackboard> {
        None
    }

    fn host_value(&self, index: u32) -> Value {
        self.stage.signal(&self.signals[index as usize]).unwrap_or_default()
    }

    fn locate(&self, entity: &Id) -> Option<Point> {
        place_of(entity, self.stage)
    }

    fn covers(&self, entity: &Id, place: Point) -> Option<bool> {
        self.stage.covers(entity, place, || self.locate(entity))
    }

    fn is_open(&self, place: Point) -> bool {
        self.stage.is_open_at(place)
    }

    fn field(&self, entity: &Id, name: &str) -> Value {
        self.stage.thing_with_id(entity).map(|thing| self.stage.field_of(thing, name)).into()
    }
}
