use std::io::{self, Write};

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

use crate::{
    api::{
        context::Context,
        cost::Cost,
        inputs::{Games, Replayer},
        operation::{Operation, Route},
        output::{JSON_LINES, Output, write_json},
        problem::Problem,
    },
    rules::{Board, Color, Game, Move, Position, SquareSet, Status, Turn},
    search::{Engine, Limits},
};

const CSV: &str = "text/csv; charset=utf-8";
const COLUMNS: &str = "game,turn,board,to_move,move,legal_moves,result";
const LABEL_COLUMNS: &str = "score,best_move,exact";

/// Make a table of every turn
///
/// Streams a `PositionRow` for each move and pass of each game. In `jsonl` a bad game is one row
/// `{game, error}`; in `csv` it fails the request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[schema(as = PositionsRequest, example = json!({"record": "f5d6c3"}))]
pub struct Positions {
    /// jsonl (the default) or csv
    pub output: Option<TableOutput>,
    /// Turn each row's board and squares to one fixed choice of its eight symmetries
    pub canonical: Option<bool>,
}

/// JSON Lines, or CSV with a header line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the format of its name")]
pub enum TableOutput {
    #[default]
    Jsonl,
    Csv,
}

/// The turns of some games.
#[derive(Clone, Debug, ToSchema)]
pub struct Table {
    #[schema(value_type = Vec<PositionRow>)]
    games: Replayer,
    #[schema(ignore, value_type = Object)]
    options: Positions,
}

/// One turn of a game.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct PositionRow {
    /// From 1.
    pub game: usize,
    /// From 1, with passes counted.
    pub turn: usize,
    /// 64 cells before the move: `B`, `W` and `.`.
    #[serde(serialize_with = "as_cells")]
    #[schema(value_type = String)]
    pub board: Board,
    /// Whose turn it is.
    pub to_move: Color,
    /// A square, or `pass`.
    #[schema(value_type = String)]
    pub r#move: Move,
    /// Squares with spaces between.
    #[serde(serialize_with = "as_words")]
    #[schema(value_type = String)]
    pub legal_moves: SquareSet,
    /// The game's final score for this player; null if it is unfinished.
    #[schema(required)]
    pub result: Option<i32>,
}

/// What the engine makes of a row's position.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Label {
    /// For the player to move.
    pub score: i32,
    /// A square, or a forced pass.
    pub best_move: Option<Move>,
    /// Whether both are proven.
    pub exact: bool,
}

#[derive(Serialize)]
struct LabelledRow {
    #[serde(flatten)]
    row: PositionRow,
    #[serde(flatten)]
    label: Label,
}

#[derive(Serialize)]
struct ErrorRow {
    game: usize,
    error: Problem,
}

impl Operation for Positions {
    const NAME: &str = "positions";
    const ROUTE: Route = Route { media_types: &[JSON_LINES, CSV], ..Route::GAMES };
    type Input = Games;
    type Reply = Table;

    fn cost(&self, _: &Games) -> Cost {
        Cost::Linear
    }

    fn media_type(&self, _: &Games) -> &'static str {
        if self.is_csv() { CSV } else { JSON_LINES }
    }

    fn run(self, games: Games, context: Context<'_>) -> Result<Table, Problem> {
        let games = Replayer::new(games, context.watch());
        if self.is_csv() { games.check_all() } else { games.check_any() }?;
        Ok(Table { games, options: self })
    }

    fn export(&self, table: &Table, output: &mut Output<'_>) -> io::Result<()> {
        self.write_heading(false, output)?;
        table.games().zip(1..).try_for_each(|(rows, game)| self.write_game(rows, game, output))
    }
}

impl Positions {
    fn is_csv(self) -> bool {
        self.output == Some(TableOutput::Csv)
    }

