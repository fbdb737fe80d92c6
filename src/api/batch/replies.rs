//! The replies to some lines, while they wait for those before them.

use std::io::{self, Write};

use crate::api::problem::{Code, Problem};

/// A result is held whole, and that of a script can be a hundred times its line.
pub const MAX_RESULT_BYTES: usize = 16 << 20;
/// The meter is asked again when a result has grown by this much.
const STEP_BYTES: usize = 64 * 1024;

/// Counts the memory of requests and of replies that have yet to be sent, and may refuse more.
pub trait Meter: Send {
    fn raise_to(&mut self, bytes: usize) -> Result<(), Problem>;
}

impl Meter for () {
    fn raise_to(&mut self, _: usize) -> Result<(), Problem> {
        Ok(())
    }
}

pub struct Replies<M> {
    pub text: Vec<u8>,
    pub errors: usize,
    meter: M,
}

/// Where the result of one line is written.
pub struct Slot<'a, M> {
    replies: &'a mut Replies<M>,
    start: usize,
    input_bytes: usize,
    metered_up_to: usize,
    /// Why a write failed.
    refusal: Option<Problem>,
}

impl<M: Meter> Replies<M> {
    pub fn new(meter: M) -> Self {
        Self { text: Vec::new(), errors: 0, meter }
    }

    /// Adds the reply to the line with this `number`: the result that `answer` writes, or else its problem.
    pub fn add(
        &mut self,
        number: usize,
        id: Option<&str>,
        answer: impl FnOnce(&mut Slot<'_, M>) -> Result<(), Problem>,
    ) {
        self.text.extend(b"{\"id\":");
        self.text.extend(id.unwrap_or("null").as_bytes());
        let start = self.text.len();
        self.text.extend(b",\"result\":");

        let mut slot = Slot { replies: self, start, input_bytes: 0, metered_up_to: start, refusal: None };
        let answered = answer(&mut slot);
        let outcome = match slot.refusal.take() {
            Some(refusal) => Err(refusal),
            None => answered.and_then(|()| slot.count()),
        };
        match outcome {
            Ok(()) => drop(self.text.pop_if(|last| *last == b'\n')),
            Err(problem) => {
                self.text.truncate(start);
                self.text.shrink_to_fit();
                self.text.extend(b",\"error\":");
                self.text.extend(problem.on_line(number).to_json().as_bytes());
                self.errors += 1;
            }
        }
        self.text.extend(b"}\n");
    }
}

impl<M: Meter> Slot<'_, M> {
    /// Counts what the line's input takes while it is worked on.
    pub fn count_input(&mut self, bytes: usize) -> Result<(), Problem> {
        self.input_bytes = bytes;
        if bytes == 0 { Ok(()) } else { self.count() }
    }

    fn count(&mut self) -> Result<(), Problem> {
        self.metered_up_to = self.replies.text.len();
        if self.metered_up_to - self.start > MAX_RESULT_BYTES {
            let detail = format!(
                "the result would take over {MAX_RESULT_BYTES} bytes; send this line to its own route"
            );
            return Err(Code::TooLarge.because(detail).past_limit("max_result_bytes"));
        }
        self.replies.meter.raise_to(self.input_bytes + self.metered_up_to)
    }
}

impl<M: Meter> Write for Slot<'_, M> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.refusal.is_none() && self.replies.text.len() > self.metered_up_to + STEP_BYTES {
            self.refusal = self.count().err();
        }
        if self.refusal.is_some() {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.replies.text.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
