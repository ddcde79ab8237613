//! The player's controls, and the minds that act with the player's body.

use std::collections::BTreeSet;

use super::body::Intent;
use crate::{
    geometry::Point,
    id::Id,
    tree::Phase,
    world::{Agent, Stage, Stance, World, format::Speeds},
};

/// The player's controls, which hold until a command changes them.
#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub body: u32,
    pub speeds: Speeds,
    pub direction: Point,
    pub stance: Stance,
}

impl Player {
    pub(in crate::world) fn velocity(&self) -> Point {
        self.direction
            * match self.stance {
                Stance::Crouch => self.speeds.crouch,
                Stance::Walk => self.speeds.walk,
                Stance::Run => self.speeds.run,
            }
    }
}

/// An action of the level's own.
#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub name: Id,
    /// The nominal body of the agent that runs its tree.
    pub body: u32,
    /// Whether it starts again while its key is held.
    pub repeats: bool,
    /// The key that the level gives it, which the player may have changed.
    pub key: String,
    pub hint: String,
}

/// What trees can read of the player's hands.
#[derive(Clone, Debug, Default)]
pub(crate) struct Input {
    pub pointer: Option<Point>,
    pub direction: Point,
    /// The actions whose keys are down.
    pub held: BTreeSet<Id>,
    /// Those that have gone down since the minds last thought, even if they are up again.
    pub pressed: BTreeSet<Id>,
}

impl Stage {
    /// The action whose tree the agent with this body runs.
    pub(crate) fn action_of(&self, body: u32) -> Option<&Action> {
        self.rules.actions.iter().find(|action| action.body == body)
    }

    pub(in crate::world) fn press(&mut self, action: &Id, is_down: bool) -> Result<(), String> {
        if self.rules.actions.iter().all(|known| known.name != *action) {
            return Err(format!("the player has no action {action}"));
        }
        if !is_down {
            self.input.held.remove(action);
        } else if self.input.held.insert(action.clone()) {
            self.input.pressed.insert(action.clone());
        }
        Ok(())
    }
}

impl Agent {
    /// Whether it runs an action's tree that has ended, and whose key has not called it again.
    pub(crate) fn awaits_its_key(&self, stage: &Stage) -> bool {
        self.mind.is_the_players()
            && matches!(self.task.phase(), Phase::Starting | Phase::Done)
            && stage.action_of(self.mind.body).is_some_and(|Action { name, repeats, .. }| {
                !(stage.input.pressed.contains(name) || (*repeats && stage.input.held.contains(name)))
            })
    }
}

impl World {
    /// The agents that act with the player's body. The one that always runs comes first.
    pub(in crate::world) fn player_minds(&self) -> std::ops::Range<usize> {
        let first = self.first_agents_body();
        let bodies = &self.stage.rules.player_minds;
        (bodies.start as usize).saturating_sub(first)..(bodies.end as usize).saturating_sub(first)
    }

    /// What the player's trees ask for goes before what the keys do.
    pub(in crate::world) fn overrule_player(&mut self, mut intent: Intent) -> Intent {
        let minds = self.player_minds();
        for Agent { mind, .. } in &mut self.agents[minds.clone()] {
            let own = std::mem::take(&mut mind.intent);
            if own.velocity != Point::ZERO {
                intent.velocity = own.velocity;
                intent.walk = own.walk;
            }
            if !intent.is_aimed {
                if own.strikes {
                    intent.strikes = true;
                    intent.swing = own.swing;
                }
                intent.facing = own.facing.or(intent.facing);
                intent.is_aimed = own.is_aimed;
            }
            intent.stance = own.stance.or(intent.stance);
            intent.handling = own.handling.or(intent.handling);
            intent.throw = own.throw.or(intent.throw);
            intent.call = own.call.or(intent.call);
        }
        if let Some(first) = self.agents[minds].first() {
            self.stage.bodies[first.mind.acts_as as usize].show(first.task.blackboard());
        }
        intent
    }
}
