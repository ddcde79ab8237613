//! One tick of one task: what a behaviour can see and do, and the rules for starting and halting.

use rand_pcg::rand_core::Rng;

use super::{
    Condition, Evaluation, Happening, Host, Key, Phase, Status, Subject, Task, Tree, TreeEvent,
    task::Progress,
};
use crate::{
    expr::{Blackboard, Expr, Scope, Value, Variable},
    geometry::Point,
    id::Id,
};

/// What a [`Behavior`](super::Behavior) is given while it runs.
pub struct Tick<'a, H: Host> {
    /// This agent's own state.
    pub host: &'a mut H,
    /// What all agents share.
    pub world: &'a H::World,
    tree: &'a Tree<H>,
    progress: &'a mut Progress,
    blackboard: &'a mut Blackboard,
    events: Option<&'a mut Vec<TreeEvent>>,
    now: u64,
    /// The node whose behaviour is being called.
    node: u32,
    leaf_is_waiting: bool,
    made_progress: bool,
}

/// Time, keys and chance.
impl<H: Host> Tick<'_, H> {
    /// The simulation's time, in ticks.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// Whether at least `seconds` have passed since the tick `start`.
    pub fn has_elapsed(&self, start: u64, seconds: f64) -> bool {
        // The margin keeps 0.1 s at six ticks, although 0.1 × 60 is a little over 6.
        self.now.saturating_sub(start) as f64 >= seconds * H::TICKS_PER_SECOND - 1e-6
    }

    /// Whether anyone will read what is [recorded](Self::record).
    pub(crate) fn is_watched(&self) -> bool {
        self.events.is_some()
    }

    /// Returns [`Status::Running`], and notes that this leaf is only waiting to resume.
    pub fn wait(&mut self) -> Status {
        self.leaf_is_waiting = true;
        Status::Running
    }

    /// Returns [`Status::Failure`]. `reason` is called only if someone is watching this agent.
    pub fn fail(&mut self, reason: impl FnOnce() -> String) -> Status {
        self.explain_with(|_| reason());
        Status::Failure
    }

    /// The key's value.
    pub fn read(&self, key: Key) -> Value {
        Expr::Read(key.0).value(self)
    }

    /// Writes a key that was declared with [`Params::key_to_write`](super::Params::key_to_write).
    pub fn write(&mut self, key: Key, value: impl Into<Value>) {
        let value = value.into();
        let slot = match key.0 {
            Variable::Slot(slot) => slot,
            Variable::Shared(index) => {
                let key = self.tree.keys.shared_name(index);
                if self.events.is_some() {
                    self.record(Happening::WroteShared { key: key.clone(), value: value.clone() });
                }
                return self.host.write_shared(key, value);
            }
            Variable::Host(_) => return,
        };
        if self.events.is_some() {
            self.record(Happening::Wrote { slot, value: value.clone() });
        }
        self.blackboard.set_slot(slot, value);
    }

    /// Whether the condition is true now.
    #[inline]
    pub fn holds(&mut self, condition: &Condition) -> bool {
        let holds = condition.expr.holds(self);
        self.note_evaluation(&condition.expr, |_| {
            let (mut first, mut has_one_key) = (None, true);
            condition.expr.visit_reads(&mut |key| has_one_key &= *first.get_or_insert(key) == key);
            Subject::Condition { text: condition.text.clone(), holds, has_one_key }
        });
        if !holds {
            self.explain_with(|tick| tick.why_false(condition));
        }
        holds
    }

    /// A point itself, or where this agent believes an entity to be.
    pub fn place_of(&self, target: &Value) -> Option<Point> {
        Scope::place_of(self, target)
    }

    /// A number from 0 up to but not including 1, from this agent's own stream.
    pub fn random(&mut self) -> f64 {
        f64::from(self.progress.random.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }
}

/// Children, by their place under this node. An index past [`child_count`](Self::child_count) panics.
impl<'a, H: Host> Tick<'a, H> {
    /// How many children this node has.
    #[inline]
    pub fn child_count(&self) -> usize {
        self.children().len()
    }

