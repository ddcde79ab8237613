//! Where a tree or a circuit stands inside a level or an archetype, so that the editor can save it back there.

use super::Origin;
use crate::document::Json;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct InlineGraph {
    pub origin: Origin,
    path: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
enum Step {
    Field(String),
    /// The item with this id, which stays right when others are added around it.
    Id(String),
    Index(usize),
}

impl InlineGraph {
    /// `tree` must lie within `file`.
    pub(super) fn new(origin: Origin, file: &Json, tree: &Json) -> Self {
        let mut path = Vec::new();
        let mut json = file;
        while json.span != tree.span {
            let is_before = |other: &Json| other.span.end <= tree.span.start;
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
        Self { origin, path }
    }

    /// The tree in a fresh reading of its file.
    pub fn within<'a>(&self, file: &'a mut Json) -> Option<&'a mut Json> {
        let follow = |json: &'a mut Json, step: &Step| match step {
            Step::Field(name) => json.get_mut(name),
            Step::Id(id) => json.items_mut()?.iter_mut().find(|item| item.text_of("id") == Some(id)),
            Step::Index(index) => json.items_mut()?.get_mut(*index),
        };
        self.path.iter().try_fold(file, follow).filter(|tree| tree.is_object())
    }
}
