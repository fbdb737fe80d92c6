//! Aspiration windows: from a guess to the score of a position, at any horizon.
//!
//! This is also where the kernel is chosen, and where the endgame search's whole discs become values.
//! The code above is not generic, and counts in fractions of a disc throughout.

use super::{Best, Horizon, Node, Range, Searcher, odd_bound, tuning};
use crate::{
    eval::DISC,
    rules::{
        Sides, Square,
        kernel::{Backend, Portable, enter, with_backend},
    },
    search::Stopped,
};

impl Searcher {
    /// The static value. It needs no seat.
    pub fn static_score(&mut self, sides: Sides) -> i32 {
        with_backend!(self.shared.options.kernel, |k| {
            enter!(k, { self.evaluate(k, Node::new(k, sides)) })
        })
    }

    /// The score of any position, if that is in `range`, and otherwise a bound outside it or on its edge.
    pub fn score(
        &mut self,
        sides: Sides,
        horizon: Horizon,
        guess: i32,
        range: Range,
    ) -> Result<i32, Stopped> {
        if range.least == range.most {
            Ok(range.least)
        } else if horizon == Horizon::Depth(0) {
            Ok(self.static_score(sides))
        } else if Portable.moves(sides) != 0 {
            Ok(self.best_move(sides, horizon, guess, range)?.score)
        } else if Portable.moves(sides.passed()) != 0 {
            Ok(-self.best_move(sides.passed(), horizon, -guess, -range)?.score)
        } else {
            Ok(sides.final_score() * DISC)
        }
    }

    /// The best move of a position that has some, and its score clamped to `range`.
    ///
    /// The window starts narrow around `guess`, and widens each time the score falls outside it.
    pub fn best_move(
        &mut self,
        sides: Sides,
        horizon: Horizon,
        guess: i32,
        range: Range,
    ) -> Result<Best, Stopped> {
        let Range { least: mut lower, most: mut upper } = range;
        let mut guess = guess;
        let mut reach = if horizon.is_end() { DISC } else { self.tuning().aspiration };
        let mut square = self.hint_for(sides, horizon);
        loop {
            guess = guess.clamp(lower, upper);
            if horizon.is_end() {
                guess = (guess + DISC) & !(2 * DISC - 1);
            }
            let (alpha, beta) = ((guess - reach).max(lower), (guess + reach).min(upper));
            let found = self.search_window(sides, horizon, (alpha, beta), square)?;
            guess = found.score.clamp(lower, upper);
            if found.score > alpha {
                (lower, square) = (guess, Some(found.square));
            }
            if found.score < beta {
                upper = guess;
            }
            if lower == upper {
                return Ok(Best { score: lower, square: square.unwrap_or(found.square) });
            }
            reach += if horizon.is_end() { DISC } else { reach };
        }
    }

    /// One fail-soft search of a position that has moves, with the open window `alpha..beta`.
    pub fn search_window(
        &mut self,
        sides: Sides,
        horizon: Horizon,
        (alpha, beta): (i32, i32),
        hint: Option<Square>,
    ) -> Result<Best, Stopped> {
        self.poll()?;
        let node = Node::new(Portable, sides);
        with_backend!(self.shared.options.kernel, |k| match horizon {
            Horizon::Depth(depth) => {
                let value = self.static_value(node);
                self.best_ahead(k, node, value, depth, (alpha, beta), hint)
            }
            Horizon::End(confidence) => {
                self.confidence = confidence;
                let window = (odd_bound(alpha), odd_bound(beta - 1));
                self.best_to_end(k, node, window, hint).map(|best| Best { score: best.score * DISC, ..best })
            }
        })
    }

    /// A [`hint`](Self::hint), unless the search is too small to be worth two trips to main memory.
    pub fn hint_for(&self, sides: Sides, horizon: Horizon) -> Option<Square> {
        if horizon.is_end() && sides.empty_count() <= tuning::FASTEST_FIRST_MAX {
            None
        } else {
            self.hint(sides)
        }
    }

    /// The move that earlier searches of this position liked best.
    pub fn hint(&self, sides: Sides) -> Option<Square> {
        let entry = self.shared.endgames.get(sides).or_else(|| self.shared.midgames.get(sides))?;
        Some(entry.hint).filter(|hint| Portable.moves(sides) & hint.bit() != 0)
    }
}
