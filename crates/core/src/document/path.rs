//! The way to an object within a file, which outlasts edits around it.

use super::{Json, Span};

/// The way from the top of a file to an object in it.
#[derive(Clone, Debug, PartialEq)]
pub struct JsonPath(Vec<Step>);

#[derive(Clone, Debug, PartialEq)]
enum Step {
    Field(String),
    /// The item with this id, which stays right when others are added around it.
    Id(String),
    Index(usize),
}

impl JsonPath {
    /// To the value at `span`.
    pub fn to(file: &Json, span: Span) -> Self {
        let mut path = Vec::new();
        let mut json = file;
        while json.span != span {
            let is_before = |other: &Json| other.span.end <= span.start;
            let index = json.items().partition_point(is_before);
            let item = json.items().get(index).map(|item| {
                (item.text_of("id").map_or(Step::Index(index), |id| Step::Id(id.to_owned())), item)
            });
            let member = json.members().iter().find(|member| !is_before(&member.value));
            let Some((step, inner)) =
                item.or(member.map(|member| (Step::Field(member.key.clone()), &member.value)))
            else {
                break;
            };
            path.push(step);
            json = inner;
        }
        Self(path)
    }

    /// The field of the file that it leads into.
    pub fn field(&self) -> &str {
        if let Some(Step::Field(name)) = self.0.first() { name } else { "" }
    }

    /// The object that it leads to, within the value of [`Self::field`].
    pub fn within<'a>(&self, field: &'a Json) -> Option<&'a Json> {
        let follow = |json: &'a Json, step: &Step| match step {
            Step::Field(name) => json.get(name),
            _ => json.items().get(step.place_in(json)?),
        };
        self.0.iter().skip(1).try_fold(field, follow).filter(|found| found.is_object())
    }

    /// As [`within`](Self::within), to change it.
    pub fn within_mut<'a>(&self, field: &'a mut Json) -> Option<&'a mut Json> {
        self.value_mut(field).filter(|found| found.is_object())
    }

    /// The same, whatever kind of value it leads to.
    pub fn value_mut<'a>(&self, field: &'a mut Json) -> Option<&'a mut Json> {
        let follow = |json: &'a mut Json, step: &Step| match step {
            Step::Field(name) => json.get_mut(name),
            _ => step.place_in(json).and_then(|place| json.items_mut()?.get_mut(place)),
        };
        self.0.iter().skip(1).try_fold(field, follow)
    }
}

impl Step {
    fn place_in(&self, list: &Json) -> Option<usize> {
        match self {
            Self::Field(_) => None,
            Self::Id(id) => list.items().iter().position(|item| item.text_of("id") == Some(id)),
            Self::Index(index) => Some(*index),
        }
    }
}
