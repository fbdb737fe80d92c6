use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use axum::http::HeaderValue;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::{metrics::Metrics, settings::Caps};
use crate::{
    api::{Context, Library, TimeLimits},
    search::Engine,
};

/// What all requests share. It lives as long as the process.
pub struct App {
    pub engine: Engine,
    pub library: Library,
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
    pub fn new(engine: Engine, library: Library, mut caps: Caps, origins: Vec<HeaderValue>) -> &'static Self {
        caps.max_held_bytes = caps.max_held_bytes.max(caps.max_body_bytes as usize);
        Box::leak(Box::new(Self {
            connections: Semaphore::new(caps.max_connections as usize),
            searches: Semaphore::new(search_places(&engine, &caps)),
            jobs: Semaphore::new(caps.max_jobs as usize),
            engine,
            library,
            caps,
            origins,
            metrics: Metrics::new(),
            held_bytes: AtomicUsize::new(0),
            is_ready: AtomicBool::new(true),
            closing: CancellationToken::new(),
            halting: CancellationToken::new(),
        }))
    }

    /// The OpenMetrics text. Gauges are read from their sources now, so they cannot drift.
    pub fn report(&self) -> String {
        let Self { engine, caps, .. } = self;
        let gauges = [
            ("searches_running", "Threads that are searching", engine.running()),
            ("searches_queued", "Searches waiting for a thread", engine.waiting()),
            (
                "search_places",
                "Searches and lines of batches in progress",
                search_places(engine, caps) - self.searches.available_permits(),
            ),
            (
                "jobs_running",
                "Other long requests in progress",
                caps.max_jobs as usize - self.jobs.available_permits(),
            ),
            (
                "connections",
                "Open connections",
                caps.max_connections as usize - self.connections.available_permits(),
            ),
            ("held_body_bytes", "Bytes of large request bodies in memory", self.held_bytes.load(Relaxed)),
        ];
        self.metrics.render(engine.nodes(), &gauges)
    }

    /// Its clock starts now.
    pub fn context(&self) -> Context<'_> {
        let times = TimeLimits { max_ms: self.caps.max_time_ms, max_batch_ms: self.caps.max_batch_ms };
        Context { archive: self.library.archive, ..Context::new(&self.engine, times) }
    }
}

fn search_places(engine: &Engine, caps: &Caps) -> usize {
    engine.options().threads.get() + usize::from(caps.max_queue)
}
