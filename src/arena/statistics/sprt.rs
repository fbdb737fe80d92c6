//! A sequential test, as two bets on each pair of games: one against each hypothesis.
//!
//! While a hypothesis holds, a bet against it is fair at best, and by Ville's inequality a purse then ever grows twenty times
//! over at most once in twenty. That is so however the results are distributed. The stakes are those that would do
//! best if the other hypothesis held, which makes a long test the same as Wald's.

use std::str::FromStr;

use serde::Serialize;

use super::pairs::{Pairs, share_of, variance};

/// The most that the chance of accepting the wrong hypothesis may be.
const RISK: f64 = 0.05;
/// No pair may lose more than this part of a purse.
const MOST_AT_STAKE: f64 = 0.75;
/// After this many pairs in a row that add nothing, and at least one from each start, no more are hoped for.
const MOST_FRUITLESS_PAIRS: usize = 32;

/// Two differences in Elo, between which a test decides.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Hypotheses {
    pub low: f64,
    pub high: f64,
}

impl FromStr for Hypotheses {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected two differences in Elo, the lower first, as in 0,10";
        let elo =
            |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0).ok_or(EXPECTED);
        let (low, high) = text.split_once(',').ok_or(EXPECTED)?;
        let both = Self { low: elo(low)?, high: elo(high)? };
        if both.low < both.high { Ok(both) } else { Err(EXPECTED) }
    }
}

pub struct Sprt {
    pub hypotheses: Hypotheses,
    pairs: Pairs,
    /// Each purse starts at 1.
    against_low: f64,
    against_high: f64,
    fruitless_in_a_row: usize,
    most_fruitless: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The first player leads by more than the lower difference.
    Passed,
    /// It leads by less than the higher one.
    Failed,
    /// More games may tell.
    Undecided,
    /// More games will not tell, since the players only repeat themselves.
    NoNewGames,
}

impl Sprt {
    /// For a match that plays so many `starts` in turn.
    pub fn new(hypotheses: Hypotheses, starts: usize) -> Self {
        Self {
            hypotheses,
            pairs: Pairs::default(),
            against_low: 1.0,
            against_high: 1.0,
            fruitless_in_a_row: 0,
            most_fruitless: MOST_FRUITLESS_PAIRS.max(starts),
        }
    }

    /// The first player's result in a pair, or `None` for a pair that does not count.
    pub fn add(&mut self, half_points: Option<usize>) {
        let Some(half_points) = half_points else {
            self.fruitless_in_a_row += 1;
            return;
        };
        let low = share_at(self.hypotheses.low);
        let high = share_at(self.hypotheses.high);
        let gap = high - low;
        let stake = gap / (variance([self.pairs]) + gap * gap);
        let share = share_of(half_points);
        self.against_low *= 1.0 + stake.min(MOST_AT_STAKE / low) * (share - low);
        self.against_high *= 1.0 + stake.min(MOST_AT_STAKE / (1.0 - high)) * (high - share);
        self.pairs.add(half_points);
        self.fruitless_in_a_row = 0;
    }

    pub fn verdict(&self) -> Verdict {
        if self.against_low * RISK >= 1.0 {
            Verdict::Passed
        } else if self.against_high * RISK >= 1.0 {
            Verdict::Failed
        } else if self.fruitless_in_a_row >= self.most_fruitless {
            Verdict::NoNewGames
        } else {
            Verdict::Undecided
        }
    }
}

/// The share of the points that goes with a lead in Elo.
fn share_at(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::{arena::statistics::evidence::Evidence, rules::mix};

    const TESTS: usize = 2000;
    /// Two standard errors of a rate that is measured by so many.
    const NOISE: f64 = 0.01;

    /// Two players whose games are fixed by the start, the colours and one of a few whims.
    #[derive(Clone, Copy, Debug)]
    struct World {
        starts: usize,
        whims: u64,
    }

    impl World {
        fn verdict(self, hypotheses: Hypotheses, elo: f64, seed: u64) -> Verdict {
            let mut dice = Rng::with_seed(seed);
            let mut evidence = Evidence::default();
            let mut test = Sprt::new(hypotheses, self.starts);
            for start in (0..self.starts).cycle() {
                let games = [0, 1]
                    .map(|color| mix(mix(mix(seed) ^ (2 * start + color) as u64) ^ dice.u64(..self.whims)));
                let wins = games.iter().filter(|&&game| Rng::with_seed(game).f64() < share_at(elo)).count();
                test.add(evidence.add(games, Some(2 * wins)));
                match test.verdict() {
                    Verdict::Undecided => {}
                    verdict => return verdict,
                }
            }
            unreachable!("the starts come round for ever")
        }
    }

    #[test]
    fn it_errs_no_more_often_than_it_says_with_few_starts_or_many() {
        let many = World { starts: 1 << 30, whims: 1 };
        let few = [(1, 1), (1, 5), (1, 1 << 40), (4, 1), (20, 3), (200, 1)];
        for world in few.map(|(starts, whims)| World { starts, whims }).into_iter().chain([many]) {
            for (low, high) in [(0.0, 35.0), (0.0, 200.0), (-100.0, 0.0), (200.0, 300.0)] {
                let count = |elo, wanted| {
                    let verdicts =
                        (0..TESTS).map(|seed| world.verdict(Hypotheses { low, high }, elo, seed as u64));
                    verdicts.filter(|&verdict| verdict == wanted).count() as f64 / TESTS as f64
                };
                let errors = [count(low, Verdict::Passed), count(high, Verdict::Failed)];
                println!("{world:?} {low} {high} {errors:?}");
                assert!(
                    errors.iter().all(|&rate| rate <= RISK + NOISE),
                    "{errors:?} in {world:?}, for {low} and {high}"
                );
                if world.starts == many.starts {
                    assert!(count(high, Verdict::Passed) >= 1.0 - RISK - NOISE);
                }
            }
        }
    }
}