    /// Ticks a child. Unless this node is [concurrent](super::NodeInfo::concurrent), another child
    /// that is running is halted as soon as this one is going to run.
    #[inline]
    pub fn tick_child(&mut self, child: usize) -> Status {
        self.run(self.children()[child])
    }

    /// The child's last result since this node started; `None` if it has not run or was halted.
    #[inline]
    pub fn result_of(&self, child: usize) -> Option<Status> {
        self.progress.results[self.children()[child] as usize]
    }

    /// The first child that is running.
    #[inline]
    pub fn running_child(&self) -> Option<usize> {
        self.children().iter().position(|&child| self.is_running(child))
    }

    /// Halts every running child. The runtime does this itself when a node finishes.
    #[inline]
    pub fn halt_children(&mut self) {
        for &child in self.children() {
            if self.is_running(child) {
                self.halt(child);
            }
        }
    }

    /// Forgets the results of the children that have finished.
    #[inline]
    pub fn forget_results(&mut self) {
        for &child in self.children() {
            self.progress.results[child as usize].take_if(|result| *result != Status::Running);
        }
    }

    #[inline]
    fn children(&self) -> &'a [u32] {
        self.tree.children_of(self.node)
    }
}

impl<'a, H: Host> Tick<'a, H> {
    pub(super) fn new(
        task: &'a mut Task<H>,
        host: &'a mut H,
        world: &'a H::World,
        now: u64,
        events: Option<&'a mut Vec<TreeEvent>>,
    ) -> Self {
        let Task { tree, progress, blackboard } = task;
        Self {
            host,
            world,
            tree,
            progress,
            blackboard,
            events,
            now,
            node: 0,
            leaf_is_waiting: false,
            made_progress: false,
        }
    }

    pub(super) fn run_root(mut self) -> Status {
        let status = self.run(0);
        self.progress.phase = match status {
            Status::Running if self.made_progress => Phase::Progressing,
            Status::Running => Phase::Waiting,
            Status::Success | Status::Failure => Phase::Done,
        };
        status
    }

    fn run(&mut self, index: u32) -> Status {
        let node = &self.tree.nodes[index as usize];
        let caller = std::mem::replace(&mut self.node, index);
        let was_running = self.is_running(index);
        let status = match self.overruling_result(node.guard.as_deref()) {
            Some(status) => {
                self.halt(index);
                self.record(Happening::Overruled);
                status
            }
            None => node.behavior.run(self, was_running),
        };
        if status == Status::Running {
            self.made_progress |= !std::mem::take(&mut self.leaf_is_waiting) && node.children.is_empty();
            // A node can run with no leaf running under it, as `delay` does; then nothing has made way for it yet.
            if !was_running {
                self.halt_rivals(index);
            }
        }
        self.progress.results[index as usize] = Some(status);
        self.record(Happening::Returned(status));
        self.node = caller;
        status
    }

    /// The result that a debugger or a false `while` gives in place of the node's own.
    #[inline]
    fn overruling_result(&mut self, guard: Option<&Condition>) -> Option<Status> {
        if let Some(&(_, forced)) = self.progress.forced.iter().find(|(node, _)| *node == self.node) {
            self.explain_with(|_| "its result is forced".to_owned());
            return Some(forced);
        }
        guard.is_some_and(|guard| !self.holds(guard)).then_some(Status::Failure)
    }

    /// Makes way for the current leaf, which is about to start running.
    pub(super) fn halt_displaced(&mut self) {
        let mut node = self.node;
        // A node that is already running has no running rival, and nor has any above it.
        while node != 0 && !self.is_running(node) {
            self.halt_rivals(node);
            node = self.tree.nodes[node as usize].parent;
        }
    }

    fn halt_rivals(&mut self, node: u32) {
        let tree = self.tree;
        let parent = tree.nodes[node as usize].parent;
        if node != 0 && !tree.nodes[parent as usize].concurrent {
            tree.children_of(parent)
                .iter()
                .filter(|&&rival| rival != node)
                .for_each(|&rival| self.halt(rival));
        }
    }

