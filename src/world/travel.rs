//! The player's way from one level to another.

use std::collections::BTreeMap;

use super::{PropKind, World, props::kinds::Exit};
use crate::{expr::Value, geometry::Point, id::Id};

/// The player on the way through an exit, with all that goes along.
#[derive(Clone)]
pub(crate) struct Traveller {
    exit: Exit,
    at: Point,
    facing: f64,
    /// The share that is left.
    health: f64,
    variables: Vec<(Id, Value)>,
    /// Of each ware that a level on the way has known.
    pub wares: BTreeMap<Id, u64>,
}

impl Traveller {
    pub fn level(&self) -> &str {
        &self.exit.level
    }

    pub fn rested(&self) -> Self {
        Self { health: 1.0, ..self.clone() }
    }
}

impl World {
    /// If the player has come into an exit on this tick. One who starts in an exit has not.
    pub(crate) fn leaving(&self) -> Option<Traveller> {
        let (stage, player) = (&self.stage, self.player_body().filter(|body| body.is_alive())?);
        let exit = stage.props().find_map(|(_, plan, prop)| match &plan.kind {
            PropKind::Exit(exit) if stage.tick > 1 && prop.rose == Some(stage.tick) => Some(exit),
            _ => None,
        })?;
        let held = |id: &Id| (id.clone(), stage.progress.count(id));
        Some(Traveller {
            exit: exit.clone(),
            at: player.at,
            facing: player.facing,
            health: player.health / player.traits.health,
            variables: self.carried().map(|(name, value)| (name.clone(), value.clone())).collect(),
            wares: stage.rules.adventure.wares.iter().map(|ware| held(&ware.id)).collect(),
        })
    }

    /// Takes in the player, before a run of this world starts. `start` is where the level puts its player.
    pub(crate) fn welcome(&mut self, traveller: &Traveller, start: Point) {
        let Some(player) = self.player.as_ref().map(|player| player.body as usize) else { return };
        let (stage, exit) = (&mut self.stage, &traveller.exit);
        for (name, value) in &traveller.variables {
            // A level takes only the variables that it has.
            _ = stage.set_variable(name, value);
        }
        for ware in &stage.rules.adventure.wares {
            match traveller.wares.get(&ware.id) {
                None => {}
                Some(0) => _ = stage.progress.wares.remove(&ware.id),
                Some(&count) => {
                    stage.progress.wares.insert(ware.id.clone(), count);
                    stage.progress.found.insert(ware.id.clone());
                }
            }
        }
        let body = &mut stage.bodies[player];
        body.facing = traveller.facing;
        body.turning_to = traveller.facing;
        body.health = body.traits.health * traveller.health;
        let entrance = stage.props().find(|(_, plan, _)| Some(&plan.id) == exit.entrance.as_ref());
        let shifted =
            exit.shift.map(|shift| (traveller.at + shift).clamp(Point::ZERO, stage.map.terrain.size));
        let at = entrance.map(|(.., prop)| prop.at).or(shifted).unwrap_or(start);
        // The player comes through a door, and not to whichever side of it is nearer.
        let door = entrance.filter(|(_, plan, prop)| plan.kind.info().is_door && !prop.is_wired);
        if let Some((index, ..)) = door {
            stage.switch(index, true, &mut Vec::new());
        }
        self.put_player(at);
        // An exit that the player arrives in leads back only once they have stepped out of it.
        let stage = &mut self.stage;
        for (plan, prop) in stage.map.terrain.props.iter().zip(&mut stage.props) {
            if let PropKind::Exit(exit) = &plan.kind {
                prop.on = exit.shape.contains(stage.bodies[player].at);
            }
        }
    }
}
