//! The editor's side of the link: it takes snapshots in, and gives requests out.

use super::{Editor, Event};
use crate::{
    Project,
    kinds::{full_name, kind_and_name},
    link::{Breakpoint, Edit, Interest, Request, Snapshot, Stop},
};

/// Which of the panels that need more of a snapshot were drawn.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Drawn {
    pub agents: bool,
    pub track: bool,
    pub why: bool,
    pub heat: bool,
}

#[derive(Debug, Default)]
pub(super) struct Link {
    pub snapshot: Snapshot,
    requests: Vec<Request>,
    /// What the program was last told to watch.
    sent: Option<Interest>,
    /// Whether edits have been asked for that the snapshot knows nothing of.
    pub has_unseen_edits: bool,
    /// Whether the program is in another process.
    pub is_remote: bool,
    /// Whether there is only a trace that it left, which nothing changes.
    pub is_gone: bool,
    pub is_open: bool,
    pub is_dragging: bool,
    /// Those that were in sight on the last frame.
    pub expressions: Vec<String>,
    /// On this frame so far, and on the last.
    pub drawing: Drawn,
    drawn: Drawn,
}

impl Link {
    pub fn ask(&mut self, request: Request) {
        // Another press may come before the next snapshot does.
        if let Request::Pause(paused) = request {
            self.snapshot.paused = paused;
        }
        self.has_unseen_edits |= matches!(request, Request::Edit(_) | Request::Offer(_) | Request::Rename(_));
        self.requests.push(request);
    }

    pub fn end_frame(&mut self) {
        self.drawn = std::mem::take(&mut self.drawing);
    }
}

impl Editor {
    /// Says whether any of the editor is in sight, if that has changed since the frame began.
    pub fn set_open(&mut self, is_open: bool) {
        self.link.is_open = is_open;
    }

    /// The last snapshot that it was given.
    pub fn snapshot(&self) -> &Snapshot {
        &self.link.snapshot
    }

    /// Takes in how the program stands.
    pub fn receive(&mut self, project: &mut dyn Project, mut snapshot: Snapshot) {
        if let Some(stop) = snapshot.stop.take() {
            self.show_stop(project, stop);
        }
        if let Some(agent) =
            snapshot.agent.as_ref().filter(|agent| self.watch.agent.as_ref() == Some(&agent.id))
            && std::mem::take(&mut self.watch.awaits_tree)
            && !agent.runs(&self.sheet.name)
        {
            self.open(project, &agent.tree);
        }
        self.link.snapshot = snapshot;
        self.link.has_unseen_edits &= !self.link.requests.is_empty();
    }

    fn show_stop(&mut self, project: &mut dyn Project, stop: Stop) {
        self.choose(Some(stop.agent.clone()));
        self.watch.awaits_tree = false;
        // Taking a field away in the middle of a word would turn the rest of it into shortcuts.
        if !self.focus.is_typing() && self.picker.is_none() && !self.sheet.canvas.is_busy() {
            _ = self.sheet.descend(project, &stop.tree).and_then(|()| self.sheet.reveal(project, &stop.node));
            self.events.push(Event::Stopped);
        }
        self.notices.tell(format!(
            "Breakpoint: {} started {}. Resume goes on, and Step takes one tick.",
            stop.agent, stop.node
        ));
    }

    /// Brings the canvas up to date with the drafts, and asks the program to follow them too.
    pub fn settle(&mut self, project: &mut dyn Project) {
        project.check();
        let graphs = project.drafts_mut().1;
        for renames in graphs.take_renames() {
            let rename = |name: &str| {
                let (kind, short) = kind_and_name(name);
                full_name(kind, renames.new_name(kind, short).map_or(short, |new| new))
            };
            self.sheet.follow_renames(rename);
            self.watch.follow_renames(rename);
            self.link.ask(Request::Rename(renames));
        }
        for source in graphs.take_unapplied() {
            self.link.ask(if project.is_news_to_the_program(&source) {
                Request::Edit(Edit::Graph(source))
            } else {
                Request::Offer(source)
            });
        }
        let agents_tree = self.link.snapshot.agent.as_ref().map(|agent| agent.tree.as_str());
        self.sheet.leave_if_missing(project, agents_tree);
        self.sheet.refresh(project);
        self.picker.take_if(|picker| picker.graph != self.sheet.name);
    }

    /// What the program is to do, in order.
    pub fn take_requests(&mut self, project: &dyn Project) -> Vec<Request> {
        let (interest, mut requests) = (self.interest(project), std::mem::take(&mut self.link.requests));
        if self.link.sent.as_ref() != Some(&interest) {
            requests.insert(0, Request::Watch(Box::new(interest.clone())));
            self.link.sent = Some(interest);
        }
        requests
    }

    fn interest(&self, project: &dyn Project) -> Interest {
        let (sheet, watch, Link { is_open, drawn, .. }) = (&self.sheet, &self.watch, &self.link);
        let breakpoint = |((tree, node), agent): (&(String, String), &Option<_>)| Breakpoint {
            tree: tree.clone(),
            node: node.clone(),
            agent: agent.clone(),
        };
        let broken = project.graphs().iter().filter(|graph| graph.has_errors());
        Interest {
            is_open: *is_open,
            graph: sheet.name.clone(),
            node: sheet.selected_owner().map(str::to_owned),
            agent: watch.agent.clone(),
            key: watch.key.clone(),
            breakpoints: watch.breakpoints.iter().map(breakpoint).collect(),
            roster: drawn.agents.then(|| self.agents.query.clone()),
            broken: broken.map(|graph| graph.name.clone()).collect(),
            track: drawn.track,
            plots: watch.plots.clone(),
            ticks_in_view: self.timeline.scrubber.ticks_in_view().filter(|_| !watch.plots.is_empty()),
            expressions: self.link.expressions.clone(),
            why: drawn.why,
            heat: drawn.heat,
            is_dragging: drawn.why && self.link.is_dragging,
            scope: watch.scopes.get(&sheet.name).cloned(),
            pins: if *is_open { sheet.kind().pins(&sheet.graph) } else { Vec::new() },
        }
    }
}
