//! Memory for tables that are read at random: zeroed pages that cost nothing until touched, and cache prefetching.
#![allow(unsafe_code)]

use std::{io, sync::atomic::AtomicU64};

/// Zeroed bytes, aligned to a cache line at least.
#[cfg(not(target_family = "wasm"))]
pub type Pages = memmap2::MmapMut;

#[cfg(not(target_family = "wasm"))]
pub fn huge_pages(bytes: usize) -> io::Result<Pages> {
    let pages = Pages::map_anon(bytes)?;
    // Random access to small pages misses the TLB every time. A refusal costs only speed.
    #[cfg(target_os = "linux")]
    pages.advise(memmap2::Advice::HugePage).ok();
    Ok(pages)
}

/// WebAssembly has only its heap.
#[cfg(target_family = "wasm")]
pub type Pages = aligned_vec::AVec<u8, aligned_vec::ConstAlign<64>>;

#[cfg(target_family = "wasm")]
pub fn huge_pages(bytes: usize) -> io::Result<Pages> {
    let mut pages = Pages::new(64);
    pages.try_reserve_exact(bytes).map_err(|_| io::ErrorKind::OutOfMemory)?;
    pages.resize(bytes, 0);
    Ok(pages)
}

/// Eight words, aligned to one cache line.
#[repr(C, align(64))]
pub struct CacheLine(pub [AtomicU64; 8]);

/// Cache lines that start as zeros.
pub struct Memory {
    /// They point into the pages, which do not move with their owner.
    lines: &'static [CacheLine],
    _pages: Pages,
}

impl Memory {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let mut pages = huge_pages(bytes.max(size_of::<CacheLine>()))?;
        let count = pages.len() / size_of::<CacheLine>();
        // SAFETY: the pages are aligned and initialised, and `lines` lends them for no longer than they live. They
        // are only ever reached through these atomics, for which every bit pattern is valid.
        let lines = unsafe { std::slice::from_raw_parts(pages.as_mut_ptr().cast(), count) };
        Ok(Self { lines, _pages: pages })
    }

    #[inline(always)]
    pub fn lines(&self) -> &[CacheLine] {
        self.lines
    }
}

/// Starts loading `value` into the CPU's cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
