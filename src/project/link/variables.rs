//! Reads a level's variables.

use serde_json::Value as Plain;

use crate::{
    document::{Json, Report, did_you_mean, id_fault, quoted},
    expr::Value,
    id::Id,
    tree::SharedTypes,
    world::variable_key,
};

/// `plain` is the level's `variables`, checked.
pub(super) fn read(plain: &Plain, level: &Json, report: &mut Report) -> Vec<(Id, Value)> {
    let mut variables = Vec::new();
    for member in level.get("variables").map_or(&[][..], Json::members) {
        if let Some(fault) = id_fault(&member.key) {
            let message = format!("{} cannot be a variable's name: {fault}", quoted(&member.key));
            report.error(member.key_span, message, "use a plain name such as score, with no var. before it");
        } else if let Some(start) = plain.get(&member.key) {
            variables.push((Id::from(member.key.as_str()), Value::from_plain(start)));
        }
    }
    let names = variables.iter().map(|(name, _)| name.as_str());
    for json in level.items_of("carry") {
        if let Some(name) = json.as_str().filter(|&name| names.clone().all(|known| known != name)) {
            report.error(
                json.span,
                format!("the level has no variable {}", quoted(name)),
                did_you_mean(name, names.clone()),
            );
        }
    }
    variables
}

/// A variable that starts as a number, a text or a boolean stays one. Any other may hold anything.
pub(super) fn types(variables: &[(Id, Value)]) -> SharedTypes {
    let plain = variables
        .iter()
        .filter(|(_, start)| matches!(start, Value::Bool(_) | Value::Number(_) | Value::Text(_)));
    plain.map(|(name, start)| (variable_key(name).to_string(), start.value_type())).collect()
}
