//! Work that leaves the interpreter free, and that Ctrl-C stops.
//!
//! Threads last for one call, since a pool would not survive a fork.

use std::{
    num::NonZeroUsize,
    sync::{
        Mutex,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use othello::{api::Problem, search::StopSignal};
use pyo3::prelude::*;

use crate::refusal;

const CHECK_EVERY: Duration = Duration::from_millis(20);

/// Does `work` on another thread, while this one listens for signals.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&StopSignal) -> PyResult<T> + Send,
) -> PyResult<T> {
    let stop = &StopSignal::default();
    py.detach(|| {
        thread::scope(|scope| {
            let (working, end) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _until_done = working;
                work(stop)
            })?;
            while end.recv_timeout(CHECK_EVERY) == Err(RecvTimeoutError::Timeout) {
                Python::try_attach(|py| py.check_signals()).transpose().inspect_err(|_| stop.raise())?;
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}

/// Shares `rows` out among `threads`, so many at a time. `work` gets the number of its first row, and of several
/// problems the earliest is given.
pub fn share_out<T: Send>(
    threads: NonZeroUsize,
    (rows, share): (&mut [T], usize),
    stop: &StopSignal,
    work: impl Fn(usize, &mut [T]) -> Result<(), Problem> + Sync,
) -> PyResult<()> {
    let threads = threads.get().min(rows.len().div_ceil(share));
    let shares = Mutex::new((0..).step_by(share).zip(rows.chunks_mut(share)));
    let next = || shares.lock().ok()?.next().filter(|_| !stop.is_raised());
    let until_problem =
        || std::iter::from_fn(next).find_map(|(first, rows)| Some((first, work(first, rows).err()?)));
    thread::scope(|scope| {
        let workers = Vec::from_iter((0..threads).map(|_| scope.spawn(until_problem)));
        let problems = workers.into_iter().filter_map(|worker| worker.join().expect("no row panics"));
        problems.min_by_key(|found| found.0).map_or(Ok(()), |found| Err(refusal(found.1)))
    })
}
