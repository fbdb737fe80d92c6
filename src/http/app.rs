use std::sync::atomic::{AtomicBool, AtomicUsize};

use axum::http::HeaderValue;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::{metrics::Metrics, settings::Caps};
use crate::{operations::TimeLimits, search::Engine};

/// What all requests share. It lives as long as the process.
pub struct App {
    pub engine: Engine,
    pub caps: Caps,
    /// Those that browsers may call from. With none, CORS is off.
    pub origins: Vec<HeaderValue>,
    pub metrics: Metrics,
    pub connections: Semaphore,
    /// A permit for each search that is running or waiting.
    pub searches: Semaphore,
    /// A permit for each other piece of work that is off the async threads.
    pub jobs: Semaphore,
    pub held_bytes: AtomicUsize,
    /// Cleared by the signal to stop.
    pub is_ready: AtomicBool,
    /// Connections should close after the request that they are on.
    pub closing: CancellationToken,
    /// The grace period is over: searches must answer now.
    pub halting: CancellationToken,
}

impl App {
    pub fn new(engine: Engine, mut caps: Caps, origins: Vec<HeaderValue>) -> &'static Self {
        caps.max_held_bytes = caps.max_held_bytes.max(caps.max_body_bytes as usize);
        Box::leak(Box::new(Self {
            connections: Semaphore::new(caps.max_connections as usize),
            searches: Semaphore::new(search_places(&engine, &caps)),
            jobs: Semaphore::new(caps.max_jobs as usize),
            engine,
            caps,
            origins,
            metrics: Metrics::new(),
            held_bytes: AtomicUsize::new(0),
            is_ready: AtomicBool::new(true),
            closing: CancellationToken::new(),
            halting: CancellationToken::new(),
        }))
    }

    pub fn search_places_taken(&self) -> usize {
        search_places(&self.engine, &self.caps) - self.searches.available_permits()
    }

    pub fn time_limits(&self) -> TimeLimits {
        TimeLimits { max_ms: self.caps.max_time_ms, max_batch_ms: self.caps.max_batch_ms }
    }
}

fn search_places(engine: &Engine, caps: &Caps) -> usize {
    engine.options().threads.get() + usize::from(caps.max_queue)
}
