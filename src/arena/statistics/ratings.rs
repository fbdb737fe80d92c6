//! Elo ratings that fit all the results at once: the model of Bradley and Terry, solved by Newton's method.
//!
//! Strengths are in natural logarithms of the odds until the end.

use std::f64::consts::LN_10;

use super::pairs::Pairs;

const ELO_A_UNIT: f64 = 400.0 / LN_10;
/// Each player is given so many drawn games, shared among its opponents. That keeps the rating of a player who wins
/// every game finite.
const PRIOR_DRAWS: f64 = 1.0;
/// Until there is this much variance to go by, the two games of a pair are taken to be about independent.
const PRIOR_VARIANCE: f64 = 1.0;
const MOST_STEPS: usize = 200;
const CLOSE_ENOUGH: f64 = 1e-9;

/// Two players, by their places, and the first one's results against the second.
#[derive(Clone, Copy)]
pub struct Couple {
    pub first: usize,
    pub second: usize,
    pub pairs: Pairs,
}

/// In Elo.
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    /// One standard error.
    pub error: f64,
}

/// One for each player, with a mean of 0. Every two players must be among the `couples`, even with no games.
pub fn ratings(players: usize, couples: &[Couple]) -> Vec<Rating> {
    let mut strengths = vec![0.0; players];
    for _ in 0..MOST_STEPS {
        let fit = Fit::at(&strengths, couples);
        let step = Vec::from_iter(fit.covariance.iter().map(|row| dot(row, &fit.surplus)));
        let longest = step.iter().fold(0.0, |longest, part| part.abs().max(longest));
        // A long step could overshoot.
        strengths.iter_mut().zip(step).for_each(|(strength, part)| *strength += part / longest.max(1.0));
        if longest < CLOSE_ENOUGH {
            break;
        }
    }
    let covariance = Fit::at(&strengths, couples).covariance;
    let dispersion = dispersion(&strengths, couples);
    let rating = |player: usize| Rating {
        elo: ELO_A_UNIT * strengths[player],
        error: ELO_A_UNIT * (dispersion * covariance[player][player]).sqrt(),
    };
    (0..players).map(rating).collect()
}

/// Of one player over another, by their games alone.
pub fn lead(pairs: Pairs) -> Rating {
    let above_mean = ratings(2, &[Couple { first: 0, second: 1, pairs }])[0];
    Rating { elo: 2.0 * above_mean.elo, error: 2.0 * above_mean.error }
}

struct Fit {
    /// For each player, the points taken less those expected.
    surplus: Vec<f64>,
    /// Of the strengths about their mean, if all games were independent.
    covariance: Vec<Vec<f64>>,
}

impl Fit {
    fn at(strengths: &[f64], couples: &[Couple]) -> Self {
        let players = strengths.len();
        let draws = PRIOR_DRAWS / (players - 1) as f64;
        // Results fix only differences. This in every cell makes the matrix invertible, and comes off the inverse again.
        let anchor = (players as f64).recip();
        let mut information = vec![vec![anchor; players]; players];
        let mut surplus = vec![0.0; players];
        for couple @ &Couple { first, second, pairs } in couples {
            let share = couple.expected_share(strengths);
            let games = 2.0 * f64::from(pairs.count()) + draws;
            let points = 2.0 * pairs.total(|share| share) + draws / 2.0;
            surplus[first] += points - games * share;
            surplus[second] -= points - games * share;
            let variance = games * share * (1.0 - share);
            information[first][first] += variance;
            information[second][second] += variance;
            information[first][second] -= variance;
            information[second][first] -= variance;
        }
        let mut covariance = inverse(information);
        covariance.iter_mut().flatten().for_each(|cell| *cell -= anchor);
        Self { surplus, covariance }
    }
}

impl Couple {
    fn expected_share(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (strengths[self.second] - strengths[self.first]).exp())
    }
}

/// How much more the points of a pair vary than those of two independent games would.
fn dispersion(strengths: &[f64], couples: &[Couple]) -> f64 {
    let mut seen = PRIOR_VARIANCE;
    let mut expected = PRIOR_VARIANCE;
    for couple in couples {
        let mean = couple.expected_share(strengths);
        seen += couple.pairs.total(|share| (2.0 * (share - mean)).powi(2));
        expected += f64::from(couple.pairs.count()) * 2.0 * mean * (1.0 - mean);
    }
    seen / expected
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// By Gauss and Jordan, in place. The matrix is positive definite, so no rows need swapping.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut pivot_row = matrix[pivot].clone();
        let divisor = std::mem::replace(&mut pivot_row[pivot], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= divisor);
        for row in &mut matrix {
            let factor = std::mem::replace(&mut row[pivot], 0.0);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    #[test]
    fn three_points_in_four_are_190_elo() {
        let Rating { elo, error } = lead(Pairs([0, 0, 50, 0, 50]));
        assert_eq!(format!("{elo:.0} ± {error:.0}"), "190 ± 23");
    }

    #[test]
    fn a_player_who_wins_every_game_has_a_finite_lead_that_grows_with_the_games() {
        let [few, many] = [5, 500].map(|count| lead(Pairs([0, 0, 0, 0, count])));
        assert!(400.0 < few.elo && few.elo < many.elo && many.elo < 1500.0, "{few:?} {many:?}");
        assert!(many.error > 100.0 && many.error < 400.0, "{many:?}");
    }

    /// One pair in three has the same winner in both games, whatever happens in the second.
    fn play(elo: f64, dice: &mut Rng) -> Pairs {
        let share = 1.0 / (1.0 + (-elo / ELO_A_UNIT).exp());
        let mut pairs = Pairs::default();
        for _ in 0..100 {
            let first = dice.f64() < share;
            let second = if dice.u8(..3) == 0 { first } else { dice.f64() < share };
            pairs.add(2 * usize::from(first) + 2 * usize::from(second));
        }
        pairs
    }

    #[test]
    fn two_ratings_in_three_are_within_their_error_of_the_truth() {
        const TRUTH: [f64; 4] = [-500.0, -150.0, 200.0, 450.0];
        let mut dice = Rng::with_seed(1);
        let mut within = 0;
        for _ in 0..500 {
            let places = (0..TRUTH.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
            let couples = Vec::from_iter(places.map(|(first, second)| Couple {
                first,
                second,
                pairs: play(TRUTH[first] - TRUTH[second], &mut dice),
            }));
            let fitted = ratings(TRUTH.len(), &couples);
            within += fitted
                .iter()
                .zip(TRUTH)
                .filter(|(rating, truth)| (rating.elo - truth).abs() <= rating.error)
                .count();
        }
        assert!((1260..=1470).contains(&within), "{within} of 2000");
    }
}
