//! Leaves that ordinary systems carry out.

use std::{any::TypeId, ops::Deref};

use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};
use glassmind_core::{
    Value,
    tree::{Behavior, Ending, Key, NodeInfo, Params, Status, Tick},
};

use crate::mind::{Mind, Underway};

/// A leaf that your systems carry out. While it runs, its agent has a [`Running`] component of this type.
///
/// The type holds what the node asks for, such as where to go. Add it with
/// [`add_tree_action`](crate::TreeApp::add_tree_action).
pub trait Action: Clone + PartialEq + Send + Sync + 'static {
    /// Its name and help, from [`NodeInfo::leaf`].
    const INFO: NodeInfo;

    /// Its parameters as a tree gives them, such as a tuple of `Param`s.
    type Params: Send + Sync + 'static;

    /// Declares them. That gives the node its checks and its place in the editor.
    fn declare(params: &mut Params) -> Self::Params;

    /// What they come to now. It is asked on every tick, so the component follows keys and edits. `None` fails the node.
    fn read(params: &Self::Params, tick: &mut Tick<Mind>) -> Option<Self>;

    /// The key that takes the value of [`Running::succeed_with`].
    fn output(_params: &Self::Params) -> Option<Key> {
        None
    }
}

/// On an agent while a leaf of the type `A` runs. It dereferences to that.
///
/// A system ends the leaf with [`succeed`](Self::succeed) or [`fail`](Self::fail), and the tree takes the component
/// away on its next tick. If it goes before either was called, [`Cancelled`] is triggered.
#[derive(Component, Debug)]
#[component(storage = "SparseSet", on_discard = cancel::<A>)]
pub struct Running<A: Action> {
    action: A,
    outcome: Option<Result<Option<Value>, String>>,
}

impl<A: Action> Running<A> {
    /// The leaf succeeds.
    pub fn succeed(&mut self) {
        self.outcome.get_or_insert(Ok(None));
    }

    /// It succeeds, and writes this to its [output](Action::output).
    pub fn succeed_with(&mut self, value: impl Into<Value>) {
        self.outcome.get_or_insert(Ok(Some(value.into())));
    }

    /// It fails. The editor gives the reason when it is asked why.
    pub fn fail(&mut self, reason: impl Into<String>) {
        self.outcome.get_or_insert(Err(reason.into()));
    }

    /// Whether it has been ended already. A system in `Update` may see it several times before the tree does.
    pub fn is_finished(&self) -> bool {
        self.outcome.is_some()
    }
}

impl<A: Action> Deref for Running<A> {
    type Target = A;

    fn deref(&self) -> &A {
        &self.action
    }
}

/// Triggered once for each action that ends without a system's having ended it: its branch was halted (aborted), an
/// edit removed it, or its agent was removed or despawned. That is before any action that takes its place starts.
#[derive(EntityEvent, Debug)]
pub struct Cancelled<A: Action> {
    /// The agent, which may have been despawned.
    pub entity: Entity,
    /// What it was doing.
    pub action: A,
}

fn cancel<A: Action>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(running) = world.get::<Running<A>>(entity).filter(|running| !running.is_finished()) {
        let action = running.action.clone();
        world.commands().trigger(Cancelled { entity, action });
    }
}

/// The node of an action.
pub(crate) struct Leaf<A: Action>(A::Params);

impl<A: Action> Behavior<Mind> for Leaf<A> {
    const INFO: NodeInfo = A::INFO;
    /// Whether the component is this node's.
    type Memory = bool;

    fn new(params: &mut Params) -> Self {
        Self(A::declare(params))
    }

    fn will_run(&self, _: &bool, tick: &mut Tick<Mind>) -> bool {
        A::read(&self.0, tick).is_some()
    }

    fn update(&self, has_started: &mut bool, tick: &mut Tick<Mind>) -> Status {
        let underway = tick.host.underway.iter().find(|it| it.kind == TypeId::of::<A>()).map(|it| it.since);
        if !*has_started {
            let Some(action) = A::read(&self.0, tick) else { return Status::Failure };
            if underway.is_some() {
                return tick
                    .fail(|| format!("another {} is running, and an agent has one at a time", A::INFO.name));
            }
            *has_started = true;
            start(action, tick);
            return Status::Running;
        }
        if underway == Some(tick.now()) {
            return Status::Running;
        }
        let world = tick.world;
        let Some(running) = world.get::<Running<A>>(tick.host.entity()) else {
            return tick.fail(|| "its component was removed".to_owned());
        };
        match &running.outcome {
            Some(Ok(value)) => {
                if let Some((key, value)) = A::output(&self.0).zip(value.clone()) {
                    tick.write(key, value);
                }
                Status::Success
            }
            Some(Err(reason)) => tick.fail(|| reason.clone()),
            None => {
                let Some(action) = A::read(&self.0, tick) else { return Status::Failure };
                if action != running.action {
                    tick.host.queue_on_self(|entity| {
                        if let Some(mut running) = entity.get_mut::<Running<A>>() {
                            running.action = action;
                        }
                    });
                }
                Status::Running
            }
        }
    }

    fn exit(&self, has_started: &mut bool, tick: &mut Tick<Mind>, _: Ending) {
        if *has_started {
            tick.host.underway.retain(|it| it.kind != TypeId::of::<A>());
            let entity = tick.host.entity();
            // Also if an earlier order has taken its `Agent`, which no longer knows of this.
            tick.host.queue(move |world| _ = world.get_entity_mut(entity).map(|mut it| remove::<A>(&mut it)));
        }
    }
}

fn start<A: Action>(action: A, tick: &mut Tick<Mind>) {
    let since = tick.now();
    tick.host.underway.push(Underway { kind: TypeId::of::<A>(), since, remove: remove::<A> });
    tick.host.queue_on_self(|entity| _ = entity.insert(Running { action, outcome: None }));
}

fn remove<A: Action>(entity: &mut EntityWorldMut) {
    entity.remove::<Running<A>>();
}
