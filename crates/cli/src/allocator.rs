//! The memory allocator.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// `mi_option_purge_delay`, which the bindings don't name.
const PURGE_DELAY: libmimalloc_sys::mi_option_t = 15;

/// Gives freed memory back after 50 ms. The default of a second raises a crawl's peak by half.
/// Call it before any thread is started.
#[allow(unsafe_code)]
pub fn tune() {
    // SAFETY: this stores a number in mimalloc's table of options, which only another thread
    // could be using, and there is none yet.
    unsafe { libmimalloc_sys::mi_option_set(PURGE_DELAY, 50) }
}
