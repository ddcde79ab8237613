//! The parts of an input line that craft, write in a crossword and stand for a sensor.

use crate::{
    document::{Json, Report, Shape, did_you_mean, quoted, record},
    id::Id,
    osc::{MOST_VALUES, address_matches},
    world::{Command, Rules},
};

const SQUARE: Shape = Shape::Integer { min: 0, max: 999 };

record! {
    pub(crate) struct CraftLine: Shorthand {
        /// The recipe's id.
        recipe: Id,
        /// Which wares to use, where ingredients have alternatives.
        using: Vec<Id> as (Shape::list(Shape::Id, 6)) = [],
    }
}

record! {
    pub(crate) struct WriteLine: Record {
        /// A letter for each square. _ rubs one out.
        word: String,
        /// The first square's column, from 0.
        x: u32 as (SQUARE),
        /// Its row.
        y: u32 as (SQUARE),
        /// Or else down.
        across: bool = true,
    }
}

record! {
    pub(crate) struct SensorLine: Shorthand {
        /// Its OSC address.
        address: String,
        /// Its arguments.
        values: Vec<f64> as (Shape::list(Shape::number(f64::MIN, f64::MAX, ""), MOST_VALUES)) = [],
    }
}

impl From<CraftLine> for Command {
    fn from(CraftLine { recipe, using }: CraftLine) -> Self {
        Self::Craft { recipe, using }
    }
}

impl From<WriteLine> for Command {
    fn from(WriteLine { word, x, y, across }: WriteLine) -> Self {
        Self::Write { at: [x, y], across, text: word }
    }
}

impl From<SensorLine> for Command {
    fn from(SensorLine { address, values }: SensorLine) -> Self {
        Self::Sense { address, values }
    }
}

/// Checks that the recipe and the address that a line names are the level's.
pub(crate) fn check_line(line: &Json, rules: &Rules, report: &mut Report) {
    let named = |field, first| {
        let json = line.get(field).map(|json| json.get(first).unwrap_or(json))?;
        Some((json.as_str()?, json.span))
    };
    let recipes = rules.adventure.recipes.iter().map(|recipe| recipe.id().as_str());
    if let Some((id, span)) =
        named("craft", "recipe").filter(|&(id, _)| recipes.clone().all(|known| known != id))
    {
        report.error(span, format!("the level has no recipe {}", quoted(id)), did_you_mean(id, recipes));
    }
    let is_mapped = |address| rules.sensors.addresses().any(|pattern| address_matches(pattern, address));
    if let Some((address, span)) = named("sensor", "address").filter(|&(address, _)| !is_mapped(address)) {
        let remedy = did_you_mean(address, rules.sensors.addresses());
        report.error(span, format!("the level has no sensor at {}", quoted(address)), remedy);
    }
}
