//! The subcommands that do a route's work.

use std::io::{self, Write};

use clap::{ArgMatches, Args};
use serde::Serialize;

use super::{
    arguments::{Batch, OnPosition, OnRecords, RecordFlags, Script},
    error::Error,
    input::{self, Source},
    positions::{self, Positions},
    progress,
    render::{self, Render},
};
use crate::{
    api::{
        Code, Context, Input, Operation, Problem, Request, TimeLimits, Whole, batch,
        operations::{
            replay::Replay,
            script::RunScript,
            solve::Solve,
            winners::{EndgameList, Winners},
        },
        write_json,
    },
    notation::Records,
    rules::Position,
    search::{Engine, EngineOptions},
};

fn run<O: Operation>(options: O, input: O::Input, engine: &Engine) -> Result<O::Reply, Problem> {
    options.run(input, &Context::new(engine, TimeLimits::UNLIMITED))
}

fn run_with_spinner<O: Operation>(options: O, input: O::Input, engine: &Engine) -> Result<O::Reply, Problem> {
    let _spinner = progress::spinner(O::NAME);
    run(options, input, engine)
}

fn print(output: &mut impl Write, reply: &(impl Render + Serialize), as_json: bool) -> Result<(), Error> {
    Ok(if as_json { write_json(output, reply) } else { reply.render(output) }?)
}

/// For the commands that do not search, and so have no flags for it.
fn idle_engine() -> io::Result<Engine> {
    Engine::new(EngineOptions { table_bytes: 1 << 20, ..EngineOptions::default() }).map_err(io::Error::other)
}

impl<O: Operation<Input = Position, Reply: Render> + Args> OnPosition<O> {
    pub fn run(self, output: &mut impl Write) -> Result<(), Error> {
        let (source, bytes) = input::read_argument(self.input.as_deref())?;
        let position = positions::only(&source, &bytes, self.to_move).map_err(source.blame())?;
        let reply =
            run_with_spinner(self.options, position, &self.engine.start()?).map_err(source.blame())?;
        print(output, &reply, self.json)
    }
}

impl<O: Operation<Input = Records<'static>, Reply: Render> + Args + Default> OnRecords<O> {
    /// The `flags` that were given take the place of a saved request's options.
    pub fn run(self, flags: &ArgMatches, output: &mut impl Write) -> Result<(), Error> {
        let (source, Request { input, mut options }) = self.records.read::<O>()?;
        options.update_from_arg_matches(flags).map_err(io::Error::other)?;
        let reply = run_with_spinner(options, input, &self.engine.start()?).map_err(source.blame())?;
        print(output, &reply, self.records.json)
    }
}

impl RecordFlags {
    /// The input is a file of games, or a saved request with options of its own.
    fn read<O: Operation<Input = Records<'static>> + Default>(&self) -> Result<(Source, Request<O>), Error> {
        let (source, bytes) = input::read_argument(self.input.as_deref())?;
        let read = || match self.format {
            Some(format) if Records::json_in(&bytes)?.is_none() => {
                Ok(Request { input: Records::open_as(bytes, format)?, options: O::default() })
            }
            Some(format) => Request::<O>::read("", bytes)
                .map(|saved| Request { input: saved.input.into_format(format), ..saved }),
            None => Request::read("", bytes),
        };
        let request = read().map_err(source.blame())?;
        Ok((source, request))
    }
}

pub fn script(arguments: &Script, output: &mut impl Write) -> Result<(), Error> {
    let ((source, bytes), engine) = (input::read(arguments.file.as_deref())?, idle_engine()?);
    let reply = Request::<RunScript>::read("", bytes)
        .and_then(|request| run(request.options, request.input, &engine));
    print(output, &reply.map_err(source.blame())?, arguments.json)
}

/// Unlike other commands on a position, this one takes many.
pub fn solve(arguments: &OnPosition<Solve>, output: &mut impl Write) -> Result<(), Error> {
    let (source, bytes) = input::read_argument(arguments.input.as_deref())?;
    let found = positions::all(&source, &bytes, arguments.to_move).map_err(source.blame())?;
    let (engine, mut options) = (arguments.engine.start()?, arguments.options);
    options.time_limit_ms.get_or_insert(Whole(TimeLimits::UNLIMITED.max_ms.into()));

    let (unit, cases) = match found {
        Positions::One(position) => {
            let reply = run_with_spinner(options, position, &engine).map_err(source.blame())?;
            return Ok(if arguments.json {
                write_json(output, &reply)
            } else {
                render::solution(output, position, &reply)
            }?);
        }
        Positions::EndgameList(_) if !arguments.json => {
            let winners = run_with_spinner(Winners(options), EndgameList(bytes), &engine);
            return Ok(output.write_all(winners.map_err(source.blame())?.as_bytes())?);
        }
        Positions::EndgameList(cases) | Positions::Lines(cases) => ("line", cases),
        Positions::Games(cases) => ("game", cases),
    };
    if !arguments.json {
        render::solutions_heading(output, unit, options.policy.unwrap_or_default())?;
    }
    let bar = progress::counter(cases.len());
    for (number, position) in bar.wrap_iter(cases.into_iter()) {
        let placed = |problem: Problem| problem.code.because(format!("{unit} {number}: {}", problem.detail));
        let reply = run(options, position, &engine).map_err(placed).map_err(source.blame())?;
        bar.suspend(|| {
            if arguments.json {
                write_json(output, &reply)
            } else {
                render::solution_row(output, number, position, &reply)
            }?;
            output.flush()
        })?;
    }
    Ok(())
}

pub fn replay(arguments: &RecordFlags, output: &mut impl Write) -> Result<(), Error> {
    let (source, request) = arguments.read::<Replay>()?;
    let reply = run(request.options, request.input, &idle_engine()?).map_err(source.blame())?;
    let spinner = progress::unless_seen(|| progress::spinner(Replay::NAME));
    print(output, &reply, arguments.json)?;
    output.flush()?;
    drop(spinner);
    let errors = reply.games.iter().filter_map(Result::err);
    let failed = errors.inspect(|error| source.blame()(Code::InvalidGame.because(error)).report()).count();
    source.unless_none(failed, "games")
}

pub fn batch(arguments: &Batch, output: &mut impl Write) -> Result<(), Error> {
    let (source, reader) = input::open(arguments.file.as_deref())?;
    let bar = progress::unless_seen(progress::bytes);
    let engine = arguments.engine.start()?;
    // There is no queue to share, so there is always a place.
    let failed = batch::run(
        &Context::new(&engine, TimeLimits::UNLIMITED),
        || Some(()),
        bar.wrap_read(reader),
        output,
    )?;
    source.unless_none(failed, "lines")
}
