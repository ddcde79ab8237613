//! What the user has chosen to watch in the running program.

use std::collections::BTreeMap;

use crate::{
    Id,
    graph_edit::Refusal,
    link::{Plotted, Scope},
};

/// More would each be too low to read.
const MOST_PLOTS: usize = 6;

#[derive(Debug, Default)]
pub struct Watch {
    pub agent: Option<Id>,
    /// Whether that agent's tree is to be opened once a snapshot says which it is.
    pub awaits_tree: bool,
    /// The key whose changes are jumped between. A selected node takes its place.
    pub key: Option<Id>,
    /// What the timeline plots, of whichever agent is chosen.
    pub plots: Vec<Plotted>,
    /// By tree and node: the agent that it stops for, or `None` for any.
    pub breakpoints: BTreeMap<(String, String), Option<Id>>,
    /// By a circuit's full name: the copy of it that is watched.
    pub scopes: BTreeMap<String, Scope>,
}

impl Watch {
    /// Sets a breakpoint, or takes it away if it is there.
    pub fn toggle_breakpoint(&mut self, tree: &str, node: &str, agent: Option<Id>) {
        let key = (tree.to_owned(), node.to_owned());
        if self.breakpoints.remove(&key).as_ref() != Some(&agent) {
            self.breakpoints.insert(key, agent);
        }
    }

    pub fn toggle_plot(&mut self, of: Plotted) -> Result<(), Refusal> {
        match self.plots.iter().position(|plotted| *plotted == of) {
            Some(place) => drop(self.plots.remove(place)),
            None if self.plots.len() < MOST_PLOTS => self.plots.push(of),
            None => return Err(format!("The timeline has room for {MOST_PLOTS} plots. Close one first.")),
        }
        Ok(())
    }

    pub fn follow_node(&mut self, tree: &str, old: &str, new: &str) {
        for plotted in &mut self.plots {
            if let Plotted::Scores(node) = plotted {
                let parts: Vec<_> =
                    node.split('/').map(|part| if part == old { new } else { part }).collect();
                *node = parts.join("/").into();
            }
        }
        if let Some(agent) = self.breakpoints.remove(&(tree.to_owned(), old.to_owned())) {
            self.breakpoints.insert((tree.to_owned(), new.to_owned()), agent);
        }
    }

    /// `is_moved` picks the nodes that have gone from one tree to the other.
    pub fn follow_extraction(&mut self, from: &str, to: &str, is_moved: impl Fn(&str) -> bool) {
        let moved: Vec<_> =
            self.breakpoints.extract_if(.., |(tree, node), _| tree == from && is_moved(node)).collect();
        self.breakpoints.extend(moved.into_iter().map(|((_, node), agent)| ((to.to_owned(), node), agent)));
    }

    /// `rename` gives a graph's new full name.
    pub fn follow_renames(&mut self, rename: impl Fn(&str) -> String) {
        let breakpoints = std::mem::take(&mut self.breakpoints).into_iter();
        self.breakpoints = breakpoints.map(|((tree, node), agent)| ((rename(&tree), node), agent)).collect();
        let scopes = std::mem::take(&mut self.scopes).into_iter();
        self.scopes = scopes.map(|(name, scope)| (rename(&name), scope)).collect();
    }
}
