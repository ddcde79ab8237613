//! Shares out the preparing of a large level between threads.
//!
//! They are threads of its own, and not rayon's. This runs inside a `OnceLock`, and a thread of the pool that waited
//! there would take up another task, which might ask for the same lock.

use std::{
    ops::Range,
    sync::{Mutex, PoisonError},
    thread,
};

use crate::profile::{self, Component};

/// With fewer corners, boxes or waypoints than this, starting a thread costs more than it saves.
const MANY: usize = 20_000;
const PART: usize = 2_048;

/// Runs `work` on so many threads, this one included, or on as many as can be started.
fn on_threads(most: usize, size: usize, work: impl Fn() + Sync) {
    let threads = if size < MANY { 1 } else { rayon::current_num_threads().min(most) };
    thread::scope(|scope| {
        for _ in 1..threads {
            _ = thread::Builder::new().spawn_scoped(scope, || {
                let _scope = profile::scope(Component::Paths);
                work();
            });
        }
        work();
    });
}

fn take<T>(slot: &Mutex<Option<T>>) -> Option<T> {
    slot.lock().unwrap_or_else(PoisonError::into_inner).take()
}

/// Both results. `size` is how many things the work is about.
pub(crate) fn both<A: Send, B: Send>(
    size: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if size < MANY {
        return (first(), second());
    }
    let (mut a, mut b) = (None, None);
    let first = Mutex::new(Some(|| a = Some(first())));
    let second = Mutex::new(Some(|| b = Some(second())));
    on_threads(2, size, || {
        if let Some(first) = take(&first) {
            first();
        }
        if let Some(second) = take(&second) {
            second();
        }
    });
    drop((first, second));
    a.zip(b).expect("this thread does whatever no other has taken")
}

/// What `work` gives for each part of `0..count`, in order.
pub(crate) fn in_parts<T: Send>(
    count: usize,
    size: usize,
    work: impl Fn(Range<usize>) -> T + Sync,
) -> Vec<T> {
    if size < MANY {
        return vec![work(0..count)];
    }
    let part = (count / size.div_ceil(PART)).max(1);
    let mut results: Vec<_> = std::iter::repeat_with(|| None).take(count.div_ceil(part)).collect();
    let left = Mutex::new(results.iter_mut().zip((0..).step_by(part)));
    let next = || left.lock().unwrap_or_else(PoisonError::into_inner).next();
    on_threads(usize::MAX, size, || {
        while let Some((result, start)) = next() {
            *result = Some(work(start..count.min(start + part)));
        }
    });
    results.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_come_in_order_and_cover_all() {
        for (count, size) in [(0, 0), (7, 7), (3, 5 * MANY), (3 * MANY + 1, 3 * MANY + 1)] {
            let (parts, sum) =
                both(size, || in_parts(count, size, Vec::from_iter), || (0..count).sum::<usize>());
            assert_eq!(parts.concat(), Vec::from_iter(0..count));
            assert_eq!(sum, parts.concat().iter().sum::<usize>());
        }
    }
}
