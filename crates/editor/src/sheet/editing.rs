//! Edits to the graph on the canvas. Each is one undoable step, or changes nothing and says why.

use std::collections::BTreeSet;

use egui::Pos2;
use serde_json::{Value as Plain, json};

use super::Sheet;
use crate::{
    Attachment, Layout, Plan, Project,
    canvas::Graph,
    document::{Field, Json, Shape},
    graph_edit::{self, Refusal, id_of},
    kinds::Shown,
    link::NodeDescription,
    project::Shelf,
    widgets::starting_value,
};

/// Writes down where each node is drawn.
fn pin_all(root: &mut Json, graph: &Graph) -> Result<(), Refusal> {
    let nodes = graph.cards.iter().filter(|card| card.badge.is_some());
    graph_edit::pin(root, nodes.map(|card| (card.id.as_str(), graph.flow.anchor(card.rect))))
}

/// A new node, with a starting value for each parameter that it cannot do without.
fn new_node(project: &dyn Project, node_type: &NodeDescription) -> Json {
    let blank = |field: &Field| match &field.shape {
        Shape::Key => json!("key"),
        Shape::Expression => json!("true"),
        shape => starting_value(shape),
    };
    let required = node_type.fields.iter().filter(|field| field.required);
    let required =
        required.map(|field| (field.name, project.starting_value(field).unwrap_or_else(|| blank(field))));
    Plain::from_iter([("type", json!(node_type.name))].into_iter().chain(required)).into()
}

impl Sheet {
    pub(crate) fn edit<T>(
        &mut self,
        project: &mut dyn Project,
        layout: Layout,
        edit: impl FnOnce(&mut Json) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let (store, graphs) = project.drafts_mut();
        let result = graphs.edit(store, &self.name, None, |root| {
            if layout == Layout::Automatic {
                return edit(root);
            }
            let original = root.clone();
            pin_all(root, &self.graph)?;
            let pinned = root.clone();
            let result = edit(root)?;
            if *root == pinned {
                *root = original;
            }
            Ok(result)
        });
        if layout != Layout::Automatic {
            self.canvas.keeps_fitting = layout == Layout::KeptInView;
        }
        self.refresh(project);
        result
    }

    /// Selects the node that the plan makes.
    pub(crate) fn apply(&mut self, project: &mut dyn Project, plan: Plan) -> Result<(), Refusal> {
        if let Some(id) = self.edit(project, plan.layout, plan.edit)? {
            self.canvas.selection = [id].into();
        }
        Ok(())
    }

    pub(crate) fn create(
        &mut self,
        project: &mut dyn Project,
        type_name: &str,
        attachment: Attachment,
        at: Pos2,
    ) -> Result<(), Refusal> {
        let node_type = NodeDescription::find(self.kind().types(project.vocabulary()), type_name);
        let node = new_node(project, node_type.ok_or_else(|| format!("There is no node type {type_name}."))?);
        let root = project.graphs().require(&self.name)?.root();
        let plan = self.kind().attach(
            Shown { root, graph: &self.graph, library: &Shelf(project) },
            node,
            attachment,
            at,
        );
        self.apply(project, plan)
    }

    /// Selects a node and brings it into view, expanding whatever hides it.
    pub(crate) fn reveal(&mut self, project: &mut dyn Project, id: &str) -> Result<(), Refusal> {
        if self.graph.index_of(id).is_none() {
            self.edit(project, Layout::Automatic, |root| {
                let above: Vec<_> =
                    graph_edit::ancestors(root, id).map(|node| id_of(node).to_owned()).collect();
                for node in above {
                    graph_edit::set_collapsed(root, &node, false)?;
                }
                Ok(())
            })?;
        }
        if let Some(card) = self.graph.index_of(id) {
            self.canvas.selection = [id.to_owned()].into();
            self.canvas.reveal(&self.graph.cards[card]);
        }
        Ok(())
    }

    /// The selection, with all that its collapsed nodes hide.
    pub(crate) fn whole_selection(&self, project: &dyn Project) -> BTreeSet<String> {
        let mut ids = self.canvas.selection.clone();
        if let Some(root) = self.draft(project).map(|draft| draft.root()) {
            let folded =
                graph_edit::collapsed(root).into_iter().filter(|id| self.canvas.selection.contains(*id));
            let hidden = folded.filter_map(|id| graph_edit::find(root, id)).flat_map(graph_edit::branch);
            ids.extend(hidden.map(|node| id_of(node).to_owned()));
        }
        ids
    }

    /// Adds all that the selection leads to.
    pub(crate) fn select_downstream(&mut self) {
        let (graph, selection) = (&self.graph, &mut self.canvas.selection);
        let below: Vec<_> = selection
            .iter()
            .filter_map(|id| graph.index_of(id))
            .flat_map(|card| graph.downstream(card))
            .collect();
        selection.extend(below.into_iter().map(|card| graph.cards[card].id.clone()));
    }

    pub(crate) fn delete(&mut self, project: &mut dyn Project) -> Result<(), Refusal> {
        let ids = self.whole_selection(project);
        self.edit(project, Layout::Kept, |root| graph_edit::delete(root, &ids))?;
        // A note's id is its place in the list, which another has now taken.
        self.canvas.selection.clear();
        Ok(())
    }

    /// The selection, as the clipboard holds it.
    pub fn copied(&self, project: &dyn Project) -> Result<String, Refusal> {
        let mut root = project.graphs().require(&self.name)?.root().clone();
        pin_all(&mut root, &self.graph)?;
        graph_edit::copy(&root, &self.whole_selection(project))
    }

    pub(crate) fn paste(&mut self, project: &mut dyn Project, text: &str, at: Pos2) -> Result<(), Refusal> {
        let ids = self.edit(project, Layout::Kept, |root| graph_edit::paste(root, text, at))?;
        self.canvas.selection = ids.into_iter().collect();
        Ok(())
    }

    pub(crate) fn duplicate(&mut self, project: &mut dyn Project) -> Result<(), Refusal> {
        let chosen = self.graph.cards.iter().filter(|card| self.canvas.selection.contains(&card.id));
        let rects: Vec<_> = chosen.map(|card| card.rect).collect();
        let Some(&first) = rects.first() else { return Ok(()) };
        let at = self.graph.flow.anchor(first) + self.graph.way_to_free_room(&rects);
        let text = self.copied(project)?;
        self.paste(project, &text, at)
    }
}
