//! `othello review`: one game turn by turn, or many with a report on their players.

use std::io::{self, Write};

use serde::Serialize;

use super::{
    arguments::Reviews,
    error::Error,
    progress,
    records::{Failures, Shelf, name_losses},
    render::Render,
    report,
};
use crate::{
    api::{Api, RecordOutput, Review, ReviewDepth, ReviewReply, output::write_json},
    notation::{Record, records::Writer},
    study::Report,
    workers,
};

/// About a third of a second a game.
const DEPTH_FOR_MANY: i64 = 12;

/// What becomes of each review.
enum Printer {
    Turns,
    Reply,
    NumberedReply,
    File(Writer),
    Report(Report),
}

#[derive(Serialize)]
struct Numbered {
    game: usize,
    #[serde(flatten)]
    reply: ReviewReply,
}

pub fn run(plan: &Reviews, output: &mut impl Write) -> Result<(), Error> {
    let mut options = plan.options.0;
    options.check().map_err(|problem| io::Error::other(format!("--{}", problem.detail)))?;
    let mut shelf = Shelf::new(&plan.records)?.keeping(plan.choice.filter());
    shelf.choose(options.game.take());
    let is_one = shelf.has_one_game() && plan.choice.filter().player.is_none();
    if !is_one && options.time_limit_ms.is_none() {
        options.depth = options.depth.or(ReviewDepth::new(DEPTH_FOR_MANY).ok());
    }

    let mut printer = Printer::new(plan, is_one, shelf.has_several_files())?;
    let api = plan.engine.api()?;
    review_each(&mut shelf, options, &api, |number, reply| {
        printer.print(number, reply, plan, &api, output)?;
        output.flush()
    })?;
    printer.finish(output)?;
    shelf.finish()
}

/// Gives `emit` the review of each game, in order.
fn review_each(
    shelf: &mut Shelf,
    options: Review,
    api: &Api,
    mut emit: impl FnMut(usize, ReviewReply) -> io::Result<()>,
) -> Result<(), Error> {
    let threads = api.engine().options().threads.get();
    let bar = progress::games();
    let mut failures = Failures::default();
    shelf.go_through(|file, games| {
        let review = |(number, record): (usize, Record)| (number, api.run(options, record));
        workers::in_order(threads, games, review, |(number, outcome)| {
            bar.inc(1);
            match outcome {
                Ok(mut reply) => {
                    reply.encoding = file.encoding();
                    bar.suspend(|| emit(number, reply))?;
                }
                Err(problem) => {
                    failures.add(&Error::Refused { source_name: format!("game {number}"), problem })
                }
            }
            Ok(())
        })
    })?;
    shelf.failures.append(&failures);
    Ok(())
}

impl Printer {
    fn new(plan: &Reviews, is_one: bool, has_several_files: bool) -> io::Result<Self> {
        let asked = if plan.json { Some(RecordOutput::Json) } else { plan.options.0.output };
        Ok(match asked.map(RecordOutput::format) {
            Some(Some(format)) => Self::File(Writer::new(format)?),
            Some(None) if is_one && !has_several_files => Self::Reply,
            Some(None) => Self::NumberedReply,
            None if is_one => Self::Turns,
            None => Self::Report(Report::default()),
        })
    }

    fn print(
        &mut self,
        number: usize,
        reply: ReviewReply,
        plan: &Reviews,
        api: &Api,
        output: &mut impl Write,
    ) -> io::Result<()> {
        match self {
            Self::Turns => reply.render(output),
            Self::Reply => write_json(output, &reply),
            Self::NumberedReply => write_json(output, &Numbered { game: number, reply }),
            Self::File(writer) => writer.write(&reply.annotated(), output),
            Self::Report(report) => {
                let is_first = report.games() == 0;
                let colors = plan.choice.filter().colors_in(reply.record());
                report.add(number, reply.record(), reply.review(), &colors, api.engine());
                report::game_row(output, number, &reply, is_first)
            }
        }
    }

    fn finish(self, output: &mut impl Write) -> io::Result<()> {
        match self {
            Self::File(writer) => name_losses(&writer),
            Self::Report(report) => report::conclude(output, &report)?,
            Self::Turns | Self::Reply | Self::NumberedReply => {}
        }
        Ok(())
    }
}
