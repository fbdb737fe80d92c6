//! The subcommands that do a route's work.

use std::{
    fs::{self, File},
    io::{self, IsTerminal, Write},
    path::Path,
};

use clap::Args;
use serde::Serialize;

use super::{
    arguments::{Batch, Drawing, Exploration, OnPosition, PositionFlags, Script},
    error::{Error, warn},
    input,
    positions::Positions,
    progress,
    render::{self, Render, printable},
};
use crate::{
    api::{
        Context, EncodingFlag, GameFiles, Operation, Problem, Request, TimeLimits, Whole, batch,
        inputs::Line,
        operations::{
            draw::Png,
            explore::Explore,
            script::RunScript,
            solve::Solve,
            winners::{EndgameList, Winners},
        },
        write_json,
    },
    explorer::Archive,
    notation::positions::{Kind, Place},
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

/// For the commands that hardly search, and so have no flags for it.
pub fn idle_engine() -> io::Result<Engine> {
    Engine::new(EngineOptions { table_bytes: 1 << 20, ..EngineOptions::default() }).map_err(io::Error::other)
}

fn load(games: &GameFiles) -> io::Result<&'static Archive> {
    let spinner = progress::spinner("reading the games");
    let warn = |file: &Path, fault: &str| spinner.suspend(|| warn(format!("{}: {fault}", file.display())));
    Ok(games.load(warn)?.archive)
}

impl PositionFlags {
    fn read(&self, encoding: EncodingFlag) -> Result<Vec<Positions>, Error> {
        Positions::read(self.input.as_deref(), self.to_move, encoding.label)
    }
}

/// Each position, with the file that it is from.
fn places(files: &[Positions]) -> impl Iterator<Item = (&Positions, &Place)> {
    files.iter().flat_map(|file| file.places.iter().map(move |place| (file, place)))
}

fn line_to(file: &Positions, place: &Place) -> Line {
    Line { game: place.game.clone(), has_moves: file.kind == Kind::Games || !place.game.turns().is_empty() }
}

/// Prints the reply for each position. Where there are several, a heading tells them apart.
fn answer_each<R: Render + Serialize>(
    files: &[Positions],
    as_json: bool,
    output: &mut impl Write,
    answer: impl Fn(Line) -> Result<R, Problem>,
) -> Result<(), Error> {
    for (count, (file, place)) in places(files).enumerate() {
        let reply = answer(line_to(file, place)).map_err(file.blame(place))?;
        if let Some(label) = file.label(place).filter(|_| !as_json) {
            writeln!(output, "{}# {}\n", if count > 0 { "\n" } else { "" }, printable(&label))?;
        }
        print(output, &reply, as_json)?;
        output.flush()?;
    }
    Ok(())
}

impl<O: Operation<Input = Position, Reply: Render + Serialize> + Args + Copy> OnPosition<O> {
    pub fn run(self, output: &mut impl Write) -> Result<(), Error> {
        let (files, engine) = (self.position.read(self.encoding)?, self.engine.start()?);
        answer_each(&files, self.json, output, |line| run_with_spinner(self.options, line.into(), &engine))
    }
}

pub fn explore(arguments: &Exploration, output: &mut impl Write) -> Result<(), Error> {
    let (files, engine) = (arguments.position.read(arguments.games.encoding)?, idle_engine()?);
    let context =
        Context { archive: load(&arguments.games)?, ..Context::new(&engine, TimeLimits::UNLIMITED) };
    answer_each(&files, arguments.json, output, |line| Explore {}.run(line, &context))
}

pub fn draw(arguments: &Drawing, output: &mut impl Write) -> Result<(), Error> {
    let (files, engine) = (arguments.position.read(arguments.encoding)?, idle_engine()?);
    let refusal = match (&arguments.into, places(&files).count()) {
        (None, count @ 2..) => {
            Some(format!("this holds {count} positions; add --into FOLDER for a picture of each"))
        }
        (None, _) if arguments.output == "png" && io::stdout().is_terminal() => {
            Some("a PNG is not text; add > board.png".into())
        }
        _ => None,
    };
    refusal.map_or(Ok(()), |refusal| Err(io::Error::other(refusal)))?;
    for ((file, place), number) in places(&files).zip(1..) {
        let picture = match &*arguments.output {
            "png" => run(Png(arguments.options), line_to(file, place), &engine),
            _ => run(arguments.options, line_to(file, place), &engine),
        };
        let picture = picture.map_err(file.blame(place))?;
        match &arguments.into {
            Some(folder) => save(folder, &format!("{number}.{}", arguments.output), &picture)?,
            None => output.write_all(&picture)?,
        }
    }
    Ok(())
}

/// Never writes over a file.
fn save(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    let path = folder.join(name);
    let saved = fs::create_dir_all(folder).and_then(|()| File::create_new(&path)?.write_all(bytes));
    saved.map_err(|error| {
        io::Error::other(format!("cannot write {}: {error}; give a new folder", path.display()))
    })
}

pub fn script(arguments: &Script, output: &mut impl Write) -> Result<(), Error> {
    let ((source, bytes), engine) = (input::read(arguments.file.as_deref())?, idle_engine()?);
    let reply = Request::<RunScript>::read("", bytes)
        .and_then(|request| run(request.options, request.input, &engine));
    print(output, &reply.map_err(source.blame())?, arguments.json)
}

/// Unlike other commands on positions, this one gives many of them a table.
pub fn solve(arguments: &OnPosition<Solve>, output: &mut impl Write) -> Result<(), Error> {
    let files = arguments.position.read(arguments.encoding)?;
    let (engine, mut options) = (arguments.engine.start()?, arguments.options);
    options.time_limit_ms.get_or_insert(Whole(TimeLimits::UNLIMITED.max_ms.into()));
    for file in &files {
        if let Some(name) = file.file_name().filter(|_| !arguments.json) {
            writeln!(output, "# {}", printable(name))?;
        }
        // Eight rows and a side are both a board and a list of one.
        let is_list = file.kind == Kind::EndgameList && !(file.source.is_argument && file.is_single());
        match &file.places[..] {
            _ if is_list && !arguments.json => {
                let winners =
                    run_with_spinner(Winners(options), EndgameList(file.file.text().into()), &engine);
                output.write_all(winners.map_err(file.source.blame())?.as_bytes())?;
            }
            [only] if !arguments.json => {
                let reply =
                    run_with_spinner(options, only.game.position(), &engine).map_err(file.blame(only))?;
                render::solution(output, only.game.position(), &reply)?;
            }
            _ => solve_each(file, options, &engine, arguments.json, output)?,
        }
    }
    Ok(())
}

fn solve_each(
    file: &Positions,
    options: Solve,
    engine: &Engine,
    as_json: bool,
    output: &mut impl Write,
) -> Result<(), Error> {
    if !as_json {
        render::solutions_heading(output, file.unit(), options.policy.unwrap_or_default())?;
    }
    let bar = progress::counter(file.places.len());
    for place in bar.wrap_iter(file.places.iter()) {
        let position = place.game.position();
        let reply = run(options, position, engine).map_err(file.blame(place))?;
        bar.suspend(|| {
            if as_json {
                write_json(output, &reply)
            } else {
                render::solution_row(output, place.number, position, &reply)
            }?;
            output.flush()
        })?;
    }
    Ok(())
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
