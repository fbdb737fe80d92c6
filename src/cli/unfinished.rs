//! What is known of a proof that has not ended: in a line, as a table, and as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::render::{self, Render};
use crate::{
    api::{Bounds, State},
    rules::Move,
    search::Progress,
};

/// For the progress bar.
pub fn in_a_line(known: &Progress) -> String {
    let proven = proven(known).map(|bounds| format!(", proven {bounds}")).unwrap_or_default();
    format!("~{}, likely {}{proven}, {} done", known.best_move, likely(known), moves_done(known))
}

impl Render for Progress {
    fn render(&self, output: &mut impl Write) -> io::Result<()> {
        writeln!(output, "\nThis proof was stopped; ~ marks what is not proven.\n")?;
        render::board(output, self.position)?;
        writeln!(output, "move    ~{}", self.best_move)?;
        writeln!(output, "score   ~{} for {}", likely(self), self.position.to_move)?;
        writeln!(output, "proven  {}", proven(self).as_deref().unwrap_or("nothing yet"))?;
        writeln!(output, "done    {}", moves_done(self))
    }
}

/// It has neither `score` nor `winner`, so that no program takes it for a reply.
#[derive(Serialize)]
pub struct Unfinished {
    finished: bool,
    position: State,
    likely_move: Move,
    likely_score: i32,
    bounds: Bounds,
    moves_done: usize,
    moves: usize,
}

impl From<&Progress> for Unfinished {
    fn from(known: &Progress) -> Self {
        Self {
            finished: false,
            position: known.position.into(),
            likely_move: known.best_move,
            likely_score: known.likely_score,
            bounds: Bounds { lower: *known.bounds.start(), upper: *known.bounds.end() },
            moves_done: known.moves_done,
            moves: known.moves,
        }
    }
}

fn likely(known: &Progress) -> String {
    match known.likely_score {
        score @ ..64 if score >= *known.sought.end() => format!("{score:+} or more"),
        score @ -63.. if score <= *known.sought.start() => format!("{score:+} or less"),
        score => format!("{score:+}"),
    }
}

fn proven(known: &Progress) -> Option<String> {
    match known.bounds.clone().into_inner() {
        (-64, 64) => None,
        (least, most) if least == most => Some(format!("{least:+}")),
        (least, 64) => Some(format!("at least {least:+}")),
        (-64, most) => Some(format!("at most {most:+}")),
        (least, most) => Some(format!("{least:+} to {most:+}")),
    }
}

fn moves_done(known: &Progress) -> String {
    format!("{} of {} first moves", known.moves_done, known.moves)
}
