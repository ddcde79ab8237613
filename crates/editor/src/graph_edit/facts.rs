//! A planner's facts, which its goals and actions name.

use super::{Refusal, find_mut};
use crate::document::{Json, quoted};

/// Gives a fact under a planner's `facts` another name, also where its goals and actions use it.
pub fn rename_fact(tree: &mut Json, planner: &str, old: &str, new: &str) -> Result<(), Refusal> {
    let mut maps = Vec::new();
    for member in find_mut(tree, planner)?.members_mut().into_iter().flatten() {
        if member.key.eq_ignore_ascii_case("facts") {
            maps.push(&mut member.value);
        } else if ["goals", "children"].iter().any(|list| member.key.eq_ignore_ascii_case(list)) {
            let fields =
                member.value.items_mut().into_iter().flatten().filter_map(Json::members_mut).flatten();
            let is_facts =
                |name: &str| ["wants", "needs", "gives"].iter().any(|it| name.eq_ignore_ascii_case(it));
            maps.extend(fields.filter(|field| is_facts(&field.key)).map(|field| &mut field.value));
        }
    }
    let has = |map: &Json, name: &str| map.members().iter().any(|member| member.key == name);
    if maps.iter().any(|map| has(map, old) && has(map, new)) {
        return Err(format!("A goal or an action names both {} and {}.", quoted(old), quoted(new)));
    }
    for member in maps.into_iter().filter_map(Json::members_mut).flatten().filter(|member| member.key == old)
    {
        new.clone_into(&mut member.key);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_fact_is_renamed_in_its_own_planner_and_never_over_another() {
        let file = |fact: &str| {
            let inner = json!({ "id": "inner", "type": "planner", "needs": { fact: false, "safe": true }, "facts": { "fed": "false" } });
            let eat = json!({ "id": "eat", "type": "wait", "Gives": { fact: true } });
            json!({ "root": { "id": "plan", "type": "planner", "facts": { fact: "fed > 0" },
                "goals": [{ "id": "fed", "wants": { fact: true } }], "children": [eat, inner] } })
        };
        let mut tree = Json::from(file("fed"));
        assert!(rename_fact(&mut tree, "plan", "fed", "safe").is_err());
        assert_eq!(rename_fact(&mut tree, "plan", "fed", "full"), Ok(()));
        assert_eq!(tree.to_plain(), file("full"));
    }
}
