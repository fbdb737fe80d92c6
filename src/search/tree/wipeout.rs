//! Wipeouts: forced sequences that take every disc of one side.
//!
//! The victim looks well off until the end, having few discs and many moves, so a search that goes by the
//! evaluation drops these lines first. This one evaluates nothing and skips nothing, and what it finds is proven.

use super::Searcher;
use crate::{
    rules::{
        Move, Sides, Squares,
        kernel::{Backend, Portable, enter, with_backend},
        terrain::CORNERS,
    },
    search::Stopped,
};

/// Who is to lose every disc.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Victim {
    Player,
    Opponent,
}

impl Victim {
    fn after_turn(self) -> Self {
        if self == Self::Player { Self::Opponent } else { Self::Player }
    }
}

impl Searcher {
    /// The quickest wipeout against the longest resistance, if one takes at most so many `moves`. Passes are free.
    pub fn wipeout(
        &mut self,
        mut sides: Sides,
        mut victim: Victim,
        moves: i32,
    ) -> Result<Option<Vec<Move>>, Stopped> {
        if !self.is_wiped_out(sides, victim, moves)? {
            return Ok(None);
        }
        let mut line = Vec::new();
        while !Portable.is_over(sides) {
            victim = victim.after_turn();
            let mut choices = Vec::new();
            for square in Squares(Portable.moves(sides)) {
                let after = Portable.play(sides, square);
                let mut length = 0;
                while length < moves && !self.is_wiped_out(after, victim, length)? {
                    length += 1;
                }
                choices.push((if victim == Victim::Player { length } else { -length }, square, after));
            }
            let choice = choices.into_iter().min_by_key(|&(rank, ..)| rank);
            line.push(choice.map_or(Move::Pass, |(_, square, _)| square.into()));
            sides = choice.map_or(sides.passed(), |(.., after)| after);
        }
        Ok(Some(line))
    }

    fn is_wiped_out(&mut self, sides: Sides, victim: Victim, moves: i32) -> Result<bool, Stopped> {
        with_backend!(self.shared.options.kernel, |k| match victim {
            Victim::Player => enter!(k, { self.loses_all(k, sides, moves) }),
            Victim::Opponent =>
                Ok(sides.opponent == 0 && sides.player != 0 || self.takes_all(k, sides, moves)?),
        })
    }

    fn takes_all<K: Backend>(&mut self, k: K, sides: Sides, moves: i32) -> Result<bool, Stopped> {
        enter!(k, {
            if moves == 0 || sides.opponent & CORNERS != 0 {
                return Ok(false);
            }
            self.nodes += 1;
            self.poll()?;
            let legal = k.moves(sides);
            if legal == 0 && k.moves(sides.passed()) != 0 {
                return self.loses_all(k, sides.passed(), moves);
            }
            for square in Squares(legal) {
                if self.loses_all(k, k.play(sides, square), moves - 1)? {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    #[inline(always)]
    fn loses_all<K: Backend>(&mut self, k: K, sides: Sides, moves: i32) -> Result<bool, Stopped> {
        if sides.player == 0 || moves == 0 {
            return Ok(sides.player == 0 && sides.opponent != 0);
        }
        let legal = k.moves(sides);
        if legal == 0 {
            return self.takes_all(k, sides.passed(), moves);
        }
        if moves == 1 || legal & CORNERS != 0 {
            return Ok(false);
        }
        for square in Squares(legal) {
            if !self.takes_all(k, k.play(sides, square), moves - 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
