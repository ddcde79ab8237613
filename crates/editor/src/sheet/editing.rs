//! Edits to the graph on the canvas. Each is one undoable step, or changes nothing and says why.

use std::collections::BTreeSet;

use egui::{Pos2, Vec2};
use serde_json::{Value as Plain, json};

use super::Sheet;
use crate::{
    Attachment, Layout, Plan, Project,
    canvas::{Card, Flow, Graph},
    document::{Field, FileKind, Json, Shape},
    graph_edit::{self, Refusal, id_of, states},
    kinds::Shown,
    link::NodeDescription,
    project::Shelf,
    widgets::starting_value,
};

/// Writes down where each node is drawn, and how, as far as this view can say.
fn pin_all(root: &mut Json, graph: &Graph) -> Result<(), Refusal> {
    let nodes = graph.cards.iter().enumerate().filter(|(_, card)| card.look.is_some());
    graph_edit::pin(
        root,
        nodes.filter_map(|(index, card)| Some((card.id.as_str(), graph.anchor(index) - card.offset?))),
    )?;
    if graph.is_passing() || graph_edit::wires::is_circuit(root) {
        return Ok(());
    }
    if graph.flow == Flow::Right {
        graph_edit::set_flow(root, Flow::Right);
    }
    let stacking = graph.cards.iter().filter(|card| card.stacks && card.outputs > 0);
    graph_edit::set_stacked(root, stacking.map(|card| card.id.as_str()))
}

/// Takes back the places that an edit has given to nodes other than states, as a passing view's are not the file's.
fn unpin_new(before: &Json, root: &mut Json) {
    let (pinned, old_states) = (crate::kinds::cards::pinned(before), states::charts(before));
    let states: BTreeSet<String> = states::charts(root).into_keys().map(str::to_owned).collect();
    graph_edit::unpin(root, |id| {
        !states.contains(id) && (!pinned.contains_key(id) || old_states.contains_key(id))
    });
}

