//! The subcommands that do a route's work.

use std::{
    fs::{self, File},
    io::{self, IsTerminal, Write},
    path::Path,
};

use serde::Serialize;

use super::{
    arguments::{Batch, Drawing, Exploration, OnPosition, PositionFlags, RandomOpening, Script},
    engine::{idle_engine, load_games},
    error::Error,
    input,
    places::Places,
    progress,
    render::{self, Render, printable},
};
use crate::{
    api::{
        Api, Body, Fields, Operation, Problem, batch,
        operations::{
            draw::Png,
            script::RunScript,
            solve::Solve,
            winners::{EndgameList, Winners},
        },
        values::Whole,
        write_json,
    },
    http::EncodingFlag,
    notation::positions::{Kind, Place},
    rules::{Game, Position},
    search::StopSignal,
};

fn run_with_spinner<O: Operation>(options: O, input: O::Input, api: &Api) -> Result<O::Reply, Problem> {
    let _spinner = progress::spinner(O::NAME);
    options.run(input, &api.context())
}

fn print(output: &mut impl Write, reply: &(impl Render + Serialize), as_json: bool) -> Result<(), Error> {
    Ok(if as_json { write_json(output, reply) } else { reply.render(output) }?)
}

impl PositionFlags {
    fn read(&self, encoding: EncodingFlag) -> Result<Vec<Places>, Error> {
        Places::read(self.input.as_deref(), self.to_move, encoding.label)
    }
}

/// Each position, with the file that it is from.
fn places(files: &[Places]) -> impl Iterator<Item = (&Places, &Place)> {
    files.iter().flat_map(|file| file.places.iter().map(move |place| (file, place)))
}

/// Prints the reply for each position. Where there are several, a heading tells them apart.
fn answer_each<R: Render + Serialize>(
    files: &[Places],
    as_json: bool,
    output: &mut impl Write,
    answer: impl Fn(Game) -> Result<R, Problem>,
) -> Result<(), Error> {
    for (count, (file, place)) in places(files).enumerate() {
        let reply = answer(place.game.clone()).map_err(file.blame(place))?;
        if let Some(label) = file.label(place).filter(|_| !as_json) {
            writeln!(output, "{}# {}\n", if count > 0 { "\n" } else { "" }, printable(&label))?;
        }
        print(output, &reply, as_json)?;
        output.flush()?;
    }
    Ok(())
}

impl<O: Operation<Input = Position, Reply: Render + Serialize> + Copy> OnPosition<O> {
    pub fn run(self, output: &mut impl Write) -> Result<(), Error> {
        let (files, api, options) =
            (self.position.read(self.encoding)?, self.engine.api()?, self.options.options());
        answer_each(&files, self.json, output, |game| run_with_spinner(options, game.position(), &api))
    }
}

pub fn explore(arguments: &Exploration, output: &mut impl Write) -> Result<(), Error> {
    let (files, options) = (arguments.position.read(arguments.games.encoding)?, arguments.options.options());
    let api = Api::new(arguments.books.give_to(idle_engine()?)?).with_games(load_games(&arguments.games)?);
    answer_each(&files, arguments.json, output, |game| options.clone().run(game, &api.context()))
}

pub fn opening(arguments: &RandomOpening, output: &mut impl Write) -> Result<(), Error> {
    let reply =
        arguments.options.options().run((), &Api::new(idle_engine()?).context()).map_err(io::Error::other)?;
    Ok(if arguments.json { write_json(output, &reply) } else { writeln!(output, "{}", reply.transcript) }?)
}

pub fn draw(arguments: &Drawing, output: &mut impl Write) -> Result<(), Error> {
    let (files, api, options) =
        (arguments.position.read(arguments.encoding)?, Api::new(idle_engine()?), arguments.options.options());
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
            "png" => Png(options).run(place.game.clone(), &api.context()),
            _ => options.run(place.game.clone(), &api.context()),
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
    let ((source, bytes), api) = (input::read(arguments.file.as_deref())?, Api::new(idle_engine()?));
    let request = Fields::of_body(bytes, Body::JsonOrText).and_then(Fields::read::<RunScript>);
    let reply =
        request.and_then(|(options, script)| options.run(script, &api.context())).map_err(source.blame())?;
    Ok(if arguments.json { write_json(output, &reply) } else { write!(output, "{}", reply.output) }?)
}

/// Unlike other commands on positions, this one gives many of them a table.
pub fn solve(arguments: &OnPosition<Solve>, output: &mut impl Write) -> Result<(), Error> {
    let files = arguments.position.read(arguments.encoding)?;
    let (api, mut options) = (arguments.engine.api()?, arguments.options.options());
    options.time_limit_ms.get_or_insert(Whole(u32::MAX.into()));
    for file in &files {
        if let Some(name) = file.file_name().filter(|_| !arguments.json) {
            writeln!(output, "# {}", printable(name))?;
        }
        // Eight rows and a side are both a board and a list of one.
        let is_list = file.kind == Kind::EndgameList && !(file.source.is_argument && file.is_single());
        match &file.places[..] {
            _ if is_list && !arguments.json => {
                let winners = run_with_spinner(Winners(options), EndgameList(file.file.text().into()), &api);
                output.write_all(winners.map_err(file.source.blame())?.as_bytes())?;
            }
            [only] if !arguments.json => {
                let reply =
                    run_with_spinner(options, only.game.position(), &api).map_err(file.blame(only))?;
                render::solution(output, only.game.position(), &reply)?;
            }
            _ => solve_each(file, options, &api, arguments.json, output)?,
        }
    }
    Ok(())
}

fn solve_each(
    file: &Places,
    options: Solve,
    api: &Api,
    as_json: bool,
    output: &mut impl Write,
) -> Result<(), Error> {
    if !as_json {
        render::solutions_heading(output, file.unit(), options.policy.unwrap_or_default())?;
    }
    let bar = progress::counter(file.places.len());
    for place in bar.wrap_iter(file.places.iter()) {
        let position = place.game.position();
        let reply = options.run(position, &api.context()).map_err(file.blame(place))?;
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
    let api = arguments.engine.api()?.with_games(load_games(&arguments.games)?);
    let (stop, workers) = (&StopSignal::default(), api.engine().options().threads.get());
    let failed = batch::Batch { api: &api, stop, workers, max_ms: None, new_meter: &|| () }
        .run(bar.wrap_read(reader), output)?;
    source.unless_none(failed, "lines")
}
