//! Ends a long read early when nobody wants its result any more.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use super::text::{self, Line};

/// How much is read between two questions. A file smaller than this is always read to its end.
const ASK_EVERY_BYTES: usize = 64 * 1024;

/// Counts what one reader has been through. The default never stops it.
///
/// To the reader, a stop looks like the end of its input, so what it returns must then be thrown away.
#[derive(Clone)]
pub struct Watch(Arc<State<dyn Fn() -> bool + Send + Sync>>);

struct State<F: ?Sized> {
    bytes_since_asked: AtomicUsize,
    has_stopped: AtomicBool,
    should_stop: F,
}

impl Watch {
    pub fn new(should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(State { bytes_since_asked: 0.into(), has_stopped: false.into(), should_stop }))
    }

    pub fn count(&self, bytes: usize) {
        let State { bytes_since_asked, has_stopped, should_stop } = &*self.0;
        let total = bytes_since_asked.load(Relaxed) + bytes;
        bytes_since_asked.store(total % ASK_EVERY_BYTES, Relaxed);
        if total >= ASK_EVERY_BYTES && should_stop() {
            has_stopped.store(true, Relaxed);
        }
    }

    pub fn has_stopped(&self) -> bool {
        self.0.has_stopped.load(Relaxed)
    }

    /// The [lines](text::lines) of `text`, as far as the stop.
    pub fn lines<'a>(&self, text: &'a str) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let watch = self.clone();
        text::lines(text).take_while(move |line| {
            watch.count(line.text.len() + 1);
            !watch.has_stopped()
        })
    }
}

impl Default for Watch {
    fn default() -> Self {
        Self::new(|| false)
    }
}