    /// The rows of the game with this `number`.
    pub(crate) fn rows(self, game: &Game, number: usize) -> Vec<PositionRow> {
        let end = Some(game.position()).filter(|end| end.status() == Status::GameOver);
        let row = |((position, turn), count): ((Position, &Turn), usize)| {
            let (position, action) = self.turned(position, turn.action);
            PositionRow {
                game: number,
                turn: count,
                board: position.board,
                to_move: position.to_move,
                r#move: action,
                legal_moves: position.legal_moves(),
                result: end.map(|end| end.score_for(turn.player)),
            }
        };
        game.positions().zip(game.turns()).zip(1..).map(row).collect()
    }

    fn turned(self, position: Position, action: Move) -> (Position, Move) {
        if self.canonical != Some(true) {
            return (position, action);
        }
        let (position, symmetry) = position.canonical();
        match symmetry.apply(action) {
            Move::Place(square) => (position, position.first_image_of(square).into()),
            Move::Pass => (position, Move::Pass),
        }
    }

    pub(crate) fn write_heading(self, has_labels: bool, output: &mut impl Write) -> io::Result<()> {
        match self.output.unwrap_or_default() {
            TableOutput::Jsonl => Ok(()),
            TableOutput::Csv if has_labels => writeln!(output, "{COLUMNS},{LABEL_COLUMNS}"),
            TableOutput::Csv => writeln!(output, "{COLUMNS}"),
        }
    }

    fn write_game(
        self,
        rows: Result<Vec<PositionRow>, Problem>,
        game: usize,
        output: &mut impl Write,
    ) -> io::Result<()> {
        match rows {
            Ok(rows) => self.write_rows(rows, None, output),
            Err(error) => write_json(output, &ErrorRow { game, error }),
        }
    }

    /// With a `labeller`, which is an engine and a depth, each row gets its [`Label`].
    pub(crate) fn write_rows(
        self,
        rows: Vec<PositionRow>,
        labeller: Option<(&Engine, u32)>,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let labelled = rows.into_iter().map(|row| {
            let label = labeller.map(|(engine, depth)| row.label(engine, depth));
            (row, label)
        });
        if self.is_csv() { write_csv(labelled, output) } else { write_lines(labelled, output) }
    }
}

fn write_csv(
    rows: impl Iterator<Item = (PositionRow, Option<Label>)>,
    output: &mut impl Write,
) -> io::Result<()> {
    // Its own buffer is flushed when it is dropped, which must not send what `output` has gathered.
    let mut text = Vec::new();
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(&mut text);
    for (row, label) in rows {
        match label {
            Some(label) => table.serialize((row, label)),
            None => table.serialize(row),
        }?;
    }
    drop(table);
    output.write_all(&text)
}

fn write_lines(
    rows: impl Iterator<Item = (PositionRow, Option<Label>)>,
    output: &mut impl Write,
) -> io::Result<()> {
    for (row, label) in rows {
        match label {
            Some(label) => write_json(output, &LabelledRow { row, label }),
            None => write_json(output, &row),
        }?;
    }
    Ok(())
}

impl Table {
    /// The rows of each game, in the order of the file. They are replayed as they are asked for.
    pub fn games(&self) -> impl Iterator<Item = Result<Vec<PositionRow>, Problem>> {
        self.games.iter().zip(1..).map(|(record, number)| Ok(self.options.rows(&record?.game, number)))
    }

    /// The same as text: the lines that the route sends for each game.
    pub fn lines(&self) -> impl Iterator<Item = Vec<u8>> {
        self.games().zip(1..).map(|(rows, game)| {
            let mut lines = Vec::new();
            self.options.write_game(rows, game, &mut lines).expect("memory can be written to");
            lines
        })
    }
}

/// As one document, it is the list of the rows of its good games.
impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.games().flatten().flatten())
    }
}

impl PositionRow {
    /// From a search this many moves deep, or a proof near the end. It is the same on every machine.
    pub fn label(&self, engine: &Engine, depth: u32) -> Label {
        let position = Position { board: self.board, to_move: self.to_move };
        let analysis = engine.label(position, depth, &Limits::default());
        Label { score: analysis.score, best_move: analysis.line.first().copied(), exact: analysis.exact }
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
