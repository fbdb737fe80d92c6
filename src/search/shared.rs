//! What all the searches of one engine share.

use std::{
    io,
    num::NonZeroUsize,
    sync::{Arc, atomic::AtomicU64},
};

use super::{
    cache::Seat,
    scheduler::Scheduler,
    table::{Scores, Table, Values},
    tuning,
};
use crate::{eval::Evaluator, rules::Kernel};

/// Small, since every search in the queue may hold one.
const APART_TABLE_BYTES: usize = 512 << 10;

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

pub struct Shared {
    pub options: EngineOptions,
    pub evaluator: Arc<Evaluator>,
    /// Searches to the end of the game.
    pub endgames: Table<Scores>,
    /// Depth-limited searches. They have their own table so that they cannot displace proofs.
    pub midgames: Table<Values>,
    pub scheduler: Arc<Scheduler>,
    pub nodes: Arc<AtomicU64>,
    /// Whether the tables belong to one search, which also gets no helpers.
    pub is_apart: bool,
}

impl Shared {
    pub fn new(options: EngineOptions, evaluator: Arc<Evaluator>) -> io::Result<Self> {
        let threads = options.threads.get();
        let cache_bytes = (options.table_bytes / 4 / threads).min(tuning::CACHE_KIB as usize * 1024);
        let table_bytes = options.table_bytes - threads * cache_bytes;
        Ok(Self {
            options,
            evaluator,
            endgames: Table::new(table_bytes / 4 * 3)?,
            midgames: Table::new(table_bytes / 4)?,
            scheduler: Scheduler::new((0..threads).map(|_| Seat::new(cache_bytes)).collect()).into(),
            nodes: Arc::default(),
            is_apart: false,
        })
    }

    /// The same threads, with small and empty tables.
    pub fn apart(&self) -> io::Result<Self> {
        Ok(Self {
            options: self.options,
            evaluator: self.evaluator.clone(),
            endgames: Table::new(0)?,
            midgames: Table::new(APART_TABLE_BYTES)?,
            scheduler: self.scheduler.clone(),
            nodes: self.nodes.clone(),
            is_apart: true,
        })
    }
}
