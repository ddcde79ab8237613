//! Whom an allocation belongs to: the innermost scope on the thread that makes it.

use std::{cell::Cell, marker::PhantomData};

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the window uses it"))]
pub(crate) enum Component {
    Agents,
    Senses,
    Trees,
    Paths,
    Physics,
    Level,
    History,
    Particles,
    Drawing,
    Interface,
    Editor,
    Other,
}

/// In the order of [`Component`].
pub(super) const NAMES: [&str; Component::Other as usize + 1] = [
    "Agents",
    "Senses",
    "Trees",
    "Paths",
    "Physics",
    "Level",
    "History",
    "Particles",
    "Drawing",
    "Interface",
    "Editor",
    "Other",
];

thread_local! {
    // Constant and without a destructor, so that the allocator can read it without allocating.
    static CURRENT: Cell<Component> = const { Cell::new(Component::Other) };
}

pub(super) fn current() -> Component {
    CURRENT.get()
}

/// Gives the thread back to the enclosing scope when it is dropped, so it cannot leave the thread.
#[must_use]
pub(crate) struct Scope(Component, PhantomData<*const ()>);

/// What this thread allocates belongs to `component`, until the guard is dropped.
pub(crate) fn scope(component: Component) -> Scope {
    Scope(CURRENT.replace(component), PhantomData)
}

impl Drop for Scope {
    fn drop(&mut self) {
        CURRENT.set(self.0);
    }
}
