//! Memory for tables that are read at random: zeroed pages that cost nothing until touched, and cache prefetching.
#![allow(unsafe_code)]

use std::{io, sync::atomic::AtomicU64};

use memmap2::{MmapMut, MmapRaw};

/// Zeroed bytes, aligned to a page.
pub fn huge_pages(bytes: usize) -> io::Result<MmapMut> {
    let pages = MmapMut::map_anon(bytes)?;
    // Random access to small pages misses the TLB every time. A refusal costs only speed.
    #[cfg(target_os = "linux")]
    pages.advise(memmap2::Advice::HugePage).ok();
    Ok(pages)
}

/// Eight words, aligned to one cache line.
#[repr(C, align(64))]
pub struct CacheLine(pub [AtomicU64; 8]);

/// Cache lines that start as zeros.
pub struct Memory(MmapRaw);

impl Memory {
    pub fn new(bytes: usize) -> io::Result<Self> {
        Ok(Self(huge_pages(bytes.max(size_of::<CacheLine>()))?.into()))
    }

    #[inline(always)]
    pub fn lines(&self) -> &[CacheLine] {
        // SAFETY: the mapping is page-aligned, initialised, private, and lives as long as `self`. It is
        // only ever reached through these atomics, for which every bit pattern is valid.
        unsafe {
            std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / size_of::<CacheLine>())
        }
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
