//! `othello review`: one game turn by turn, or many with a report on their players.

use std::io::{self, Write};

use clap::{ArgMatches, FromArgMatches};
use serde::Serialize;

use super::{
    arguments::Reviews,
    error::Error,
    progress,
    records::{Failures, Games, Shelf, name_losses},
    render::Render,
    report::Report,
    workers,
};
use crate::{
    api::{
        Context, Operation, Request, TimeLimits, Whole,
        operations::review::{Review, ReviewReply},
        output::{RecordOutput, format_of},
        write_json,
    },
    notation::{Record, records::Writer, text::quote},
    rules::Color,
};

/// About a third of a second a game.
const DEPTH_FOR_MANY: u64 = 12;

#[derive(Serialize)]
struct Numbered {
    game: usize,
    #[serde(flatten)]
    reply: ReviewReply,
}

/// The `flags` that were given take the place of a saved request's options.
pub fn run(plan: &Reviews, flags: &ArgMatches, output: &mut impl Write) -> Result<(), Error> {
    let (mut shelf, engine) = (Shelf::new(&plan.records)?, plan.engine.start()?);
    let only = shelf.only::<Review>()?;
    let mut options = only.as_ref().map_or_else(Review::default, |(_, request)| request.options);
    options.update_from_arg_matches(flags).map_err(io::Error::other)?;
    options.check().map_err(|problem| io::Error::other(format!("--{}", problem.detail)))?;
    let is_json = plan.json || options.output == Some(RecordOutput::Json);
    let mut writer = format_of(options.output).filter(|_| !is_json).map(Writer::new).transpose()?;
    let context = || Context::new(&engine, TimeLimits::UNLIMITED);

    let only = match only {
        Some((source, Request { input, .. }))
            if plan.player.is_none() && (options.game.is_some() || input.games().nth(1).is_none()) =>
        {
            let spinner = progress::spinner(Review::NAME);
            let reply = options.run(input, &context()).map_err(source.blame())?;
            spinner.finish_and_clear();
            match &mut writer {
                Some(writer) => writer.write(&reply.annotated(), output),
                None if is_json => write_json(output, &reply),
                None => reply.render(output),
            }?;
            writer.iter().for_each(name_losses);
            return Ok(());
        }
        only => only,
    };

    if options.time_limit_ms.is_none() && options.game.is_none() {
        options.depth.get_or_insert(Whole(DEPTH_FOR_MANY));
    }
    let is_wanted = |name: &str| plan.player.as_deref().is_none_or(|wanted| has_words(name, wanted));
    let is_chosen = |(number, record): &(usize, Record)| {
        let mut players =
            [Color::Black, Color::White].into_iter().map(|color| record.player(color).unwrap_or_default());
        options.game.is_none_or(|game| game.0 == *number as u64) && players.any(is_wanted)
    };
    let (bar, mut report, mut failures) = (progress::games(), Report::default(), Failures::default());
    let mut emit = |number, reply| {
        match (reply, &mut writer) {
            (Err(problem), _) => {
                failures.add(&Error::Refused { source_name: format!("game {number}"), problem });
                Ok(())
            }
            (Ok(reply), Some(writer)) => writer.write(&ReviewReply::annotated(&reply), output),
            (Ok(reply), _) if is_json => write_json(output, &Numbered { game: number, reply }),
            (Ok(reply), _) if options.game.is_some() => reply.render(output),
            (Ok(reply), _) => report.add(output, number, &reply, is_wanted),
        }
        .and_then(|()| output.flush())
    };
    let mut review_each = |games: Games<'_>| {
        let review = |(number, record)| (number, options.of(record, &context()));
        Ok(workers::in_order(&engine, games.filter(is_chosen), review, |(number, reply)| {
            bar.inc(1);
            bar.suspend(|| emit(number, reply))
        })?)
    };
    match only {
        Some((source, request)) => review_each(&mut shelf.games_of(&source, &request.input)),
        None => shelf.go_through(|_, games| review_each(games)),
    }?;
    let has_reviewed = bar.position() > 0;
    bar.finish_and_clear();
    report.conclude(output)?;
    writer.iter().for_each(name_losses);
    shelf.failures.append(&failures);
    shelf.finish()?;
    let detail = match &plan.player {
        _ if has_reviewed => return Ok(()),
        Some(name) => format!(
            "no player's name has the words {}; give whole words, and keep WTHOR.JOU beside a WTHOR file",
            quote(name)
        ),
        None => "there are fewer games than --game says".into(),
    };
    Err(io::Error::other(detail).into())
}

fn has_words(name: &str, wanted: &str) -> bool {
    let words = |text: &str| {
        text.to_lowercase()
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let own = words(name);
    words(wanted).iter().all(|word| own.contains(word))
}
