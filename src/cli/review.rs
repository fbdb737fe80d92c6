//! `othello review`: one game turn by turn, or many with a report on their players.

use std::io::{self, Write};

use serde::Serialize;

use super::{
    arguments::Reviews,
    error::Error,
    progress,
    records::{Failures, Games, Opened, Shelf, name_losses},
    render::Render,
    report,
};
use crate::{
    api::{
        Operation,
        operations::review::{Review, ReviewReply},
        values::{RecordOutput, Whole},
        write_json,
    },
    explorer::has_words,
    notation::{Record, records::Writer, text::quote},
    rules::Color,
    study::Report,
    workers,
};

/// About a third of a second a game.
const DEPTH_FOR_MANY: i64 = 12;

#[derive(Serialize)]
struct Numbered {
    game: usize,
    #[serde(flatten)]
    reply: ReviewReply,
}

pub fn run(plan: &Reviews, output: &mut impl Write) -> Result<(), Error> {
    let (mut shelf, api) = (Shelf::new(&plan.records)?, plan.engine.api()?);
    let only = shelf.only(&plan.options)?;
    let mut options = only.as_ref().map_or_else(|| plan.options.options(), |only| only.options);
    options.check().map_err(|problem| io::Error::other(format!("--{}", problem.detail)))?;
    let is_json = plan.json || options.output == Some(RecordOutput::Json);
    let mut writer =
        options.output.and_then(RecordOutput::format).filter(|_| !is_json).map(Writer::new).transpose()?;

    let only = match only {
        Some(Opened { source, file, .. })
            if plan.player.is_none() && (options.game.is_some() || file.games().nth(1).is_none()) =>
        {
            let spinner = progress::spinner(Review::NAME);
            let reply = options.run(file, &api.context()).map_err(source.blame())?;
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
        options.game.is_none_or(|game| game.0 == *number as i64) && players.any(is_wanted)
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
            (Ok(reply), _) => {
                let is_first = report.games() == 0;
                let colors = Color::BOTH.into_iter();
                let colors = Vec::from_iter(
                    colors.filter(|&color| is_wanted(reply.record.player(color).unwrap_or_default())),
                );
                report.add(number, &reply.record, &reply.review, &colors, api.engine());
                report::game_row(output, number, &reply, is_first)
            }
        }
        .and_then(|()| output.flush())
    };
    let mut review_each = |games: Games<'_>| {
        let review = |(number, record)| (number, options.of(record, &api.context()));
        Ok(workers::in_order(
            api.engine().options().threads.get(),
            games.filter(is_chosen),
            review,
            |(number, reply)| {
                bar.inc(1);
                bar.suspend(|| emit(number, reply))
            },
        )?)
    };
    match only {
        Some(Opened { source, file, .. }) => review_each(&mut shelf.games_of(&source, &file)),
        None => shelf.go_through(|_, games| review_each(games)),
    }?;
    let has_reviewed = bar.position() > 0;
    bar.finish_and_clear();
    report::conclude(output, &report)?;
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
