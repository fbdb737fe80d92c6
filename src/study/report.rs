//! What the reviews of many games say about their players.

use std::{cmp::Reverse, collections::BTreeMap};

use super::habits::{Habit, Habits};
use crate::{
    notation::Record,
    rules::{Color, Position, Status},
    search::{Engine, Judgement, Review},
};

/// Adds up reviews, player by player.
#[derive(Debug, Default)]
pub struct Report {
    games: usize,
    players: BTreeMap<String, Totals>,
    habits: Habits,
}

/// One player's games, added up.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Totals {
    /// All of them. One that was not played to its end is neither won nor drawn.
    pub games: u32,
    /// Those that were won on the board.
    pub wins: u32,
    /// One for a win, and a half for a draw.
    pub points: f64,
    /// The discs that the player's moves gave away.
    pub loss: i32,
    /// How many moves had each.
    pub judgements: BTreeMap<Judgement, u32>,
    marks: f64,
    marked_turns: u32,
}

impl Report {
    /// Counts the game with this `number` for those of its players who had these `colors`. One with no name is
    /// `(black)` or `(white)`. The `engine`'s book judges the opening moves that it knows.
    pub fn add(
        &mut self,
        number: usize,
        record: &Record,
        review: &Review,
        colors: &[Color],
        engine: &Engine,
    ) {
        self.games += 1;
        for &color in colors {
            let name = record.player(color).map_or_else(|| format!("({color})"), str::to_owned);
            for turn in review.turns_of(color) {
                self.habits.add(&name, number, &record.game, turn, engine);
            }
            self.players.entry(name).or_default().add(color, record.game.position(), review);
        }
    }

    /// How many have been added.
    pub fn games(&self) -> usize {
        self.games
    }

    /// Those with the most games first.
    pub fn players(&self) -> Vec<(&str, &Totals)> {
        let mut players = Vec::from_iter(self.players.iter().map(|(name, totals)| (name.as_str(), totals)));
        players.sort_by_key(|(_, totals)| Reverse(totals.games));
        players
    }

    /// The costliest first.
    pub fn habits(&self) -> Vec<&Habit> {
        self.habits.costliest_first()
    }
}

impl Totals {
    /// From 0 to 100, over all the turns that offered a choice that could matter.
    pub fn accuracy(&self) -> Option<f64> {
        (self.marked_turns > 0).then(|| self.marks / f64::from(self.marked_turns))
    }

    fn add(&mut self, color: Color, end: Position, review: &Review) {
        self.games += 1;
        self.loss += review.loss(color);
        if end.status() == Status::GameOver {
            self.wins += u32::from(end.leader() == Some(color));
            self.points += f64::from(end.score_for(color).signum() + 1) / 2.0;
        }
        for turn in review.turns_of(color) {
            *self.judgements.entry(turn.judgement()).or_default() += 1;
            if let Some(marks) = turn.marks() {
                self.marks += marks;
                self.marked_turns += 1;
            }
        }
    }
}
