//! The rules for starting, running and halting nodes.

use super::{Happening, Host, Phase, Status, Task, Tick, TraceDepth, TreeEvent, compiled::Node};

impl<'a, H: Host> Tick<'a, H> {
    #[inline]
    pub(super) fn new(
        task: &'a mut Task<H>,
        host: &'a mut H,
        world: &'a H::World,
        now: u64,
        events: Option<&'a mut Vec<TreeEvent>>,
    ) -> Self {
        let Task { tree, words, forced, random, blackboard, inbox, .. } = task;
        Self {
            is_debugged: events.is_some() || forced.is_some(),
            host,
            world,
            node: &tree.nodes[0],
            tree,
            words,
            forced: forced.as_deref().map_or(&[], Vec::as_slice),
            random,
            blackboard,
            arrived: &[],
            inbox,
            depth: if events.is_some() { TraceDepth::Full } else { TraceDepth::Off },
            vigil: None,
            events,
            now,
            leaf_is_waiting: false,
            made_progress: false,
            laps: 0,
            candidate: 0,
        }
    }

    /// Traces less than all.
    #[inline]
    pub(super) fn limit_depth(&mut self, depth: TraceDepth) {
        self.depth = depth;
        self.is_debugged = self.is_watched() || !self.forced.is_empty();
    }

    #[inline]
    pub(super) fn run_root(&mut self) -> (Status, Phase) {
        let status = self.run(self.node);
        let phase = match status {
            Status::Running if self.made_progress => Phase::Progressing,
            Status::Running => Phase::Waiting,
            Status::Success | Status::Failure => Phase::Done,
        };
        (status, phase)
    }

    /// Ticks the children from `first` on, until one gives another result than `goes_on`.
    #[inline]
    pub(super) fn tick_children_while(&mut self, first: usize, goes_on: Status) -> Status {
        let nodes = &self.tree.nodes[..];
        for &child in &self.node.children[first..] {
            let status = self.run(&nodes[child as usize]);
            if status != goes_on {
                return status;
            }
        }
        goes_on
    }

    /// How many of the first children were tested on the way in. A `sequence` that resumes tests none, and does not ask.
    #[inline]
    pub(super) fn checks_passed(&self) -> usize {
        self.node.opening.as_ref().filter(|_| !self.is_debugged).map_or(0, |opening| opening.checks.len())
    }

    /// Inlined in the parent, so that a branch which loses at its `while` or its opening checks costs no call.
    #[inline(always)]
    pub(super) fn run(&mut self, node: &'a Node<H>) -> Status {
        let was_running = node.result.is_running(self.words);
        if self.is_debugged {
            return self.run_debugged(node, was_running);
        }
        let may_enter = node.guard.as_ref().is_none_or(|guard| guard.expr.holds(self))
            && self.passes_opening(node, was_running);
        if may_enter {
            return node.behavior.run(self, node, was_running);
        }
        if was_running {
            self.halt(node);
        }
        node.result.set(self.words, Some(Status::Failure));
        Status::Failure
    }

    /// As [`run`](Self::run) on a tick that is not debugged, for a parent whose children seldom have anything to test
    /// on the way in. With that out of line, the parent has fewer registers to save.
    #[inline(always)]
    pub(super) fn run_child(&mut self, node: &'a Node<H>, was_running: bool) -> Status {
        if node.guard.is_none() && node.opening.is_none() {
            return node.behavior.run(self, node, was_running);
        }
        self.run_out_of_line(node)
    }

    #[inline(never)]
    fn run_out_of_line(&mut self, node: &'a Node<H>) -> Status {
        self.run(node)
    }

    #[inline(always)]
    fn passes_opening(&mut self, node: &Node<H>, was_running: bool) -> bool {
        let Some(opening) = node.opening.as_ref().filter(|opening| opening.is_reactive || !was_running)
        else {
            return true;
        };
        if opening.is_cheap {
            // Which check fails is hard for the processor to guess, and a wrong guess costs more than testing all.
            let (mut passed, mut all_hold) = (0, true);
            for (check, _) in &opening.checks {
                all_hold &= check.holds(self);
                passed += usize::from(all_hold);
            }
            let stamp = opening.checks.get(passed).map_or(&opening.passed, |(_, failed)| failed);
            node.row.apply(self.words, stamp, was_running);
            return all_hold;
        }
        for (check, failed) in &opening.checks {
            if !check.holds(self) {
                node.row.apply(self.words, failed, was_running);
                return false;
            }
        }
        node.row.apply(self.words, &opening.passed, was_running);
        true
    }

