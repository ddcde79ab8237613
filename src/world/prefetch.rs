//! Asks for memory before it is needed. A crowd does not fit the processor's caches, and much of a step is waiting.

const LINE: usize = 64;
/// Asking for more than this many lines at once only pushes out the first.
const MOST_LINES: usize = 48;

/// Changes nothing but the time that reading `data` will take.
#[inline(always)]
pub(super) fn prefetch<T: ?Sized>(data: &T) {
    let start = std::ptr::from_ref(data).cast::<i8>();
    for line in 0..size_of_val(data).div_ceil(LINE).min(MOST_LINES) {
        let _address = start.wrapping_add(line * LINE);
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code, reason = "every x86-64 has this instruction, and it reads nothing")]
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address);
        }
    }
}
