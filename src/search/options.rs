use std::num::NonZeroUsize;

use crate::rules::Kernel;

/// What an [`Engine`](super::Engine) may use, over all its searches together.
///
/// ```
/// let mut options = othello::search::EngineOptions::default();
/// options.table_bytes = 256 << 20;
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EngineOptions {
    /// The most threads that search at any moment. The default is the number of cores available.
    pub threads: NonZeroUsize,
    /// The most memory for tables, in bytes. The default is 64 MiB.
    pub table_bytes: usize,
    /// The default is the fastest.
    pub kernel: Kernel,
}

impl Default for EngineOptions {
    fn default() -> Self {
        Self {
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            table_bytes: 64 << 20,
            kernel: Kernel::fastest(),
        }
    }
}
