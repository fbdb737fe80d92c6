//! `othello replay`: the games of any number of files, as a table, as the route's replies or as one file.

use std::{io::Write, mem};

use super::{
    arguments::Replays,
    engine::idle_engine,
    error::Error,
    progress,
    records::{Shelf, name_losses},
    render,
};
use crate::{
    api::{Api, Games, RecordOutput, Replay, output::write_json},
    notation::{Format, records::Writer},
};

pub fn run(plan: &Replays, output: &mut impl Write) -> Result<(), Error> {
    let mut shelf = Shelf::new(&plan.records)?.keeping(plan.choice.filter());
    shelf.choose(plan.options.0.game);
    let asked = if plan.json { Some(RecordOutput::Json) } else { plan.options.0.output };
    let spinner = progress::unless_seen(|| progress::spinner("replay"));
    match asked {
        Some(asked) => match asked.format() {
            Some(format) => convert(&mut shelf, format, output),
            None => print_replies(&mut shelf, Replay { output: Some(asked), game: None }, output),
        },
        None if shelf.has_one_game() => draw(&mut shelf, output),
        None => tabulate(&mut shelf, output),
    }?;
    output.flush()?;
    spinner.finish_and_clear();
    shelf.finish()
}

fn convert(shelf: &mut Shelf, format: Format, output: &mut impl Write) -> Result<(), Error> {
    let mut writer = Writer::new(format)?;
    shelf.go_through(|_, games| {
        for (_, record) in games {
            writer.write(&record, output)?;
        }
        Ok(())
    })?;
    name_losses(&writer);
    Ok(())
}

fn print_replies(shelf: &mut Shelf, options: Replay, output: &mut impl Write) -> Result<(), Error> {
    let api = Api::new(idle_engine()?);
    let is_filtered = shelf.is_filtered();
    shelf.go_through(|file, games| {
        // Going through the games reports the bad ones, and so says why if the file is refused.
        let input = if is_filtered {
            Games::chosen_from(file.clone(), games.map(|(_, record)| record).collect())
        } else {
            games.for_each(drop);
            file.clone().into()
        };
        if let Ok(reply) = api.run(options, input) {
            write_json(output, &reply)?;
        }
        Ok(())
    })
}

fn draw(shelf: &mut Shelf, output: &mut impl Write) -> Result<(), Error> {
    shelf.go_through(|_, games| {
        for (_, record) in games {
            render::game(output, &record)?;
        }
        Ok(())
    })
}

/// A bad game keeps its row.
fn tabulate(shelf: &mut Shelf, output: &mut impl Write) -> Result<(), Error> {
    let mut lacks_heading = true;
    shelf.go_through_all(|_, games| {
        for (number, record) in games {
            if mem::take(&mut lacks_heading) {
                render::games_heading(output)?;
            }
            render::game_row(output, number, record.as_ref().map(|record| &record.game))?;
        }
        Ok(())
    })
}
