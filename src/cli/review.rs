//! `othello review`: one game turn by turn, or many with a report on their players.

use std::io::{self, Write};

use clap::{ArgMatches, FromArgMatches};
use serde::Serialize;

use super::{
    arguments::Reviews,
    error::Error,
    progress,
    records::{self, Shelf},
    render::Render,
    report::Report,
    workers,
};
use crate::{
    api::{
        Context, Export, JSON, Operation, Request, TimeLimits, Whole,
        operations::review::{Review, ReviewReply},
        write_json,
    },
    notation::{Record, text::quote},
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
    let only = shelf.only().map(|path| records::read::<Review>(path, plan.records.format)).transpose()?;
    let mut options = only.as_ref().map_or_else(Review::default, |(_, request)| request.options);
    options.update_from_arg_matches(flags).map_err(io::Error::other)?;
    options.check().map_err(|problem| io::Error::other(format!("--{}", problem.detail)))?;
    let is_export = plan.json || options.output.is_some();
    let context = || Context::new(&engine, TimeLimits::UNLIMITED);
    let is_wanted = |name: &str| plan.player.as_deref().is_none_or(|wanted| has_words(name, wanted));
    let is_chosen = |(number, record): &(usize, Record)| {
        let mut players =
            [Color::Black, Color::White].into_iter().map(|color| record.player(color).unwrap_or_default());
        options.game.is_none_or(|game| game.0 == *number as u64) && players.any(is_wanted)
    };

    let mut games = Vec::new();
    match only {
        Some((source, Request { input, .. }))
            if plan.player.is_none() && (options.game.is_some() || input.games().nth(1).is_none()) =>
        {
            let _spinner = progress::spinner(Review::NAME);
            let reply = options.run(input, &context()).map_err(source.blame())?;
            return Ok(if is_export { reply.export(output) } else { reply.render(output) }?);
        }
        Some((source, request)) => games.extend(shelf.games_of(&source, &request.input).filter(is_chosen)),
        None => shelf.go_through(|all| {
            games.extend(all.filter(is_chosen));
            Ok(())
        })?,
    }
    if games.is_empty() {
        shelf.finish()?;
        let detail = match &plan.player {
            Some(name) => format!(
                "no player's name has the words {}; give whole words, and keep WTH.JOU beside a WTHOR file",
                quote(name)
            ),
            None => "there are fewer games than --game says".into(),
        };
        return Err(io::Error::other(detail).into());
    }

    if options.time_limit_ms.is_none() {
        options.depth.get_or_insert(Whole(DEPTH_FOR_MANY));
    }
    let (bar, mut report) = (progress::counter(games.len()), Report::default());
    let review = |(number, record)| (number, options.of(record, &context()));
    workers::in_order(&engine, games.into_iter(), review, |(number, reply)| {
        bar.inc(1);
        bar.suspend(|| {
            match reply {
                Ok(reply) if options.media_type() == JSON && is_export => {
                    write_json(output, &Numbered { game: number, reply })?
                }
                Ok(reply) if is_export => reply.export(output)?,
                Ok(reply) => report.add(output, number, &reply, is_wanted)?,
                Err(problem) => {
                    shelf.fail(&Error::Refused { source_name: format!("game {number}"), problem });
                }
            }
            output.flush()
        })
    })?;
    bar.finish_and_clear();
    report.conclude(output)?;
    shelf.finish()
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
