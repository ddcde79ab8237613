//! The `check` nodes that a sequence opens with, laid out so that they are tested in one loop.
//!
//! Most branches of a tree lose at one of these. A tick that nobody watches tests them without entering
//! the sequence or the checks, and leaves the results that entering them would.

use std::{any::Any, iter::repeat_n};

use super::{
    Host, Status,
    compiled::Node,
    nodes::{Check, ReactiveSequence, Sequence},
    result_bits::Stamp,
};
use crate::expr::Expr;

const MOST_CHEAP: usize = 4;

pub(super) struct Opening {
    /// Each with the children's results if it is the first to fail.
    pub checks: Box<[(Expr, Stamp)]>,
    /// The children's results if none fails.
    pub passed: Stamp,
    /// Whether they are tested again while the sequence runs.
    pub is_reactive: bool,
    /// Whether they are few, and each only compares a key with a number.
    pub is_cheap: bool,
}

impl Opening {
    pub fn of<H: Host>(node: &Node<H>, nodes: &[Node<H>]) -> Option<Self> {
        // By type and not by name, as a program may register its own `check`.
        let behavior: &dyn Any = &*node.behavior;
        let is_reactive = behavior.is::<ReactiveSequence>();
        if !(is_reactive || behavior.is::<Sequence>()) || !node.row.is_in_one_word() {
            return None;
        }
        let conditions = node.children.iter().map_while(|&child| {
            let child = &nodes[child as usize];
            (&*child.behavior as &dyn Any)
                .downcast_ref::<Check>()
                .filter(|_| child.guard.is_none() && !child.has_dice)
        });
        let successes = |count| repeat_n(Status::Success, count);
        let checks: Box<[_]> = conditions
            .enumerate()
            .map(|(place, Check(condition))| {
                (condition.expr.clone(), node.row.stamp(successes(place).chain([Status::Failure])))
            })
            .collect();
        let passed = node.row.stamp(successes(checks.len()));
        let is_plain =
            |(check, _): &(Expr, _)| matches!(check, Expr::CompareSlot(..) | Expr::CompareHost(..));
        let is_cheap = checks.len() <= MOST_CHEAP && checks.iter().all(is_plain);
        (!checks.is_empty()).then_some(Self { checks, passed, is_reactive, is_cheap })
    }
}
