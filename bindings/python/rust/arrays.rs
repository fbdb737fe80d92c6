//! Many boards at once. Each is a row of two bitboards: the mover's discs and the opponent's.

use std::{array, num::NonZeroUsize, thread};

use bytemuck::Zeroable;
use numpy::{Element, IntoPyArray, PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use othello::{
    Board, Color, Game, Kernel, Move, Position, SquareSet, Status,
    api::{Code, Problem},
    notation::{Records, read_position},
};
use pyo3::{prelude::*, types::PyList};

use crate::{
    memory::{append, zeros},
    refusal,
    threads::{interruptible, share_out},
};

/// Every square, and then the pass.
pub const ACTIONS: usize = 65;
const PASS: usize = 64;
/// About a millisecond's work. Less is not worth a thread.
const SHARE: usize = 1 << 16;

type Bits = [u64; 2];
type Boards<'py> = PyReadonlyArray2<'py, u64>;
/// Python gives it its shape.
pub type Flat<'py, T> = Bound<'py, PyArray1<T>>;

#[inline]
fn bits_of(Position { board, to_move }: Position) -> Bits {
    [board.discs(to_move).bits(), board.discs(!to_move).bits()]
}

/// A row has no colours, so its mover is called black.
#[inline]
pub fn position_at(boards: &[Bits], row: usize) -> Result<Position, Problem> {
    let [mover, opponent] = boards[row].map(SquareSet::from_bits);
    match Board::new(mover, opponent) {
        Some(board) => Ok(Position { board, to_move: Color::Black }),
        None => {
            Err(at_row(row, Code::InvalidBoard, format!("both sides have a disc on {}", mover & opponent)))
        }
    }
}

pub fn action_of(action: Move) -> usize {
    action.square().map_or(PASS, |square| square.index())
}

#[cold]
pub fn at_row(row: usize, code: Code, fault: String) -> Problem {
    code.because(format!("row {row}: {fault}")).at_index(row)
}

/// `N` numbers for each board, from its row and its position.
fn map<'py, T: Element + Zeroable, const N: usize>(
    boards: &Boards<'py>,
    work: impl Fn(usize, Position) -> Result<[T; N], Problem> + Sync,
) -> PyResult<Flat<'py, T>> {
    let py = boards.py();
    let boards = boards.as_slice()?.as_chunks().0;
    let fill = |first: usize, rows: &mut [[T; N]]| {
        (first..)
            .zip(rows)
            .try_for_each(|(row, out)| work(row, position_at(boards, row)?).map(|made| *out = made))
    };
    let mut numbers = zeros(N * boards.len())?;
    let rows = numbers.as_chunks_mut().0;
    if rows.len() <= SHARE {
        py.detach(|| fill(0, rows)).map_err(refusal)?;
    } else {
        let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        interruptible(py, |stop| share_out(cores, (rows, SHARE), stop, fill))?;
    }
    Ok(numbers.into_pyarray(py))
}

#[pyfunction]
pub fn start() -> Bits {
    bits_of(Position::START)
}

