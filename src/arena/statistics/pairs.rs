/// The variance of a pair's share if its games are even, independent and never drawn.
const USUAL_VARIANCE: f64 = 0.125;
/// That counts as this many pairs, or a short run of equal results would be trusted too much.
const USUAL_PAIRS: f64 = 2.0;

/// How many pairs of games gave a player 0, 1/2, 1, 3/2 and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub(super) [u32; 5]);

impl Pairs {
    pub fn add(&mut self, half_points: usize) {
        self.0[half_points] += 1;
    }

    pub fn count(self) -> u32 {
        self.0.iter().sum()
    }

    /// The sum over all the pairs of a function of their share.
    pub(super) fn total(self, of: impl Fn(f64) -> f64) -> f64 {
        self.0
            .iter()
            .enumerate()
            .map(|(half_points, &count)| f64::from(count) * of(share_of(half_points)))
            .sum()
    }
}

/// Of a pair's points, from 0 to 1.
pub fn share_of(half_points: usize) -> f64 {
    half_points as f64 / 4.0
}

/// Of a pair's share, about its mean against the same opponent.
pub fn variance(by_opponent: impl IntoIterator<Item = Pairs>) -> f64 {
    let mut squares = USUAL_PAIRS * USUAL_VARIANCE;
    let mut freedom = USUAL_PAIRS;
    for pairs in by_opponent.into_iter().filter(|pairs| pairs.count() > 0) {
        let mean = pairs.total(|share| share) / f64::from(pairs.count());
        squares += pairs.total(|share| (share - mean).powi(2));
        freedom += f64::from(pairs.count() - 1);
    }
    squares / freedom
}
