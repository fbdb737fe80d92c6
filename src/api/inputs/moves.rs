//! A move and a list of moves, in the ways that a request may spell them.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::{Map, Value};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ArrayBuilder, OneOfBuilder, Ref, RefOr, Schema},
};

use crate::{
    api::{
        Code, Problem,
        values::{Whole, unexpected},
    },
    notation::{
        records::moves_in,
        text::{is_blank, quote},
    },
    rules::{Game, Move, Square},
};

const EXPECTED: &str = "a square such as \"d3\" (column a-h, row 1-8), {\"row\": 3, \"col\": 4} or \"pass\"";

#[derive(Deserialize)]
pub struct MoveField(Value);

/// An array, or one string.
#[derive(Deserialize)]
pub struct MovesField(Value);

/// A LegalMove or a Turn from a reply is accepted too.
#[derive(Deserialize, ToSchema)]
struct RowAndCol {
    /// From the top.
    #[schema(required, value_type = u8, minimum = 1, maximum = 8)]
    row: Option<Whole<1, 8>>,
    /// From the left.
    #[schema(required, value_type = u8, minimum = 1, maximum = 8)]
    col: Option<Whole<1, 8>>,
    #[schema(ignore)]
    r#move: Option<String>,
}

impl MoveField {
    pub fn play(&self, game: &mut Game) -> Result<(), Problem> {
        let action = read(&self.0).map_err(|problem| problem.in_field("move"))?;
        play(action, game).map_err(|problem| problem.at_index(0).in_field("move"))
    }
}

impl MovesField {
    pub fn play(&self, game: &mut Game) -> Result<(), Problem> {
        let played = match &self.0 {
            Value::Array(items) => {
                let mut items = items.iter().enumerate();
                return items.try_for_each(|(index, item)| {
                    read(item)
                        .and_then(|action| play(action, game))
                        .map_err(|problem| problem.in_item("moves", index))
                });
            }
            Value::String(text) => {
                moves_in(text).map_err(|(index, word)| not_a_move(&word).at_index(index)).and_then(|moves| {
                    let mut moves = moves.into_iter().enumerate();
                    moves.try_for_each(|(index, action)| {
                        play(action, game)
                            .map_err(|problem| problem.about(format!("moves[{index}]")).at_index(index))
                    })
                })
            }
            other => Err(unexpected(other, "an array of moves, or a string such as \"f5d6\"").about("moves")),
        };
        played.map_err(|problem| problem.in_field("moves"))
    }
}

fn play(action: Move, game: &mut Game) -> Result<(), Problem> {
    game.play(action)
        .map(drop)
        .map_err(|refusal| Code::IllegalMove.because(refusal).with_choices(game.position()))
}

fn read(value: &Value) -> Result<Move, Problem> {
    match value {
        Value::String(name) => named(name),
        Value::Object(object) => from_object(object),
        _ => Err(unexpected(value, EXPECTED)),
    }
}

fn named(name: &str) -> Result<Move, Problem> {
    name.trim_matches(is_blank).parse().map_err(|_| not_a_move(name))
}

fn not_a_move(text: &str) -> Problem {
    Code::InvalidMove.because(format!("{} is not a move; expected {EXPECTED}", quote(text)))
}

fn from_object(object: &Map<String, Value>) -> Result<Move, Problem> {
    if let Some(name) =
        object.keys().find(|name| !["row", "col", "move", "flips", "player"].contains(&name.as_str()))
    {
        return Err(
            Code::InvalidRequest.because(format!("unknown field {}; expected row, col or move", quote(name)))
        );
    }
    let incomplete =
        || Code::InvalidMove.because("a move needs one row and one col, each a whole number from 1 to 8");
    let RowAndCol { row, col, r#move } = RowAndCol::deserialize(object).map_err(|_| incomplete())?;
    let placed = row.zip(col).and_then(|(row, col)| Square::new(row.0 as u8, col.0 as u8)).map(Move::Place);
    match (placed, r#move.as_deref().map(named).transpose()?) {
        (Some(placed), Some(named)) if placed != named => Err(Code::InvalidMove
            .because(format!("row and col give {placed}, but move differs; leave one of them out"))),
        (Some(placed), _) => Ok(placed),
        (None, named) => named.filter(|_| row.or(col).is_none()).ok_or_else(incomplete),
    }
}

impl PartialSchema for MoveField {
    fn schema() -> RefOr<Schema> {
        let forms = OneOfBuilder::new().item(String::schema()).item(Ref::from_schema_name(RowAndCol::name()));
        forms.description(Some("A square such as `d3`, `pass`, or a row and a column.")).into()
    }
}

impl ToSchema for MoveField {
    fn name() -> Cow<'static, str> {
        "Move".into()
    }

    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.push((RowAndCol::name().into(), RowAndCol::schema()));
    }
}

impl PartialSchema for MovesField {
    fn schema() -> RefOr<Schema> {
        let array = ArrayBuilder::new().items(Ref::from_schema_name(MoveField::name()));
        OneOfBuilder::new()
            .item(String::schema())
            .item(array)
            .description(Some("One string, or an array."))
            .into()
    }
}

impl ToSchema for MovesField {
    fn name() -> Cow<'static, str> {
        "Moves".into()
    }

    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.push((MoveField::name().into(), MoveField::schema()));
        MoveField::schemas(schemas);
    }
}