    #[inline(never)]
    fn run_debugged(&mut self, node: &'a Node<H>, was_running: bool) -> Status {
        let caller = std::mem::replace(&mut self.node, node);
        if self.is_explained() {
            self.record(Happening::Entered);
        }
        let status = match self.overruling_result() {
            Some(status) => {
                self.halt(node);
                self.record(Happening::Overruled);
                self.conclude(status, was_running);
                status
            }
            None => {
                if self.vigil.is_some() && !node.behavior.lets_sleep() {
                    self.stay_awake();
                }
                node.behavior.run(self, node, was_running)
            }
        };
        self.node = caller;
        status
    }

    /// The result that a debugger or a false `while` gives in place of the node's own.
    fn overruling_result(&mut self) -> Option<Status> {
        let node = self.node;
        if let Some(&(_, forced)) = self.forced.iter().find(|(index, _)| *index == node.index) {
            self.explain_with(|_| "its result is forced".to_owned());
            return Some(forced);
        }
        node.guard.as_ref().is_some_and(|guard| !self.holds(guard)).then_some(Status::Failure)
    }

    /// Takes the current node's result.
    #[inline(always)]
    pub(super) fn conclude(&mut self, status: Status, was_running: bool) {
        let node = self.node;
        if status == Status::Running {
            self.made_progress |= !std::mem::take(&mut self.leaf_is_waiting) & node.children.is_empty();
            // A node can run with no leaf running under it, as `delay` does; then nothing has made way for it yet.
            if !was_running {
                self.halt_rivals(node);
            }
        }
        node.result.set(self.words, Some(status));
        self.record_with(|| Happening::Returned(status));
    }

    /// Makes way for the current leaf, which is about to start running.
    pub(super) fn halt_displaced(&mut self) {
        let mut node = self.node;
        // A node that is already running has no running rival, and nor has any above it.
        while node.index != 0 && !node.result.is_running(self.words) {
            self.halt_rivals(node);
            node = &self.tree.nodes[node.parent as usize];
        }
    }

    /// `node` is not yet marked as running, so any child of its parent that is must be a rival.
    fn halt_rivals(&mut self, node: &Node<H>) {
        let parent = &self.tree.nodes[node.parent as usize];
        if node.index != 0 && !parent.concurrent {
            self.halt_below(parent);
        }
    }

    /// Exits `node` and all that runs below it, deepest first.
    pub(super) fn halt(&mut self, node: &'a Node<H>) {
        if node.result.is_running(self.words) {
            self.halt_below(node);
            self.exit_alone(node);
        }
    }

    #[inline]
    pub(super) fn halt_below(&mut self, node: &Node<H>) {
        if let Some(first) = node.row.first_running(self.words) {
            self.halt_from(node, first);
        }
    }

    fn halt_from(&mut self, node: &Node<H>, first: usize) {
        let nodes = &self.tree.nodes;
        for &child in &node.children[first..] {
            self.halt(&nodes[child as usize]);
            if node.row.is_in_one_word() && node.row.first_running(self.words).is_none() {
                break;
            }
        }
    }

    pub(super) fn exit_alone(&mut self, node: &'a Node<H>) {
        let caller = std::mem::replace(&mut self.node, node);
        node.behavior.halt(self);
        node.result.set(self.words, None);
        self.record_with(|| Happening::Halted);
        self.node = caller;
    }

    pub(super) fn adopt(&mut self, node: &'a Node<H>) {
        self.node = node;
        node.behavior.adopt(self);
        node.result.set(self.words, Some(Status::Running));
    }

    #[inline]
    pub(super) fn memory_words(&mut self, count: usize) -> &mut [u64] {
        if count == 0 {
            return &mut [];
        }
        &mut self.words[self.node.memory as usize..][..count]
    }
}