/// Makes states of those of these nodes that are under no other of them.
fn adopt(root: &mut Json, machine: &str, ids: &BTreeSet<String>) -> Result<(), Refusal> {
    let is_top =
        |id: &&str| ids.contains(*id) && !graph_edit::ancestors(root, id).any(|it| ids.contains(id_of(it)));
    let tops: Vec<String> = graph_edit::nodes(root).map(id_of).filter(is_top).map(str::to_owned).collect();
    tops.iter().try_for_each(|top| graph_edit::link(root, machine, top, false))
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
        let stays_tidy = graphs.lesson().is_some() && self.kind().file_kind() == FileKind::Tree;
        let result = graphs.edit(store, &self.name, None, |root| {
            let original = root.clone();
            if layout != Layout::Automatic {
                pin_all(root, &self.graph)?;
            }
            let pinned = root.clone();
            let result = edit(root)?;
            if *root == pinned {
                *root = original;
                return Ok(result);
            }
            states::mend(&original, root);
            if self.graph.is_passing() {
                unpin_new(&original, root);
            }
            if stays_tidy {
                let states: BTreeSet<String> = states::charts(root).into_keys().map(str::to_owned).collect();
                graph_edit::unpin(root, |id| !states.contains(id));
                root.remove("stacked");
            }
            Ok(result)
        });
        if layout != Layout::Automatic && !self.graph.is_passing() {
            self.canvas.keeps_fitting = layout == Layout::KeptInView;
        }
        self.canvas.keeps_fitting |= stays_tidy;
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
        let node = match project.graphs().lesson() {
            Some(_) if attachment == Attachment::Alone => {
                return self.place(project, type_name, Some(self.canvas.to_screen(at)));
            }
            Some(lesson) => self.piece(lesson, type_name)?,
            None => {
                new_node(project, node_type.ok_or_else(|| format!("There is no node type {type_name}."))?)
            }
        };
        let root = project.graphs().require(&self.name)?.root();
        let plan = self.kind().attach(
            Shown { root, graph: &self.graph, library: &Shelf(project) },
            node,
            attachment,
            at,
        );
        self.apply(project, plan)
    }

    /// The selection, with all that its boxes hold and that its states and folded nodes hide.
    pub(crate) fn whole_selection(&self, project: &dyn Project) -> BTreeSet<String> {
        let mut ids = self.canvas.selection.clone();
        let Some(root) = self.draft(project).map(|draft| draft.root()) else { return ids };
        let mut shows_children = vec![false; self.graph.cards.len()];
        for wire in &self.graph.wires {
            shows_children[wire.from.card] = true;
        }
        for (card, _) in self.graph.cards.iter().zip(shows_children).filter(|(_, shows)| !shows) {
            if self.canvas.selection.contains(&card.id) {
                let hidden = graph_edit::find(root, &card.id).into_iter().flat_map(graph_edit::branch);
                ids.extend(hidden.map(|node| id_of(node).to_owned()));
            }
        }
        ids
    }

    /// With a `machine`, the selected nodes become its states.
    pub(crate) fn move_selection(
        &mut self,
        project: &mut dyn Project,
        by: Vec2,
        machine: Option<&str>,
    ) -> Result<(), Refusal> {
        if let Some(plan) = self.drop_on_wire(project) {
            self.canvas.keeps_fitting = true;
            return self.apply(project, plan);
        }
        let (ids, graph) = (self.whole_selection(project), self.graph.clone());
        let is_moved = |card: &Card| ids.contains(&card.id) && !card.is_inset;
        let cards = (0..graph.cards.len()).filter(|&card| is_moved(&graph.cards[card]));
        let Some(machine) = machine else {
            // What a state hides may be on show in an inset, and does not keep the state from moving.
            let is_held = |card: &Card| card.offset.is_none() && self.canvas.selection.contains(&card.id);
            if cards.clone().any(|card| is_held(&graph.cards[card])) {
                return Err(match () {
                    () if self.is_following() => "Stop following to place nodes by hand.",
                    () if !self.view.opened.is_empty() => "Close the subtrees to place nodes by hand.",
                    () => "A state's tree lays itself out. Drag a wire's number to change the order.",
                }
                .to_owned());
            }
            return self.edit(project, Layout::Kept, |root| graph_edit::move_items(root, &ids, by));
        };
        let place = |card: usize| graph.written_in(machine, graph.cards[card].rect.center_top() + by);
        self.edit(project, Layout::Kept, |root| {
            adopt(root, machine, &ids)?;
            let nodes: Vec<_> = cards.filter(|&card| states::is_state(root, &graph.cards[card].id)).collect();
            graph_edit::pin(root, nodes.into_iter().map(|card| (graph.cards[card].id.as_str(), place(card))))
        })
    }

    /// The machine whose box is at a point.
    pub(crate) fn machine_at(&self, point: Pos2) -> Option<String> {
        self.graph.box_at(point).map(|card| self.graph.cards[card].id.clone())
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
        if let Some(plan) = self.cut_hovered_wire(project) {
            return self.apply(project, plan);
        }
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

    /// In a machine's box, what is pasted becomes its states.
    pub(crate) fn paste(&mut self, project: &mut dyn Project, text: &str, at: Pos2) -> Result<(), Refusal> {
        self.paste_into(project, text, at, self.machine_at(at))
    }

    fn paste_into(
        &mut self,
        project: &mut dyn Project,
        text: &str,
        at: Pos2,
        machine: Option<String>,
    ) -> Result<(), Refusal> {
        let at = machine.as_ref().map_or(at, |machine| self.graph.written_in(machine, at));
        let ids = self.edit(project, Layout::Kept, |root| {
            let ids = graph_edit::paste(root, text, at)?;
            machine.map_or(Ok(()), |machine| adopt(root, &machine, &ids)).map(|()| ids)
        })?;
        let shown = ids.into_iter().filter(|id| self.graph.index_of(id).is_some());
        self.canvas.selection = shown.collect();
        Ok(())
    }

    pub(crate) fn duplicate(&mut self, project: &mut dyn Project) -> Result<(), Refusal> {
        let graph = &self.graph;
        let chosen: Vec<_> = (0..graph.cards.len())
            .filter(|&card| self.canvas.selection.contains(&graph.cards[card].id))
            .collect();
        let Some(&first) = chosen.first() else { return Ok(()) };
        let rects: Vec<_> = chosen.iter().map(|&card| graph.cards[card].rect).collect();
        let at = graph.anchor(first) + graph.way_to_free_room(&rects);
        let machine = graph.cards[first].within.map(|holder| graph.cards[holder].id.clone());
        let text = self.copied(project)?;
        self.paste_into(project, &text, at, machine)
    }
}