#[pyfunction]
pub fn legal(boards: Boards<'_>) -> PyResult<Flat<'_, u64>> {
    let kernel = Kernel::fastest();
    map(&boards, |_, position| Ok([kernel.legal_moves(position).bits()]))
}

#[pyfunction]
pub fn masks(boards: Boards<'_>) -> PyResult<Flat<'_, bool>> {
    let kernel = Kernel::fastest();
    map(&boards, |_, position| {
        let legal = kernel.legal_moves(position);
        let mut mask = [legal.is_empty(); ACTIONS];
        mask[..PASS].fill(false);
        legal.iter().for_each(|square| mask[square.index()] = true);
        Ok(mask)
    })
}

#[pyfunction]
pub fn planes(boards: Boards<'_>) -> PyResult<Flat<'_, bool>> {
    map(&boards, |_, position| {
        let bits = bits_of(position);
        Ok(array::from_fn::<_, 128, _>(|cell| bits[cell % 2] >> (cell / 2) & 1 == 1))
    })
}

#[pyfunction]
pub fn over(boards: Boards<'_>) -> PyResult<Flat<'_, bool>> {
    map(&boards, |_, position| Ok([position.status() == Status::GameOver]))
}

#[pyfunction]
pub fn scores(boards: Boards<'_>) -> PyResult<Flat<'_, i32>> {
    map(&boards, |_, position| Ok([position.score_for(position.to_move)]))
}

/// The legal action that lies each one of `fractions` of the way through them.
#[pyfunction]
pub fn choose<'py>(boards: Boards<'py>, fractions: PyReadonlyArray1<'py, f64>) -> PyResult<Flat<'py, i64>> {
    let kernel = Kernel::fastest();
    let fractions = fractions.as_slice()?;
    map(&boards, |row, position| {
        let legal = kernel.legal_moves(position);
        let square = legal.iter().nth((fractions[row] * legal.len() as f64) as usize);
        Ok([square.map_or(PASS, |square| square.index()) as i64])
    })
}

#[pyfunction]
pub fn step<'py>(boards: Boards<'py>, actions: PyReadonlyArray1<'py, i64>) -> PyResult<Flat<'py, u64>> {
    let actions = actions.as_slice()?;
    let moves = Vec::from_iter(SquareSet::ALL.iter().map(Move::Place).chain([Move::Pass]));
    map(&boards, |row, mut position| {
        match usize::try_from(actions[row]).ok().and_then(|action| moves.get(action)) {
            Some(&action) if position.play(action).is_ok() => Ok(bits_of(position)),
            // A finished game goes on passing, so that a batch can be stepped until its last game ends.
            Some(Move::Pass) if position.status() == Status::GameOver => {
                Ok(bits_of(Position { to_move: !position.to_move, ..position }))
            }
            action => {
                let spell = |action: Move| format!("{} ({action})", action_of(action));
                let legal = Vec::from_iter(position.legal_moves().iter().map(|square| spell(square.into())));
                let legal = if legal.is_empty() { spell(Move::Pass) } else { legal.join(", ") };
                let (code, given) = action.map_or((Code::InvalidMove, actions[row].to_string()), |&action| {
                    (Code::IllegalMove, spell(action))
                });
                Err(at_row(row, code, format!("the action {given} is not legal; expected {legal}")))
            }
        }
    })
}

/// From boards as text, each with its side to move unless it names that.
#[pyfunction]
pub fn pack<'py>(texts: &Bound<'py, PyList>) -> PyResult<Flat<'py, u64>> {
    let read = |row: usize, board: &str, side: Option<&str>| {
        let side = side.map(str::parse).transpose();
        let side = side.map_err(|error| at_row(row, Code::InvalidRequest, format!("to_move: {error}")))?;
        read_position(board, side).map_err(|error| at_row(row, Code::InvalidBoard, error.to_string()))
    };
    let mut boards: Vec<Bits> = zeros(texts.len())?;
    for (row, (text, bits)) in texts.iter().zip(&mut boards).enumerate() {
        texts.py().check_signals()?;
        let (board, side): (String, Option<String>) = text.extract()?;
        *bits = bits_of(read(row, &board, side.as_deref()).map_err(refusal)?);
    }
    Ok(boards.into_flattened().into_pyarray(texts.py()))
}

/// The first board as text, with the mover in the colour of `side`.
#[pyfunction]
pub fn unpack(boards: Boards<'_>, side: &str) -> PyResult<String> {
    let side: Color =
        side.parse().map_err(|error| refusal(Code::InvalidRequest.because(format!("to_move: {error}"))))?;
    let mut board = position_at(boards.as_slice()?.as_chunks().0, 0).map_err(refusal)?.board;
    if side == Color::White {
        board =
            Board::new(board.discs(Color::White), board.discs(Color::Black)).expect("the discs are apart");
    }
    Ok(board.to_string())
}

type Turns<'py> = (Flat<'py, u64>, Flat<'py, u8>, Flat<'py, i32>, Flat<'py, f32>);

/// A row for each turn of some games.
#[derive(Default)]
struct Columns {
    boards: Vec<u64>,
    actions: Vec<u8>,
    numbers: Vec<i32>,
    results: Vec<f32>,
}

impl Columns {
    fn add(&mut self, game: &Game, number: i32) -> PyResult<()> {
        let end = Some(game.position()).filter(|end| end.status() == Status::GameOver);
        for (position, turn) in game.positions().zip(game.turns()) {
            append(&mut self.boards, &bits_of(position))?;
            append(&mut self.actions, &[action_of(turn.action) as u8])?;
            append(&mut self.numbers, &[number])?;
            append(&mut self.results, &[end.map_or(f32::NAN, |end| end.score_for(turn.player) as f32)])?;
        }
        Ok(())
    }
}

/// The board, the action, the game's number and its result, for each turn in a `file`.
#[pyfunction]
pub fn read<'py>(py: Python<'py>, file: &[u8], skips_bad_games: bool) -> PyResult<Turns<'py>> {
    let mut columns = Columns::default();
    interruptible(py, |stop| {
        let records = Records::open(file).map_err(refusal)?;
        let games = records.games().zip(1..).take_while(|_| !stop.is_raised());
        for (record, number) in games.filter(|(record, _)| record.is_ok() || !skips_bad_games) {
            columns.add(&record.map_err(refusal)?.game, number)?;
        }
        Ok(())
    })?;
    if columns.actions.is_empty() {
        return Err(refusal(
            Code::InvalidGame.because("the file holds no game with a move that can be read"),
        ));
    }
    Ok((
        columns.boards.into_pyarray(py),
        columns.actions.into_pyarray(py),
        columns.numbers.into_pyarray(py),
        columns.results.into_pyarray(py),
    ))
}
