//! Matches between our levels and other programs: who plays, the referee, and what the results say.

mod contestant;
mod entrant;
mod gtp;
mod nboard;
mod program;
mod referee;
mod tally;

pub use entrant::Entrant;
pub use referee::{Outcome, Referee, Rules, TimeControl};
pub use tally::{Hypotheses, Tally};
