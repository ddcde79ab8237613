//! One tick of one agent's tree, run again with tracing on.

use crate::{
    expr::{Value, Variable},
    history::Recording,
    id::Id,
    tree::{Evaluation, Happening, Host, Status, Subject, Tree, TreeEvent},
    world::{Agent, Event, Mind, World},
};

pub(super) struct Thought {
    pub tick: u64,
    /// What there was to sense.
    pub before: World,
    pub after: World,
    pub index: usize,
    pub events: Vec<TreeEvent>,
    /// What the whole step reported.
    pub outcomes: Vec<Event>,
}

/// An evaluation, and its place among the thought's events.
pub(super) type Evaluated<'a> = (usize, &'a Evaluation);

impl Thought {
    pub fn new(recording: &Recording, agent: &Id, tick: u64) -> Option<Self> {
        let mut before = recording.world_at(tick.checked_sub(1).filter(|&tick| tick >= recording.start())?);
        let mut after = before.clone();
        let index = before.agents.iter().position(|known| before.body_of(known).id == *agent)?;
        let (outcomes, mut traces) = recording.redo_step(&mut after, &|other, _| other == index);
        // The tick's inputs take effect before anyone thinks.
        before.apply(recording.inputs_at(tick - 1));
        Some(Self { tick, before, after, index, events: traces.pop()?.events, outcomes })
    }

    pub fn agent(&self) -> &Agent {
        &self.after.agents[self.index]
    }

    pub fn tree(&self) -> &Tree<Mind> {
        self.agent().task.tree()
    }

    pub fn id(&self, node: u32) -> &Id {
        &self.tree().labels[node as usize].id
    }

    pub fn type_of(&self, node: u32) -> &'static str {
        self.tree().labels[node as usize].type_name
    }

    pub fn key_name(&self, variable: Variable) -> &str {
        match variable {
            Variable::Slot(slot) => &self.tree().keys.names()[slot as usize],
            Variable::Shared(index) => self.tree().keys.shared_name(index),
            Variable::Host(index) => Mind::KEYS[index as usize].name,
        }
    }

    fn happenings(&self, node: u32) -> impl DoubleEndedIterator<Item = &Happening> {
        self.events.iter().filter(move |event| event.node == node).map(|event| &event.what)
    }

    pub fn has(&self, node: u32, what: &Happening) -> bool {
        self.happenings(node).any(|happening| happening == what)
    }

    /// `None` if it was not ticked.
    pub fn result(&self, node: u32) -> Option<Status> {
        self.happenings(node).rev().find_map(|what| match what {
            Happening::Returned(status) => Some(*status),
            _ => None,
        })
    }

    /// What the node itself gave as its reason.
    pub fn reason(&self, node: u32) -> Option<&str> {
        self.happenings(node).find_map(|what| match what {
            Happening::Reason(reason) => Some(reason.as_str()),
            _ => None,
        })
    }

    pub fn score(&self, node: u32) -> Option<f64> {
        self.happenings(node).find_map(|what| match what {
            Happening::Scored(score) => Some(*score),
            _ => None,
        })
    }

    /// The evaluation that gave a child its score, unless that is a constant.
    pub fn scoring(&self, node: u32) -> Option<Evaluated<'_>> {
        let is_score = |event: &TreeEvent| event.node == node && matches!(event.what, Happening::Scored(_));
        let before = self.events.iter().position(is_score)?.checked_sub(1)?;
        match &self.events[before].what {
            Happening::Evaluated(evaluation)
                if matches!(evaluation.subject, Subject::Parameter { name: "score", .. }) =>
            {
                Some((before, evaluation))
            }
            _ => None,
        }
    }

    /// The shared keys that a node read by a name of its own choosing.
    pub fn shared_reads(&self, node: u32) -> impl Iterator<Item = (&Id, &Value)> {
        self.happenings(node).filter_map(|what| match what {
            Happening::ReadShared { key, value } => Some((key, value)),
            _ => None,
        })
    }

    pub fn is_running(&self, node: u32) -> bool {
        self.agent().task.running_nodes().any(|running| running == node)
    }

    pub fn evaluations(&self, node: u32) -> impl Iterator<Item = Evaluated<'_>> {
        self.events.iter().enumerate().filter_map(move |(place, event)| match &event.what {
            Happening::Evaluated(evaluation) if event.node == node => Some((place, &**evaluation)),
            _ => None,
        })
    }

    /// The last condition that the node tested: its own, or else its `while`.
    pub fn condition(&self, node: u32) -> Option<(Evaluated<'_>, bool)> {
        let tested = self.evaluations(node).filter_map(|evaluated| match evaluated.1.subject {
            Subject::Condition { holds, .. } => Some((evaluated, holds)),
            Subject::Parameter { .. } => None,
        });
        tested.last()
    }

    /// In the order that they answered.
    pub fn ticked_children(&self, node: u32) -> Vec<u32> {
        let children = self.tree().children_of(node);
        let answers = self.events.iter().filter(|event| matches!(event.what, Happening::Returned(_)));
        answers.map(|event| event.node).filter(|node| children.contains(node)).collect()
    }

    /// "`awareness > 0.8` was false (0.35)".
    pub fn phrase(&self, evaluation: &Evaluation) -> String {
        let condition = if let Subject::Condition { text, .. } = &evaluation.subject { &**text } else { "" };
        // 0.7999 must not be rounded to the 0.8 that it is compared with.
        let shown = |value: &Value| match value {
            Value::Number(number) if condition.contains(&value.to_string()) => number.to_string(),
            _ => value.to_string(),
        };
        let named = |(variable, value): &(Variable, Value)| {
            let key = self.key_name(*variable);
            let own_name = key.rsplit('/').next().unwrap_or(key).to_lowercase();
            let is_renamed = !condition.is_empty() && !condition.to_lowercase().contains(&own_name);
            let aside = if is_renamed { ", shared with the subtree under another name" } else { "" };
            format!("`{key}` = {}{aside}", shown(value))
        };
        let all = || evaluation.reads.iter().map(named).collect::<Vec<_>>().join(", ");
        match (&evaluation.subject, &evaluation.reads[..]) {
            (Subject::Condition { text, holds, .. }, []) => format!("`{text}` was {holds}"),
            (Subject::Condition { text, .. }, [(variable, value)])
                if self.key_name(*variable) == text.trim() =>
            {
                format!("`{text}` was {value}")
            }
            (Subject::Condition { text, holds, has_one_key: true }, [(_, value)]) => {
                format!("`{text}` was {holds} ({})", shown(value))
            }
            (Subject::Condition { text, holds, .. }, _) => format!("`{text}` was {holds} ({})", all()),
            (Subject::Parameter { name: "with", value }, []) => format!("it was given {value}"),
            (Subject::Parameter { name: "with", value }, _) => format!("it was given {value} ({})", all()),
            (Subject::Parameter { name, value }, []) => format!("its {name} was {value}"),
            (Subject::Parameter { name, value }, [(variable, read)]) if read == value => {
                format!("its {name} was {value}, from `{}`", self.key_name(*variable))
            }
            (Subject::Parameter { name, value }, _) => format!("its {name} was {value} ({})", all()),
        }
    }
}
