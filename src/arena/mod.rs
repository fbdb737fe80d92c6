//! Programs put to the test: tournaments, the contest problems as homework, and the engine against itself.

mod dice;
mod game_log;
mod homework;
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
pub use homework::{ContestProblem, Difference, Mark, mark_endgames, mark_script, write_cases};
pub use outcome::Pair;
pub use players::Entrant;
pub use rules::Rules;
pub use self_play::SelfPlay;
pub use starts::Starts;
pub use statistics::{Hypotheses, Verdict};
pub use table::{FaultRow, HeadToHead, Row, Table, Test};
pub use time_control::TimeControl;
pub use tournament::Tournament;
