//! What came of a game.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    time::Duration,
};

use super::players::Forfeit;
use crate::{
    notation::Record,
    rules::{ByColor, Color, Game},
};

pub struct Outcome {
    game: Game,
    /// How many of its turns belong to the start.
    given_turns: usize,
    pub sides: ByColor<Performance>,
}

/// One player's part in a game.
pub struct Performance {
    /// The entrant's place in the tournament.
    pub player: usize,
    pub name: String,
    pub forfeit: Option<Forfeit>,
    /// Of each move.
    pub times: Vec<Duration>,
}

/// The two games that two players play from one start.
pub type Pair = [Outcome; 2];

impl Outcome {
    pub(super) fn new(game: Game, given_turns: usize, sides: ByColor<Performance>) -> Self {
        Self { game, given_turns, sides }
    }

    pub(super) fn color_of(&self, player: usize) -> Color {
        if self.sides.black.player == player { Color::Black } else { Color::White }
    }

    /// A forfeit gives away every disc. If both players forfeit, both lose.
    pub(super) fn score_for(&self, color: Color) -> i32 {
        match (&self.sides[color].forfeit, &self.sides[!color].forfeit) {
            (Some(_), _) => -64,
            (None, Some(_)) => 64,
            (None, None) => self.game.position().score_for(color),
        }
    }

    pub(super) fn is_lost_by_both(&self) -> bool {
        Color::BOTH.iter().all(|&color| self.sides[color].forfeit.is_some())
    }

    /// The same for two games in which the same players made the same moves, in any reflection.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.sides.black.player.hash(&mut hasher);
        for position in self.game.positions().skip(self.given_turns) {
            position.canonical().0.hash(&mut hasher);
        }
        hasher.finish()
    }

    pub(super) fn to_record(&self) -> Record {
        let mut record = Record::from(self.game.clone());
        record.tags.push(("Black".into(), self.sides.black.name.clone()));
        record.tags.push(("White".into(), self.sides.white.name.clone()));
        let given =
            self.game.turns()[..self.given_turns].iter().filter_map(|turn| turn.action.square()).count();
        if given > 0 {
            record.set_preset(given);
        }
        let offence_of = |color| Some(format!("{color} {}", self.sides[color].forfeit.as_ref()?.offence));
        let offences = Vec::from_iter(Color::BOTH.into_iter().filter_map(offence_of));
        if !offences.is_empty() {
            let [black, white] = Color::BOTH.map(|color| self.score_for(color).max(0));
            record.tags.push(("Result".into(), format!("{black}-{white}")));
            record.tags.push(("Termination".into(), offences.join("; ")));
        }
        record
    }
}
