//! Many independent pieces of work, on every thread.

use std::thread;

use pariter::IteratorExt;

use crate::search::Engine;

/// Does `work` on each item, on as many threads as `engine` has, and gives the results to `emit` in order.
/// Only a few items are held at a time.
pub fn in_order<T: Send, R: Send, E>(
    engine: &Engine,
    items: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
    emit: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let threads = engine.options().threads.get();
    thread::scope(|scope| {
        // The buffer lets the others go on past one slow item.
        items
            .parallel_map_scoped_custom(scope, |map| map.threads(threads).buffer_size(8 * threads), &work)
            .try_for_each(emit)
    })
}
