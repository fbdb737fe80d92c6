//! A move and a list of moves, in the ways that a request may spell them.

use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ArrayBuilder, OneOfBuilder, Ref, RefOr, Schema},
};

use crate::{
    api::{
        fields::Fields,
        problem::{Code, Problem},
        values::{List, Text, Whole, text, unexpected},
    },
    notation::{
        records::moves_in,
        text::{is_blank, quote},
    },
    rules::{Game, Move, Square},
};

const EXPECTED: &str = "a square such as \"d3\" (column a-h, row 1-8), {\"row\": 3, \"col\": 4} or \"pass\"";

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "&RawValue")]
pub struct Action(pub Move);

/// A LegalMove or a Turn from a reply is accepted too.
#[derive(PartialEq, Deserialize, ToSchema)]
struct RowAndCol {
    /// From the top.
    #[schema(required, value_type = u8, minimum = 1, maximum = 8)]
    row: Option<Whole<1, 8>>,
    /// From the left.
    #[schema(required, value_type = u8, minimum = 1, maximum = 8)]
    col: Option<Whole<1, 8>>,
    #[schema(ignore)]
    r#move: Option<Text>,
}

impl TryFrom<&RawValue> for Action {
    type Error = Problem;

    fn try_from(json: &RawValue) -> Result<Self, Problem> {
        match text(json) {
            Some(name) => named(&name).map(Self),
            None if json.get().starts_with('{') => from_object(Fields::new("", json.get())?).map(Self),
            None => Err(unexpected(json, EXPECTED)),
        }
    }
}

fn named(name: &str) -> Result<Move, Problem> {
    name.trim_matches(is_blank).parse().map_err(|_| not_a_move(name))
}

fn not_a_move(text: &str) -> Problem {
    Code::InvalidMove.because(format!("{} is not a move; expected {EXPECTED}", quote(text)))
}

fn from_object(mut fields: Fields<'_>) -> Result<Move, Problem> {
    let incomplete =
        || Code::InvalidMove.because("a move needs one row and one col, each a whole number from 1 to 8");
    let given = fields.take::<RowAndCol>();
    let _ = (fields.take_raw("flips"), fields.take_raw("player"));
    fields.refuse_the_rest().map_err(|unknown| Code::InvalidRequest.because(unknown.detail))?;
    let RowAndCol { row, col, r#move } = given.map_err(|_| incomplete())?;
    let placed = row.zip(col).and_then(|(row, col)| Square::new(row.0 as u8, col.0 as u8)).map(Move::Place);
    match (placed, r#move.map(|name| named(&name.0)).transpose()?) {
        (Some(placed), Some(named)) if placed != named => Err(Code::InvalidMove
            .because(format!("row and col give {placed}, but move differs; leave one of them out"))),
        (Some(placed), _) => Ok(placed),
        (None, named) => named.filter(|_| row.or(col).is_none()).ok_or_else(incomplete),
    }
}

impl PartialSchema for Action {
    fn schema() -> RefOr<Schema> {
        let forms = OneOfBuilder::new().item(String::schema()).item(Ref::from_schema_name(RowAndCol::name()));
        forms.description(Some("A square such as `d3`, `pass`, or a row and a column.")).into()
    }
}

impl ToSchema for Action {
    fn name() -> std::borrow::Cow<'static, str> {
        "Move".into()
    }

    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.push((RowAndCol::name().into(), RowAndCol::schema()));
    }
}

/// An array, or one string.
#[derive(Deserialize)]
#[serde(try_from = "&RawValue")]
pub struct Moves {
    actions: Vec<Move>,
    is_array: bool,
}

impl PartialEq for Moves {
    fn eq(&self, other: &Self) -> bool {
        self.actions == other.actions
    }
}

impl TryFrom<&RawValue> for Moves {
    type Error = Problem;

    fn try_from(json: &RawValue) -> Result<Self, Problem> {
        let actions = match text(json) {
            Some(text) => moves_in(&text).map_err(|(index, word)| not_a_move(&word).at_index(index))?,
            None if json.get().starts_with('[') => {
                List::try_from(json)?.0.into_iter().map(|Action(action)| action).collect()
            }
            None => return Err(unexpected(json, "an array of moves, or a string such as \"f5d6\"")),
        };
        Ok(Self { actions, is_array: json.get().starts_with('[') })
    }
}

impl Moves {
    pub fn has_squares(&self) -> bool {
        self.actions.iter().any(|action| action.square().is_some())
    }

    pub fn play(&self, game: &mut Game) -> Result<(), Problem> {
        self.actions.iter().enumerate().try_for_each(|(index, &action)| {
            game.play(action).map(drop).map_err(|refusal| {
                let mut problem = Problem::illegal(game.position(), refusal).in_item("moves", index);
                if !self.is_array {
                    problem.context.pointer = Some("/moves".into());
                }
                problem
            })
        })
    }
}

impl PartialSchema for Moves {
    fn schema() -> RefOr<Schema> {
        let array = ArrayBuilder::new().items(Ref::from_schema_name(Action::name()));
        OneOfBuilder::new()
            .item(String::schema())
            .item(array)
            .description(Some("One string, or an array."))
            .into()
    }
}

impl ToSchema for Moves {
    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.push((Action::name().into(), Action::schema()));
        Action::schemas(schemas);
    }
}
