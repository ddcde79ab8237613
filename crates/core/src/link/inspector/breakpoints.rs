//! Finds the breakpoint that a step has hit.

use crate::{
    debug::{AgentTrace, Simulation},
    link::{Breakpoint, Interest, Stop, Target},
    tree::{Happening, Host, Tree, TreeEvent},
};

impl Breakpoint {
    pub(in crate::link) fn is_for(&self, agent: &str) -> bool {
        self.agent.as_ref().is_none_or(|only| only == agent)
    }

    /// A quick test of a node's id in a compiled tree, which does not tell one file from another.
    pub(in crate::link) fn may_be_on(&self, id: &str) -> bool {
        id.strip_suffix(&self.node).is_some_and(|call| call.is_empty() || call.ends_with('/'))
    }

    /// The stop, if these events of an agent's tree hit it.
    pub(in crate::link) fn hit<H: Host>(
        &self,
        agent: &str,
        tree: &Tree<H>,
        events: &[TreeEvent],
    ) -> Option<Stop> {
        let starts_it = |event: &TreeEvent| {
            matches!(event.what, Happening::Started)
                && self.may_be_on(&tree.labels[event.node as usize].id)
                && tree.nodes_from(&self.tree).any(|found| found == (event.node, &self.node))
        };
        let stop = || Stop { agent: agent.into(), tree: self.tree.clone(), node: self.node.clone() };
        (self.is_for(agent) && events.iter().any(starts_it)).then(stop)
    }
}

/// The chosen agent goes first, so that a breakpoint for any agent does not take the view from it.
pub(super) fn find_stop(interest: &Interest, target: &impl Target, traces: &[AgentTrace]) -> Option<Stop> {
    let stops = interest.breakpoints.iter().flat_map(|breakpoint| {
        traces.iter().filter_map(|trace| {
            let agent = target.world().agent_at(trace.agent);
            breakpoint.hit(agent.id, agent.task.tree(), &trace.events)
        })
    });
    stops.min_by_key(|stop| Some(&stop.agent) != interest.agent.as_ref())
}
