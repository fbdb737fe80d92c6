//! What the referee asks of a player, and the players that need no other program.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::time_control::TimeControl;
use crate::{
    protocols::Clock,
    rules::{Game, Move, SquareSet},
    search::{Engine, Level, Limits},
};

/// Why a player lost before the game had ended.
#[derive(Debug, thiserror::Error)]
pub enum Forfeit {
    #[error("ran out of time")]
    Time,
    #[error("crashed or quit")]
    Crash,
    #[error("resigned")]
    Resignation,
    #[error("made an illegal move: {0}")]
    IllegalMove(String),
    #[error("answered {answer} to {command}")]
    Nonsense { command: String, answer: String },
}

/// What a player is told with each request for a move.
pub struct Occasion<'a> {
    /// The player has a legal move in it.
    pub game: &'a Game,
    /// What is left of the player's time, if there is a clock.
    pub clock: Option<TimeControl>,
    /// An answer after this is too late.
    pub deadline: Instant,
    /// How much longer the opponent has thought than this player, over all their games.
    pub arrears: Duration,
    pub seed: u64,
}

pub trait Contestant: Send {
    /// Makes ready for a new `game`, off the clock. It may already have some moves.
    fn begin(
        &mut self,
        _game: &Game,
        _clock: Option<TimeControl>,
        _deadline: Instant,
    ) -> Result<(), Forfeit> {
        Ok(())
    }

    fn choose(&mut self, occasion: &Occasion<'_>) -> Result<Move, Forfeit>;
}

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
    fn choose(&mut self, occasion: &Occasion<'_>) -> Result<Move, Forfeit> {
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
        let most =
            [Some(time).filter(|_| self.level == Level::STRONGEST), allowance].into_iter().flatten().min();
        let chosen = self.engine.move_at(
            self.level,
            occasion.seed,
            position,
            &most.map(Limits::within).unwrap_or_default(),
        );
        Ok(chosen.map_or(Move::Pass, |chosen| chosen.action))
    }
}

/// Takes a corner if there is one, or else the most discs, but moves at random three times in ten.
pub struct Child;

impl Contestant for Child {
    fn choose(&mut self, occasion: &Occasion<'_>) -> Result<Move, Forfeit> {
        const CORNERS: SquareSet = SquareSet::from_bits(0x8100_0000_0000_0081);
        let position = occasion.game.position();
        let mut dice = Rng::with_seed(occasion.seed);
        let mut moves: Vec<_> = position.legal_moves().iter().collect();
        dice.shuffle(&mut moves);
        if dice.u8(..10) >= 3 {
            moves.sort_by_key(|&square| (CORNERS.contains(square), position.flips(square).len()));
        }
        Ok(moves.pop().map_or(Move::Pass, Move::Place))
    }
}
