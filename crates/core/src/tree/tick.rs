//! What a behaviour can see and do during a tick.

use rand_pcg::{Pcg32, rand_core::Rng};

use super::{
    Condition, Evaluation, Happening, Host, Key, Message, Status, Subject, TraceDepth, Tree, TreeEvent,
    compiled::Node,
    host::{number_of, value_of},
    message::Inbox,
    sleep::Vigil,
};
use crate::{
    expr::{Blackboard, Die, Expr, Scope, Value, Variable},
    geometry::Point,
    id::Id,
};

/// What a [`Behavior`](super::Behavior) is given while it runs.
pub struct Tick<'a, H: Host> {
    /// This agent's own state.
    pub host: &'a mut H,
    /// What all agents share.
    pub world: &'a H::World,
    pub(super) tree: &'a Tree<H>,
    pub(super) words: &'a mut [u64],
    pub(super) forced: &'a [(u32, Status)],
    pub(super) random: &'a mut Pcg32,
    pub(super) blackboard: &'a mut Blackboard,
    /// The events that the task itself delivers on this tick.
    pub(super) arrived: &'a [Message],
    /// Those for the next.
    pub(super) inbox: &'a mut Inbox,
    pub(super) events: Option<&'a mut Vec<TreeEvent>>,
    pub(super) depth: TraceDepth,
    /// Notes what the tick depends on, if the task may sleep after it.
    pub(super) vigil: Option<&'a Vigil>,
    pub(super) now: u64,
    /// The node whose behaviour is being called.
    pub(super) node: &'a Node<H>,
    /// Whether it is watched, has a vigil or has forced nodes, so that no node may be passed over.
    pub(super) is_debugged: bool,
    pub(super) leaf_is_waiting: bool,
    pub(super) made_progress: bool,
    /// How many times loops have gone round on this tick.
    pub(super) laps: u32,
    /// A fingerprint of what `it` is, so that `random` differs from one candidate to the next.
    pub(super) candidate: u64,
}

/// Time, keys and chance.
impl<H: Host> Tick<'_, H> {
    /// The simulation's time, in ticks.
    pub fn now(&self) -> u64 {
        self.stay_awake();
        self.now
    }

    /// Whether at least `seconds` have passed since the tick `start`.
    pub fn has_elapsed(&self, start: u64, seconds: f64) -> bool {
        // The margin keeps 0.1 s at six ticks, although 0.1 × 60 is a little over 6.
        let ticks = seconds * self.ticks_per_second() - 1e-6;
        let has_elapsed = self.now.saturating_sub(start) as f64 >= ticks;
        if !has_elapsed {
            self.depend(|sleep| sleep.until = sleep.until.min(start.saturating_add(ticks.ceil() as u64)));
        }
        has_elapsed
    }

    /// How many ticks make a second.
    #[inline]
    pub fn ticks_per_second(&self) -> f64 {
        self.host.ticks_per_second(self.world)
    }

    /// Whether anyone will read what is [recorded](Self::record).
    #[inline]
    pub fn is_watched(&self) -> bool {
        self.depth >= TraceDepth::Outline
    }

    /// Whether anyone will read the [reasons](Self::explain_with) too.
    #[inline]
    pub fn is_explained(&self) -> bool {
        self.depth == TraceDepth::Full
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
                self.record_shared_write(|_| Happening::WroteShared {
                    key: key.clone(),
                    value: value.clone(),
                });
                return self.host.write_shared(key, value);
            }
            Variable::Host(_) => return,
        };
        self.record_with(|| Happening::Wrote { slot, value: value.clone() });
        if self.vigil.is_some() && self.blackboard.slot(slot).fingerprint() != value.fingerprint() {
            self.stay_awake();
        }
        self.blackboard.set_slot(slot, value);
    }

    /// Adds to a key, taking unset as 0. The host sums what its agents add to a shared key on one tick.
    pub fn add(&mut self, key: Key, by: f64) {
        let Variable::Shared(index) = key.0 else {
            return self.write(key, self.read(key).as_number().unwrap_or(0.0) + by);
        };
        let key = self.tree.keys.shared_name(index);
        self.record_shared_write(|_| Happening::AddedShared { key: key.clone(), by });
        self.host.add_shared(self.world, key, by);
    }

    /// An expression's value while the key `it`, from [`Params::candidate`](super::Params::candidate), holds a
    /// candidate. It is not traced, as there may be hundreds.
    pub fn value_for(&mut self, expression: &Condition, it: Key, candidate: Value) -> Value {
        let Variable::Slot(slot) = it.0 else { return Value::Null };
        let before = self.blackboard.slot(slot).clone();
        if self.node.has_dice {
            self.candidate = candidate.fingerprint();
        }
        self.blackboard.set_slot(slot, candidate);
        let value = expression.expr.value(self);
        self.blackboard.set_slot(slot, before);
        self.candidate = 0;
        value
    }

    /// Whether the condition is true now.
    #[inline]
    pub fn holds(&mut self, condition: &Condition) -> bool {
        let holds = condition.expr.holds(self);
        self.record_with_evaluation(|tick| tick.test_of(condition));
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
        f64::from(self.random.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }

    /// For a node that starts, and whose own memory is this many words.
    #[cold]
    pub(super) fn draw_for_dice(&mut self, memory_words: usize) {
        self.words[self.node.memory as usize + memory_words] = self.random.next_u64();
    }
}

