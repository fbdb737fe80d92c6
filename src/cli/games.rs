//! `othello games`: who played the games of any number of files, and how they ended.

use std::{
    io::{self, Write},
    mem,
};

use super::{arguments::Listings, engine::idle_engine, error::Error, records::Shelf, render::printable};
use crate::{
    api::{Api, ListGames, output::write_json, players::check_player},
    explorer::Filter,
    notation::{Outcome, Record},
};

pub fn run(plan: &Listings, output: &mut impl Write) -> Result<(), Error> {
    let options = &plan.options.0;
    let player = options.player.as_deref();
    check_player(player).map_err(|problem| io::Error::other(format!("--{}", problem.detail)))?;
    let mut shelf = Shelf::new(&plan.records)?.keeping(Filter { player, ..Filter::default() });
    if plan.json { print_replies(&mut shelf, options, output) } else { tabulate(&mut shelf, output) }?;
    output.flush()?;
    shelf.finish()
}

fn print_replies(shelf: &mut Shelf, options: &ListGames, output: &mut impl Write) -> Result<(), Error> {
    let api = Api::new(idle_engine()?);
    shelf.go_through(|file, games| {
        // Going through the games reports the bad ones, and so says why if the file is refused.
        games.for_each(drop);
        if let Ok(reply) = api.run(options.clone(), file.clone()) {
            write_json(output, &reply)?;
        }
        Ok(())
    })
}

fn tabulate(shelf: &mut Shelf, output: &mut impl Write) -> Result<(), Error> {
    let mut lacks_heading = true;
    shelf.go_through(|_, games| {
        for (number, record) in games {
            if mem::take(&mut lacks_heading) {
                writeln!(output, "  game  {:20}  {:20}  result  {:10}  event", "black", "white", "date")?;
            }
            writeln!(output, "{}", row(number, &record).trim_end())?;
        }
        Ok(())
    })
}

fn row(number: usize, record: &Record) -> String {
    let about = record.about();
    let [black, white, event] =
        [about.black, about.white, about.event].map(|text| printable(text.unwrap_or_default()));
    let result = about.outcome.map(Outcome::result).unwrap_or_default();
    let date = about.date.unwrap_or_default();
    format!("{number:6}  {black:20.20}  {white:20.20}  {result:6}  {date:10}  {event}")
}
