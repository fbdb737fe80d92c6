//! Games that programs play: tournaments between our levels and other programs, and the engine against itself.

mod contestant;
mod dice;
mod entrant;
mod gtp;
mod nboard;
mod outcome;
mod program;
mod referee;
mod self_play;
mod starts;
mod table;
mod tally;
mod time_control;
mod tournament;

pub use entrant::Entrant;
pub use outcome::Pair;
pub use referee::Rules;
pub use self_play::SelfPlay;
pub use starts::Starts;
pub use table::{Row, Table};
pub use tally::{Hypotheses, Tally};
pub use time_control::TimeControl;
pub use tournament::Tournament;
