//! The subcommands that do a route's work.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
};

use clap::{ArgMatches, Args, FromArgMatches};
use serde::Serialize;

use super::{
    arguments::{Batch, Drawing, Exploration, OnPosition, PositionFlags, Replays, Script},
    error::Error,
    input::{self, Source},
    positions::{self, Positions},
    progress, records,
    render::{self, Render, printable},
};
use crate::{
    api::{
        Code, Context, Export, GameFiles, Operation, Problem, Request, TimeLimits, Whole, batch,
        inputs::Line,
        operations::{
            draw::Png,
            explore::Explore,
            replay::Replay,
            script::RunScript,
            solve::Solve,
            winners::{EndgameList, Winners},
        },
        write_json,
    },
    explorer::Archive,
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

fn load(games: &GameFiles) -> io::Result<&'static Archive> {
    let spinner = progress::spinner("reading the games");
    let warn = |file: &Path, fault: &str| {
        spinner.suspend(|| eprintln!("othello: {}", printable(&format!("{}: {fault}", file.display()))));
    };
    Ok(games.load(warn)?.archive)
}

impl PositionFlags {
    fn read(&self) -> Result<(Source, Line), Error> {
        let (source, bytes) = input::read_argument(self.input.as_deref())?;
        let line = positions::line(&source, &bytes, self.to_move).map_err(source.blame())?;
        Ok((source, line))
    }
}

impl<O: Operation<Input = Position, Reply: Render + Serialize> + Args> OnPosition<O> {
    pub fn run(self, output: &mut impl Write) -> Result<(), Error> {
        let (source, line) = self.position.read()?;
        let reply =
            run_with_spinner(self.options, line.into(), &self.engine.start()?).map_err(source.blame())?;
        print(output, &reply, self.json)
    }
}

pub fn explore(arguments: &Exploration, output: &mut impl Write) -> Result<(), Error> {
    let ((source, line), engine) = (arguments.position.read()?, idle_engine()?);
    let context =
        Context { archive: load(&arguments.games)?, ..Context::new(&engine, TimeLimits::UNLIMITED) };
    print(output, &Explore {}.run(line, &context).map_err(source.blame())?, arguments.json)
}

pub fn draw(arguments: &Drawing, output: &mut impl Write) -> Result<(), Error> {
    let ((source, line), engine) = (arguments.position.read()?, idle_engine()?);
    let picture = match &*arguments.output {
        "png" if io::stdout().is_terminal() => {
            return Err(io::Error::other("a PNG is not text; add > board.png").into());
        }
        "png" => run(Png(arguments.options), line, &engine),
        _ => run(arguments.options, line, &engine),
    };
    Ok(output.write_all(&picture.map_err(source.blame())?)?)
}

pub fn script(arguments: &Script, output: &mut impl Write) -> Result<(), Error> {
    let ((source, bytes), engine) = (input::read(arguments.file.as_deref())?, idle_engine()?);
    let reply = Request::<RunScript>::read("", bytes)
        .and_then(|request| run(request.options, request.input, &engine));
    print(output, &reply.map_err(source.blame())?, arguments.json)
}

/// Unlike other commands on a position, this one takes many.
pub fn solve(arguments: &OnPosition<Solve>, output: &mut impl Write) -> Result<(), Error> {
    let (source, bytes) = input::read_argument(arguments.position.input.as_deref())?;
    let found = positions::all(&source, &bytes, arguments.position.to_move).map_err(source.blame())?;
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

/// The `flags` that were given take the place of a saved request's options.
pub fn replay(arguments: &Replays, flags: &ArgMatches, output: &mut impl Write) -> Result<(), Error> {
    let (source, Request { input, mut options }) =
        records::read::<Replay>(arguments.input.as_deref(), arguments.format)?;
    options.update_from_arg_matches(flags).map_err(io::Error::other)?;
    let is_export = options.output.is_some() || arguments.json;
    let reply = run(options, input, &idle_engine()?).map_err(source.blame())?;
    let spinner = progress::unless_seen(|| progress::spinner(Replay::NAME));
    if is_export { reply.export(output) } else { reply.render(output) }?;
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
        &Context { archive: load(&arguments.games)?, ..Context::new(&engine, TimeLimits::UNLIMITED) },
        || Some(()),
        bar.wrap_read(reader),
        output,
    )?;
    source.unless_none(failed, "lines")
}
