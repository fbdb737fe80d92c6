//! What all the searches of one engine share.

use std::{
    io,
    sync::{Arc, atomic::AtomicU64},
};

use super::{
    EngineOptions,
    tables::Table,
    threads::{Scheduler, Seat},
    tuning::{self, Tuning},
};
use crate::eval::{Evaluator, Value};

pub struct Shared {
    pub options: EngineOptions,
    pub evaluator: Arc<Evaluator>,
    /// Only the trainer's build reads this.
    pub tuning: Tuning,
    /// Searches to the end of the game, in whole discs.
    pub endgames: Table<i32>,
    /// Depth-limited searches. They have their own table so that they cannot displace proofs.
    pub midgames: Table<Value>,
    pub scheduler: Arc<Scheduler>,
    pub nodes: Arc<AtomicU64>,
    /// Whether the tables belong to one search, which also gets no helpers.
    pub is_apart: bool,
}

impl Shared {
    pub fn new(options: EngineOptions, evaluator: Arc<Evaluator>, tuning: Tuning) -> io::Result<Self> {
        let threads = options.threads.get();
        let cache_bytes = (options.table_bytes / 4 / threads).min(tuning::CACHE_KIB as usize * 1024);
        let table_bytes = options.table_bytes - threads * cache_bytes;
        Ok(Self {
            options,
            evaluator,
            tuning,
            endgames: Table::new(table_bytes / 4 * 3)?,
            midgames: Table::new(table_bytes / 4)?,
            scheduler: Scheduler::new((0..threads).map(|_| Seat::new(cache_bytes)).collect()).into(),
            nodes: Arc::default(),
            is_apart: false,
        })
    }

    /// The same threads, with two empty tables of so many `bytes`.
    pub fn apart(&self, bytes: usize) -> io::Result<Self> {
        Ok(Self {
            options: self.options,
            evaluator: self.evaluator.clone(),
            tuning: self.tuning,
            endgames: Table::new(bytes)?,
            midgames: Table::new(bytes)?,
            scheduler: self.scheduler.clone(),
            nodes: self.nodes.clone(),
            is_apart: true,
        })
    }
}
