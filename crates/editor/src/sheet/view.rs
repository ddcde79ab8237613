//! Changes to what the canvas shows of a graph that are no edits: opening, entering and following.

use super::Sheet;
use crate::{
    Layout, Project,
    graph_edit::{self, Refusal, id_of, states},
    link::Snapshot,
};

impl Sheet {
    /// Whether the view opens what runs, and folds the rest.
    pub fn is_following(&self) -> bool {
        self.is_following && self.kind().traits().runner == crate::kinds::Runner::Agents
    }

    pub(crate) fn toggle_following(&mut self) {
        self.is_following ^= true;
        self.view.opened.clear();
    }

    /// Has the graph arranged anew, and brought into view.
    pub(crate) fn start_afresh(&mut self) {
        self.view.arrangement = None;
        self.canvas.keeps_fitting = true;
    }

    /// Call on each frame. What is selected stays in sight.
    pub(crate) fn follow(&mut self, project: &dyn Project, snapshot: &Snapshot) {
        // A drag and a menu name cards by index.
        if self.canvas.is_busy() || self.menu_target.is_some() {
            return;
        }
        let root = self.draft(project).map(|draft| draft.root()).filter(|_| self.is_following());
        if root.is_some() != self.view.followed.is_some() {
            self.start_afresh();
        }
        self.view.followed = root.map(|root| {
            let nodes = snapshot.nodes.iter().chain(&snapshot.inner).filter(|_| snapshot.graph == self.name);
            let running = nodes.filter(|(_, state)| state.running > 0).map(|(id, _)| id.as_str());
            let selected = self.selected_owner().into_iter().flat_map(|id| graph_edit::ancestors(root, id));
            running.chain(selected.map(id_of)).map(str::to_owned).collect()
        });
        self.refresh(project);
    }

    /// Shows what lies below a card, or hides it. A state is entered.
    pub(crate) fn fold(&mut self, project: &mut dyn Project, id: &str) -> Result<(), Refusal> {
        let root = project.graphs().require(&self.name)?.root();
        let node = graph_edit::find(root, id);
        if self.can_enter(project, id) {
            self.enter(id);
        } else if !self.is_following() && node.is_some_and(|node| graph_edit::children(node).next().is_some())
        {
            self.edit(project, Layout::Automatic, |tree| {
                graph_edit::set_collapsed(tree, id, !graph_edit::collapsed(tree).contains(id))
            })?;
        } else {
            let inside = format!("{id}/");
            self.view.opened.retain(|other| !other.starts_with(&inside));
            if !self.view.opened.remove(id) {
                self.view.opened.insert(id.to_owned());
            }
            self.canvas.keeps_fitting = true;
        }
        Ok(())
    }

    /// Whether this is a state in a chart on the canvas, and has a tree and not more states inside.
    pub(crate) fn can_enter(&self, project: &dyn Project, id: &str) -> bool {
        let node = self.draft(project).and_then(|draft| graph_edit::find(draft.root(), id));
        let is_in_chart = self.graph.index_of(id).is_some_and(|card| self.graph.cards[card].within.is_some());
        is_in_chart && node.is_some_and(|node| !states::is_machine(node))
    }

    /// Shows a state's tree, with a way back.
    pub(crate) fn enter(&mut self, state: &str) {
        self.view.entered.push(state.to_owned());
        self.trail.push(self.name.clone());
        self.start_afresh();
    }

    /// Leaves the states that were entered, but for the first few.
    pub(super) fn leave_states(&mut self, kept: usize) {
        while self.view.entered.len() > kept {
            self.view.entered.pop();
            self.trail.pop_if(|left| *left == self.name);
            self.start_afresh();
        }
    }

    /// Goes back to where the last state or graph was opened from.
    pub(crate) fn back(&mut self, project: &mut dyn Project) -> Result<(), Refusal> {
        if let Some(kept) = self.view.entered.len().checked_sub(1) {
            self.leave_states(kept);
            return Ok(());
        }
        let left = self.trail.pop().unwrap_or_default();
        self.show(project, &left)
    }

    /// Selects a node and brings it into view, opening whatever hides it.
    pub(crate) fn reveal(&mut self, project: &mut dyn Project, id: &str) -> Result<(), Refusal> {
        if self.graph.index_of(id).is_none() {
            let root = project.graphs().require(&self.name)?.root();
            let above: Vec<_> = graph_edit::ancestors(root, id).collect();
            let is_entered = |node: &&&crate::document::Json| {
                !states::is_machine(node) && states::is_state(root, id_of(node))
            };
            let entered: Vec<_> =
                above.iter().rev().filter(is_entered).map(|node| id_of(node).to_owned()).collect();
            let above: Vec<_> = above.into_iter().map(|node| id_of(node).to_owned()).collect();
            if graph_edit::find(root, id).is_some() && entered != self.view.entered {
                self.leave_states(0);
                for state in &entered {
                    self.enter(state);
                }
            }
            match &mut self.view.followed {
                Some(followed) => followed.extend(above),
                None => self.edit(project, Layout::Automatic, |root| {
                    above.iter().try_for_each(|node| graph_edit::set_collapsed(root, node, false))
                })?,
            }
            self.refresh(project);
        }
        if let Some(card) = self.graph.index_of(id) {
            self.canvas.selection = [id.to_owned()].into();
            self.canvas.reveal(&self.graph.cards[card]);
        }
        Ok(())
    }

    /// Call when a node has been given another id.
    pub(crate) fn follow_node(&mut self, old: &str, new: &str) {
        let rename = |id: &String| match id.strip_prefix(old) {
            Some(rest) if rest.is_empty() || rest.starts_with('/') => format!("{new}{rest}"),
            _ => id.clone(),
        };
        self.view.entered = self.view.entered.iter().map(rename).collect();
        self.view.opened = self.view.opened.iter().map(rename).collect();
        self.canvas.selection = [new.to_owned()].into();
    }
}
