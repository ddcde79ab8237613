//! The line of JSON that `glassmind run` prints.

use serde_json::{Value, json};

use super::{Agent, Body, World};
use crate::geometry::Point;

/// To six decimals, and with none if it is whole.
fn plain_number(number: f64) -> Value {
    let rounded = (number * 1e6).round() / 1e6;
    if rounded.fract() == 0.0 && rounded.abs() < 1e15 { (rounded as i64).into() } else { rounded.into() }
}

fn point(point: Point) -> Value {
    point.to_array().map(plain_number).into()
}

impl World {
    /// The state line of `glassmind run`, which `docs/commands.md` describes.
    pub fn state_line(&self) -> Value {
        let player = |body: &Body| json!({ "at": point(body.at), "facing": plain_number(body.facing), "health": plain_number(body.health) });
        let agent = |(agent, body): (&Agent, &Body)| {
            let sees =
                agent.mind.perception.in_sight().map(|percept| &self.stage.bodies[percept.body as usize].id);
            json!({
                "id": body.id,
                "at": point(body.at),
                "facing": plain_number(body.facing),
                "health": plain_number(body.health),
                "active": agent.task.active().collect::<Vec<_>>(),
                "sees": sees.collect::<Vec<_>>(),
            })
        };
        json!({
            "tick": self.tick(),
            "hash": format!("{:016x}", self.hash()),
            "outcome": self.outcome,
            "player": self.player_body().map(player),
            "agents": self.living_agents().map(agent).collect::<Vec<_>>(),
        })
    }
}
