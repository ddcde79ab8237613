//! The rules that every contender follows, and the numbers that they are given.

use rand_pcg::{Pcg32, rand_core::Rng};

pub const AGENTS: usize = 10_000;
pub const TICKS: usize = 30;
/// For how many ticks an agent's numbers stay the same.
pub const HOLD: usize = 10;

pub const NAMES: [&str; 6] = ["health", "ammo", "enemy_range", "noise", "hunger", "energy"];
pub const HEALTH: usize = 0;
pub const AMMO: usize = 1;
pub const ENEMY_RANGE: usize = 2;
pub const NOISE: usize = 3;
pub const HUNGER: usize = 4;
pub const ENERGY: usize = 5;

/// Each from 0 to 100.
pub type Senses = [f64; NAMES.len()];

#[derive(Clone, Copy)]
pub struct Check {
    pub sense: usize,
    pub is_above: bool,
    pub limit: f64,
}

impl Check {
    pub fn holds(&self, senses: &Senses) -> bool {
        if self.is_above { senses[self.sense] > self.limit } else { senses[self.sense] < self.limit }
    }
}

const fn above(sense: usize, limit: f64) -> Check {
    Check { sense, is_above: true, limit }
}

const fn below(sense: usize, limit: f64) -> Check {
    Check { sense, is_above: false, limit }
}

/// Most urgent first. A branch's action is known by its place here.
pub const BRANCHES: [(&str, [Check; 3]); 6] = [
    ("flee", [below(ENEMY_RANGE, 70.0), below(HEALTH, 50.0), above(ENERGY, 60.0)]),
    ("shoot", [above(AMMO, 30.0), below(ENEMY_RANGE, 55.0), above(HEALTH, 65.0)]),
    ("search", [above(NOISE, 35.0), above(ENERGY, 40.0), above(AMMO, 60.0)]),
    ("eat", [above(HUNGER, 30.0), above(ENEMY_RANGE, 45.0), below(NOISE, 35.0)]),
    ("rest", [below(ENERGY, 70.0), below(NOISE, 60.0), below(HUNGER, 40.0)]),
    ("patrol", [above(HEALTH, 10.0), above(ENERGY, 10.0), below(HUNGER, 90.0)]),
];

pub trait Agent {
    fn sense(&mut self, senses: &Senses);
    fn think(&mut self, now: u64);
    /// The action that has run since this was last asked.
    fn take_action(&mut self) -> Option<u8>;
}

#[derive(Clone, Copy)]
pub enum Case {
    LastWins,
    WinnerChanges,
}

/// Every agent's numbers on every tick. It can be played in a loop.
pub struct Script(Vec<[Senses; TICKS / HOLD]>);

fn failing_check(checks: &[Check; 3], senses: &Senses) -> Option<usize> {
    checks.iter().position(|check| !check.holds(senses))
}

fn winner(senses: &Senses) -> Option<usize> {
    BRANCHES.iter().position(|(_, checks)| failing_check(checks, senses).is_none())
}

fn senses_for(branch: usize, random: &mut Pcg32) -> Senses {
    loop {
        let senses = std::array::from_fn(|_| f64::from(random.next_u32() % 10_000) / 100.0);
        if winner(&senses) == Some(branch) {
            return senses;
        }
    }
}

impl Script {
    pub fn new(case: Case) -> Self {
        let mut random = Pcg32::new(1, 1);
        let agent = |_| {
            let mut unused: Vec<usize> = (0..BRANCHES.len()).collect();
            std::array::from_fn(|_| {
                let branch = match case {
                    Case::LastWins => BRANCHES.len() - 1,
                    Case::WinnerChanges => unused.swap_remove(random.next_u32() as usize % unused.len()),
                };
                senses_for(branch, &mut random)
            })
        };
        Self((0..AGENTS).map(agent).collect())
    }

    /// Agents change on different ticks, a tenth of them on each.
    pub fn senses(&self, agent: usize, tick: usize) -> &Senses {
        &self.0[agent][(tick + agent) % TICKS / HOLD]
    }

    /// How much work a tick is.
    pub fn summary(&self) -> String {
        let (all, mut failures) = (self.0.as_flattened(), [0.0; 3]);
        for senses in all {
            let losers = BRANCHES.iter().map_while(|(_, checks)| failing_check(checks, senses));
            for check in losers {
                failures[check] += 1.0;
            }
        }
        let checks = 3.0 + (failures[0] + 2.0 * failures[1] + 3.0 * failures[2]) / all.len() as f64;
        let [first, second, third] = failures.map(|count| 100.0 * count / failures.iter().sum::<f64>());
        format!(
            "{checks:.1} checks a tick; losers fail at check 1, 2, 3 in {first:.0}%, {second:.0}%, {third:.0}%"
        )
    }
}
