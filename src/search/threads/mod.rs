//! How searches take turns on the engine's threads, and how one search uses several.

mod question;
mod queue;
mod scheduler;
mod seat;
mod team;

pub use question::Question;
pub use queue::Seating;
pub use scheduler::{Scheduler, TURN, Vacated};
pub use seat::Seat;
pub use team::{Claim, Offer, Team, Teammate};
