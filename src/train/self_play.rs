//! Games of the engine against itself, and the labels that they give.

use std::{num::NonZeroUsize, ops::RangeInclusive, sync::Arc};

use fastrand::Rng;

use super::samples::Sample;
use crate::{
    eval::{Evaluator, Value},
    rules::{
        Position, Sides, Square, Squares,
        kernel::{Backend, Portable},
    },
    search::{
        Engine, EngineError, EngineOptions, Limits, Stopped,
        tree::Searcher,
        tuning::Tuning,
        vocabulary::{Horizon, Range},
    },
};

/// How far, in discs, a game's opening moves may be misjudged. Most games start close, some lopsided.
const OPENING_NOISES: [i32; 8] = [5, 6, 8, 8, 10, 12, 16, 60];
/// The empties at which an opening may end. After shorter or quieter ones, many games repeat each other.
const OPENING_ENDS: RangeInclusive<i32> = 40..=50;
/// A game's chance of a random move on each turn.
const MISTAKE_RATES: [f32; 8] = [0.0, 0.0, 0.0, 0.0, 0.01, 0.02, 0.05, 0.12];
/// The chance of labelling a random side branch too. Most of what a search evaluates follows a bad move.
const BRANCH_RATE: f32 = 0.35;
/// Positions with more empties come up in game after game, so only a few are labelled.
const WELL_KNOWN_EMPTIES: i32 = 52;
/// Positions with fewer empties are seldom evaluated, so only a few are labelled.
const TRIVIAL_EMPTIES: i32 = 9;
const FEW: f32 = 0.15;

/// How well games are played and labelled.
#[derive(Clone, Copy, Debug)]
pub struct Skill {
    pub depth: i32,
    /// From this many empties play is perfect and labels are exact.
    pub solves_from: i32,
}

/// A position on the way to the endgame.
pub struct Step {
    sides: Sides,
    /// What a search made of it, if there was one.
    score: Option<Value>,
    played_best: bool,
}

/// Searches in self-play are short, and run faster with tables that fit the CPU's cache.
pub fn engine(evaluator: Arc<Evaluator>) -> Result<Engine, EngineError> {
    let options =
        EngineOptions { threads: NonZeroUsize::MIN, table_bytes: 1 << 19, ..EngineOptions::default() };
    Engine::with_parts(options, evaluator, Tuning::TUNED)
}

pub struct SelfPlay {
    pub searcher: Searcher,
    dice: Rng,
    skill: Skill,
}

impl SelfPlay {
    pub fn new(engine: &Engine, skill: Skill, seed: u64) -> Self {
        let mut searcher = engine.searcher();
        searcher.begin(&Limits::default());
        Self { searcher, dice: Rng::with_seed(seed), skill }
    }

    /// Plays until `empties` squares are left or the game ends. Returns the turns, passes included, and
    /// the position reached.
    pub fn play_until(&mut self, empties: i32) -> Result<(Vec<Step>, Sides), Stopped> {
        let opening_ends = self.dice.i32(OPENING_ENDS);
        let noise = OPENING_NOISES[self.dice.usize(..OPENING_NOISES.len())];
        let mistake_rate = MISTAKE_RATES[self.dice.usize(..MISTAKE_RATES.len())];
        let mut steps = Vec::new();
        let mut sides = Position::START.sides();
        let mut guess = Value::ZERO;
        while sides.empty_count() > empties && !Portable.is_over(sides) {
            let Some(random) = self.random_move(sides) else {
                steps.push(Step { sides, score: None, played_best: true });
                sides = sides.passed();
                guess = -guess;
                continue;
            };
            let horizon = Horizon::Depth(self.skill.depth);
            let best = match sides.empty_count() <= WELL_KNOWN_EMPTIES || self.dice.f32() < FEW {
                true => Some(self.searcher.best_move(sides, horizon, guess, Range::all())?),
                false => None,
            };
            let square = match best.filter(|_| sides.empty_count() <= opening_ends) {
                None => self.plausible_move(sides, noise).unwrap_or(random),
                Some(_) if self.dice.f32() < mistake_rate => random,
                Some(best) => best.square,
            };
            let played_best = best.is_some_and(|best| best.square == square);
            steps.push(Step { sides, score: best.map(|best| best.score), played_best });
            sides = Portable.play(sides, square);
            guess = best.map_or(Value::ZERO, |best| -best.score);
        }
        Ok((steps, sides))
    }

