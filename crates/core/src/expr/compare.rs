//! Comparisons, between any two values and between a value and a constant number.

use std::cmp::Ordering;

use super::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    pub(super) const ALL: [(&str, Self); 6] = [
        ("==", Self::Equal),
        ("!=", Self::Unequal),
        ("<", Self::Less),
        ("<=", Self::AtMost),
        (">", Self::Greater),
        (">=", Self::AtLeast),
    ];

    pub(super) fn is_ordering(self) -> bool {
        !matches!(self, Self::Equal | Self::Unequal)
    }

    #[inline]
    pub(super) fn holds(self, left: &Value, right: &Value) -> bool {
        self.accepts(match (left, right) {
            (Value::Number(left), Value::Number(right)) => left.partial_cmp(right),
            (Value::Text(left), Value::Text(right)) => Some(left.cmp(right)),
            _ => (!self.is_ordering() && left == right).then_some(Ordering::Equal),
        })
    }

    /// `None` stands for values that differ and have no order.
    #[inline]
    fn accepts(self, order: Option<Ordering>) -> bool {
        let Some(order) = order else { return self == Self::Unequal };
        match self {
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }
}

/// A comparison with a constant number, as a range: all six are then tested alike, with no jump.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    least: f64,
    most: f64,
    /// True for `!=`, which accepts all that is outside the range or is not a number.
    is_inverted: bool,
}

impl Bounds {
    /// `number` is finite.
    pub(super) fn new(comparison: Comparison, number: f64) -> Self {
        let (least, most) = match comparison {
            Comparison::Equal | Comparison::Unequal => (number, number),
            Comparison::Less => (f64::NEG_INFINITY, number.next_down()),
            Comparison::AtMost => (f64::NEG_INFINITY, number),
            Comparison::Greater => (number.next_up(), f64::INFINITY),
            Comparison::AtLeast => (number, f64::INFINITY),
        };
        Self { least, most, is_inverted: comparison == Comparison::Unequal }
    }

    /// The numbers from which on the answer is the other one, least first. Below them it is as for NaN.
    pub(crate) fn turning_points(&self) -> impl Iterator<Item = f64> {
        std::iter::once(self.least).chain(self.most.is_finite().then(|| self.most.next_up()))
    }

    /// NaN stands for a value that is not a number.
    #[inline]
    pub(crate) fn accept(&self, number: f64) -> bool {
        ((self.least <= number) & (number <= self.most)) != self.is_inverted
    }
}
