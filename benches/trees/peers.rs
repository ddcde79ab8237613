//! The same rules in bonsai-bt, and in plain Rust.

use bonsai_bt::{ActionArgs, BT, Behavior, Event, RUNNING, Status, UpdateArgs};

use crate::work::{AMMO, Agent, BRANCHES, Check, ENEMY_RANGE, ENERGY, HEALTH, HUNGER, NOISE, Senses};

#[derive(Default)]
pub struct ByHand {
    senses: Senses,
    action: Option<u8>,
}

impl Agent for ByHand {
    fn sense(&mut self, senses: &Senses) {
        self.senses = *senses;
    }

    fn think(&mut self, _: u64) {
        let [health, ammo, range, noise, hunger, energy] =
            [HEALTH, AMMO, ENEMY_RANGE, NOISE, HUNGER, ENERGY].map(|sense| self.senses[sense]);
        self.action = if range < 70.0 && health < 50.0 && energy > 60.0 {
            Some(0)
        } else if ammo > 30.0 && range < 55.0 && health > 65.0 {
            Some(1)
        } else if noise > 35.0 && energy > 40.0 && ammo > 60.0 {
            Some(2)
        } else if hunger > 30.0 && range > 45.0 && noise < 35.0 {
            Some(3)
        } else if energy < 70.0 && noise < 60.0 && hunger < 40.0 {
            Some(4)
        } else if health > 10.0 && energy > 10.0 && hunger < 90.0 {
            Some(5)
        } else {
            None
        };
    }

    fn take_action(&mut self) -> Option<u8> {
        self.action.take()
    }
}

#[derive(Clone, Copy)]
enum Leaf {
    Check(Check),
    Act(u8),
}

#[derive(Default)]
struct Board {
    senses: Senses,
    action: Option<u8>,
}

pub struct Bonsai(BT<Leaf, Board>);

impl Bonsai {
    /// Its composites without memory are its reactive ones: they start from the first child on every tick.
    pub fn new() -> Self {
        let branches = BRANCHES.iter().zip(0..).map(|((_, checks), action)| {
            let leaves = checks.map(Leaf::Check).into_iter().chain([Leaf::Act(action)]);
            Behavior::Sequence(leaves.map(Behavior::Action).collect()).memory(false)
        });
        Self(BT::new(Behavior::Select(branches.collect()).memory(false), Board::default()))
    }
}

impl Agent for Bonsai {
    fn sense(&mut self, senses: &Senses) {
        self.0.blackboard_mut().senses = *senses;
    }

    fn think(&mut self, _: u64) {
        let event: Event = UpdateArgs { dt: 1.0 / 60.0 }.into();
        self.0.tick(&event, &mut |args: ActionArgs<Event, Leaf>, board: &mut Board| match args.action {
            Leaf::Check(check) if check.holds(&board.senses) => (Status::Success, args.dt),
            Leaf::Check(_) => (Status::Failure, args.dt),
            Leaf::Act(action) => {
                board.action = Some(*action);
                RUNNING
            }
        });
    }

    fn take_action(&mut self) -> Option<u8> {
        self.0.blackboard_mut().action.take()
    }
}
