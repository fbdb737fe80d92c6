use std::time::Duration;

use super::time_control::TimeControl;

/// How long the players of a tournament may take.
#[derive(Clone, Copy)]
pub struct Rules {
    pub clock: Option<TimeControl>,
    /// The longest wait for anything that is not on a clock.
    pub patience: Duration,
    /// A program has this long to start and make its first move, before either of those counts.
    pub start_up: Duration,
}
