//! What a person sees of each move, as the model of people takes it: plain minimax, and exact scores near the end.
//!
//! No table, tuning or limit can change these values, so the model's weights stay right as the search changes.

use crate::{
    eval::{
        Value,
        people::{
            Appeal, Form, People, Prospect,
            features::{DEPTH, EXACT_FROM},
        },
    },
    rules::{
        Move, Sides, Squares,
        kernel::{Backend, Portable, enter, with_backend},
    },
    search::{
        Stopped,
        tree::Searcher,
        vocabulary::{Child, Children, Horizon, Node, Range, Window, take_best},
    },
};

/// How far somebody looks. Where that is less than the model was taught, the last value stands for the deeper ones.
#[derive(Clone, Copy)]
pub struct Sight {
    /// From 1 to 3 moves.
    pub depth: i32,
    /// From this many empties, to the end.
    pub counts_from: i32,
}

impl Sight {
    pub const FULL: Self = Self { depth: DEPTH, counts_from: EXACT_FROM };

    pub fn horizon(self, sides: Sides) -> Horizon {
        if sides.empty_count() <= self.counts_from { Horizon::PROOF } else { Horizon::Depth(self.depth) }
    }
}

impl Searcher {
    /// How often tournament players choose each move of a position that has some, in the order of the squares.
    pub fn shares(&mut self, sides: Sides) -> Vec<(Move, f64)> {
        let prospects = self.full_prospects(sides);
        let appeals = People::embedded().appeals(sides, &prospects, [Form::UNKNOWN]).into_flattened();
        prospects.iter().map(|prospect| prospect.square.into()).zip(Appeal::shares(&appeals)).collect()
    }

    /// What the model is taught from. That is so little work that it waits for no seat.
    pub fn full_prospects(&mut self, sides: Sides) -> Vec<Prospect> {
        self.stay_standing();
        self.prospects(sides, Sight::FULL).expect("nothing stops a searcher that stands")
    }

    /// Every legal move, in the order of the squares. Only counting out takes a seat, and can be stopped.
    pub fn prospects(&mut self, sides: Sides, sight: Sight) -> Result<Vec<Prospect>, Stopped> {
        let prospect = |square| {
            let after = Portable.play(sides, square);
            let at_once = -self.static_score(after);
            let after_reply = if sight.depth < 2 { at_once } else { -self.minimax(after, 1) };
            let deepest = match sight.horizon(sides) {
                Horizon::Depth(..=2) => after_reply,
                Horizon::Depth(depth) => -self.minimax(after, depth - 1),
                end => self.score_move(after, end, after_reply, Range::all())?,
            };
            Ok(Prospect { square, values: [at_once, after_reply, deepest] })
        };
        Squares(Portable.moves(sides)).map(prospect).collect()
    }

    fn minimax(&mut self, sides: Sides, depth: i32) -> Value {
        let window = Window { alpha: Value::MIN, beta: Value::MAX };
        with_backend!(self.shared.options.kernel, |k| self.alpha_beta(
            k,
            Node::new(Portable, sides),
            depth,
            window
        ))
    }

    /// Outside the window it gives only a bound. A pass costs no depth.
    fn alpha_beta<K: Backend>(&mut self, k: K, node: Node, depth: i32, mut window: Window<Value>) -> Value {
        enter!(k, {
            if node.moves == 0 {
                return match node.after_pass(k) {
                    Some(next) => -self.alpha_beta(k, next, depth, -window),
                    None => Value::from_discs(node.sides.final_score()),
                };
            }
            let mut children = Children::new();
            for square in Squares(node.moves) {
                let child = Child::new(k, node.sides, square);
                let value = -self.evaluate(k, child.node);
                if depth > 1 {
                    children.push(child.with_priority(value));
                } else if value < window.beta {
                    window.alpha = window.alpha.max(value);
                } else {
                    return window.beta;
                }
            }
            while window.alpha < window.beta
                && let Some(child) = take_best(&mut children)
            {
                window.alpha = window.alpha.max(-self.alpha_beta(k, child.node, depth - 1, -window));
            }
            window.alpha
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        rules::Position,
        search::{Engine, EngineOptions},
    };

    fn plain_minimax(searcher: &mut Searcher, sides: Sides, depth: i32) -> Value {
        if depth == 0 || Portable.is_over(sides) {
            return searcher.static_score(sides);
        }
        let after = Squares(Portable.moves(sides)).map(|square| Portable.play(sides, square));
        let best = after.map(|after| -plain_minimax(searcher, after, depth - 1)).max();
        best.unwrap_or_else(|| -plain_minimax(searcher, sides.passed(), depth))
    }

    #[test]
    fn prospects_are_plain_minimax_and_near_the_end_exact() {
        let engine = Engine::new(EngineOptions::default()).unwrap();
        let mut searcher = engine.searcher();
        let mut dice = fastrand::Rng::with_seed(3);
        for _ in 0..10 {
            let mut position = Position::START;
            while let Some(chosen) = dice.choice(position.legal_moves()) {
                for Prospect { square, values } in searcher.full_prospects(position.sides()) {
                    let mut after = position;
                    after.play(square.into()).unwrap();
                    let mut expected =
                        [0, 1, 2].map(|depth| -plain_minimax(&mut searcher, after.sides(), depth));
                    if position.sides().empty_count() <= EXACT_FROM {
                        expected[2] = -Value::from_discs(engine.solve_if_small(after).unwrap());
                    }
                    assert_eq!(values, expected, "{square} in {position}");
                }
                position.play(chosen.into()).unwrap();
            }
        }
    }
}