    /// Exits `node` and all that runs below it, deepest first.
    pub(super) fn halt(&mut self, node: u32) {
        if self.is_running(node) {
            self.tree.children_of(node).iter().for_each(|&child| self.halt(child));
            self.exit_alone(node);
        }
    }

    pub(super) fn exit_alone(&mut self, node: u32) {
        let caller = std::mem::replace(&mut self.node, node);
        self.tree.nodes[node as usize].behavior.halt(self);
        self.progress.results[node as usize] = None;
        self.record(Happening::Halted);
        self.node = caller;
    }

    pub(super) fn adopt(&mut self, node: u32) {
        self.node = node;
        self.tree.nodes[node as usize].behavior.adopt(self);
        self.progress.results[node as usize] = Some(Status::Running);
    }

    #[inline]
    fn is_running(&self, node: u32) -> bool {
        self.progress.results[node as usize] == Some(Status::Running)
    }

    #[inline]
    pub(super) fn memory_words(&mut self, count: usize) -> &mut [u64] {
        if count == 0 {
            return &mut [];
        }
        &mut self.progress.memory[self.tree.nodes[self.node as usize].memory as usize..][..count]
    }

    #[inline]
    pub(crate) fn record(&mut self, what: Happening) {
        if let Some(events) = &mut self.events {
            events.push(TreeEvent { node: self.node, what });
        }
    }

    #[inline]
    pub(crate) fn explain_with(&mut self, reason: impl FnOnce(&Self) -> String) {
        if self.events.is_some() {
            self.record(Happening::Reason(reason(self)));
        }
    }

    #[inline]
    pub(super) fn note_evaluation(&mut self, expr: &Expr, subject: impl FnOnce(&Self) -> Subject) {
        if self.events.is_some() {
            self.record_evaluation(expr, subject(self));
        }
    }

    #[cold]
    fn record_evaluation(&mut self, expr: &Expr, subject: Subject) {
        let mut reads: Vec<(Variable, Value)> = Vec::new();
        expr.visit_deciding_reads(self, &mut |key| {
            if reads.iter().all(|(known, _)| *known != key) {
                reads.push((key, self.read(Key(key))));
            }
        });
        self.record(Happening::Evaluated(Box::new(Evaluation { subject, reads })));
    }

    #[inline]
    pub(super) fn note_score(&mut self, child: usize, score: f64) {
        let node = self.children()[child];
        if let Some(events) = &mut self.events {
            events.push(TreeEvent { node, what: Happening::Scored(score) });
        }
    }

    #[cold]
    fn why_false(&self, condition: &Condition) -> String {
        let mut values = Vec::new();
        condition.expr.visit_reads(&mut |variable| {
            let name = match variable {
                Variable::Slot(slot) => self.tree.keys.names()[slot as usize].as_str(),
                Variable::Host(index) => H::KEYS[index as usize].name,
                Variable::Shared(index) => self.tree.keys.shared_name(index).as_str(),
            };
            let value = format!("{name} = {}", self.read(Key(variable)));
            if !values.contains(&value) {
                values.push(value);
            }
        });
        let values = if values.is_empty() { String::new() } else { format!(" ({})", values.join(", ")) };
        format!("`{}` was false{values}", condition.text)
    }
}

impl<H: Host> Scope for Tick<'_, H> {
    #[inline]
    fn blackboard(&self) -> Option<&Blackboard> {
        Some(self.blackboard)
    }

    fn host_value(&self, index: u32) -> Value {
        (H::KEYS[index as usize].read)(self.host, self.world)
    }

    fn shared_value(&self, index: u32) -> Value {
        self.host.read_shared(self.world, self.tree.keys.shared_name(index))
    }

    fn locate(&self, entity: &Id) -> Option<Point> {
        self.host.locate(self.world, entity)
    }
}
