//! Makes the C library give large buffers back to the system. mimalloc would too, but it serves fewer requests.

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
