//! The subcommands that do a route's work.

use std::{
    io::{self, IsTerminal, Write},
    time::{Duration, Instant},
};

use super::{
    arguments,
    error::Error,
    input::{self, Input, Positions},
    progress, render,
};
use crate::{
    formats::{endgame_list::Case, records::Records, text, watch::Watch},
    operations::{
        Code, Failure, Problem, Runner, TimeLimits, batch,
        endgames::{self, ListOptions},
        fields::Fields,
        games::{REPLAY_FIELDS, REVIEW_FIELDS, ReplayReply, Review, with_records},
        script::{self, ScriptReply},
        task::{self, Policy},
        write_json,
    },
    search::StopSignal,
};

fn runner(flags: &arguments::EngineFlags) -> io::Result<Runner> {
    Ok(Runner::new(&flags.start()?, &StopSignal::default()))
}

fn time_limit(milliseconds: Option<u32>, default: u32) -> Duration {
    Duration::from_millis(milliseconds.unwrap_or(default).into())
}

pub fn script(arguments: &arguments::Script, output: &mut impl Write) -> Result<(), Error> {
    let input = Input::read(arguments.file.as_deref())?;
    let read = || script::read(&text::decode(&input.bytes)?, Fields::default(), &Watch::default());
    let script = read().map_err(|problem| input.error(problem))?;
    Ok(if arguments.json {
        write_json(output, &ScriptReply::new(&script))
    } else {
        write!(output, "{script}")
    }?)
}

pub fn solve(arguments: &arguments::Solve, output: &mut impl Write) -> Result<(), Error> {
    let policy = Policy::read(&Fields::default().with("policy", Some(&arguments.policy)))
        .map_err(|problem| Error::in_source("--policy", problem))?;
    let time = time_limit(arguments.time_limit_ms, TimeLimits::UNLIMITED.max_ms);
    let input = Input::from_argument(arguments.source.input.as_deref())?;
    let positions =
        input.positions(arguments.source.to_move.as_deref(), true).map_err(|problem| input.error(problem))?;
    let mut runner = runner(&arguments.engine)?;

    let cases = match positions {
        Positions::One(position) => {
            let spinner = progress::spinner("solving");
            let reply =
                task::solve(position, policy, time, &mut runner).map_err(|problem| input.error(problem))?;
            drop(spinner);
            return Ok(if arguments.json {
                write_json(output, &reply)
            } else {
                render::solution(output, position, &reply)
            }?);
        }
        Positions::EndgameList(cases) if !arguments.json => {
            let bar = progress::counter(cases.len());
            let winners = endgames::winners(
                bar.wrap_iter(cases.into_iter()),
                ListOptions { policy, time },
                &mut runner,
            );
            return Ok(output.write_all(winners.map_err(|problem| input.error(problem))?.as_bytes())?);
        }
        Positions::EndgameList(cases) | Positions::Obf(cases) => cases,
    };
    if !arguments.json {
        render::solutions_heading(output, policy)?;
    }
    let bar = progress::counter(cases.len());
    for Case { position, line_number } in bar.wrap_iter(cases.into_iter()) {
        runner.began = Instant::now();
        let reply = task::solve(position, policy, time, &mut runner);
        let reply = reply.map_err(|problem| input.error(problem.on_line(line_number)))?;
        bar.suspend(|| {
            if arguments.json {
                write_json(output, &reply)
            } else {
                render::solution_row(output, line_number, position, &reply)
            }?;
            output.flush()
        })?;
    }
    Ok(())
}

pub fn analyze(arguments: &arguments::Analyze, output: &mut impl Write) -> Result<(), Error> {
    let input = Input::from_argument(arguments.source.input.as_deref())?;
    let position = match input.positions(arguments.source.to_move.as_deref(), false) {
        Ok(Positions::One(position)) => position,
        Ok(Positions::Obf(cases)) if cases.len() == 1 => cases[0].position,
        Ok(_) => {
            return Err(input
                .error(Code::InvalidRequest.because("analyze takes one position; use batch for several")));
        }
        Err(problem) => return Err(input.error(problem)),
    };
    let time = time_limit(arguments.time_limit_ms, TimeLimits::DEFAULT_ANALYZE_MS);
    let spinner = progress::spinner("analysing");
    let reply = task::analyze(position, time, arguments.depth, &mut runner(&arguments.engine)?);
    drop(spinner);
    Ok(if arguments.json { write_json(output, &reply) } else { render::analysis(output, position, &reply) }?)
}

pub fn replay(arguments: &arguments::Replay, output: &mut impl Write) -> Result<(), Error> {
    let input = Input::from_argument(arguments.input.as_deref())?;
    let options = Fields::default().with("format", arguments.format.as_ref());
    let print = |records: Records<'_>, _: &Fields<'_>| {
        let reply = ReplayReply::new(&records)?;
        // Rows that appear on the terminal are progress enough.
        let _spinner = (!io::stdout().is_terminal()).then(|| progress::spinner("replaying"));
        if arguments.json { write_json(output, &reply) } else { render::games(output, &records) }?;
        output.flush()?;
        let errors = records.games().filter_map(Result::err);
        Ok::<_, Failure>(
            errors.inspect(|error| input.error(Code::InvalidGame.because(error)).report()).count(),
        )
    };
    let failed =
        with_records(&input.bytes, options, &REPLAY_FIELDS, print).map_err(|failure| input.error(failure))?;
    Error::unless_none(&input.name, failed, "games")
}

pub fn review(arguments: &arguments::Review, output: &mut impl Write) -> Result<(), Error> {
    let input = Input::from_argument(arguments.records.input.as_deref())?;
    let options = Fields::default()
        .with("format", arguments.records.format.as_ref())
        .with("game", arguments.game)
        .with("time_limit_ms", arguments.time_limit_ms);
    let read = |records: Records<'_>, fields: &Fields<'_>| {
        Review::read(&records, fields, Review::time_limit(fields, TimeLimits::UNLIMITED)?)
    };
    let review = with_records(&input.bytes, options, &REVIEW_FIELDS, read)
        .map_err(|problem: Problem| input.error(problem))?;
    let spinner = progress::spinner("reviewing");
    let reply = review.run(&mut runner(&arguments.engine)?);
    drop(spinner);
    Ok(if arguments.records.json { write_json(output, &reply) } else { render::review(output, &reply) }?)
}

pub fn batch(arguments: &arguments::Batch, output: &mut impl Write) -> Result<(), Error> {
    let (name, reader) = input::open(arguments.file.as_deref())?;
    let bar = if io::stdout().is_terminal() { indicatif::ProgressBar::hidden() } else { progress::bytes() };
    let engine = arguments.engine.start()?;
    // There is no queue to share, so there is always a place.
    let (stop, take_place) = (StopSignal::default(), || Some(()));
    let failed =
        batch::run(&engine, TimeLimits::UNLIMITED, &stop, take_place, bar.wrap_read(reader), output)?;
    Error::unless_none(&name, failed, "lines")
}
