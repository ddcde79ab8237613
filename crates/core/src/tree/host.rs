//! What a program supplies to the trees that it runs.

use super::Message;
use crate::{
    expr::{Value, ValueType},
    geometry::Point,
    id::Id,
};

/// The part of one agent that its leaves may change. `()` is the host that has nothing.
///
/// Leaves get this mutably and the [`World`](Self::World) read-only, so agents can think in parallel.
pub trait Host: Sized + 'static {
    /// What all agents can read.
    type World;

    /// Timers count ticks, and convert from seconds at this rate.
    const TICKS_PER_SECOND: f64 = 60.0;

    /// The values that trees can read by a name with a dot, such as `self.health`.
    const KEYS: &[HostKey<Self>] = &[];

    /// Prefixes, such as `squad.`, under which trees may read and write any key that is not in
    /// [`KEYS`](Self::KEYS). The host keeps the values, and decides who shares them.
    const SHARED_PREFIXES: &[&str] = &[];

    /// Those of the shared prefixes under which a key may have a second part, as in `signal.gate.on`.
    const PINNED_PREFIXES: &[&str] = &[];

    /// The rate that timers use, for a host that learns it only as it runs.
    #[inline]
    fn ticks_per_second(&self, _world: &Self::World) -> f64 {
        Self::TICKS_PER_SECOND
    }

    /// The value of a key from [`Registry::add_key`](super::Registry::add_key). The first that was added is 0.
    #[inline]
    fn read_added_key(&self, _world: &Self::World, _index: usize) -> Value {
        Value::Null
    }

    /// The value of a shared key, by its whole name.
    fn read_shared(&self, _world: &Self::World, _key: &Id) -> Value {
        Value::Null
    }

    /// Notes a write to a shared key, for the host to apply once every agent has thought.
    fn write_shared(&mut self, _key: &Id, _value: Value) {}

    /// Notes an `add` to a shared key. By default it writes the sum, so of several on one tick only the last counts.
    fn add_shared(&mut self, world: &Self::World, key: &Id, by: f64) {
        let sum = self.read_shared(world, key).as_number().unwrap_or(0.0) + by;
        self.write_shared(key, sum.into());
    }

    /// What `get` gives: a field of an entity, as this agent last knew it.
    fn field(&self, _world: &Self::World, _entity: &Id, _name: &str) -> Value {
        Value::Null
    }

    /// What `inside` gives. `None` if this agent does not know where the entity is.
    fn covers(&self, _world: &Self::World, _entity: &Id, _place: Point) -> Option<bool> {
        None
    }

    /// What `open` gives: whether nothing that stays put fills this place.
    fn is_open(&self, _world: &Self::World, _place: Point) -> bool {
        true
    }

    /// Where this agent believes an entity to be. Functions such as `distance` use it.
    fn locate(&self, _world: &Self::World, _entity: &Id) -> Option<Point> {
        None
    }

    /// Notes an event for those named, or else for this agent, to arrive on the next tick. A host that delivers no
    /// events gives false, and the task then delivers those that a tree sends to itself.
    fn send(&mut self, _world: &Self::World, _event: &Id, _to: Option<&[Id]>, _value: &Value) -> bool {
        false
    }

    /// The first `most` events of this name that the host has for this agent on this tick, oldest first.
    fn messages(&self, _world: &Self::World, _event: &str, _most: usize) -> Vec<Message> {
        Vec::new()
    }

    /// How many more states planners may search on this tick, if the host rations them. A planner starts to search
    /// only while this is above 0, and takes off what it used. Otherwise it waits for a later tick.
    fn planning_ration(&mut self) -> Option<&mut u32> {
        None
    }

    /// A guard that is held while a tree compiles, for a profiler that tells whose memory is whose.
    fn profile_scope() -> impl Sized {}
}

impl Host for () {
    type World = ();
}

/// A value that the host supplies to expressions.
pub struct HostKey<H: Host> {
    /// Such as `self.health`.
    pub name: &'static str,
    /// What it holds.
    pub value_type: ValueType,
    /// What it means.
    pub help: &'static str,
    /// Gives its value for one agent, if it is one of [`Host::KEYS`].
    pub read: fn(&H, &H::World) -> Value,
}

