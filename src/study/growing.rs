//! Growing a book in its file, round by round.

use std::time::{Duration, Instant};

use super::growth::Growth;
use crate::{
    book::{Book, BookError, BookFile},
    rules::Position,
    search::{Engine, Limits},
    workers,
};

/// How much work a book gets.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Effort {
    /// How far each position's best move is searched.
    pub depth: u32,
    /// Stop when the whole book has this many.
    pub positions: Option<usize>,
    /// Stop at the first save after this long.
    pub time: Option<Duration>,
}

impl Effort {
    /// With no limit.
    pub fn to_depth(depth: u32) -> Self {
        Self { depth, positions: None, time: None }
    }
}

/// What has just been done for a book that grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// One position has been searched.
    Searched,
    /// The file has been saved, with so many positions.
    Saved(usize),
}

/// Why a book stopped growing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// It has as many positions as were asked for.
    Full,
    /// The time is up.
    Time,
    /// It has every line within the bounds.
    Complete,
    /// The bounds leave no position at all.
    NoRoom,
}

impl Growth<'_> {
    /// Adds [round](Self::next_round) after round to `file`, on all the engine's threads, and saves after each.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn grow(
        &self,
        file: &mut BookFile,
        engine: &Engine,
        effort: Effort,
        mut progress: impl FnMut(Progress),
    ) -> Result<Halt, BookError> {
        let began = Instant::now();
        let most = effort.positions.unwrap_or(usize::MAX);
        let survey = |position: Position| {
            engine.survey(position, effort.depth, &Limits::default()).expect("there is no limit")
        };
        while file.book().positions().len() < most {
            let room = most - file.book().positions().len();
            let round = self.next_round(file.book());
            if round.is_empty() {
                return Ok(if file.book().contains(self.from) { Halt::Complete } else { Halt::NoRoom });
            }
            let mut found: Vec<Book> = Vec::new();
            workers::in_order(
                engine.options().threads.get(),
                round.into_iter().take(room),
                survey,
                |book| {
                    found.push(book);
                    progress(Progress::Searched);
                    Ok::<(), BookError>(())
                },
            )?;
            file.add(&found)?;
            progress(Progress::Saved(file.book().positions().len()));
            if effort.time.is_some_and(|time| began.elapsed() >= time) {
                return Ok(Halt::Time);
            }
        }
        Ok(Halt::Full)
    }
}
