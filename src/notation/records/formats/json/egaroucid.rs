//! Egaroucid's saved games: an object with a node for each position, under its number of discs.

use serde::Deserialize;

use super::{game::add_other, shapes::Found, values::object};
use crate::{
    notation::{
        lexer::Mark,
        records::{draft::Draft, error::Reason, judge::advance},
        text::quote,
    },
    rules::{Color, Position, Sides, SquareSet},
};

pub fn recognises(json: &str) -> bool {
    const KEY: &str = "\"board_player\"";
    json.split(KEY).skip(1).any(|after| after.trim_start().starts_with(':'))
}

/// The highest bit of a board is `a1`, and player 0 is black.
#[derive(Deserialize)]
struct Node {
    board_player: u64,
    board_opponent: u64,
    player: u8,
}

impl Node {
    fn position(self) -> Option<Position> {
        let sides =
            Sides { player: self.board_player.reverse_bits(), opponent: self.board_opponent.reverse_bits() };
        let to_move = *[Color::Black, Color::White].get(usize::from(self.player))?;
        (sides.player & sides.opponent == 0).then(|| Position::from_sides(sides, to_move))
    }
}

/// Each move is the square that the next node has filled. Older versions do not write it.
pub fn read(Found { json, members, .. }: Found<'_>) -> Result<Draft, Reason> {
    let mut nodes: Vec<_> =
        members.iter().filter_map(|member| Some((member.name.parse::<u8>().ok()?, member.json))).collect();
    nodes.sort_by_key(|&(discs, _)| discs);
    let mut positions = nodes
        .into_iter()
        .map(|(_, node)| object(node).and_then(Node::position).ok_or_else(|| Reason::NotANode(quote(node))));
    let mut position = positions.next().ok_or_else(|| Reason::NotAJsonGame(quote(json)))??;
    let mut draft = Draft::new(position);
    members.iter().for_each(|member| add_other(&mut draft, member));
    for next in positions {
        let next = next?.board;
        let filled: SquareSet = position.board.empties() - next.empties();
        let mark = filled.iter().next().map(|square| Mark::Move(square.into()));
        match mark.filter(|&mark| advance(&mut position, mark) && position.board == next) {
            Some(mark) => draft.push(mark, None),
            None => draft.fail(Reason::UnreachedBoard(64 - next.empties().len()), None),
        }
    }
    Ok(draft)
}
