//! How a node declares its parameters and its pins, and reads them from its JSON in the same breath.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::Pin;
use crate::{
    document::{Field, Json, Report, Shape, check},
    id::Id,
};

const TICKS_PER_SECOND: f64 = 60.0;

/// A pin that wires enter a node by.
#[derive(Clone, Debug, PartialEq)]
pub struct PinInfo {
    /// What a wire calls it.
    pub name: Id,
    /// What it does.
    pub help: &'static str,
    /// Whether it takes one wire at most.
    pub takes_one: bool,
    /// With fewer wires than this, the node cannot do its job.
    pub needs: u64,
}

/// Given to [`Gate::new`](super::Gate::new).
///
/// A bad value is reported with its place and the default is returned, so `new` never has to fail.
/// A circuit with such a problem does not run.
#[derive(Default)]
pub struct Params<'a> {
    /// `None` while the registry is only learning what the parameters are.
    pub(super) reader: Option<(&'a Json, Report<'a>)>,
    pub(super) fields: Vec<Field>,
    pub(super) pins: Vec<PinInfo>,
}

impl Params<'_> {
    /// A pin that takes any number of wires. A wire that names no pin enters the first.
    pub fn pin(&mut self, name: &str, help: &'static str) -> Pin {
        self.add_pin(name, help, false)
    }

    /// A pin that takes one wire.
    pub fn single_pin(&mut self, name: &str, help: &'static str) -> Pin {
        self.add_pin(name, help, true)
    }

    /// A pin that takes any number of wires, and gives a warning with fewer than `needs`.
    pub(super) fn needed_pin(&mut self, name: &str, help: &'static str, needs: u64) -> Pin {
        let pin = self.pin(name, help);
        self.pins[pin.0 as usize].needs = needs;
        pin
    }

    /// True or false.
    pub fn flag(&mut self, name: &'static str, help: &'static str, default: bool) -> bool {
        self.read(name, help, Shape::Bool, Some(default.into())).as_bool().unwrap_or(default)
    }

    /// A whole number, `min` or more.
    pub fn count(&mut self, name: &'static str, help: &'static str, min: u64, default: u64) -> u64 {
        let shape = Shape::Integer { min, max: u32::MAX.into() };
        self.read(name, help, shape, Some(default.into())).as_u64().unwrap_or(default)
    }

    /// A number within a range.
    pub fn number(
        &mut self,
        name: &'static str,
        help: &'static str,
        range: RangeInclusive<f64>,
        default: f64,
    ) -> f64 {
        let shape = Shape::number(*range.start(), *range.end(), "");
        self.read(name, help, shape, Some(default.into())).as_f64().unwrap_or(default)
    }

    /// A time, which is written in seconds. It is given in ticks, and is at least one.
    pub fn ticks(&mut self, name: &'static str, help: &'static str, default_seconds: f64) -> u64 {
        let seconds = self.read(name, help, Shape::SECONDS, Some(default_seconds.into())).as_f64();
        ((seconds.unwrap_or(default_seconds) * TICKS_PER_SECOND).round() as u64).max(1)
    }

    /// Text, which the author may leave out.
    pub fn text(&mut self, name: &'static str, help: &'static str) -> Option<String> {
        self.read(name, help, Shape::Text, None).as_str().map(str::to_owned)
    }

    /// A list of names, such as pins have.
    pub fn names(&mut self, name: &'static str, help: &'static str, default: &[&str]) -> Vec<Id> {
        let names = self.read(name, help, Shape::list(Shape::Id, 256), Some(default.into()));
        names.as_array().into_iter().flatten().filter_map(Value::as_str).map(Id::from).collect()
    }

    /// Reports that the value given for the parameter `name` is wrong.
    pub fn refuse(&mut self, name: &str, message: impl Into<String>, remedy: impl Into<String>) {
        if let Some((node, report)) = &mut self.reader {
            report.error(node.span_of(name), message, remedy);
        }
    }

    /// Records a field, and gives its checked value, or else its default, or else null.
    pub(super) fn read(
        &mut self,
        name: &'static str,
        help: &'static str,
        shape: Shape,
        default: Option<Value>,
    ) -> Value {
        let given = self
            .reader
            .as_mut()
            .and_then(|(node, report)| check(node.get(name)?, &shape, &format!("\"{name}\""), report));
        let value = given.or_else(|| default.clone()).unwrap_or_default();
        self.fields.push(Field { default, ..Field::optional(name, help, shape) });
        value
    }

    /// The same name gives the same pin.
    fn add_pin(&mut self, name: &str, help: &'static str, takes_one: bool) -> Pin {
        let index = self.pins.iter().position(|pin| pin.name.as_str() == name).unwrap_or_else(|| {
            self.pins.push(PinInfo { name: name.into(), help, takes_one, needs: takes_one.into() });
            self.pins.len() - 1
        });
        Pin(index as u32)
    }
}

impl std::fmt::Debug for Params<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Params").finish_non_exhaustive()
    }
}
