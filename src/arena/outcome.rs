use std::time::Duration;

use crate::{
    notation::Record,
    rules::{ByColor, Color},
};

/// A game that has been played.
pub struct Outcome {
    /// The entrants' places in the tournament.
    pub players: ByColor<usize>,
    pub record: Record,
    /// What a player did to forfeit.
    pub forfeits: ByColor<Option<String>>,
    /// The time of each move.
    pub times: ByColor<Vec<Duration>>,
}

/// The two games that two players play from one start.
pub type Pair = [Outcome; 2];

impl Outcome {
    pub fn color_of(&self, player: usize) -> Color {
        if self.players.black == player { Color::Black } else { Color::White }
    }

    /// A forfeit gives away every disc.
    pub fn score_for(&self, color: Color) -> i32 {
        match (&self.forfeits[color], &self.forfeits[!color]) {
            (Some(_), _) => -64,
            (None, Some(_)) => 64,
            (None, None) => self.record.game.position().score_for(color),
        }
    }
}
