//! The counts of live memory.
//!
//! Each thread writes to a page of its own, so counting needs no locked instruction and shares no
//! cache line. A page goes below zero when its thread frees what another allocated: only sums mean anything.

use std::{
    cell::Cell,
    sync::atomic::{AtomicIsize, AtomicUsize, Ordering::Relaxed},
};

use super::component::NAMES;

/// Threads beyond this many share one further page, which is slower and just as exact.
const OWN_PAGES: usize = 255;

/// For each component, its allocations and its bytes.
#[repr(align(128))]
struct Page([[AtomicIsize; 2]; NAMES.len()]);

static PAGES: [Page; OWN_PAGES + 1] =
    [const { Page([const { [AtomicIsize::new(0), AtomicIsize::new(0)] }; NAMES.len()]) }; OWN_PAGES + 1];
static THREADS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static PAGE: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Neither allocates nor panics, as it runs inside the allocator.
#[inline]
pub(super) fn enter(component: u8, allocations: isize, bytes: isize) {
    let page = PAGE.get().unwrap_or_else(|| {
        let page = THREADS.fetch_add(1, Relaxed).min(OWN_PAGES);
        PAGE.set(Some(page));
        page
    });
    let Some(counters) = PAGES[page].0.get(usize::from(component)) else { return };
    for (counter, change) in counters.iter().zip([allocations, bytes]) {
        if page == OWN_PAGES {
            counter.fetch_add(change, Relaxed);
        } else {
            counter.store(counter.load(Relaxed).wrapping_add(change), Relaxed);
        }
    }
}

/// The live memory of one component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The component, such as `"Agents"`.
    pub name: &'static str,
    /// How many blocks it has allocated that are not yet freed.
    pub allocations: usize,
    /// The sum of the sizes that were asked for.
    pub bytes: usize,
}

/// A row for each component, or `None` if the program has not installed the [`Allocator`](super::Allocator).
///
/// It is exact while no other thread allocates or frees.
pub fn memory() -> Option<Vec<Row>> {
    let sum = |component: usize, counter: usize| {
        let pages = PAGES.iter().map(|page| page.0[component][counter].load(Relaxed));
        pages.fold(0, isize::wrapping_add).max(0) as usize
    };
    let row = |(index, name)| Row { name, allocations: sum(index, 0), bytes: sum(index, 1) };
    // Collected first, so that the allocator has been used at least once.
    let rows = NAMES.into_iter().enumerate().map(row).collect();
    (THREADS.load(Relaxed) > 0).then_some(rows)
}

#[cfg(test)]
mod tests {
    #[test]
    fn without_the_allocator_there_are_no_rows() {
        assert_eq!(super::memory(), None);
    }
}
