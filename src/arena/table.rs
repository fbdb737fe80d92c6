//! The results of a tournament.

use super::{
    entrant::Entrant,
    outcome::Pair,
    tally::{Hypotheses, Tally},
};

pub struct Table {
    /// In the order of the entrants.
    rows: Vec<Row>,
    test: Option<Hypotheses>,
}

pub struct Row {
    pub name: String,
    /// Against all the player's opponents together.
    pub tally: Tally,
}

impl Table {
    pub(super) fn new(entrants: &[Entrant], test: Option<Hypotheses>) -> Self {
        let row = |entrant: &Entrant| Row { name: entrant.name.clone(), tally: Tally::default() };
        Self { rows: entrants.iter().map(row).collect(), test }
    }

    pub(super) fn add(&mut self, pair: &Pair) {
        for player in [pair[0].players.black, pair[0].players.white] {
            self.rows[player].tally.add(player, pair);
        }
    }

    /// Those who have played, the best first.
    pub fn standings(&self) -> Vec<&Row> {
        let mut rows = Vec::from_iter(self.rows.iter().filter(|row| row.tally.games() > 0));
        rows.sort_by(|one, other| other.tally.points().0.total_cmp(&one.tally.points().0));
        rows
    }

    /// Whether the first player has passed the test, once that is clear.
    pub fn verdict(&self) -> Option<bool> {
        self.rows[0].tally.verdict(self.test?)
    }
}
