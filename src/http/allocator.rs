//! Keeps the C library from holding on to memory. mimalloc would too, but it serves fewer requests.

#![allow(unsafe_code)]

/// Once glibc has freed a body, it takes later ones from a heap for each thread, and keeps their pages. After
/// a few waves of uploads that doubles the memory in use. Fixed thresholds turn that adjustment off.
pub fn return_large_buffers() {
    const MIB: libc::c_int = 1 << 20;
    // SAFETY: `mallopt` takes no pointers, and accepts any value.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, MIB);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * MIB);
    }
}

/// glibc reserves 64 MiB of address space for each of its heaps, and makes eight for each core.
pub fn use_few_heaps() {
    // SAFETY: as above.
    unsafe { libc::mallopt(libc::M_ARENA_MAX, 2) };
}
