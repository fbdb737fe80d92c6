//! An engine, and the operations on it.

use std::{fs::File, num::NonZeroUsize, path::PathBuf};

use numpy::{IntoPyArray, PyReadonlyArray2};
use othello::{
    api::{Api, Code, Cost, Request},
    book::{Book, BookError},
    search::{Engine, EngineOptions, Limits},
};
use pyo3::{exceptions::PyMemoryError, prelude::*};

use crate::{
    arrays::{ACTIONS, Flat, action_of, position_at},
    refusal,
    threads::{interruptible, share_out},
};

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

    /// The media type and the text of the reply.
    fn answer(
        &self,
        py: Python<'_>,
        name: &str,
        json: &str,
        file: Option<&[u8]>,
    ) -> PyResult<(&'static str, String)> {
        let request = py.detach(|| match file {
            Some(file) => Request::with_file(name, json, file.into()),
            None => Request::new(name, json),
        });
        let request = request.map_err(refusal)?;
        // A new thread also has new dice, where the processes of a fork would all draw the same seeds.
        let reply = if request.cost(&self.0) == Cost::Instant && name != "move" {
            self.0.answer(request, &Default::default(), None).map_err(refusal)?
        } else {
            interruptible(py, |stop| self.0.answer(request, stop, None))?
        };
        Ok((reply.media_type, String::from_utf8(reply.body)?))
    }

    fn label<'py>(
        &self,
        py: Python<'py>,
        boards: PyReadonlyArray2<'py, u64>,
        depth: u32,
    ) -> PyResult<(Flat<'py, f32>, Flat<'py, bool>)> {
        let boards = boards.as_slice()?.as_chunks().0;
        let engine = self.0.engine();
        let (scores, exact): (Vec<_>, Vec<_>) = interruptible(py, |stop| {
            // A bad row should not wait for hours of good ones.
            (0..boards.len()).try_for_each(|row| position_at(boards, row).map(drop))?;
            let limits = Limits::default().stopped_by(stop);
            let mut labels = vec![([f32::NAN; ACTIONS], false); boards.len()];
            share_out(engine.options().threads, (&mut labels, 1), stop, |row, labels| {
                let (scores, exact) = &mut labels[0];
                let ranking = engine.label_every_move(position_at(boards, row)?, depth, &limits).ranking;
                ranking.iter().for_each(|scored| scores[action_of(scored.action)] = scored.estimate() as f32);
                *exact = ranking.iter().all(|scored| scored.exact);
                Ok(())
            })?;
            Ok(labels.into_iter().unzip())
        })?;
        Ok((scores.into_flattened().into_pyarray(py), exact.into_pyarray(py)))
    }
}
