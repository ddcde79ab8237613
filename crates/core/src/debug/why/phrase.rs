//! An evaluation in words.

use super::{Inquiry, thought::Thought};
use crate::{
    debug::{Observer, Simulation, words},
    expr::{Value, Variable},
    tree::{Evaluation, Subject},
};

impl<S: Simulation> Inquiry<'_, S> {
    /// "`awareness > 0.8` was false (0.35)".
    pub(super) fn phrase(&self, thought: &Thought<S>, evaluation: &Evaluation) -> String {
        let text = plain_phrase(thought, evaluation);
        match self.nulls(thought, evaluation) {
            Some(nulls) => format!("{text}, as {nulls}"),
            None => text,
        }
    }

    /// "it has never sensed the player, so the distance is null".
    pub(super) fn nulls(&self, thought: &Thought<S>, evaluation: &Evaluation) -> Option<String> {
        let null = |(function, entity): &(&str, crate::id::Id)| {
            format!("{}, so the {function} is null", S::Observer::why_unplaced(self, thought, entity))
        };
        let nulls: Vec<_> = evaluation.unplaced.iter().map(null).collect();
        (!nulls.is_empty()).then(|| words::listed(&nulls))
    }
}

/// "`a` = 1, `b` = 2".
pub(super) fn reads<S: Simulation>(thought: &Thought<S>, evaluation: &Evaluation) -> String {
    let condition = condition_of(evaluation);
    let named = |(variable, value): &(Variable, Value)| {
        let key = thought.tree().key_name(*variable);
        let own_name = key.rsplit('/').next().unwrap_or(key).to_lowercase();
        let is_renamed = !condition.is_empty() && !condition.to_lowercase().contains(&own_name);
        let aside = if is_renamed { ", shared with the subtree under another name" } else { "" };
        format!("`{key}` = {}{aside}", shown(value, condition))
    };
    evaluation.reads.iter().map(named).collect::<Vec<_>>().join(", ")
}

fn condition_of(evaluation: &Evaluation) -> &str {
    if let Subject::Condition { text, .. } = &evaluation.subject { text } else { "" }
}

/// 0.7999 must not be rounded to the 0.8 that it is compared with.
fn shown(value: &Value, condition: &str) -> String {
    match value {
        Value::Number(number) if condition.contains(&value.to_string()) => number.to_string(),
        _ => value.to_string(),
    }
}

fn plain_phrase<S: Simulation>(thought: &Thought<S>, evaluation: &Evaluation) -> String {
    let name_of = |variable: &Variable| thought.tree().key_name(*variable);
    let all = || reads(thought, evaluation);
    match (&evaluation.subject, &evaluation.reads[..]) {
        (Subject::Condition { text, holds, measured: Some(value), .. }, reads) => {
            let from = if reads.is_empty() { String::new() } else { format!(", from {}", all()) };
            format!("`{text}` was {holds} ({}{from})", shown(value, text))
        }
        (Subject::Condition { text, holds, .. }, []) => format!("`{text}` was {holds}"),
        // The one key's value would be taken for the cause.
        (Subject::Condition { text, holds, .. }, [_]) if !evaluation.unplaced.is_empty() => {
            format!("`{text}` was {holds}")
        }
        (Subject::Condition { text, .. }, [(variable, value)]) if name_of(variable) == text.trim() => {
            format!("`{text}` was {value}")
        }
        (Subject::Condition { text, holds, has_one_key: true, .. }, [(_, value)]) if !text.contains('(') => {
            format!("`{text}` was {holds} ({})", shown(value, text))
        }
        (Subject::Condition { text, holds, .. }, _) => format!("`{text}` was {holds} ({})", all()),
        (Subject::Parameter { name: "with", value }, []) => format!("it was given {value}"),
        (Subject::Parameter { name: "with", value }, _) => format!("it was given {value} ({})", all()),
        (Subject::Parameter { name, value }, []) => format!("its {name} was {value}"),
        (Subject::Parameter { name, value }, [(variable, read)]) if read == value => {
            format!("its {name} was {value}, from `{}`", name_of(variable))
        }
        (Subject::Parameter { name, value }, _) => format!("its {name} was {value} ({})", all()),
    }
}
