//! Many independent pieces of work, on several threads.

use std::{
    collections::VecDeque,
    sync::{Mutex, mpsc},
    thread,
};

/// Does `work` on each item, on so many `threads`, and gives the results to `emit` in order. Only a few items are
/// held at a time.
///
/// This is pariter's `parallel_map`, except that waiting costs nothing. That wakes 10,000 times a second, which a
/// server with a hundred batches cannot afford.
pub fn in_order<T: Send, R: Send, E>(
    threads: usize,
    items: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
    mut emit: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let (jobs, queue) = mpsc::channel::<(T, mpsc::SyncSender<R>)>();
    let queue = Mutex::new(queue);
    let next_job = || queue.lock().ok()?.recv().ok();
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                std::iter::from_fn(next_job).try_for_each(|(item, result)| result.send(work(item)).ok())
            });
        }
        let mut results = items.map(move |item| {
            let (sender, result) = mpsc::sync_channel(1);
            jobs.send((item, sender)).expect("the queue outlives its items");
            result
        });
        // The others can go on this far past one slow item.
        let mut pending = VecDeque::from_iter(results.by_ref().take(8 * threads));
        while let Some(result) = pending.pop_front() {
            emit(result.recv().expect("a worker has panicked"))?;
            pending.extend(results.next());
        }
        Ok(())
    })
}
