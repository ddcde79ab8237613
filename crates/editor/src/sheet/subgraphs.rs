//! Edits that move a part of the graph on the canvas into a file of its own.

use std::collections::BTreeSet;

use serde_json::json;

use super::Sheet;
use crate::{
    Project,
    document::Json,
    drafts::{Change, Content},
    graph_edit::{self, Refusal, id_of, states},
    kinds::full_name,
    project::parse,
    tree::SUBTREE,
};

impl Sheet {
    /// One step. `split` is given the graph and the new one's name, and gives the new one. Gives its full name.
    fn split(
        &mut self,
        project: &mut dyn Project,
        wanted: &str,
        split: impl FnOnce(&mut Json, &str) -> Result<Json, Refusal>,
    ) -> Result<String, Refusal> {
        let kind = self.kind().file_kind();
        let (new, mut change) = (project.new_file(kind, wanted)?, Change::default());
        let (store, graphs) = project.drafts_mut();
        let root = graphs.edit_within(store, &mut change, &self.name, |root| split(root, &new.name))?;
        let file = store.reserve(&new.path, new.format);
        change.write(store, file, Content::new(root));
        store.commit(change);
        graphs.follow(store);
        self.refresh(project);
        Ok(full_name(kind, &new.name))
    }

    /// Moves a branch into a tree of its own, which shares every key that the branch uses. Gives its name.
    pub(crate) fn extract(&mut self, project: &mut dyn Project, id: &str) -> Result<String, Refusal> {
        let root = project.graphs().require(&self.name)?.root();
        let mut branch =
            graph_edit::find(root, id).cloned().ok_or_else(|| format!("There is no node {id}."))?;
        let inherited = project.vocabulary().child_field_names();
        for field in &inherited {
            branch.remove(field);
        }
        let inside = graph_edit::branch(&branch);
        let mut targets =
            inside.iter().flat_map(|node| node.items_of("transitions")).filter_map(|it| it.text_of("to"));
        if let Some(target) = targets.find(|&to| inside[1..].iter().all(|node| id_of(node) != to)) {
            return Err(format!(
                "A state in {id} has a transition to {target}, which a subtree could not reach."
            ));
        }
        let alone = parse("branch", &json!({ "kind": "tree", "root": branch.to_plain() }).into())?;
        let compiled = project.compile(&[(&self.name, &alone)]).pop().and_then(|compiled| compiled.valid);
        let (_, mut keys) =
            compiled.ok_or("Mend this branch's problems first: it is not clear which keys it uses.")?;
        keys.retain(|key| !key.contains('/'));
        let gone: BTreeSet<_> =
            graph_edit::branch(&branch).into_iter().skip(1).map(|node| id_of(node).to_owned()).collect();
        let kind = self.kind();
        self.split(project, id, |tree, name| {
            let mut call = json!({ "id": id, "type": SUBTREE, "tree": name });
            if !keys.is_empty() {
                call["with"] = keys.iter().map(|key| (key.as_str(), format!("${key}"))).collect();
            }
            graph_edit::replace(tree, id, call.into(), &inherited)?;
            // What led to a state inside the branch now leads to the whole.
            states::follow_ids(tree, &gone.iter().map(|state| (state.clone(), id.to_owned())).collect());
            graph_edit::set_collapsed(tree, id, false)?;
            graph_edit::delete(tree, &gone)?;
            let mut subtree = kind.blank(name);
            graph_edit::attach_top(&mut subtree, branch)?;
            Ok(subtree)
        })
    }

    /// The full name of the graph that a node stands for, and whether that was written inline until now.
    pub(crate) fn graph_within(
        &mut self,
        project: &mut dyn Project,
        id: &str,
    ) -> Result<(String, bool), Refusal> {
        let (kind, field) = (self.kind().file_kind(), self.kind().reference_field());
        let reference = graph_edit::find(project.graphs().require(&self.name)?.root(), id)
            .and_then(|node| node.get(field));
        if let Some(name) = reference.and_then(Json::as_str) {
            return Ok((full_name(kind, name), false));
        }
        let inline = reference.filter(|it| it.is_object()).cloned();
        let inline = inline.ok_or_else(|| format!("Give this node's {field} a name first."))?;
        let name = self.split(project, id, |root, name| {
            graph_edit::set_field(root, id, &[field], Some(name.into()))?;
            let mut inner = Json::from(inline.value);
            graph_edit::set_tree_field(&mut inner, &["kind"], Some(kind.keyword().into()))?;
            Ok(inner)
        })?;
        Ok((name, true))
    }
}
