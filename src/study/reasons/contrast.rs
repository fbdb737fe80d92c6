//! Two lines from one position, side by side.

use std::ops::RangeInclusive;

use super::scene::{self, Holding};
use crate::{
    rules::{Color, Game, Move, Position, SquareSet, Status},
    study::phase::Phase,
};

/// Further on, an estimated line is mostly guesswork, and a learner cannot follow any.
pub const MOST_TURNS: usize = 10;
/// A sentence names the moves of a line up to this many. Beyond that it counts them.
pub const NAMED_TURNS: usize = 4;
/// A sacrifice may take this long to pay.
const FEWEST_TURNS_TO_TELL: usize = 6;

/// A point in both lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// After so many turns, the first move included.
    After(usize),
    End,
}

/// A move, and best play after it.
pub struct Line {
    game: Game,
    positions: Vec<Position>,
}

impl Line {
    /// As far as the `moves` are legal.
    fn new(start: Position, moves: &[Move]) -> Self {
        let mut game = Game::new(start);
        moves.iter().try_for_each(|&action| game.play(action).map(drop)).ok();
        Self { positions: game.positions().collect(), game }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn turns_to(&self, moment: Moment) -> usize {
        match moment {
            Moment::After(turns) => turns,
            Moment::End => self.game.turns().len(),
        }
    }

    pub fn at(&self, moment: Moment) -> Position {
        self.positions[self.turns_to(moment)]
    }

    pub fn is_whole(&self) -> bool {
        self.game.position().status() == Status::GameOver
    }
}

/// Every count here is for or against `player`, who had the choice.
pub struct Contrast {
    pub start: Position,
    pub player: Color,
    pub worse: Line,
    pub better: Line,
}

impl Contrast {
    /// `None` unless both lines start with a legal move.
    pub fn new(start: Position, worse: &[Move], better: &[Move]) -> Option<Self> {
        let contrast = Self {
            start,
            player: start.to_move,
            worse: Line::new(start, worse),
            better: Line::new(start, better),
        };
        (contrast.turns() > 0).then_some(contrast)
    }

    /// How far both lines can be followed.
    pub fn turns(&self) -> usize {
        MOST_TURNS.min(self.worse.game.turns().len()).min(self.better.game.turns().len())
    }

    pub fn moments(&self, turns: RangeInclusive<usize>) -> impl Iterator<Item = Moment> + Clone + use<> {
        (*turns.start()..=self.turns().min(*turns.end())).map(Moment::After)
    }

    pub fn is_endgame(&self) -> bool {
        Phase::of(self.start) == Phase::Endgame
    }

    /// Whether it is an endgame, and both lines play it out.
    pub fn is_played_out(&self) -> bool {
        self.is_endgame() && self.worse.is_whole() && self.better.is_whole()
    }

    /// What `owner` has in the worse line, and in the better.
    pub fn both(&self, holding: Holding, owner: Color, moment: Moment) -> [SquareSet; 2] {
        [&self.worse, &self.better].map(|line| holding(line.at(moment), owner))
    }

    /// How many more `owner` has in the worse line.
    pub fn surplus(&self, holding: Holding, owner: Color, moment: Moment) -> i32 {
        let [in_worse, in_better] = self.both(holding, owner, moment);
        in_worse.len() as i32 - in_better.len() as i32
    }

    /// How far the balance between the players has shifted to the opponent in the worse line.
    pub fn shift(&self, holding: Holding, moment: Moment) -> i32 {
        self.surplus(holding, !self.player, moment) - self.surplus(holding, self.player, moment)
    }

    /// The same, added up over the turns. A count swings from turn to turn, and this tells whether a gap lasts.
    pub fn lasting_shift(&self, holding: Holding) -> i32 {
        self.moments(1..=MOST_TURNS).map(|moment| self.shift(holding, moment)).sum()
    }

    /// Good players give corners and discs away to win moves. Such a loss is a reason only if it costs moves too.
    pub fn loses_moves(&self) -> bool {
        let can_tell = self.turns() >= FEWEST_TURNS_TO_TELL || self.is_played_out();
        can_tell && self.lasting_shift(scene::moves) > 0
    }
}