/// Children, by their place under this node. An index past [`child_count`](Self::child_count) panics.
impl<'a, H: Host> Tick<'a, H> {
    /// How many children this node has.
    #[inline]
    pub fn child_count(&self) -> usize {
        self.node.children.len()
    }

    /// Ticks a child. Unless this node is [concurrent](super::NodeInfo::concurrent), another child
    /// that is running is halted as soon as this one is going to run.
    #[inline]
    pub fn tick_child(&mut self, child: usize) -> Status {
        self.run(self.child(child))
    }

    /// The child's last result since this node started; `None` if it has not run or was halted.
    #[inline]
    pub fn result_of(&self, child: usize) -> Option<Status> {
        self.child(child).result.get(self.words)
    }

    /// The first child that is running.
    #[inline]
    pub fn running_child(&self) -> Option<usize> {
        self.node.row.first_running(self.words)
    }

    /// Halts every running child. The runtime does this itself when a node finishes.
    #[inline]
    pub fn halt_children(&mut self) {
        self.halt_below(self.node);
    }

    /// Halts one child, if it is running.
    pub fn halt_child(&mut self, child: usize) {
        self.halt(self.child(child));
    }

    /// Forgets the results of the children that have finished.
    #[inline]
    pub fn forget_results(&mut self) {
        self.node.row.forget_finished(self.words);
    }

    #[inline]
    fn child(&self, child: usize) -> &'a Node<H> {
        &self.tree.nodes[self.node.children[child] as usize]
    }
}

