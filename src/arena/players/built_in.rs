//! The players that need no other program.

use std::time::Duration;

use fastrand::Rng;

use super::{
    contestant::{Contestant, Occasion},
    forfeit::Offence,
};
use crate::{
    arena::time_control::TimeControl,
    protocols::Clock,
    rules::{Move, Position, SquareSet},
    search::{Engine, Level, Limits, greedy},
};

/// How long level 10 thinks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// By its clock, or with none for [`USUAL_TIME`].
    Usual,
    EachMove(Duration),
    /// As long in all as its opponent.
    Rival,
}

const USUAL_TIME: Duration = Duration::from_millis(100);
/// At a rival's pace, a move may spend this share of the arrears.
const MOVES_TO_CATCH_UP: u32 = 40;

pub struct OurLevel {
    pub engine: Engine,
    pub level: Level,
    pub pace: Pace,
}

impl Contestant for OurLevel {
    fn choose(&mut self, occasion: &Occasion<'_>) -> Result<Move, Offence> {
        let position = occasion.game.position();
        let allowance = occasion.clock.map(|TimeControl { main, increment }| {
            Clock { main, increment, ..Clock::default() }.allowance(position.board.empties().len())
        });
        let time = match self.pace {
            Pace::Usual => allowance.unwrap_or(USUAL_TIME),
            Pace::EachMove(time) => time,
            Pace::Rival => occasion.arrears / MOVES_TO_CATCH_UP,
        };
        // The lower levels are fixed amounts of work, which only a clock may cut short.
        let most = [(self.level == Level::STRONGEST).then_some(time), allowance].into_iter().flatten().min();
        let limits = most.map(Limits::within).unwrap_or_default().stopped_by(occasion.deadline.stop);
        let chosen = self.engine.move_at(self.level, occasion.seed, position, &limits);
        Ok(chosen.map_or(Move::Pass, |chosen| chosen.action))
    }
}

/// The players that do not look ahead.
#[derive(Clone, Copy, Debug)]
pub enum Novice {
    /// Every legal move is as likely.
    Random,
    /// Takes the most discs.
    Greedy,
    /// Takes a corner if there is one, or else the most discs, but moves at random three times in ten.
    Child,
}

impl Contestant for Novice {
    fn choose(&mut self, occasion: &Occasion<'_>) -> Result<Move, Offence> {
        let position = occasion.game.position();
        let mut dice = Rng::with_seed(occasion.seed);
        let action = match self {
            Self::Random => dice.choice(position.legal_moves()).map(Move::Place),
            Self::Greedy => greedy(position).turns.first().map(|turn| turn.action),
            Self::Child => childs_move(position, &mut dice),
        };
        Ok(action.unwrap_or(Move::Pass))
    }
}

fn childs_move(position: Position, dice: &mut Rng) -> Option<Move> {
    const CORNERS: SquareSet = SquareSet::from_bits(0x8100_0000_0000_0081);
    let mut moves = Vec::from_iter(position.legal_moves());
    dice.shuffle(&mut moves);
    if dice.u8(..10) >= 3 {
        moves.sort_by_key(|&square| (CORNERS.contains(square), position.flips(square).len()));
    }
    moves.pop().map(Move::Place)
}
