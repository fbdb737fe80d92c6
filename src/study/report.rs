//! What the reviews of many games say about their players.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    habits::{Habit, Habits},
    phase::Phase,
    reasons::{ReasonCode, reasons_for},
};
use crate::{
    notation::{Outcome, Record},
    rules::Color,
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
    /// All of them.
    pub games: u32,
    /// Those that were won, on the board or by resignation or forfeit.
    pub wins: u32,
    /// One for a win, and a half for a draw.
    pub points: f64,
    /// The discs that the player's moves gave away.
    pub loss: i32,
    /// How many moves had each.
    pub judgements: BTreeMap<Judgement, u32>,
    /// The discs lost, by the weightiest reason of each move that has one.
    costs: BTreeMap<(Phase, Option<ReasonCode>), i32>,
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
            let name = record.about().player(color).map_or_else(|| format!("({color})"), str::to_owned);
            for turn in review.turns_of(color) {
                self.habits.add(&name, number, &record.game, turn, engine);
            }
            self.players.entry(name).or_default().add(color, record, review);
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

    /// The discs that were given away in one phase.
    pub fn loss_in(&self, phase: Phase) -> i32 {
        self.costs_in(phase).map(|(_, loss)| loss).sum()
    }

    /// How many of those went for each reason, the costliest first. A move counts for its weightiest alone.
    pub fn reasons_in(&self, phase: Phase) -> Vec<(ReasonCode, i32)> {
        let mut reasons = Vec::from_iter(self.costs_in(phase).filter_map(|(code, loss)| Some((code?, loss))));
        reasons.sort_by_key(|&(_, loss)| Reverse(loss));
        reasons
    }

    fn costs_in(&self, phase: Phase) -> impl Iterator<Item = (Option<ReasonCode>, i32)> {
        self.costs.iter().filter(move |((when, _), _)| *when == phase).map(|(&(_, code), &loss)| (code, loss))
    }

    fn add(&mut self, color: Color, record: &Record, review: &Review) {
        self.games += 1;
        self.loss += review.loss(color);
        match record.about().outcome.map(Outcome::winner) {
            Some(Some(winner)) if winner == color => {
                self.wins += 1;
                self.points += 1.0;
            }
            Some(None) => self.points += 0.5,
            _ => {}
        }
        for turn in review.turns_of(color) {
            *self.judgements.entry(turn.judgement()).or_default() += 1;
            let code = reasons_for(turn).first().map(|reason| reason.code);
            *self.costs.entry((Phase::of(turn.before), code)).or_default() += turn.loss();
            if let Some(marks) = turn.marks() {
                self.marks += marks;
                self.marked_turns += 1;
            }
        }
    }
}
