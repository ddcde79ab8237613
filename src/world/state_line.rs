//! The line of JSON that `glassmind run` prints.

use serde_json::{Value, json};

use super::{Agent, Body, Cue, Instance, Prop, PropPlan, Shot, VARIABLE_PREFIX, World};
use crate::{circuit::Role, expr, geometry::Point};

/// To six decimals, and with none if it is whole.
pub(super) fn plain_number(number: f64) -> Value {
    let rounded = (number * 1e6).round() / 1e6;
    if number.abs() >= 1e15 {
        number.into()
    } else if rounded.fract() == 0.0 {
        (rounded as i64).into()
    } else {
        rounded.into()
    }
}

fn point(point: Point) -> Value {
    point.to_array().map(plain_number).into()
}

fn plain_value(value: &expr::Value) -> Value {
    match value {
        expr::Value::Number(number) => plain_number(*number),
        expr::Value::Point(at) => point(*at),
        expr::Value::List(items) => items.iter().map(plain_value).collect(),
        other => other.to_plain().unwrap_or_default(),
    }
}

impl World {
    /// The state line of `glassmind run`, which `docs/commands.md` describes.
    pub fn state_line(&self) -> Value {
        let mut line = json!({
            "tick": self.tick(),
            "hash": format!("{:016x}", self.hash()),
            "outcome": self.outcome,
            "player": self.player_body().map(player_state),
            "agents": self.living_agents().map(|(agent, body)| self.agent_state(agent, body)).collect::<Vec<_>>(),
            "props": self.stage.props().filter(|(.., prop)| !prop.is_removed).map(|(_, plan, prop)| (plan.id.as_str(), self.prop_state(plan, prop))).collect::<Value>(),
        });
        if self.stage.rules.minions.is_some() {
            line["player"]["gold"] = plain_number(self.stage.army.gold);
        }
        if !self.stage.rules.waves.is_empty() {
            line["waves"] = self.stage.waves_come().into();
        }
        for instance in &self.stage.circuits.instances {
            line["circuits"][instance.id.as_str()] = circuit_state(instance);
        }
        for (key, value) in &self.stage.variables {
            line["variables"][&key[VARIABLE_PREFIX.len()..]] = plain_value(value);
        }
        if !self.stage.shots.is_empty() {
            let shot = |shot: &Shot| json!({ "at": point(shot.at), "by": self.stage.bodies[shot.shooter as usize].id });
            line["shots"] = self.stage.shots.iter().map(shot).collect();
        }
        for agent in self
            .agents
            .iter()
            .filter(|agent| agent.mind.can_think(&self.stage) && !self.body_of(agent).is_present())
        {
            let state = &mut line["minds"][agent.mind.id(&self.stage).as_str()];
            state["active"] = agent.task.active().map(|id| id.as_str()).collect();
            self.add_speech(agent, state);
        }
        self.add_adventure_state(&mut line);
        line
    }

    fn agent_state(&self, agent: &Agent, body: &Body) -> Value {
        let (mind, perception) = (&agent.mind, &agent.mind.perception);
        let mut state = json!({
            "id": body.id,
            "at": point(body.at),
            "facing": plain_number(body.facing),
            "health": plain_number(body.health),
            "active": agent.task.active().collect::<Vec<_>>(),
            "sees": perception.in_sight().map(|percept| self.stage.id_of(percept.thing)).collect::<Vec<_>>(),
            "heard": perception.heard.map(|clue| point(clue.at)),
            "awareness": plain_number(perception.awareness),
            "cue": mind.cue.map(|shown| Cue::KEYWORDS[shown.cue as usize]),
        });
        if let Some(squad) = body.squad {
            state["squad"] = squad.into();
            state["leader"] = self.stage.is_leader(mind.body).into();
        }
        if let Some(group) = body.group {
            state["group"] = group.number.into();
        }
        if let Some(method) = mind.following {
            state["follow"] = method.keyword().into();
        }
        if !body.traits.tags.is_empty() {
            state["tags"] = json!(body.traits.tags);
        }
        self.add_speech(agent, &mut state);
        state
    }

    fn add_speech(&self, agent: &Agent, state: &mut Value) {
        if let Some(speech) = agent.mind.speech.as_ref().filter(|speech| speech.until > self.tick()) {
            state["says"] = speech.text.as_ref().into();
        }
    }

    fn prop_state(&self, plan: &PropPlan, prop: &Prop) -> Value {
        let mut state = json!({ "on": prop.on });
        if prop.is_broken {
            state["broken"] = true.into();
        }
        if prop.is_locked {
            state["locked"] = true.into();
        }
        if plan.can_move() {
            state["at"] = point(prop.at);
        }
        if plan.is_item() {
            state["carrier"] = prop.carrier.map(|body| self.stage.bodies[body as usize].id.as_str()).into();
        }
        state
    }
}

fn circuit_state(instance: &Instance) -> Value {
    let circuit = instance.circuit();
    let entry = |node: u32| (circuit.id_of(node).as_str(), instance.board.value(node));
    let ports = |role| circuit.ports_of(role).map(|port| entry(port.node)).collect::<Value>();
    let notifying = (0..circuit.node_count() as u32).filter(|&node| circuit.notifies(node));
    json!({
        "inputs": ports(Role::Input),
        "outputs": ports(Role::Output),
        "notify": notifying.map(entry).collect::<Value>(),
    })
}

fn player_state(body: &Body) -> Value {
    json!({
        "at": point(body.at),
        "facing": plain_number(body.facing),
        "health": plain_number(body.health),
        "in_light": body.is_lit(),
    })
}
