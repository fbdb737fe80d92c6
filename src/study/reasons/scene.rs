//! What can be counted in one position of a line.

use crate::rules::{
    Color, Position, Square, SquareSet, Stability,
    terrain::{self, CORNERS, EDGES},
};

/// Some squares of a player's, such as their corners.
pub type Holding = fn(Position, Color) -> SquareSet;

/// None while it is the other's turn.
pub fn moves(position: Position, player: Color) -> SquareSet {
    if position.to_move == player { position.legal_moves() } else { SquareSet::EMPTY }
}

/// Those after which the opponent can take no corner.
pub fn safe_moves(position: Position) -> SquareSet {
    let is_safe = |&square: &Square| position.after_legal(square.into()).legal_moves().bits() & CORNERS == 0;
    position.legal_moves().iter().filter(is_safe).collect()
}

pub fn frontier(position: Position, player: Color) -> SquareSet {
    let board = position.board;
    SquareSet::from_bits(terrain::frontier(board.discs(player).bits(), board.empties().bits()))
}

pub fn corners(position: Position, player: Color) -> SquareSet {
    position.board.discs(player) & SquareSet::from_bits(CORNERS)
}

pub fn edge_discs(position: Position, player: Color) -> SquareSet {
    position.board.discs(player) & SquareSet::from_bits(EDGES)
}

pub fn stable_discs(position: Position, player: Color) -> SquareSet {
    let discs = |color| position.board.discs(color).bits();
    SquareSet::from_bits(Stability::new().stable_discs(discs(player), discs(!player)))
}
