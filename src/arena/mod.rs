//! Games that programs play: tournaments between our levels and other programs, and the engine against itself.

mod dice;
mod game_log;
mod outcome;
mod players;
mod referee;
mod roster;
mod rules;
mod scoreboard;
mod self_play;
mod starts;
mod statistics;
mod table;
mod tally;
mod time_control;
mod tournament;

pub use game_log::GameLog;
pub use outcome::Pair;
pub use players::Entrant;
pub use rules::Rules;
pub use self_play::SelfPlay;
pub use starts::Starts;
pub use statistics::{Hypotheses, Verdict};
pub use table::{FaultRow, HeadToHead, Row, Table, Test};
pub use time_control::TimeControl;
pub use tournament::Tournament;
