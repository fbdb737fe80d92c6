//! One player's results, and what they say of its strength.
//!
//! The two games of a start are not independent, so every error and test counts in pairs of games.

use std::{str::FromStr, time::Duration};

use super::outcome::Pair;

/// The chance that a sequential test accepts the wrong hypothesis.
const RISK: f64 = 0.05;
/// A sequential test starts as if each result of a pair had been seen this often, or it would trust a short run of
/// equal results.
const PRIOR_PAIRS: f64 = 0.5;

#[derive(Clone, Default)]
pub struct Tally {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    pub forfeits: u32,
    /// How many pairs gave 0, 1/2, 1, 3/2 and 2 points.
    pairs: [u32; 5],
    discs: i64,
    moves: u32,
    thought: Duration,
    pub slowest: Duration,
}

/// Two differences in Elo, between which a sequential test decides.
#[derive(Clone, Copy, Debug)]
pub struct Hypotheses {
    pub low: f64,
    pub high: f64,
}

impl FromStr for Hypotheses {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
        let both = text
            .split_once(',')
            .and_then(|(low, high)| elo(low).zip(elo(high)))
            .filter(|(low, high)| low < high);
        both.map(|(low, high)| Self { low, high })
            .ok_or("expected two differences in Elo, the lower first, as in 0,10")
    }
}

impl Tally {
    /// Counts a `pair` of games for one of its players.
    pub fn add(&mut self, player: usize, pair: &Pair) {
        let mut half_points = 0;
        for game in pair {
            let color = game.color_of(player);
            let score = game.score_for(color);
            let result = (score.signum() + 1) as usize;
            *[&mut self.lost, &mut self.drawn, &mut self.won][result] += 1;
            half_points += result;
            self.discs += i64::from(score);
            self.forfeits += u32::from(game.forfeits[color].is_some());
            for &time in &game.times[color] {
                self.moves += 1;
                self.thought += time;
                self.slowest = self.slowest.max(time);
            }
        }
        self.pairs[half_points] += 1;
    }

    pub fn games(&self) -> u32 {
        self.won + self.drawn + self.lost
    }

    pub fn discs_a_game(&self) -> f64 {
        self.discs as f64 / f64::from(self.games())
    }

    pub fn time_a_move(&self) -> Duration {
        self.thought / self.moves.max(1)
    }

    /// The share of the points, and its standard error if the pairs vary enough to tell.
    pub fn points(&self) -> (f64, Option<f64>) {
        let (count, mean, variance) = self.moments(0.0);
        (mean, (variance > 0.0).then(|| (variance / (count - 1.0)).sqrt()))
    }

    /// The lead in Elo over its opponents, and its standard error. No lead explains winning or losing every game.
    pub fn elo(&self) -> Option<(f64, Option<f64>)> {
        let (share, error) = Some(self.points()).filter(|&(share, _)| 0.0 < share && share < 1.0)?;
        let slope = 400.0 / std::f64::consts::LN_10 / (share * (1.0 - share));
        Some((400.0 * (share / (1.0 - share)).log10(), error.map(|error| error * slope)))
    }

    /// Wald's sequential test, with the points of a pair taken as normal: whether the higher hypothesis holds, once
    /// that is clear.
    pub fn verdict(&self, Hypotheses { low, high }: Hypotheses) -> Option<bool> {
        let [low, high] = [low, high].map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        let (count, mean, variance) = self.moments(PRIOR_PAIRS);
        let log_ratio = count * (high - low) * (mean - low.midpoint(high)) / variance;
        (log_ratio.abs() >= ((1.0 - RISK) / RISK).ln()).then_some(log_ratio > 0.0)
    }

    /// The number of pairs, with `extra` of each result, and the mean and variance of a pair's share of its points.
    fn moments(&self, extra: f64) -> (f64, f64, f64) {
        let total = |power: i32| -> f64 {
            (0..5)
                .zip(self.pairs)
                .map(|(half_points, count)| {
                    (f64::from(count) + extra) * (f64::from(half_points) / 4.0).powi(power)
                })
                .sum()
        };
        let count = total(0);
        let mean = total(1) / count;
        (count, mean, (total(2) / count - mean * mean).max(0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_points_in_four_are_191_elo() {
        let tally = Tally { pairs: [0, 0, 50, 0, 50], ..Tally::default() };
        let (share, error) = tally.points();
        let (elo, elo_error) = tally.elo().unwrap();
        assert_eq!(
            format!("{share} {:.4} {elo:.0} {:.1}", error.unwrap(), elo_error.unwrap()),
            "0.75 0.0251 191 23.3"
        );
        assert_eq!(Tally { pairs: [0, 0, 0, 0, 9], ..tally }.elo(), None);
    }

    #[test]
    fn the_sequential_test_errs_about_as_often_as_it_says() {
        let mut dice = fastrand::Rng::with_seed(1);
        let mut errors = |share: f64, truth: bool| {
            let errs = |_: &u32| {
                let mut tally = Tally::default();
                loop {
                    tally.pairs[(0..2).map(|_| 2 * usize::from(dice.f64() < share)).sum::<usize>()] += 1;
                    if let Some(verdict) = tally.verdict(Hypotheses { low: 0.0, high: 35.0 }) {
                        return verdict != truth;
                    }
                }
            };
            (0..1000).filter(errs).count()
        };
        for count in [errors(0.5, false), errors(0.55, true)] {
            assert!((25..=65).contains(&count), "{count} in 1000");
        }
    }
}
