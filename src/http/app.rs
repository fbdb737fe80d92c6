use std::{sync::atomic::AtomicBool, time::Duration};

use axum::http::HeaderValue;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::{
    admission::Pool,
    metrics::Metrics,
    settings::{Caps, millis},
};
use crate::{api::Api, explorer::Loaded};

/// What all requests share. It lives as long as the process.
pub struct App {
    pub api: Api,
    pub archive: Loaded,
    pub caps: Caps,
    /// Those that browsers may call from. With none, CORS is off.
    pub origins: Vec<HeaderValue>,
    pub metrics: Metrics,
    pub connections: Semaphore,
    /// A place for each search that is running or waiting.
    pub searches: Pool,
    /// A place for each other piece of work that is off the async threads.
    pub jobs: Pool,
    /// The bytes of large bodies and replies.
    pub memory: Pool,
    /// Cleared by the signal to stop.
    pub is_ready: AtomicBool,
    /// Connections should close after the request that they are on.
    pub closing: CancellationToken,
    /// The grace period is over: searches must answer now.
    pub halting: CancellationToken,
}

impl App {
    pub fn new(api: Api, archive: Loaded, mut caps: Caps, origins: Vec<HeaderValue>) -> &'static Self {
        caps.max_held_bytes = caps.max_held_bytes.max(caps.max_body_bytes as usize);
        let places = api.engine().options().threads.get() + usize::from(caps.max_queue);
        Box::leak(Box::new(Self {
            api: api.with_max_time_ms(caps.max_time_ms),
            archive,
            caps,
            origins,
            metrics: Metrics::new(),
            connections: Semaphore::new(caps.max_connections as usize),
            searches: Pool::new(places, "searches", "max_queue"),
            jobs: Pool::new(caps.max_jobs as usize, "long requests", "max_jobs"),
            memory: Pool::new(caps.max_held_bytes, "bodies and replies in memory", "max_held_bytes"),
            is_ready: AtomicBool::new(true),
            closing: CancellationToken::new(),
            halting: CancellationToken::new(),
        }))
    }

    pub fn open_connections(&self) -> usize {
        self.caps.max_connections as usize - self.connections.available_permits()
    }

    /// How long to wait for a client. The last quarter of the connections is not for slow ones.
    pub fn patience(&self, usual_ms: u32) -> Duration {
        let is_crowded = 4 * (self.connections.available_permits() + 1) <= self.caps.max_connections as usize;
        millis(if is_crowded { usual_ms.min(1000) } else { usual_ms })
    }

    /// The OpenMetrics text. Gauges are read from their sources now, so they cannot drift.
    pub fn report(&self) -> String {
        let engine = self.api.engine();
        let gauges = [
            ("searches_running", "Threads that are searching", engine.running()),
            ("searches_queued", "Searches waiting for a thread", engine.waiting()),
            ("search_places", "Searches and workers of batches", self.searches.used()),
            ("jobs_running", "Other long requests in progress", self.jobs.used()),
            ("connections", "Open connections", self.open_connections()),
            ("held_body_bytes", "Bytes of large bodies and replies in memory", self.memory.used()),
        ];
        self.metrics.render(engine.nodes(), &gauges)
    }
}