impl<H: Host> HostKey<H> {
    /// `name` must contain a dot: plain names belong to a tree's author. `read` may be called even when
    /// an earlier `check` has failed, so it should be quick and must not panic.
    pub const fn new(
        name: &'static str,
        value_type: ValueType,
        help: &'static str,
        read: fn(&H, &H::World) -> Value,
    ) -> Self {
        Self { name, value_type, help, read }
    }
}

impl<H: Host> Clone for HostKey<H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H: Host> Copy for HostKey<H> {}

/// The names with a dot that trees may use: the host's own, and then those that a registry has been given.
pub(crate) struct KeySet<H: Host> {
    pub keys: Vec<HostKey<H>>,
    pub shared_prefixes: &'static [&'static str],
    pub pinned_prefixes: &'static [&'static str],
}

impl<H: Host> Default for KeySet<H> {
    fn default() -> Self {
        Self {
            keys: H::KEYS.to_vec(),
            shared_prefixes: H::SHARED_PREFIXES,
            pinned_prefixes: H::PINNED_PREFIXES,
        }
    }
}

impl<H: Host> Clone for KeySet<H> {
    fn clone(&self) -> Self {
        Self { keys: self.keys.clone(), ..*self }
    }
}

/// The value of a key, by its place in a [`KeySet`].
#[inline(always)]
pub(crate) fn value_of<H: Host>(index: usize, host: &H, world: &H::World) -> Value {
    match H::KEYS.get(index) {
        Some(key) => (key.read)(host, world),
        None => host.read_added_key(world, index - H::KEYS.len()),
    }
}

/// Brings the values of the host's keys up to date, and gives `note` the index of each that has changed.
///
/// The first keys are read in straight code, where each one's function and type are known.
pub(crate) fn refresh_values<H: Host>(
    values: &mut [Value],
    host: &H,
    world: &H::World,
    mut note: impl FnMut(usize),
) {
    #[inline(always)]
    fn has_changed(old: &mut Value, new: Value) -> bool {
        let is_same = match (&*old, &new) {
            (Value::Null, Value::Null) => true,
            (Value::Bool(old), Value::Bool(new)) => old == new,
            (Value::Number(old), Value::Number(new)) => old == new,
            (Value::Point(old), Value::Point(new)) => old == new,
            (old, new) => old == new,
        };
        if !is_same {
            *old = new;
        }
        !is_same
    }
    let mut changed = 0_u64;
    macro_rules! refresh {
        ($($index:literal)*) => {$(
            if let (Some(key), Some(old)) = (H::KEYS.get($index), values.get_mut($index)) {
                changed |= u64::from(has_changed(old, (key.read)(host, world))) << $index;
            }
        )*};
    }
    refresh!(
        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
        32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63
    );
    while changed != 0 {
        note(changed.trailing_zeros() as usize);
        changed &= changed - 1;
    }
    for (index, old) in values.iter_mut().enumerate().skip(H::KEYS.len().min(u64::BITS as usize)) {
        if has_changed(old, value_of(index, host, world)) {
            note(index);
        }
    }
}

#[inline(always)]
fn into_number(value: Value) -> f64 {
    let Value::Number(number) = value else { return f64::NAN };
    // A number owns nothing, but the compiler may still call a function to find that out.
    std::mem::forget(value);
    number
}

/// The key's value if that is a number, and otherwise NaN.
///
/// The first keys each have an arm. With the index constant there, the compiler inlines the key's
/// function, and no [`Value`] is built.
#[inline]
pub(super) fn number_of<H: Host>(index: usize, host: &H, world: &H::World) -> f64 {
    if let Some(added) = index.checked_sub(H::KEYS.len()) {
        return host.read_added_key(world, added).as_number().unwrap_or(f64::NAN);
    }
    macro_rules! read {
        ($index:expr) => {
            match H::KEYS.get($index) {
                Some(key) => into_number((key.read)(host, world)),
                None => f64::NAN,
            }
        };
    }
    macro_rules! with_arms {
        ($($known:literal)*) => {
            match index {
                $($known => read!($known),)*
                _ => read!(index),
            }
        };
    }
    with_arms!(
        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23
        24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47
    )
}

impl<H: Host> std::fmt::Debug for HostKey<H> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("HostKey")
            .field("name", &self.name)
            .field("value_type", &self.value_type)
            .finish_non_exhaustive()
    }
}
