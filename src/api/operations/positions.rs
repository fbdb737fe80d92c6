use std::io::{self, Write};

use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;
use utoipa::ToSchema;

use crate::{
    api::{Context, Cost, Operation, Output, Problem, inputs::Games, write_json},
    notation::Records,
    rules::{Board, Color, Game, Move, SquareSet, Status, Symmetry},
};

const COLUMNS: &str = "game,turn,board,to_move,move,legal_moves,result";

/// Make a table of every turn
///
/// Streams a `PositionRow` for each move and pass of each game. In `jsonl` a bad game is one row
/// `{game, error}`; in `csv` it fails the request.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[schema(as = PositionsRequest, example = json!({"record": "f5d6c3"}))]
pub struct Positions {
    /// jsonl (the default) or csv
    pub output: Option<TableOutput>,
    /// Turn each row's board and squares to one fixed choice of its eight symmetries
    pub canonical: Option<bool>,
}

/// JSON Lines, or CSV with a header line.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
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
    pub board: Board,
    pub to_move: Color,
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
    type Input = Records<'static>;
    type Reply = Table;

    fn cost(&self, _: &Records<'static>) -> Cost {
        Cost::Linear
    }

    fn media_type(&self, _: &Records<'static>) -> &'static str {
        if self.output == Some(TableOutput::Csv) { "text/csv; charset=utf-8" } else { "application/x-ndjson" }
    }

    fn run(self, records: Records<'static>, context: &Context<'_>) -> Result<Table, Problem> {
        let output = self.output.unwrap_or_default();
        let games = Games::checked(records, context.watch(), output == TableOutput::Csv)?;
        Ok(Table { games, output, is_canonical: self.canonical == Some(true) })
    }

    fn export(table: &Table, output: &mut Output<'_>) -> io::Result<()> {
        table.output.write_heading(output, false)?;
        table.games.iter().zip(1..).try_for_each(|(record, number)| match record {
            Ok(record) => {
                output.write_all(&table.output.text_of(rows(&record.game, number, table.is_canonical)))
            }
            Err(error) => write_json(output, &json!({"game": number, "error": Problem::from(error)})),
        })
    }
}

/// As one document, it is the list of the rows of its good games.
impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let games =
            self.games.iter().zip(1..).filter_map(|(record, number)| Some((record.ok()?.game, number)));
        serializer.collect_seq(
            games.flat_map(|(game, number)| Vec::from_iter(rows(&game, number, self.is_canonical))),
        )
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
            to_move: position.to_move,
            r#move: action.name(),
            legal_moves: position.legal_moves(),
            result: end.map(|end| end.score_for(turn.player)),
            score: None,
            best_move: None,
            exact: None,
        }
    })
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
