//! `othello positions`: the route's table for any number of files, perhaps with labels.

use std::{io::Write, mem};

use super::{arguments::Tables, error::Error, progress, records::Shelf};
use crate::{notation::Record, workers};

pub fn run(plan: &Tables, output: &mut impl Write) -> Result<(), Error> {
    let mut shelf = Shelf::new(&plan.records)?.keeping(plan.choice.filter());
    let engine = plan.engine.start()?;
    let table = plan.options.0;
    let labeller = plan.depth.map(|depth| (&engine, depth));
    let text_of = |(number, record): (usize, Record)| {
        let mut text = Vec::new();
        table.write_rows(table.rows(&record.game, number), labeller, &mut text).map(|()| text)
    };

    let bar = progress::unless_seen(progress::games);
    let mut lacks_heading = true;
    shelf.go_through(|_, games| {
        workers::in_order(engine.options().threads.get(), games, text_of, |text| {
            if mem::take(&mut lacks_heading) {
                table.write_heading(labeller.is_some(), output)?;
            }
            bar.inc(1);
            Ok(output.write_all(&text?)?)
        })
    })?;
    shelf.finish()
}
