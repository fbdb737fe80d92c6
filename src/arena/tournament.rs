//! Every player against every other, from the first start to the table.

use std::{
    io, iter,
    num::NonZeroUsize,
    sync::{Mutex, mpsc},
    thread,
};

use super::{
    dice::dice_for,
    entrant::Entrant,
    outcome::Pair,
    referee::{Referee, Rules},
    starts::Starts,
    table::Table,
    tally::Hypotheses,
};
use crate::rules::ByColor;

pub struct Tournament {
    pub entrants: Vec<Entrant>,
    pub rules: Rules,
    pub starts: Starts,
    /// In each round, every two players play a pair of games. With no number, only the `test` ends it.
    pub rounds: Option<u64>,
    /// A sequential test of the first player against the second.
    pub test: Option<Hypotheses>,
    pub seed: u32,
    /// How many games are played at once.
    pub jobs: NonZeroUsize,
}

/// A tournament whose players have been started.
pub struct Ready<'a> {
    tournament: &'a Tournament,
    referees: Vec<Referee<'a>>,
}

/// Two players, and the round whose start they share.
#[derive(Clone, Copy)]
struct Pairing {
    round: u64,
    first: usize,
    second: usize,
}

impl Tournament {
    /// How many pairs of games there will be, at most.
    pub fn pairs(&self) -> Option<u64> {
        let players = self.entrants.len() as u64;
        self.rounds.map(|rounds| rounds.saturating_mul(players * players.saturating_sub(1) / 2))
    }

    /// Starts the players. Whatever is wrong with the plan shows here, before any game.
    pub fn prepare(&self) -> io::Result<Ready<'_>> {
        let players = self.entrants.len();
        if players < 2 {
            return Err(io::Error::other("a match needs two players or more, as in: othello match 4 5"));
        }
        if self.test.is_some() && players > 2 {
            return Err(io::Error::other(format!("--sprt compares two players, not {players}")));
        }
        let jobs = self.pairs().unwrap_or(u64::MAX).min(self.jobs.get() as u64);
        let referees =
            (0..jobs).map(|_| Referee::new(&self.entrants, self.rules)).collect::<io::Result<_>>()?;
        Ok(Ready { tournament: self, referees })
    }

    fn pairings(&self) -> impl Iterator<Item = Pairing> {
        let players = self.entrants.len();
        let of_round = move |round| {
            (0..players)
                .flat_map(move |second| (0..second).map(move |first| Pairing { round, first, second }))
        };
        (0..self.rounds.unwrap_or(u64::MAX)).flat_map(of_round)
    }

    fn play(&self, Pairing { round, first, second }: Pairing, referee: &mut Referee<'_>) -> io::Result<Pair> {
        let mut dice = dice_for(self.seed, round);
        let start = self.starts.of_round(round, &mut dice);
        let there = referee.play(ByColor { black: first, white: second }, &start, dice.u64(..))?;
        let back = referee.play(ByColor { black: second, white: first }, &start, dice.u64(..))?;
        Ok([there, back])
    }
}

impl Ready<'_> {
    /// Plays to the end, and shows `watch` each pair of games as it ends. Whatever goes wrong, the table has the
    /// games so far.
    pub fn run(self, watch: impl FnMut(&Pair) -> io::Result<()>) -> (Table, io::Result<()>) {
        let mut table = Table::new(&self.tournament.entrants, self.tournament.test);
        let ending = self.fill(&mut table, watch);
        (table, ending)
    }

    fn fill(self, table: &mut Table, mut watch: impl FnMut(&Pair) -> io::Result<()>) -> io::Result<()> {
        let Self { tournament, referees } = self;
        let pairings = Mutex::new(tournament.pairings());
        let next_pairing = || pairings.lock().ok()?.next();
        thread::scope(|scope| {
            let (sender, pairs) = mpsc::sync_channel(0);
            for mut referee in referees {
                let sender = sender.clone();
                thread::Builder::new().spawn_scoped(scope, move || {
                    let mut pairs =
                        iter::from_fn(next_pairing).map(|pairing| tournament.play(pairing, &mut referee));
                    pairs.try_for_each(|pair| sender.send(pair).ok())
                })?;
            }
            drop(sender);
            for pair in pairs {
                let pair = pair?;
                table.add(&pair);
                watch(&pair)?;
                if table.verdict().is_some() {
                    break;
                }
            }
            Ok(())
        })
    }
}
