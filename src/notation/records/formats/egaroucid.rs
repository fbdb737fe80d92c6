//! Egaroucid's saved games: an object with a node for each position, under its number of discs.

use serde::Deserialize;

use super::{
    json::{add_tags, members},
    json_lists::{drafts, is_json, object},
};
use crate::{
    notation::{
        records::{
            draft::{Draft, Mark},
            error::Reason,
            replay::advance,
            syntax::Syntax,
        },
        text::quote,
    },
    rules::{Color, Position, Sides, SquareSet},
};

pub const SYNTAX: Syntax = Syntax::Text {
    recognises: |text| is_json(text) && text.contains("\"board_player\""),
    read: |text, watch| drafts(text, watch, read),
    write: None,
};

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
fn read(json: &str) -> Result<Draft, Reason> {
    let members = members(json)?;
    let nodes = (0..=64).filter_map(|discs: u8| members.get(&discs.to_string()));
    let mut positions = nodes.map(|node| {
        object(node.get()).and_then(Node::position).ok_or_else(|| Reason::NotANode(quote(node.get())))
    });
    let mut position = positions.next().ok_or_else(|| Reason::NotAJsonGame(quote(json)))??;
    let mut draft = Draft { start: position, ..Draft::default() };
    add_tags(&mut draft, &members);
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
