//! Keeps memory that was freed from adding to what `--memory` allows.

/// From now on, a large block goes back to the system as soon as it is freed.
///
/// Left alone, the GNU C library keeps such blocks for the thread that had them. Tables that follow one
/// another, as those of jobs do, then take two or three times their limit.
pub fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "there is no safe way to tune the allocator")]
    // SAFETY: it takes two integers, and no other thread has been started yet.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
    }
}
