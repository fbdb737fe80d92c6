//! JSON Lines in and out, with replies in the order of the requests.

mod line;
mod lines;
mod replies;
mod run;

pub use line::{MAX_ID_BYTES, batch_operations, longest_line};
pub use replies::{MAX_RESULT_BYTES, Meter};
pub use run::Batch;