/// What is noted for whoever is watching.
impl<H: Host> Tick<'_, H> {
    /// Adds to the trace, if the tick is watched.
    pub fn record(&mut self, what: Happening) {
        self.record_of(self.node.index, |_| what);
    }

    /// Such a write reaches beyond the task, so it has to be made again on the next tick.
    pub(super) fn record_shared_write(&mut self, what: impl FnOnce(&Self) -> Happening) {
        self.stay_awake();
        if self.depth >= TraceDepth::SharedWrites {
            self.push_event(self.node.index, what(self));
        }
    }

    fn push_event(&mut self, node: u32, what: Happening) {
        if let Some(events) = &mut self.events {
            events.push(TreeEvent { node, what });
        }
    }

    /// As [`record`](Self::record), for the paths that every node takes: unwatched, there is nothing to drop.
    #[inline(always)]
    pub fn record_with(&mut self, what: impl FnOnce() -> Happening) {
        if self.is_watched() {
            std::hint::cold_path();
            self.push_event(self.node.index, what());
        }
    }

    /// Gives the reason for this node's next result. `reason` is called only if the tick [is explained](Self::is_explained).
    #[inline]
    pub fn explain_with(&mut self, reason: impl FnOnce(&Self) -> String) {
        if self.is_explained() {
            self.record(Happening::Reason(reason(self)));
        }
    }

    #[inline]
    pub(super) fn record_with_evaluation(&mut self, evaluation: impl FnOnce(&Self) -> Evaluation) {
        if self.is_explained() {
            self.record(Happening::Evaluated(Box::new(evaluation(self))));
        }
    }

    /// What a condition comes to now, and from what.
    #[cold]
    pub(super) fn test_of(&self, condition: &Condition) -> Evaluation {
        let (mut first, mut has_one_key) = (None, true);
        condition.expr.visit_reads(&mut |key| has_one_key &= *first.get_or_insert(key) == key);
        let subject = Subject::Condition {
            text: condition.text.clone(),
            holds: condition.expr.holds(self),
            has_one_key,
            measured: condition.expr.measured(self),
        };
        self.evaluation_of(&condition.expr, subject)
    }

    #[cold]
    pub(super) fn evaluation_of(&self, expr: &Expr, subject: Subject) -> Evaluation {
        let mut reads: Vec<(Variable, Value)> = Vec::new();
        let mut unplaced = Vec::new();
        expr.visit_deciding_parts(self, &mut |part| {
            part.visit_reads(&mut |key| {
                if reads.iter().all(|(known, _)| *known != key) {
                    reads.push((key, self.read(Key(key))));
                }
            });
            part.find_unplaced(self, &mut unplaced);
        });
        Evaluation { subject, reads, unplaced }
    }

    /// Adds to the trace what befell another node than this one.
    #[inline]
    pub(super) fn record_of(&mut self, node: u32, what: impl FnOnce(&Self) -> Happening) {
        if self.is_watched() {
            std::hint::cold_path();
            self.push_event(node, what(self));
        }
    }

    #[cold]
    fn why_false(&self, condition: &Condition) -> String {
        let mut values = Vec::new();
        condition.expr.visit_reads(&mut |variable| {
            let name = self.tree.key_name(variable);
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

    #[inline]
    fn host_value(&self, index: u32) -> Value {
        self.depend_on_host_key(index);
        value_of(index as usize, self.host, self.world)
    }

    #[inline]
    fn host_number(&self, index: u32) -> f64 {
        self.depend_on_host_key(index);
        number_of(index as usize, self.host, self.world)
    }

    fn shared_value(&self, index: u32) -> Value {
        let key = self.tree.keys.shared_name(index);
        self.depend(|sleep| sleep.shared_keys.push(key.clone()));
        self.host.read_shared(self.world, key)
    }

    fn locate(&self, entity: &Id) -> Option<Point> {
        self.depend(|sleep| sleep.asks_of_entities = true);
        self.host.locate(self.world, entity)
    }

    fn field(&self, entity: &Id, name: &str) -> Value {
        self.depend(|sleep| sleep.asks_of_entities = true);
        self.host.field(self.world, entity, name)
    }

    fn covers(&self, entity: &Id, place: Point) -> Option<bool> {
        self.stay_awake();
        self.host.covers(self.world, entity, place)
    }

    fn is_open(&self, place: Point) -> bool {
        self.stay_awake();
        self.host.is_open(self.world, place)
    }

    fn cast(&self, die: Die) -> f64 {
        match die.word {
            Some(word) => die.face([self.words[word as usize], self.candidate]),
            None => die.face([self.random.clone().next_u64(), self.now() << 32 | u64::from(self.laps)]),
        }
    }
}

impl<H: Host> std::fmt::Debug for Tick<'_, H> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Tick").field("now", &self.now).finish_non_exhaustive()
    }
}
