//! Ends a long read early when nobody wants its result any more.

use std::{cell::Cell, fmt, rc::Rc};

use super::text::{self, Line};

/// How much is read between two questions. A file smaller than this is always read to its end.
const ASK_EVERY_BYTES: usize = 64 * 1024;

/// Counts what a reader has been through. The default never stops it.
///
/// To the reader, a stop looks like the end of its input, so what it returns must then be thrown away.
#[derive(Clone)]
pub struct Watch(Rc<State<dyn Fn() -> bool>>);

struct State<F: ?Sized> {
    bytes_since_asked: Cell<usize>,
    has_stopped: Cell<bool>,
    should_stop: F,
}

impl Watch {
    pub fn new(should_stop: impl Fn() -> bool + 'static) -> Self {
        Self(Rc::new(State { bytes_since_asked: Cell::new(0), has_stopped: Cell::new(false), should_stop }))
    }

    pub fn count(&self, bytes: usize) {
        let State { bytes_since_asked, has_stopped, should_stop } = &*self.0;
        bytes_since_asked.update(|earlier| earlier + bytes);
        if bytes_since_asked.get() >= ASK_EVERY_BYTES {
            bytes_since_asked.set(0);
            has_stopped.update(|has_stopped| has_stopped || should_stop());
        }
    }

    pub fn has_stopped(&self) -> bool {
        self.0.has_stopped.get()
    }

    /// The [lines](text::lines) of `text`, as far as the stop.
    pub fn lines<'a>(&self, text: &'a str) -> impl Iterator<Item = Line<'a>> {
        text::lines(text).inspect(|line| self.count(line.text.len() + 1)).take_while(|_| !self.has_stopped())
    }
}

impl Default for Watch {
    fn default() -> Self {
        Self::new(|| false)
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").field("has_stopped", &self.has_stopped()).finish()
    }
}
