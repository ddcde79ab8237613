//! The step announces its systems here. It reads no clock and gets no time back, so it stays pure.

use std::cell::Cell;

use super::component::{Component, Scope, scope};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum System {
    Commands,
    Neighbours,
    Think,
    Act,
    Combat,
    Movement,
    Props,
    Light,
    Goals,
}

impl System {
    /// In the order of the variants: each one's name, and who owns what it allocates.
    pub const ALL: [(&str, Component); Self::Goals as usize + 1] = [
        ("Commands", Component::Agents),
        ("Neighbours", Component::Physics),
        ("Sense, think", Component::Agents),
        ("Act", Component::Agents),
        ("Combat", Component::Agents),
        ("Movement", Component::Physics),
        ("Props, sound", Component::Level),
        ("Light", Component::Senses),
        ("Goals", Component::Level),
    ];
}

/// Seconds, in the order of [`System::ALL`].
pub(crate) type TickTimes = [f64; System::ALL.len()];

thread_local! {
    static CLOCK: Cell<Option<fn() -> f64>> = const { Cell::new(None) };
    static TIMES: Cell<TickTimes> = const { Cell::new([0.0; _]) };
}

/// Times the steps that this thread takes from now on. `clock` gives seconds.
#[cfg(feature = "app")]
pub(crate) fn install_clock(clock: fn() -> f64) {
    CLOCK.set(Some(clock));
}

/// What each system has taken on this thread since the last call.
#[cfg(feature = "app")]
pub(crate) fn take_times() -> TickTimes {
    TIMES.take()
}

/// The system that is running, until this is dropped.
#[must_use]
pub(crate) struct Running {
    system: System,
    since: Option<f64>,
    scope: Option<Scope>,
}

pub(crate) fn system(system: System) -> Running {
    let mut running = Running { system, since: None, scope: None };
    running.next(system);
    running
}

impl Running {
    /// Ends one system and starts another.
    pub fn next(&mut self, system: System) {
        self.book();
        // The old scope has to end first, as it puts back the one that enclosed it.
        self.scope = None;
        self.system = system;
        self.scope = Some(scope(System::ALL[system as usize].1));
    }

    fn book(&mut self) {
        let Some(now) = CLOCK.get().map(|clock| clock()) else { return };
        let mut times = TIMES.get();
        times[self.system as usize] += (now - self.since.replace(now).unwrap_or(now)).max(0.0);
        TIMES.set(times);
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.book();
    }
}

#[cfg(test)]
mod tests {
    use super::{super::component::current, *};
    use crate::{Project, registry, world::World};

    /// A second passes each time that it is read.
    fn counting_clock() -> f64 {
        thread_local!(static READINGS: Cell<f64> = const { Cell::new(0.0) });
        READINGS.replace(READINGS.get() + 1.0)
    }

    #[test]
    fn a_system_owns_what_it_allocates_and_then_gives_the_thread_back() {
        let _outer = scope(Component::Editor);
        let mut running = system(System::Think);
        assert_eq!(current(), Component::Agents);
        running.next(System::Movement);
        assert_eq!(current(), Component::Physics);
        drop(running);
        assert_eq!(current(), Component::Editor);
    }

    #[test]
    fn a_step_is_timed_only_with_a_clock_and_comes_out_the_same() {
        let level = Project::built_in(registry()).load_level("wilds").unwrap();
        let [mut untimed, mut timed] = [(); 2].map(|()| World::new(&level, 1));
        untimed.step(&[]);
        assert_eq!(take_times(), TickTimes::default());
        install_clock(counting_clock);
        timed.step(&[]);
        let times = take_times();
        assert!(times.iter().all(|&seconds| seconds >= 1.0), "a system was not announced: {times:?}");
        assert_eq!(timed.hash(), untimed.hash());
    }
}
