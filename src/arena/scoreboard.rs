//! Counts the games of a tournament as they end, and works out its table.

use std::{collections::BTreeMap, time::Duration};

use super::{
    outcome::{Outcome, Pair},
    players::Entrant,
    statistics::{Couple, Evidence, Rating, Sprt, Verdict, lead, ratings, variance},
    table::{FaultRow, HeadToHead, Row, Table, Test},
    tally::{Fault, Results, Tally},
};

pub struct Scoreboard<'a> {
    entrants: &'a [Entrant],
    tallies: Vec<Tally>,
    /// For each two players, the one who was entered earlier first.
    meetings: BTreeMap<[usize; 2], Meeting>,
    /// Of the first player against the second.
    test: Option<Sprt>,
}

/// For the first of two players.
#[derive(Default)]
struct Meeting {
    results: Results,
    evidence: Evidence,
}

impl<'a> Scoreboard<'a> {
    pub fn new(entrants: &'a [Entrant], test: Option<Sprt>) -> Self {
        let couples = (0..entrants.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
        Self {
            entrants,
            tallies: entrants.iter().map(|_| Tally::default()).collect(),
            meetings: couples.map(|couple| (couple, Meeting::default())).collect(),
            test,
        }
    }

    pub fn add(&mut self, pair: &Pair) {
        let mut couple = [pair[0].sides.black.player, pair[0].sides.white.player];
        couple.sort_unstable();
        for game in pair {
            couple.iter().for_each(|&player| self.tallies[player].add(game, game.color_of(player)));
        }
        let meeting = self.meetings.entry(couple).or_default();
        let scores = pair.each_ref().map(|game| game.score_for(game.color_of(couple[0])));
        scores.iter().for_each(|&score| meeting.results.add(score));
        let half_points = scores.iter().map(|score| (score.signum() + 1) as usize).sum();
        let says_who_is_stronger = !pair.iter().any(Outcome::is_lost_by_both);
        let games = pair.each_ref().map(Outcome::fingerprint);
        let counted = meeting.evidence.add(games, says_who_is_stronger.then_some(half_points));
        self.test.iter_mut().for_each(|test| test.add(counted));
    }

    /// With no test, it stays undecided.
    pub fn verdict(&self) -> Verdict {
        self.test.as_ref().map_or(Verdict::Undecided, Sprt::verdict)
    }

    pub fn table(&self) -> Table {
        let couples = Vec::from_iter(self.meetings.iter().map(|(&[first, second], meeting)| Couple {
            first,
            second,
            pairs: meeting.evidence.pairs,
        }));
        let rated = ratings(self.entrants.len(), &couples).into_iter().enumerate();
        let mut players = Vec::from_iter(rated.map(|(player, rating)| self.row(player, rating)));
        players.retain(|row| row.games > 0);
        players
            .sort_by(|one, other| other.share.total_cmp(&one.share).then(other.discs.total_cmp(&one.discs)));
        let met = self.meetings.iter().filter(|(_, meeting)| meeting.results.games() > 0);
        Table {
            players,
            pairs: met.map(|(&couple, meeting)| self.head_to_head(couple, meeting)).collect(),
            sprt: self
                .test
                .as_ref()
                .map(|test| Test { hypotheses: test.hypotheses, verdict: test.verdict() }),
        }
    }

    fn row(&self, player: usize, rating: Rating) -> Row {
        let tally = &self.tallies[player];
        let milliseconds = |time: Duration| 1000.0 * time.as_secs_f64();
        let fault_row = |Fault { first, games }: &Fault| FaultRow {
            games: *games,
            reason: first.offence.to_string(),
            last_words: first.last_words.clone(),
        };
        Row {
            name: self.entrants[player].name.clone(),
            games: tally.results.games(),
            won: tally.results.won,
            drawn: tally.results.drawn,
            lost: tally.results.lost,
            forfeits: tally.faults.iter().map(|fault| fault.games).sum(),
            share: tally.results.share(),
            share_error: self.share_error(player),
            discs: tally.discs_a_game(),
            elo: rating.elo,
            elo_error: rating.error,
            mean_move_ms: milliseconds(tally.time_a_move()),
            slowest_move_ms: milliseconds(tally.slowest),
            faults: tally.faults.iter().map(fault_row).collect(),
        }
    }

    /// Each opponent weighs in by all their games, but the share against it is only as sure as its new pairs make it.
    fn share_error(&self, player: usize) -> f64 {
        let own = self.meetings.iter().filter(|(couple, _)| couple.contains(&player));
        let own = own.map(|(_, meeting)| meeting);
        let variance = variance(own.clone().map(|meeting| meeting.evidence.pairs));
        let games = f64::from(self.tallies[player].results.games());
        let part = |Meeting { results, evidence }: &Meeting| {
            let weight = f64::from(results.games()) / games;
            let new_pairs = results.games() / 2 - evidence.repeats;
            weight * weight * variance / f64::from(new_pairs.max(1))
        };
        own.map(part).sum::<f64>().sqrt()
    }

    fn head_to_head(&self, couple: [usize; 2], Meeting { results, evidence }: &Meeting) -> HeadToHead {
        let lead = lead(evidence.pairs);
        HeadToHead {
            players: couple.map(|player| self.entrants[player].name.clone()),
            games: results.games(),
            won: results.won,
            drawn: results.drawn,
            lost: results.lost,
            repeated: 2 * evidence.repeats,
            elo: lead.elo,
            elo_error: lead.error,
        }
    }
}
