//! An engine, and the operations on it.

use std::{
    fs::File,
    num::NonZeroUsize,
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use numpy::{IntoPyArray, PyReadonlyArray1, PyReadonlyArray2};
use othello::{
    Move,
    api::{Api, Code, Cost, Problem, Request},
    book::{Book, BookError},
    search::{Engine, EngineOptions, Level, Limits, StopSignal},
};
use pyo3::{exceptions::PyMemoryError, prelude::*, types::PyBytes};

use crate::{
    arrays::{ACTIONS, Flat, action_of, at_row, position_at},
    memory::{Body, append, zeros},
    refusal,
    threads::{interruptible, share_out},
};

/// So many rows of shares or of a low level's moves take some milliseconds.
const ROWS_AT_A_TIME: usize = 64;

#[pyclass(frozen)]
pub struct Service(Api);

#[pymethods]
impl Service {
    #[new]
    fn new(
        py: Python<'_>,
        threads: Option<NonZeroUsize>,
        hash_mb: usize,
        books: Vec<PathBuf>,
    ) -> PyResult<Self> {
        let mut options = EngineOptions::default();
        options.threads = threads.unwrap_or(options.threads);
        options.table_bytes = hash_mb << 20;
        let mut engine = Engine::new(options)
            .map_err(|error| PyMemoryError::new_err(format!("{error}; lower hash_mb")))?;
        for path in books.iter().rev() {
            let book = py.detach(|| File::open(path).map_err(BookError::Io).and_then(Book::read));
            let blame = |error| refusal(Code::InvalidRequest.because(format!("{}: {error}", path.display())));
            engine = engine.with_book(book.map_err(blame)?);
        }
        Ok(Self(Api::new(engine)))
    }

    /// The media type and the body of the reply.
    fn answer<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        json: &str,
        file: Option<&[u8]>,
    ) -> PyResult<(&'static str, Bound<'py, PyBytes>)> {
        let request = py.detach(|| read_request(name, json, file))?;
        let media_type = request.media_type;
        // A new thread also has new dice, where the processes of a fork would all draw the same seeds.
        let needs_thread = request.cost(&self.0) != Cost::Instant || name == "move";
        let work = |stop: &StopSignal| {
            let mut body = Body::default();
            let outcome = self.0.answer_into(request, stop, None, &mut body);
            body.failure.map_or(outcome.map_err(refusal), Err)?;
            Ok(body.bytes)
        };
        let body = if needs_thread { interruptible(py, work) } else { work(&StopSignal::default()) }?;
        let fill = |room: &mut [u8]| {
            room.copy_from_slice(&body);
            Ok(())
        };
        Ok((media_type, PyBytes::new_with(py, body.len(), fill)?))
    }

    fn label<'py>(
        &self,
        py: Python<'py>,
        boards: PyReadonlyArray2<'py, u64>,
        depth: u32,
    ) -> PyResult<(Flat<'py, f32>, Flat<'py, bool>)> {
        let boards = boards.as_slice()?.as_chunks().0;
        let engine = self.0.engine();
        let mut scores: Vec<[f32; ACTIONS]> = zeros(boards.len())?;
        let mut proven: Vec<AtomicBool> = zeros(boards.len())?;
        interruptible(py, |stop| {
            // A bad row should not wait for hours of good ones.
            (0..boards.len()).try_for_each(|row| position_at(boards, row).map(drop)).map_err(refusal)?;
            let limits = Limits::default().stopped_by(stop);
            share_out(engine.options().threads, (&mut scores, 1), stop, |row, rows| {
                let ranking = engine.label_every_move(position_at(boards, row)?, depth, &limits).ranking;
                rows[0].fill(f32::NAN);
                ranking
                    .iter()
                    .for_each(|scored| rows[0][action_of(scored.action)] = scored.estimate() as f32);
                proven[row].store(ranking.iter().all(|scored| scored.exact), Relaxed);
                Ok(())
            })
        })?;
        let mut exact = zeros(boards.len())?;
        exact.iter_mut().zip(&mut proven).for_each(|(exact, proven)| *exact = *proven.get_mut());
        Ok((scores.into_flattened().into_pyarray(py), exact.into_pyarray(py)))
    }

    fn shares<'py>(&self, py: Python<'py>, boards: PyReadonlyArray2<'py, u64>) -> PyResult<Flat<'py, f32>> {
        let boards = boards.as_slice()?.as_chunks().0;
        let engine = self.0.engine();
        let mut all: Vec<[f32; ACTIONS]> = zeros(boards.len())?;
        interruptible(py, |stop| {
            share_out(engine.options().threads, (&mut all, ROWS_AT_A_TIME), stop, |first, rows| {
                for (row, out) in (first..).zip(rows) {
                    let shares = engine.shares(position_at(boards, row)?);
                    // A finished game goes on passing.
                    out[action_of(Move::Pass)] = f32::from(shares.is_empty());
                    shares.into_iter().for_each(|(action, share)| out[action_of(action)] = share as f32);
                }
                Ok(())
            })
        })?;
        Ok(all.into_flattened().into_pyarray(py))
    }

    /// There is a level for each board.
    fn actions<'py>(
        &self,
        py: Python<'py>,
        boards: PyReadonlyArray2<'py, u64>,
        levels: PyReadonlyArray1<'py, f64>,
        seed: u32,
    ) -> PyResult<Flat<'py, i64>> {
        let boards = boards.as_slice()?.as_chunks().0;
        let levels = levels.as_slice()?;
        let engine = self.0.engine();
        let mut actions = zeros(boards.len())?;
        interruptible(py, |stop| {
            let limits = Limits::default().stopped_by(stop);
            share_out(engine.options().threads, (&mut actions, ROWS_AT_A_TIME), stop, |first, rows| {
                let series = engine.series();
                for (row, action) in (first..).zip(rows) {
                    let seed = seed.wrapping_add(row as u32).into();
                    let chosen =
                        series.move_at(level_at(levels, row)?, seed, position_at(boards, row)?, &limits);
                    *action = action_of(chosen.map_or(Move::Pass, |chosen| chosen.action)) as i64;
                }
                Ok(())
            })
        })?;
        Ok(actions.into_pyarray(py))
    }
}

fn read_request(name: &str, json: &str, file: Option<&[u8]>) -> PyResult<Request> {
    let Some(file) = file else { return Request::new(name, json).map_err(refusal) };
    let mut copy = Vec::new();
    append(&mut copy, file)?;
    Request::with_file(name, json, copy).map_err(refusal)
}

/// Level 10 is left out, since only a time limit ends its search.
fn level_at(levels: &[f64], row: usize) -> Result<Level, Problem> {
    let number = levels[row];
    Level::try_from(number).ok().filter(|&level| level != Level::STRONGEST).ok_or_else(|| {
        let fault = format!("expected a level from 1 to 9 in tenths, such as 3.5, not {number:?}");
        at_row(row, Code::InvalidRequest, fault)
    })
}
