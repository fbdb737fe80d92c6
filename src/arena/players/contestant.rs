//! What the referee asks of a player.

use std::time::Duration;

use super::{deadline::Deadline, forfeit::Offence};
use crate::{
    arena::time_control::TimeControl,
    rules::{Game, Move},
};

/// What a player is told with each request for a move.
pub struct Occasion<'a> {
    /// The player has a legal move in it.
    pub game: &'a Game,
    /// What is left of the player's time, if there is a clock.
    pub clock: Option<TimeControl>,
    pub deadline: Deadline<'a>,
    /// How much longer the opponent has thought than this player, over all their games.
    pub arrears: Duration,
    pub seed: u64,
}

pub trait Contestant: Send {
    /// Makes ready for a new `game`, off the clock. It may already have some moves.
    fn begin(
        &mut self,
        _game: &Game,
        _clock: Option<TimeControl>,
        _deadline: Deadline<'_>,
    ) -> Result<(), Offence> {
        Ok(())
    }

    fn choose(&mut self, occasion: &Occasion<'_>) -> Result<Move, Offence>;

    /// Ends it at once, and gives the last thing that it said.
    fn dismiss(self: Box<Self>) -> Option<String> {
        None
    }
}
