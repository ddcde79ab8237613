//! The counting allocator.
//!
//! Each block gets one more byte, which names the component that allocated it. The byte is at the
//! end, where it costs no padding whatever the alignment, and a free is told the size that finds it.
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};

use super::{component, ledger};

/// The system's allocator, counting every live block for [`memory`](super::memory).
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Allocator;

impl Allocator {
    /// For a `static` marked `#[global_allocator]`.
    pub const fn new() -> Self {
        Self
    }
}

/// `None` if the tag would make the block too large to exist.
#[inline]
fn tagged(size: usize, align: usize) -> Option<Layout> {
    Layout::from_size_align(size.checked_add(1)?, align).ok()
}

/// # Safety
/// `allocate` gives null, or a block that is valid for the layout that it is given.
#[inline]
unsafe fn counted(layout: Layout, allocate: impl FnOnce(Layout) -> *mut u8) -> *mut u8 {
    let block = tagged(layout.size(), layout.align()).map_or(std::ptr::null_mut(), allocate);
    if !block.is_null() {
        let tag = component::current() as u8;
        // SAFETY: the block is one byte longer than `layout`.
        unsafe { block.add(layout.size()).write(tag) };
        ledger::enter(tag, 1, layout.size() as isize);
    }
    block
}

/// The tag of a block, and the layout that the system knows it by.
///
/// # Safety
/// `block` is live, and this allocator gave it for `layout`.
#[inline]
unsafe fn identify(block: *mut u8, layout: Layout) -> (u8, Layout) {
    // SAFETY: when the block was made, `tagged` accepted this layout and the tag was written.
    unsafe {
        (
            block.add(layout.size()).read(),
            Layout::from_size_align_unchecked(layout.size() + 1, layout.align()),
        )
    }
}

// SAFETY: every block comes from `System`, with the alignment asked for and one byte to spare, and goes back
// with the layout that it was made with. The bookkeeping neither allocates nor unwinds.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: a tagged layout is never empty.
        unsafe { counted(layout, |layout| System.alloc(layout)) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: a tagged layout is never empty.
        unsafe { counted(layout, |layout| System.alloc_zeroed(layout)) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller promises a live block of ours, with its layout.
        unsafe {
            let (tag, whole) = identify(block, layout);
            ledger::enter(tag, -1, -(layout.size() as isize));
            System.dealloc(block, whole);
        }
    }

    /// A block that grows or shrinks stays with the component that first allocated it.
    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let Some(wanted) = tagged(size, layout.align()) else { return std::ptr::null_mut() };
        // SAFETY: the caller promises a live block of ours, with its layout; `wanted` is a valid layout
        // that leaves a byte after `size`. On failure the old block and its tag are untouched.
        unsafe {
            let (tag, whole) = identify(block, layout);
            let moved = System.realloc(block, whole, wanted.size());
            if !moved.is_null() {
                moved.add(size).write(tag);
                ledger::enter(tag, 0, size as isize - layout.size() as isize);
            }
            moved
        }
    }
}
