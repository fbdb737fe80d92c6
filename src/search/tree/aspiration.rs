//! Aspiration windows: from a guess to the score of a position, at any horizon.
//!
//! This is also where the kernel is chosen, and where the endgame search's whole discs become values.
//! The code above is not generic, and counts in values throughout.

use super::Searcher;
use crate::{
    eval::Value,
    rules::{
        Sides, Square,
        kernel::{Backend, Portable, enter, with_backend},
    },
    search::{
        Stopped, tuning,
        vocabulary::{Best, Horizon, Node, Range, Window, even_floor},
    },
};

impl Searcher {
    /// The static value. It needs no seat.
    pub fn static_score(&mut self, sides: Sides) -> Value {
        with_backend!(self.shared.options.kernel, |k| {
            enter!(k, { self.evaluate(k, Node::new(k, sides)) })
        })
    }

    /// The score of any position, if that is in `range`, and otherwise a bound outside it or on its edge.
    pub fn score(
        &mut self,
        sides: Sides,
        horizon: Horizon,
        guess: Value,
        range: Range<Value>,
    ) -> Result<Value, Stopped> {
        if range.least == range.most {
            Ok(range.least)
        } else if horizon == Horizon::Depth(0) {
            Ok(self.static_score(sides))
        } else if Portable.moves(sides) != 0 {
            Ok(self.best_move(sides, horizon, guess, range)?.score)
        } else if Portable.moves(sides.passed()) != 0 {
            Ok(-self.best_move(sides.passed(), horizon, -guess, -range)?.score)
        } else {
            Ok(Value::from_discs(sides.final_score()))
        }
    }

    /// The same for the move that leads to `after`, all seen from before that move.
    pub fn score_move(
        &mut self,
        after: Sides,
        horizon: Horizon,
        guess: Value,
        range: Range<Value>,
    ) -> Result<Value, Stopped> {
        Ok(-self.score(after, horizon.after_move(), -guess, -range)?)
    }

    /// The best move of a position that has some, and its score clamped to `range`.
    ///
    /// The window starts narrow around `guess`, and widens each time the score falls outside it.
    pub fn best_move(
        &mut self,
        sides: Sides,
        horizon: Horizon,
        guess: Value,
        range: Range<Value>,
    ) -> Result<Best<Value>, Stopped> {
        let Range { mut least, mut most } = range;
        let mut guess = guess;
        let mut reach = if horizon.is_end() { Value::DISC } else { self.tuning().aspiration };
        let mut square = self.hint_for(sides, horizon);
        loop {
            guess = guess.clamp(least, most);
            if horizon.is_end() {
                guess = even_floor(guess + Value::DISC);
            }
            let window = Window { alpha: (guess - reach).max(least), beta: (guess + reach).min(most) };
            let found = self.search_window(sides, horizon, window, square)?;
            guess = found.score.clamp(least, most);
            if found.score > window.alpha {
                least = guess;
                square = Some(found.square);
            }
            if found.score < window.beta {
                most = guess;
            }
            if least == most {
                return Ok(Best { score: least, square: square.unwrap_or(found.square) });
            }
            reach += if horizon.is_end() { Value::DISC } else { reach };
        }
    }

    /// One fail-soft search of a position that has moves.
    pub fn search_window(
        &mut self,
        sides: Sides,
        horizon: Horizon,
        window: Window<Value>,
        hint: Option<Square>,
    ) -> Result<Best<Value>, Stopped> {
        self.poll()?;
        let node = Node::new(Portable, sides);
        with_backend!(self.shared.options.kernel, |k| match horizon {
            Horizon::Depth(depth) => {
                let value = self.static_value(node);
                self.best_ahead(k, node, value, depth, window, hint)
            }
            Horizon::End(confidence) => {
                self.confidence = confidence;
                let best = self.best_to_end(k, node, window.to_discs(), hint)?;
                Ok(best.map(Value::from_discs))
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
        let hint = match self.recall(sides) {
            Some(entry) => entry.hint,
            None => self.shared.midgames.get(sides)?.hint,
        };
        let is_legal = Portable.moves(sides) & hint.bit() != 0;
        is_legal.then_some(hint)
    }
}