    /// Plays a game, and labels it from the end backwards.
    pub fn play_game(&mut self, samples: &mut Vec<Sample>) -> Result<(), Stopped> {
        let (steps, end) = self.play_until(self.skill.solves_from)?;
        let mut label = self.label_endgame(end, samples)?.to_32nds() as f32;
        for step in steps.iter().rev() {
            label = -label;
            let Some(score) = step.score else { continue };
            let hindsight = if step.played_best { hindsight(step.sides.empty_count()) } else { 0.0 };
            label = hindsight * label + (1.0 - hindsight) * score.to_32nds() as f32;
            record(samples, step.sides, Value::from_32nds(label.round() as i32));
            if self.dice.f32() < BRANCH_RATE {
                self.label_branch(step.sides, samples)?;
            }
        }
        Ok(())
    }

    /// Follows a best line, with side branches. Returns the score.
    fn label_endgame(&mut self, mut sides: Sides, samples: &mut Vec<Sample>) -> Result<Value, Stopped> {
        let start_score = self.judge(sides)?;
        let mut score = start_score;
        while !Portable.is_over(sides) {
            if sides.empty_count() > TRIVIAL_EMPTIES || self.dice.f32() < FEW {
                record(samples, sides, score);
                self.label_branch(sides, samples)?;
            }
            sides = match Portable.moves(sides) {
                0 => sides.passed(),
                _ => Portable
                    .play(sides, self.searcher.best_move(sides, Horizon::PROOF, score, Range::all())?.square),
            };
            score = -score;
        }
        Ok(start_score)
    }

    /// Labels the position after one or two random moves.
    fn label_branch(&mut self, mut sides: Sides, samples: &mut Vec<Sample>) -> Result<(), Stopped> {
        for _ in 0..self.dice.u8(1..=2) {
            let Some(square) = self.random_move(sides) else { return Ok(()) };
            sides = Portable.play(sides, square);
        }
        record(samples, sides, self.judge(sides)?);
        Ok(())
    }

    fn judge(&mut self, sides: Sides) -> Result<Value, Stopped> {
        let is_solved = sides.empty_count() <= self.skill.solves_from;
        let guess = self.searcher.static_score(sides);
        self.searcher.score(
            sides,
            if is_solved { Horizon::PROOF } else { Horizon::Depth(self.skill.depth) },
            guess,
            Range::all(),
        )
    }

    fn random_move(&mut self, sides: Sides) -> Option<Square> {
        self.dice.choice(Squares(Portable.moves(sides)))
    }

    fn plausible_move(&mut self, sides: Sides, noise: i32) -> Option<Square> {
        Squares(Portable.moves(sides)).min_by_key(|&square| {
            let error = Value::from_32nds(self.dice.i32(0..Value::from_discs(noise).to_32nds()));
            self.searcher.static_score(Portable.play(sides, square)) + error
        })
    }
}

/// The weight of how the game went on, against the search's own score. Early moves add little noise to
/// a label, and their positions have far to look for knowledge, so they get more.
fn hindsight(empties: i32) -> f32 {
    (0.55 + 0.01 * empties as f32).clamp(0.75, 0.94)
}

fn record(samples: &mut Vec<Sample>, sides: Sides, value: Value) {
    if Portable.moves(sides) != 0 {
        samples.push(Sample::new(sides, value));
    }
}
