//! The opening checks of a reactive selector's first branches, tested all at once.
//!
//! Such branches mostly compare the same few keys with numbers. So each key is read once, and every check gives one
//! bit, with no jump for the processor to guess. The losers are left with the results that testing them in turn would.

use std::{any::Any, iter::repeat_n};

use super::{
    Host, Status, Tick,
    compiled::Node,
    host::number_of,
    nodes::ReactiveSelector,
    result_bits::{ChildResults, Stamp},
};
use crate::expr::{Bounds, Expr, Variable};

/// All are read even if the first branch wins, so they are few.
const MOST_KEYS: usize = 8;
const MOST_CHECKS: usize = 32;
/// A cheap opening has up to four checks, any of which may be the first to fail.
const OUTCOMES: usize = 4;

pub(super) struct Screen {
    host_keys: Box<[Scale]>,
    slots: Box<[Scale]>,
    /// The checks that pass if no key holds a number.
    passing: u64,
    branches: Box<[Branch]>,
    /// For each count of losers, their results.
    losses: Box<[Stamp]>,
}

/// The checks on one key, as the numbers at which their answers change.
struct Scale {
    key: u32,
    first: Marks,
    more: Box<[Marks]>,
}

/// As many as the processor compares in an instruction or two.
#[derive(Clone, Copy, Default)]
struct Marks {
    at: [f64; 4],
    /// The checks whose answers change there.
    turned: [u64; 4],
}

impl Marks {
    #[inline(always)]
    fn turned_by(&self, number: f64) -> u64 {
        let passed = self.at.map(|at| u64::from(at <= number).wrapping_neg());
        passed.iter().zip(&self.turned).fold(0, |bits, (passed, turned)| bits ^ (passed & turned))
    }
}

impl Scale {
    /// `checks` gives each with its bit.
    fn new(key: u32, checks: impl Iterator<Item = (Bounds, u64)>) -> Self {
        let mut points: Vec<(f64, u64)> = Vec::new();
        for (bounds, bit) in checks {
            for at in bounds.turning_points() {
                match points.iter_mut().find(|(known, _)| *known == at) {
                    Some((_, turned)) => *turned ^= bit,
                    None => points.push((at, bit)),
                }
            }
        }
        let mut groups = points.chunks(4).map(|points| {
            let mut marks = Marks::default();
            for (place, &point) in points.iter().enumerate() {
                (marks.at[place], marks.turned[place]) = point;
            }
            marks
        });
        Self { key, first: groups.next().unwrap_or_default(), more: groups.collect() }
    }

    #[inline(always)]
    fn turned_by(&self, number: f64) -> u64 {
        self.more.iter().fold(self.first.turned_by(number), |bits, marks| bits ^ marks.turned_by(number))
    }
}

struct Branch {
    checks: u32,
    row: ChildResults,
    /// Its children's results, by how many checks pass.
    failed: [Stamp; OUTCOMES],
}

fn comparison(check: &Expr) -> Option<(Variable, Bounds)> {
    match *check {
        Expr::CompareSlot(slot, bounds) => Some((Variable::Slot(slot), bounds)),
        Expr::CompareHost(index, bounds) => Some((Variable::Host(index), bounds)),
        _ => None,
    }
}

impl Screen {
    /// For after every node has its opening.
    pub fn of<H: Host>(node: &Node<H>, nodes: &[Node<H>]) -> Option<Self> {
        if !(&*node.behavior as &dyn Any).is::<ReactiveSelector>() || !node.row.is_in_one_word() {
            return None;
        }
        let (mut keys, mut checks, mut branches) = (Vec::new(), Vec::new(), Vec::new());
        for child in node.children.iter().map(|&child| &nodes[child as usize]) {
            let Some(opening) = child.opening.as_ref().filter(|it| it.is_cheap && child.guard.is_none())
            else {
                break;
            };
            let own: Vec<_> = opening.checks.iter().filter_map(|(check, _)| comparison(check)).collect();
            let mut wider = keys.clone();
            for (key, _) in &own {
                if !wider.contains(key) {
                    wider.push(*key);
                }
            }
            if wider.len() > MOST_KEYS || checks.len() + own.len() > MOST_CHECKS {
                break;
            }
            let failed = std::array::from_fn(|passed| opening.checks[passed.min(own.len() - 1)].1);
            branches.push(Branch { checks: own.len() as u32, row: child.row, failed });
            keys = wider;
            checks.extend(own);
        }
        let with_bits = || (0..).zip(&checks).map(|(place, &(key, bounds))| (key, bounds, 1u64 << place));
        let (mut host_keys, mut slots) = (Vec::new(), Vec::new());
        for key in keys {
            let own = with_bits().filter(|(read, ..)| *read == key).map(|(_, bounds, bit)| (bounds, bit));
            match key {
                Variable::Slot(slot) => slots.push(Scale::new(slot, own)),
                Variable::Host(index) | Variable::Shared(index) => host_keys.push(Scale::new(index, own)),
            }
        }
        let losses = (0..=branches.len()).map(|count| node.row.stamp(repeat_n(Status::Failure, count)));
        (branches.len() > 1).then(|| Self {
            host_keys: host_keys.into(),
            slots: slots.into(),
            passing: with_bits().filter(|(_, bounds, _)| bounds.accept(f64::NAN)).map(|(.., bit)| bit).sum(),
            losses: losses.collect(),
            branches: branches.into(),
        })
    }

    /// One bit for each check, the first lowest.
    #[inline(always)]
    fn test<H: Host>(&self, tick: &Tick<H>) -> u64 {
        let mut bits = self.passing;
        for scale in &self.host_keys {
            bits ^= scale.turned_by(number_of(scale.key as usize, tick.host, tick.world));
        }
        for scale in &self.slots {
            bits ^= scale.turned_by(tick.blackboard.slot(scale.key).as_number().unwrap_or(f64::NAN));
        }
        bits
    }

    /// The selector's turn, on a tick that is not debugged.
    #[inline(always)]
    pub fn select<H: Host>(&self, tick: &mut Tick<H>) -> Status {
        let (selector, running) = (tick.node, tick.running_child());
        let (mut bits, mut losers, mut has_passed) = (self.test(tick), 0, false);
        for branch in &self.branches {
            let passed = bits.trailing_ones();
            has_passed = passed >= branch.checks;
            // One that was running has to be halted, which may change what the later ones read.
            if has_passed || running == Some(losers) {
                break;
            }
            branch.row.apply(tick.words, &branch.failed[passed as usize % OUTCOMES], false);
            bits >>= branch.checks;
            losers += 1;
        }
        selector.row.apply(tick.words, &self.losses[losers], true);
        if !has_passed {
            return tick.tick_children_while(losers, Status::Failure);
        }
        let (winner, was_running) =
            (&tick.tree.nodes[selector.children[losers] as usize], running == Some(losers));
        if let Some(opening) = winner.opening.as_ref().filter(|opening| opening.is_reactive || !was_running) {
            winner.row.apply(tick.words, &opening.passed, was_running);
        }
        match winner.behavior.run(tick, winner, was_running) {
            Status::Failure => tick.tick_children_while(losers + 1, Status::Failure),
            status => status,
        }
    }
}
