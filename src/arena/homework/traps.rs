//! Random positions, of the kinds on which programs go wrong.

use std::{iter, ops::RangeInclusive};

use fastrand::Rng;

use crate::rules::{Board, Color, Move, Position, SquareSet, Status};

const EDGES: SquareSet = SquareSet::from_bits(0xff81_8181_8181_81ff);

#[derive(Clone, Copy)]
pub enum Trap {
    /// Any position of a game in which the player has a move.
    Plain,
    /// The player must pass.
    Pass,
    /// Scattered discs with gaps on the edges, where a line that ran off the board would find more to flip.
    Edges,
    /// Neither player has a move, though there are empty squares.
    Blocked,
    Full,
    /// A full board with as many discs of each colour.
    Draw,
}

impl Trap {
    /// One with so many `empties`, if its kind leaves a choice.
    pub fn position(self, empties: RangeInclusive<usize>, dice: &mut Rng) -> Position {
        if matches!(self, Self::Edges) {
            return with_gaps_on_edges(dice.usize(empties).min(EDGES.len() / 2), dice);
        }
        let fits = |position: &Position| {
            let has_room = empties.contains(&position.board.empties().len());
            match self {
                Self::Plain | Self::Edges => has_room && position.status() == Status::Playing,
                Self::Pass => has_room && position.status() == Status::MustPass,
                Self::Blocked => has_room && position.status() == Status::GameOver,
                Self::Full => position.board.empties().is_empty(),
                Self::Draw => position.board.empties().is_empty() && position.leader().is_none(),
            }
        };
        loop {
            let fitting = Vec::from_iter(random_game(dice).filter(fits));
            if let Some(position) = dice.choice(fitting) {
                return position;
            }
        }
    }
}

fn random_game(dice: &mut Rng) -> impl Iterator<Item = Position> {
    iter::successors(Some(Position::START), |&position| {
        let mut next = position;
        next.play(dice.choice(position.legal_moves()).map_or(Move::Pass, Move::Place)).ok()?;
        Some(next)
    })
}

fn with_gaps_on_edges(gaps: usize, dice: &mut Rng) -> Position {
    let any_color = |dice: &mut Rng| if dice.bool() { Color::Black } else { Color::White };
    let mut board = Board::EMPTY;
    for square in SquareSet::ALL {
        board.set(square, Some(any_color(dice)));
    }
    let mut edges = Vec::from_iter(EDGES);
    dice.shuffle(&mut edges);
    for &square in &edges[..gaps] {
        board.set(square, None);
    }
    Position { board, to_move: any_color(dice) }
}
