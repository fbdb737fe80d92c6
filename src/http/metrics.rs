//! What `/metrics` reports. Labels come from fixed sets, so a client cannot make them grow.

use std::{
    sync::{PoisonError, RwLock},
    time::Duration,
};

use axum::http::StatusCode;
use prometheus_client::{
    encoding::{EncodeLabelSet, text::encode},
    metrics::{
        counter::{ConstCounter, Counter},
        family::Family,
        gauge::ConstGauge,
        histogram::Histogram,
    },
    registry::Registry,
};

const SECONDS: [f64; 12] = [0.0001, 0.0005, 0.001, 0.005, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 30.0, 60.0];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Outcome {
    route: &'static str,
    status: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Refusal {
    limit: &'static str,
}

pub struct Metrics {
    requests: Family<Outcome, Counter>,
    latency: Family<Outcome, Histogram>,
    refusals: Family<Refusal, Counter>,
    /// The series of each outcome so far. Finding them in their families would take a twentieth of a small request.
    series: RwLock<foldhash::HashMap<Outcome, (Counter, Histogram)>>,
}

impl Metrics {
    pub fn new() -> Self {
        let latency = Family::new_with_constructor((|| Histogram::new(SECONDS)) as fn() -> Histogram);
        Self { requests: Family::default(), latency, refusals: Family::default(), series: RwLock::default() }
    }

    pub fn count_request(&self, route: &'static str, status: StatusCode, time: Duration) {
        let outcome = Outcome { route, status: status.as_u16() };
        let count = |(requests, latency): &(Counter, Histogram)| {
            requests.inc();
            latency.observe(time.as_secs_f64());
        };
        if let Some(series) = self.series.read().unwrap_or_else(PoisonError::into_inner).get(&outcome) {
            return count(series);
        }
        let series =
            (self.requests.get_or_create_owned(&outcome), self.latency.get_or_create_owned(&outcome));
        count(&series);
        self.series.write().unwrap_or_else(PoisonError::into_inner).insert(outcome, series);
    }

    pub fn count_refusal(&self, limit: &'static str) {
        self.refusals.get_or_create(&Refusal { limit }).inc();
    }

    /// With the `nodes` searched so far, and `gauges`: each a name, a description and a value.
    pub fn render(&self, nodes: u64, gauges: &[(&str, &str, usize)]) -> String {
        let Self { requests, latency, refusals, .. } = self;
        let mut registry = Registry::with_prefix("othello");
        registry.register("http_requests", "Requests answered", requests.clone());
        registry.register("http_request_duration_seconds", "Time until the reply began", latency.clone());
        registry.register("refusals", "Requests and connections that passed a limit", refusals.clone());
        registry.register("search_nodes", "Positions searched", ConstCounter::new(nodes));
        for &(name, help, value) in gauges {
            registry.register(name, help, ConstGauge::new(value as i64));
        }
        let mut text = String::new();
        encode(&mut text, &registry).expect("a string takes every write");
        text
    }
}
