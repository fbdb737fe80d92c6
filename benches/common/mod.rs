//! What the benchmarks share.
#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod builds;
pub mod problems;
#[path = "../../tests/service/server.rs"]
pub mod server;

/// The mean of `samples`, and its standard error.
pub fn mean_and_error(samples: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let samples: Vec<_> = samples.into_iter().collect();
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
    (mean, (squares / (count - 1.0) / count).sqrt())
}
