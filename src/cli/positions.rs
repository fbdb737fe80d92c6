//! `othello positions`: the route's table for any number of files, perhaps with scores.

use std::io::Write;

use super::{arguments::Tables, error::Error, progress, records::Shelf};
use crate::{
    api::operations::positions::{PositionRow, rows},
    notation::Record,
    rules::Position,
    search::{Engine, Limits},
    workers,
};

pub fn run(plan: &Tables, output: &mut impl Write) -> Result<(), Error> {
    let (mut shelf, engine) = (Shelf::new(&plan.records)?, plan.engine.start()?);
    let options = plan.options.options();
    let table = options.output.unwrap_or_default();
    let bar = progress::unless_seen(progress::games);
    let text_of = |(number, record): (usize, Record)| {
        let rows = rows(&record.game, number, options.canonical == Some(true));
        table.text_of(rows.map(|row| scored(row, plan.depth, &engine)))
    };
    let mut has_begun = false;
    shelf.go_through(|_, games| {
        workers::in_order(engine.options().threads.get(), games, text_of, |text| {
            if !std::mem::replace(&mut has_begun, true) {
                table.write_heading(output, plan.depth.is_some())?;
            }
            bar.inc(1);
            Ok(output.write_all(&text)?)
        })
    })?;
    shelf.finish()
}

fn scored(mut row: PositionRow, depth: Option<u32>, engine: &Engine) -> PositionRow {
    let Some(depth) = depth else { return row };
    let analysis =
        engine.label(Position { board: row.board, to_move: row.to_move }, depth, &Limits::default());
    (row.score, row.exact) = (Some(analysis.score), Some(analysis.exact));
    row.best_move = analysis.line.first().map(|action| action.name());
    row
}
