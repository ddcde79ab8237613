//! Archetypes, and how an agent's own fields merge over one.

use std::sync::Arc;

use serde_json::Value as Plain;

use crate::{
    document::{
        Document, FileKind, Json, Problems, Report, check, check_header, id_fault, misspelling_of, quoted,
    },
    expr::Value,
    id::Id,
    project::Loader,
    tree::Tree,
    world::{Mind, format::archetype_shape},
};

#[derive(Default)]
pub(crate) struct Archetype {
    /// Checked, with no defaults filled in.
    pub fields: Plain,
    /// `Some(None)` is a tree with errors.
    pub tree: Option<Option<Arc<Tree<Mind>>>>,
    pub blackboard: Vec<(Id, Value)>,
}

impl Loader<'_> {
    /// `json` is the root of `document`, or an archetype inline in the agent `owner`.
    pub(crate) fn archetype(
        &mut self,
        document: &Document,
        json: &Json,
        owner: Option<&str>,
        problems: &mut Problems,
    ) -> Option<Archetype> {
        let mut report = problems.about(&document.source);
        check_header(json, Some(FileKind::Archetype), owner.is_some(), &mut report)?;
        let fields = check(json, &archetype_shape(), "the archetype", &mut report)?;
        if ["image", "attack", "attacks"].into_iter().any(|field| json.get(field).is_some()) {
            self.archetypes_with_images.push((document.source.clone(), json.clone()));
        }
        let blackboard = read_blackboard(&fields, json, &mut report);
        let owner = owner.map_or("archetype".to_owned(), |owner| format!("{owner}.archetype"));
        let tree = json
            .get("tree")
            .map(|tree| fields.get("tree").and_then(|_| self.tree(document, tree, &owner, problems)));
        if let Some(Some(tree)) = &tree {
            check_against_tree(json, tree, &mut problems.about(&document.source));
        }
        Some(Archetype { fields, tree, blackboard })
    }
}

/// The starting values that an agent or archetype gives. `call/key` reaches into a subtree.
pub(super) fn read_blackboard(checked: &Plain, owner: &Json, report: &mut Report) -> Vec<(Id, Value)> {
    let mut values = Vec::new();
    for member in owner.get("blackboard").map_or(&[][..], Json::members) {
        if let Some(fault) = member.key.split('/').find_map(id_fault) {
            let remedy = "use a plain name: keys with a dot are the engine's";
            report.error(
                member.key_span,
                format!("{} cannot be a key: {fault}", quoted(&member.key)),
                remedy,
            );
        } else if let Some(plain) = checked["blackboard"].get(&member.key) {
            values.push((member.key.as_str().into(), Value::from_plain(plain)));
        }
    }
    values
}

/// Holds the starting values that an agent or archetype gives against the tree that they are for.
pub(super) fn check_against_tree(owner: &Json, tree: &Tree<Mind>, report: &mut Report) {
    for member in
        owner.get("blackboard").map_or(&[][..], Json::members).iter().filter(|member| member.key != "note")
    {
        let value = Value::from_plain(&member.value.to_plain());
        let (key, given) = (quoted(&member.key), value.value_type());
        if let Some(&declared) =
            tree.key_types.get(&member.key).filter(|&&declared| !given.may_be(&[declared]))
        {
            let message =
                format!("the tree {} declares {key} to hold {declared}, not {given}", quoted(tree.name()));
            report.error(member.value.span, message, format!("write {}", declared.spelling_for(&value)));
        } else if tree.keys.slot(&member.key).is_none()
            && let Some(meant) = misspelling_of(&member.key, tree.keys.names().iter().map(Id::as_str))
        {
            // Any other unused key may be for a tree that the agent is given later.
            report.warning(
                member.key_span,
                format!("the tree {} has no key {key}", quoted(tree.name())),
                format!("did you mean {}?", quoted(meant)),
            );
        }
    }
}

/// As [`merge`], but a look that is given without an image replaces the image beneath, which would hide it.
pub(super) fn merge_traits(base: &mut Plain, over: &Plain) {
    if let Some(base) =
        base.as_object_mut().filter(|_| over.get("look").is_some() && over.get("image").is_none())
    {
        base.remove("image");
    }
    merge(base, over);
}

/// Objects merge, and anything else replaces.
pub(super) fn merge(base: &mut Plain, over: &Plain) {
    match (base, over) {
        (Plain::Object(base), Plain::Object(over)) => {
            for (key, value) in over.iter() {
                merge(base.entry(key).or_insert(Plain::Null), value);
            }
        }
        (base, over) => *base = over.clone(),
    }
}
