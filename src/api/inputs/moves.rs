//! A move and a list of moves, in the ways that a request may spell them.

use serde::Deserialize;

use crate::{
    api::{
        fields::{Fields, Given},
        problem::{Code, Problem},
        whole::Whole,
    },
    notation::{
        records::moves_in,
        text::{is_blank, quote},
    },
    rules::{Game, Move, Square},
};

const EXPECTED: &str = "a square such as \"d3\" (column a-h, row 1-8), {\"row\": 3, \"col\": 4} or \"pass\"";
/// Those of a LegalMove or a Turn, so that one from a reply can be sent back.
const MEMBERS: [&str; 5] = ["row", "col", "move", "flips", "player"];

/// The field `moves`, which have yet to be played.
#[derive(PartialEq)]
pub struct Moves {
    moves: Vec<Move>,
    /// A pointer can lead into an array, but not into a string.
    is_array: bool,
}

impl Moves {
    pub fn read(value: &Given<'_>) -> Result<Self, Problem> {
        if let Some(text) = value.string() {
            let moves = moves_in(&text).map_err(|(index, word)| not_a_move(&word).at_index(index))?;
            return Ok(Self { moves, is_array: false });
        }
        let Some(items) = value.items() else {
            return Err(value.unexpected("an array of moves, or a string such as \"f5d6\"").about("moves"));
        };
        let read_item = |(index, item)| read_move(item).map_err(|problem| problem.in_item("moves", index));
        let moves = items.iter().enumerate().map(read_item).collect::<Result<_, _>>()?;
        Ok(Self { moves, is_array: true })
    }

    pub fn play(&self, game: &mut Game) -> Result<(), Problem> {
        for (index, &action) in self.moves.iter().enumerate() {
            play_move(action, game).map_err(|problem| self.blame(index, problem).in_field("moves"))?;
        }
        Ok(())
    }

    fn blame(&self, index: usize, problem: Problem) -> Problem {
        if self.is_array {
            problem.in_item("moves", index)
        } else {
            problem.about(format!("moves[{index}]")).at_index(index)
        }
    }
}

pub fn play_move(action: Move, game: &mut Game) -> Result<(), Problem> {
    match game.play(action) {
        Ok(_) => Ok(()),
        Err(refusal) => Err(Code::IllegalMove.because(refusal).with_choices(game.position())),
    }
}

pub fn read_move(value: &Given<'_>) -> Result<Move, Problem> {
    match value.object() {
        Some(json) => from_object(&Fields::of_json(json)?),
        None => named(&value.string().ok_or_else(|| value.unexpected(EXPECTED))?),
    }
}

fn named(name: &str) -> Result<Move, Problem> {
    name.trim_matches(is_blank).parse().map_err(|_| not_a_move(name))
}

fn not_a_move(text: &str) -> Problem {
    Code::InvalidMove.because(format!("{} is not a move; expected {EXPECTED}", quote(text)))
}

#[derive(PartialEq, Deserialize)]
struct MoveObject {
    row: Option<Whole<u8, 1, 8>>,
    col: Option<Whole<u8, 1, 8>>,
    r#move: Option<String>,
}

fn from_object(members: &Fields<'_>) -> Result<Move, Problem> {
    if let Some(name) = members.stranger(|name| MEMBERS.contains(&name)) {
        let detail = format!("unknown field {}; expected row, col or move", quote(name));
        return Err(Code::InvalidRequest.because(detail));
    }
    let incomplete =
        || Code::InvalidMove.because("a move needs one row and one col, each a whole number from 1 to 8");
    let MoveObject { row, col, r#move } = members.options().map_err(|_| incomplete())?;
    let by_name = r#move.as_deref().map(named).transpose()?;
    let by_place = match (row, col) {
        (Some(row), Some(col)) => Square::new(row.get(), col.get()).map(Move::Place),
        (None, None) => None,
        _ => return Err(incomplete()),
    };
    match (by_place, by_name) {
        (Some(by_place), Some(by_name)) if by_place != by_name => {
            let detail = format!("row and col give {by_place}, but move differs; leave one of them out");
            Err(Code::InvalidMove.because(detail))
        }
        _ => by_place.or(by_name).ok_or_else(incomplete),
    }
}
