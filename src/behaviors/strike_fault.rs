//! Why an agent cannot strike its target.

use crate::{
    expr::Value,
    tree::{Param, Status, Tick},
    world::{Mind, OwnBody, Perceiver, format::Attack},
};

pub(super) fn fail(target: &Param<Value>, attack: &Attack, tick: &mut Tick<Mind>) -> Status {
    if tick.is_explained() {
        let target = target.get(tick).unwrap_or_default();
        tick.explain_with(|tick| fault(&target, attack, tick));
    }
    Status::Failure
}

fn fault(target: &Value, attack: &Attack, tick: &Tick<Mind>) -> String {
    let (me, stage) = (tick.me(), tick.world);
    let (at, radius) = match target {
        Value::Null => return "it has no target".to_owned(),
        Value::Point(at) => (*at, 0.0),
        Value::Entity(id) => match tick.percept_of(id) {
            Some(percept) if percept.is_in_sight() => {
                let radius = percept.radius();
                let since = percept.position_on(tick.now());
                (if me.reaches(attack, since, radius) { percept.position() } else { since }, radius)
            }
            _ => return "its target is not in sight".to_owned(),
        },
        other => return format!("it cannot strike {other}"),
    };
    if !me.reaches(attack, at, radius) {
        let gap = Value::from(me.at.distance(at) - me.radius() - radius);
        format!("its target is not within reach: the gap is {gap} m, and it reaches {} m", attack.reach)
    } else if matches!(target, Value::Point(_)) && stage.solid().is_clear(me.at, at, 0.0) {
        format!("it cannot strike {target}")
    } else if stage.map.solid.is_clear(me.at, at, 0.0) && !stage.solid().is_clear(me.at, at, 0.0) {
        "a closed door is in the way".to_owned()
    } else {
        "a wall is in the way".to_owned()
    }
}
