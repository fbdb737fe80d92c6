//! Every player against every other, from the first start to the table.

use std::{
    io, iter,
    num::NonZeroUsize,
    sync::{Arc, Mutex, OnceLock, mpsc},
    thread,
};

use fastrand::Rng;

use super::{
    dice::dice_for,
    outcome::Pair,
    players::{Entrant, Offence},
    referee::Referee,
    roster::Roster,
    rules::Rules,
    scoreboard::Scoreboard,
    starts::Starts,
    statistics::{Hypotheses, Sprt, Verdict},
    table::Table,
};
use crate::{
    rules::{ByColor, Game},
    search::StopSignal,
};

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
    /// Breaks off the games that are being played. It is raised when the tournament ends, too.
    pub stop: StopSignal,
}

/// A tournament whose players have been started.
pub struct Ready<'a> {
    tournament: &'a Tournament,
    roster: Roster<'a>,
}

/// All the pairs of a round have one start, and the same dice.
struct Round {
    number: u64,
    /// It may take a search, which is left to the first referee who needs it.
    start: OnceLock<(Game, Rng)>,
}

struct Pairing {
    round: Arc<Round>,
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
        let roster = Roster::new(&self.entrants, self.rules.start_up, self.referees());
        self.try_out(&roster)?;
        Ok(Ready { tournament: self, roster })
    }

    /// A player that is broken only loses its games. But one that cannot take the starts is not to blame, and a test
    /// against one that does not run would mean nothing.
    fn try_out(&self, roster: &Roster<'_>) -> io::Result<()> {
        let referee = Referee::new(roster, self.rules, &self.stop);
        let start = self.starts.hardest_to_set_up();
        // All are started before any is waited for.
        let seats = Vec::from_iter((0..self.entrants.len()).map(|player| roster.take(player)));
        for (entrant, seat) in self.entrants.iter().zip(seats) {
            match seat.and_then(|seat| referee.brief(seat, &start)) {
                Ok(seat) => roster.give_back(seat),
                Err(_) if self.stop.is_raised() => {}
                Err(forfeit) if self.test.is_some() || matches!(forfeit.offence, Offence::NoBoards) => {
                    return Err(io::Error::other(format!(
                        "before its first game, {} {forfeit}",
                        entrant.name
                    )));
                }
                Err(_) => {}
            }
        }
        Ok(())
    }

    fn referees(&self) -> usize {
        self.pairs().unwrap_or(u64::MAX).min(self.jobs.get() as u64) as usize
    }

    fn pairings(&self) -> impl Iterator<Item = Pairing> {
        let couples =
            (0..self.entrants.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let of_round = move |number| {
            let round = Arc::new(Round { number, start: OnceLock::new() });
            couples.clone().map(move |(first, second)| Pairing { round: round.clone(), first, second })
        };
        (0..self.rounds.unwrap_or(u64::MAX)).flat_map(of_round)
    }

    /// `None` if it was broken off.
    fn play(&self, Pairing { round, first, second }: Pairing, referee: &mut Referee<'_>) -> Option<Pair> {
        let (start, dice) = round.start.get_or_init(|| {
            let mut dice = dice_for(self.seed, round.number);
            (self.starts.of_round(round.number, &mut dice), dice)
        });
        let mut dice = dice.clone();
        let mut play =
            |players| Some(referee.play(players, start, dice.u64(..))).filter(|_| !self.stop.is_raised());
        let there = play(ByColor { black: first, white: second })?;
        let back = play(ByColor { black: second, white: first })?;
        Some([there, back])
    }
}

impl Ready<'_> {
    /// Plays to the end, and shows `watch` each pair of games as it ends. Whatever goes wrong, the table has the
    /// games so far.
    pub fn run(self, mut watch: impl FnMut(&Pair) -> io::Result<()>) -> (Table, io::Result<()>) {
        let Tournament { entrants, starts, test, .. } = self.tournament;
        let test = test.map(|hypotheses| Sprt::new(hypotheses, starts.given_count()));
        let mut scoreboard = Scoreboard::new(entrants, test);
        let ending = self.play_while(|pair| {
            scoreboard.add(pair);
            watch(pair)?;
            Ok(scoreboard.verdict() == Verdict::Undecided)
        });
        (scoreboard.table(), ending)
    }

    fn play_while(&self, mut goes_on_after: impl FnMut(&Pair) -> io::Result<bool>) -> io::Result<()> {
        let Self { tournament, roster } = self;
        let pairings = Mutex::new(tournament.pairings());
        let next_pairing = || pairings.lock().ok()?.next();
        let officiate = |sender: mpsc::SyncSender<Pair>| {
            let mut referee = Referee::new(roster, tournament.rules, &tournament.stop);
            iter::from_fn(next_pairing)
                .try_for_each(|pairing| sender.send(tournament.play(pairing, &mut referee)?).ok())
        };
        thread::scope(|scope| {
            let (sender, pairs) = mpsc::sync_channel(0);
            let collect = || {
                for sender in iter::repeat_n(sender, tournament.referees()) {
                    thread::Builder::new().spawn_scoped(scope, move || officiate(sender))?;
                }
                for pair in pairs {
                    if !goes_on_after(&pair)? {
                        break;
                    }
                }
                Ok(())
            };
            let ending = collect();
            tournament.stop.raise();
            ending
        })
    }
}
