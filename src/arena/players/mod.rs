//! The kinds of player, and how each is spoken to.

mod built_in;
mod contestant;
mod deadline;
mod entrant;
mod forfeit;
mod gtp;
mod http;
mod line;
mod nboard;
mod program;

pub use contestant::{Contestant, Occasion};
pub use deadline::Deadline;
pub use entrant::Entrant;
pub use forfeit::{Forfeit, Offence};
