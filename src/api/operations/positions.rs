use std::{
    borrow::Cow,
    io::{self, Write},
};

use clap::ValueEnum;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json, value::RawValue};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

use crate::{
    api::{
        Context, Cost, Export, Operation, Problem,
        inputs::Games,
        reply::Player,
        values::{Flag, one_of},
        write_json,
    },
    notation::Records,
    rules::{Board, Game, Move, Position, SquareSet, Status, Symmetry},
};

const COLUMNS: &str = "game,turn,board,to_move,move,legal_moves,result";

/// Make a table of every turn
///
/// Streams a `PositionRow` for each move and pass of each game. In `jsonl` a bad game is one row
/// `{game, error}`; in `csv` it fails the request.
#[derive(PartialEq, Deserialize, ToSchema)]
#[schema(as = PositionsRequest)]
pub struct Positions {
    /// The default is `jsonl`.
    output: Option<TableOutput>,
    /// Turn each row's board and squares to one fixed choice of its eight symmetries.
    canonical: Option<Flag>,
}

/// JSON Lines, or CSV with a header line.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, ToSchema, ValueEnum)]
#[serde(rename_all = "snake_case", try_from = "&RawValue")]
pub enum TableOutput {
    #[default]
    Jsonl,
    Csv,
}

/// Its games are replayed as it is written.
pub struct Table {
    games: Games,
    output: TableOutput,
    is_canonical: bool,
}

/// One turn of a game.
#[derive(Serialize, ToSchema)]
pub struct PositionRow {
    /// From 1.
    game: usize,
    /// From 1, with passes counted.
    turn: usize,
    /// 64 cells before the move: `B`, `W` and `.`.
    #[serde(serialize_with = "as_cells")]
    #[schema(value_type = String)]
    board: Board,
    to_move: Player,
    /// A square, or `pass`.
    r#move: &'static str,
    /// Squares with spaces between.
    #[serde(serialize_with = "as_words")]
    #[schema(value_type = String)]
    legal_moves: SquareSet,
    /// The game's final score for this player; null if it is unfinished.
    #[schema(required)]
    result: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(ignore)]
    pub score: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(ignore)]
    pub best_move: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(ignore)]
    pub exact: Option<bool>,
}

impl Operation for Positions {
    const NAME: &str = "positions";
    const MEDIA_TYPES: &[&str] = &["application/x-ndjson", "text/csv; charset=utf-8"];
    type Input = Records<'static>;
    type Reply = Table;

    fn example() -> Value {
        json!({"record": "f5d6c3"})
    }

    fn cost(&self) -> Cost {
        Cost::Linear
    }

    fn media_type(&self) -> &'static str {
        Self::MEDIA_TYPES[self.output.unwrap_or_default() as usize]
    }

    fn run(self, records: Records<'static>, context: &Context<'_>) -> Result<Table, Problem> {
        let output = self.output.unwrap_or_default();
        let games = Games::checked(records, context.watch(), output == TableOutput::Csv)?;
        Ok(Table { games, output, is_canonical: self.canonical == Some(Flag(true)) })
    }
}

impl Export for Table {
    fn export(&self, output: &mut impl Write) -> io::Result<()> {
        self.output.write_heading(output, false)?;
        self.games.iter().zip(1..).try_for_each(|(record, number)| match record {
            Ok(record) => {
                output.write_all(&self.output.text_of(rows(&record.game, number, self.is_canonical)))
            }
            Err(error) => write_json(output, &json!({"game": number, "error": Problem::from(error)})),
        })
    }
}

impl TableOutput {
    pub fn write_heading(self, output: &mut impl Write, has_scores: bool) -> io::Result<()> {
        let scores = if has_scores { ",score,best_move,exact" } else { "" };
        if self == Self::Csv { writeln!(output, "{COLUMNS}{scores}") } else { Ok(()) }
    }

    pub fn text_of(self, mut rows: impl Iterator<Item = PositionRow>) -> Vec<u8> {
        let mut text = Vec::new();
        let written = match self {
            Self::Jsonl => rows.try_for_each(|row| write_json(&mut text, &row)),
            Self::Csv => {
                let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(&mut text);
                rows.try_for_each(|row| Ok(table.serialize(row)?))
            }
        };
        written.expect("rows are flat, and memory takes every write");
        text
    }
}

/// The rows of the game with this `number`.
pub fn rows(game: &Game, number: usize, is_canonical: bool) -> impl Iterator<Item = PositionRow> {
    let end = Some(game.position()).filter(|end| end.status() == Status::GameOver);
    game.positions().zip(game.turns()).zip(1..).map(move |((position, turn), count)| {
        let (position, symmetry) =
            if is_canonical { position.canonical() } else { (position, Symmetry::IDENTITY) };
        let action = match symmetry.apply(turn.action) {
            Move::Place(square) if is_canonical => position.first_image_of(square).into(),
            action => action,
        };
        PositionRow {
            game: number,
            turn: count,
            board: position.board,
            to_move: position.to_move.into(),
            r#move: action.name(),
            legal_moves: position.legal_moves(),
            result: end.map(|end| end.score_for(turn.player)),
            score: None,
            best_move: None,
            exact: None,
        }
    })
}

impl PositionRow {
    pub fn position(&self) -> Position {
        Position { board: self.board, to_move: self.to_move.into() }
    }
}

/// A spreadsheet would take a leading `-` for a formula.
fn as_cells<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    let cells = board.letters().map(|row| row.map(|cell| if cell == b'-' { b'.' } else { cell }));
    serializer.serialize_str(str::from_utf8(cells.as_flattened()).unwrap_or_default())
}

fn as_words<S: Serializer>(squares: &SquareSet, serializer: S) -> Result<S::Ok, S::Error> {
    let mut words = String::with_capacity(3 * squares.len());
    words.extend(squares.iter().flat_map(|square| [square.name(), " "]));
    serializer.serialize_str(words.trim_end())
}

impl TryFrom<&RawValue> for TableOutput {
    type Error = Problem;

    fn try_from(json: &RawValue) -> Result<Self, Problem> {
        one_of(json)
    }
}

/// A table is documented by its row.
impl PartialSchema for Table {
    fn schema() -> RefOr<Schema> {
        PositionRow::schema()
    }
}

impl ToSchema for Table {
    fn name() -> Cow<'static, str> {
        PositionRow::name()
    }
}
