//! The graph on the canvas: which it is, how it is viewed, and the way back to others.

mod editing;
mod placing;
mod subgraphs;
mod view;

use std::{collections::BTreeMap, sync::Arc};

use egui::Pos2;

use crate::{
    Place, Project,
    canvas::{Canvas, Graph, Hit},
    document::{Document, Json},
    graph_edit::{self, Refusal, states},
    kinds::{self, GraphKind, View},
    project::{OpenGraph, Shelf},
};

/// The graph on the canvas.
#[derive(Debug, Default)]
pub struct Sheet {
    /// Its full name, or empty while there is none.
    pub name: String,
    /// Its view and its selection.
    pub canvas: Canvas,
    /// Its cards and wires.
    pub graph: Arc<Graph>,
    view: View,
    is_following: bool,
    /// With the count of checks, as its cards also follow from other graphs.
    built_from: Option<(Arc<Document>, u64, View)>,
    other_canvases: BTreeMap<String, (Canvas, View)>,
    /// The graphs that were left by opening one of their parts.
    pub trail: Vec<String>,
    /// The graph that was on the canvas before this one.
    previous: String,
    pub(crate) is_hovered: bool,
    /// What the open context menu was opened on, and where on the graph.
    pub(crate) menu_target: Option<(Hit, Pos2)>,
    /// Where the next click in the world is written, as a point.
    pub picking: Option<Place>,
}

impl Sheet {
    /// Its kind.
    pub fn kind(&self) -> &'static dyn GraphKind {
        kinds::of(&self.name)
    }

    /// Its draft.
    pub fn draft<'a>(&self, project: &'a dyn Project) -> Option<&'a OpenGraph> {
        project.graphs().get(&self.name)
    }

    /// The id of the selected node, arrow or note, if there is exactly one.
    pub fn selected(&self) -> Option<&str> {
        let selection = &self.canvas.selection;
        selection.first().filter(|_| selection.len() == 1).map(String::as_str)
    }

    /// The same, but for an arrow the state that it leaves.
    pub fn selected_owner(&self) -> Option<&str> {
        self.selected().map(|id| states::split_arrow(id).map_or(id, |(state, _)| state))
    }

    /// The selected node.
    pub fn selected_node<'a>(&self, project: &'a dyn Project) -> Option<&'a Json> {
        graph_edit::find(self.draft(project)?.root(), self.selected()?)
    }

    /// Shows another graph, and keeps the trail.
    pub(crate) fn show(&mut self, project: &mut dyn Project, name: &str) -> Result<(), Refusal> {
        let name = project.open(name)?;
        if name != self.name {
            let (canvas, view) = self.other_canvases.remove(&name).unwrap_or_default();
            self.previous = std::mem::replace(&mut self.name, name);
            let left = (std::mem::replace(&mut self.canvas, canvas), std::mem::replace(&mut self.view, view));
            self.other_canvases.insert(self.previous.clone(), left);
            self.built_from = None;
            self.menu_target = None;
            self.picking = None;
            project.check();
            self.refresh(project);
        }
        Ok(())
    }

    /// Shows a graph that has nothing to do with this one.
    pub(crate) fn open(&mut self, project: &mut dyn Project, name: &str) -> Result<(), Refusal> {
        self.show(project, name)?;
        self.trail.clear();
        self.leave_states(0);
        Ok(())
    }

    /// Shows a graph, with a way back to this one.
    pub(crate) fn descend(&mut self, project: &mut dyn Project, name: &str) -> Result<(), Refusal> {
        let left = self.name.clone();
        self.show(project, name)?;
        if left != self.name {
            self.leave_states(0);
            self.trail.extend((!left.is_empty()).then_some(left));
        }
        Ok(())
    }

    /// For when the graph is no more, as after its extraction is undone. `fallback` is the last resort.
    pub(crate) fn leave_if_missing(&mut self, project: &mut dyn Project, fallback: Option<&str>) {
        if self.name.is_empty() || self.draft(project).is_some() {
            return;
        }
        let names = [self.name.clone(), self.previous.clone()];
        if !names.iter().map(String::as_str).chain(fallback).any(|name| self.show(project, name).is_ok()) {
            self.name.clear();
            self.canvas = Canvas::default();
            self.graph = Arc::default();
        }
        self.trail.retain(|left| *left != self.name);
    }

    /// `rename` gives a graph's new full name.
    pub(crate) fn follow_renames(&mut self, rename: impl Fn(&str) -> String) {
        for name in self.trail.iter_mut().chain([&mut self.name, &mut self.previous]) {
            *name = rename(name);
        }
        let canvases = std::mem::take(&mut self.other_canvases).into_iter();
        self.other_canvases = canvases.map(|(name, canvas)| (rename(&name), canvas)).collect();
    }

    /// Lays the cards out again if the draft or the view has changed.
    pub(crate) fn refresh(&mut self, project: &dyn Project) {
        let Some(document) = self.draft(project).map(|draft| &draft.document) else { return };
        let checks = project.graphs().checks();
        let is_same = |(old, then, view): &(_, u64, View)| {
            Arc::ptr_eq(old, document) && *then == checks && *view == self.view
        };
        if self.built_from.as_ref().is_some_and(is_same) {
            return;
        }
        let root = &document.root;
        self.leave_states(self.view.entered.iter().take_while(|id| states::is_state(root, id)).count());
        self.view
            .opened
            .retain(|id| id.split('/').next().is_some_and(|call| graph_edit::find(root, call).is_some()));
        let graph = self.kind().cards(root, &Shelf(project), &self.view);
        let ids = graph.cards.iter().map(|card| &card.id).chain(graph.arrows.iter().map(|arrow| &arrow.id));
        let selection = &mut self.canvas.selection;
        *selection = ids.filter_map(|id| selection.take(id)).collect();
        self.canvas.cancel_gesture();
        self.view.arrangement = Some((graph.flow, graph.stacks_from)).filter(|_| !graph.wires.is_empty());
        self.graph = Arc::new(graph);
        self.built_from = Some((document.clone(), checks, self.view.clone()));
    }

    /// Under the pointer, or if that has left the canvas, in its middle.
    pub(crate) fn creation_point(&self) -> Pos2 {
        let canvas = &self.canvas;
        match self.menu_target {
            Some((_, at)) => at,
            None if self.is_hovered && canvas.area.contains(canvas.to_screen(canvas.pointer)) => {
                canvas.pointer
            }
            None => canvas.to_graph(canvas.area.center()),
        }
    }
}
