//! `othello replay`: the route's reply for one file, or the games of many as one table or file.

use std::{io::Write, mem};

use super::{
    arguments::Replays,
    error::Error,
    progress,
    records::{Opened, Shelf, name_losses},
    render::{self, Render},
};
use crate::{
    api::{Code, inputs::Games, operations::replay::ReplayReply, values::RecordOutput, write_json},
    notation::{records::Writer, watch::Watch},
};

pub fn run(plan: &Replays, output: &mut impl Write) -> Result<(), Error> {
    let mut shelf = Shelf::new(&plan.records)?;
    let only = shelf.only(&plan.options)?;
    let options = only.as_ref().map_or_else(|| plan.options.options(), |only| only.options);
    let is_json = plan.json || options.output == Some(RecordOutput::Json);
    let mut writer =
        options.output.and_then(RecordOutput::format).filter(|_| !is_json).map(Writer::new).transpose()?;
    let spinner = progress::unless_seen(|| progress::spinner("replay"));

    let outcome = if let Some(Opened { source, file, .. }) = only {
        let games = Games::checked(file, Watch::default(), writer.is_some()).map_err(source.blame())?;
        let reply = ReplayReply::new(games, None);
        match &mut writer {
            Some(writer) => reply.games.iter().flatten().try_for_each(|record| writer.write(&record, output)),
            None if is_json => write_json(output, &reply),
            None => reply.render(output),
        }?;
        output.flush()?;
        spinner.finish_and_clear();
        let errors = reply.games.iter().filter_map(Result::err);
        let failed =
            errors.inspect(|error| source.blame()(Code::InvalidGame.because(error)).report()).count();
        source.unless_none(failed, "games")
    } else {
        let mut has_heading = is_json || writer.is_some();
        shelf.go_through(|file, games| {
            if is_json {
                write_json(output, &ReplayReply::new(Games(file.clone(), Watch::default()), None))?;
            } else if !mem::replace(&mut has_heading, true) {
                render::games_heading(output)?;
            }
            for (number, record) in games {
                match &mut writer {
                    Some(writer) => writer.write(&record, output)?,
                    None if is_json => {}
                    None => render::game_row(output, number, &record.game)?,
                }
            }
            Ok(())
        })?;
        spinner.finish_and_clear();
        shelf.finish()
    };
    writer.iter().for_each(name_losses);
    outcome
}
