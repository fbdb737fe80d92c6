//! What the reviews of many games say about their players.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    hash::BuildHasher,
};

use crate::{
    explorer::opening_of,
    notation::Record,
    rules::{Color, Game, Move, Status},
    search::{Judgement, Review, ReviewedTurn},
};

/// The opening is the first twenty moves.
const OPENING_EMPTIES: usize = 41;

/// Adds up reviews, player by player.
#[derive(Debug, Default)]
pub struct Report {
    games: usize,
    players: BTreeMap<String, Totals>,
    /// By a hash of the player and the canonical position after the move. Most mistakes are made only once, so
    /// of those only the game and the loss are kept.
    first_times: HashMap<u64, (u32, i32)>,
    habits: HashMap<u64, Habit>,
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
    /// The sum of the marks, and how many turns had any.
    marks: (f64, u32),
}

/// An opening move that was an inaccuracy or worse, and that a player made in several games.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Habit {
    /// Who made it.
    pub player: String,
    /// The moves before it, as they were the second time.
    pub way: Game,
    /// The name of that way.
    pub opening: Option<&'static str>,
    /// The mistake.
    pub played: Move,
    /// The best move.
    pub better: Move,
    /// Their numbers.
    pub games: Vec<usize>,
    /// Over all those games.
    pub loss: i32,
}

impl Report {
    /// Counts the game with this `number` for those of its players who are wanted. One with no name is `(black)`
    /// or `(white)`.
    pub fn add(&mut self, number: usize, record: &Record, review: &Review, is_wanted: impl Fn(&str) -> bool) {
        self.games += 1;
        let end = record.game.position();
        for color in [Color::Black, Color::White]
            .into_iter()
            .filter(|&color| is_wanted(record.player(color).unwrap_or_default()))
        {
            let name = record.player(color).map_or_else(|| format!("({color})"), str::to_owned);
            let totals = self.players.entry(name.clone()).or_default();
            totals.games += 1;
            totals.loss += review.loss(color);
            if end.status() == Status::GameOver {
                totals.wins += u32::from(end.leader() == Some(color));
                totals.points += f64::from(end.score_for(color).signum() + 1) / 2.0;
            }
            for turn in review.turns_of(color) {
                *totals.judgements.entry(turn.judgement()).or_default() += 1;
                totals.marks =
                    turn.marks().map_or(totals.marks, |marks| (totals.marks.0 + marks, totals.marks.1 + 1));
            }
            for turn in review.turns_of(color) {
                if turn.before.board.empties().len() >= OPENING_EMPTIES
                    && turn.judgement() >= Judgement::Inaccuracy
                {
                    self.add_mistake(&name, number, &record.game, turn);
                }
            }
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
        let mut habits = Vec::from_iter(self.habits.values());
        habits.sort_by_key(|habit| (Reverse(habit.loss), habit.games[0], habit.way.turns().len()));
        habits
    }

    fn add_mistake(&mut self, player: &str, number: usize, game: &Game, turn: &ReviewedTurn) {
        let mut after = turn.before;
        after.play(turn.turn.action).ok();
        let key = self.habits.hasher().hash_one((player, after.canonical().0));
        let &mut (first, loss) = self.first_times.entry(key).or_insert((number as u32, turn.loss()));
        if first as usize != number {
            let habit = self.habits.entry(key).or_insert_with(|| {
                let mut way = game.clone();
                while way.position() != turn.before && way.undo().is_some() {}
                let (played, better, opening) = (turn.turn.action, turn.best_move, opening_of(&way));
                Habit {
                    player: player.into(),
                    way,
                    opening,
                    played,
                    better,
                    games: vec![first as usize],
                    loss,
                }
            });
            habit.games.push(number);
            habit.loss += turn.loss();
        }
    }
}

impl Totals {
    /// From 0 to 100, over all the turns that offered a choice that could matter.
    pub fn accuracy(&self) -> Option<f64> {
        (self.marks.1 > 0).then(|| self.marks.0 / f64::from(self.marks.1))
    }
}
