//! Games of the engine against itself, and the labels that they give.

use fastrand::Rng;

use super::samples::Sample;
use crate::{
    rules::{
        Position, Sides, Square, Squares,
        kernel::{Backend, Portable},
    },
    search::{Engine, Horizon, Limits, Range, Searcher, Stopped, eval::DISC},
};

/// From here play is perfect and labels are exact.
pub const SOLVED_EMPTIES: i32 = 14;
/// With fewer empties than this, solving is cheaper than evaluating.
const FEWEST_EMPTIES: i32 = 4;
/// How far, in discs, an opening move may be misjudged. It gives varied but plausible openings.
const OPENING_NOISE: i32 = 12;
/// A game's chance of a random move on each turn. Most of what a search evaluates follows a bad move.
const MISTAKE_RATES: [f32; 5] = [0.0, 0.02, 0.05, 0.08, 0.16];
/// The weight of how the game went on, against the search's own score, in an estimated label.
const HINDSIGHT: f32 = 0.85;

/// A position on the way to the endgame.
pub struct Step {
    pub sides: Sides,
    score: i32,
    played_best: bool,
}

pub struct Player {
    pub searcher: Searcher,
    dice: Rng,
    depth: i32,
}

impl Player {
    pub fn new(engine: &Engine, depth: i32, seed: u64) -> Self {
        Self { searcher: engine.searcher(), dice: Rng::with_seed(seed), depth }
    }

    /// Plays until `empties` squares are left or the game ends. Returns the turns, passes included, and
    /// the position reached.
    pub fn play_until(&mut self, empties: i32) -> Result<(Vec<Step>, Sides), Stopped> {
        self.searcher.begin(&Limits::default());
        let opening_ends = self.dice.i32(44..=52);
        let mistake_rate = MISTAKE_RATES[self.dice.usize(..MISTAKE_RATES.len())];
        let (mut steps, mut sides, mut score) = (Vec::new(), Position::START.sides(), 0);
        while sides.empty_count() > empties && Portable.moves(sides) | Portable.moves(sides.passed()) != 0 {
            let Some(random) = self.random_move(sides) else {
                steps.push(Step { sides, score, played_best: true });
                (sides, score) = (sides.passed(), -score);
                continue;
            };
            let in_opening = sides.empty_count() > opening_ends;
            // The early phases matter least and share one set of weights, so they get less time.
            let depth = if sides.empty_count() > 36 { self.depth.min(4) } else { self.depth };
            let best = self.searcher.best_move(sides, Horizon::Depth(depth), score, Range::ALL)?;
            let square = match self.dice.f32() < mistake_rate {
                true => random,
                false if in_opening => self.plausible_move(sides).unwrap_or(random),
                false => best.square,
            };
            steps.push(Step { sides, score: best.score, played_best: square == best.square });
            (sides, score) = (Portable.play(sides, square), -best.score);
        }
        Ok((steps, sides))
    }

    /// Plays until `ends_at` empties, judges that position, and labels the way there.
    pub fn play_game(&mut self, ends_at: i32, samples: &mut Vec<Sample>) -> Result<(), Stopped> {
        let (steps, end) = self.play_until(ends_at)?;
        let mut label = match steps.last() {
            Some(last) if ends_at > SOLVED_EMPTIES => {
                self.searcher.score(end, Horizon::Depth(self.depth + 2), -last.score)?
            }
            _ => self.label_endgame(end, samples)?,
        } as f32;
        for step in steps.iter().rev() {
            let hindsight = match step.played_best {
                _ if Portable.moves(step.sides) == 0 => 1.0,
                true => HINDSIGHT,
                false => 0.0,
            };
            label = hindsight * -label + (1.0 - hindsight) * step.score as f32;
            record(samples, step.sides, label);
        }
        Ok(())
    }

    /// Follows a best line, and solves a random side branch at every turn. Returns the score.
    fn label_endgame(&mut self, mut sides: Sides, samples: &mut Vec<Sample>) -> Result<i32, Stopped> {
        let guess = self.searcher.static_score(sides);
        let start_score = self.searcher.score(sides, Horizon::PROOF, guess)?;
        let mut score = start_score;
        while sides.empty_count() >= FEWEST_EMPTIES {
            record(samples, sides, score as f32);
            sides = match self.random_move(sides) {
                None if Portable.moves(sides.passed()) == 0 => break,
                None => sides.passed(),
                Some(random) => {
                    let best = self.searcher.best_move(sides, Horizon::PROOF, score, Range::ALL)?.square;
                    if random != best {
                        self.label_branch(Portable.play(sides, random), samples)?;
                    }
                    Portable.play(sides, best)
                }
            };
            score = -score;
        }
        Ok(start_score)
    }

    /// Labels `sides`, and one more random move on.
    fn label_branch(&mut self, sides: Sides, samples: &mut Vec<Sample>) -> Result<(), Stopped> {
        let further = self.random_move(sides).map(|square| Portable.play(sides, square));
        for sides in [Some(sides), further].into_iter().flatten() {
            let guess = self.searcher.static_score(sides);
            record(samples, sides, self.searcher.score(sides, Horizon::PROOF, guess)? as f32);
        }
        Ok(())
    }

    fn random_move(&mut self, sides: Sides) -> Option<Square> {
        self.dice.choice(Squares(Portable.moves(sides)))
    }

    fn plausible_move(&mut self, sides: Sides) -> Option<Square> {
        Squares(Portable.moves(sides)).min_by_key(|&square| {
            self.searcher.static_score(Portable.play(sides, square)) + self.dice.i32(0..OPENING_NOISE)
        })
    }
}

fn record(samples: &mut Vec<Sample>, sides: Sides, score: f32) {
    if Portable.moves(sides) != 0 {
        samples.push(Sample { sides, label: (score * DISC as f32).round() as i16 });
    }
}
