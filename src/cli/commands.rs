//! The subcommands that only run an operation and print its reply.

use std::io::{self, Write};

use serde::Serialize;

use super::{
    arguments::{Batch, Explaining, Exploration, NewPuzzle, OnPosition, RandomOpening, Script},
    check,
    engine::{idle_engine, load_games},
    error::Error,
    input,
    places::{Places, each_place},
    progress::{self, run_with_spinner},
    render::{Render, printable},
};
use crate::{
    api::{Api, Operation, Problem, RunScript, batch, output::write_json},
    arena::{ContestProblem, mark_script},
    rules::{Game, Position},
    search::StopSignal,
};

fn print(output: &mut impl Write, reply: &(impl Render + Serialize), as_json: bool) -> Result<(), Error> {
    if as_json { write_json(output, reply) } else { reply.render(output) }?;
    Ok(output.flush()?)
}

/// Prints the reply for each position. Where there are several, a heading tells them apart.
pub fn answer_each<R: Render + Serialize>(
    files: &[Places],
    as_json: bool,
    output: &mut impl Write,
    answer: impl Fn(Game) -> Result<R, Problem>,
) -> Result<(), Error> {
    for (count, (file, place)) in each_place(files).enumerate() {
        let reply = answer(place.game.clone()).map_err(file.blame(place))?;
        if let Some(label) = file.label(place).filter(|_| !as_json) {
            let gap = if count > 0 { "\n" } else { "" };
            writeln!(output, "{gap}# {}\n", printable(&label))?;
        }
        print(output, &reply, as_json)?;
    }
    Ok(())
}

impl<O: Operation<Reply: Render>> OnPosition<O> {
    /// `input_at` makes the operation's input of each position.
    pub fn run(&self, output: &mut impl Write, input_at: impl Fn(Position) -> O::Input) -> Result<(), Error> {
        let files = Places::read(&self.position, self.encoding)?;
        let api = self.engine.api()?;
        answer_each(&files, self.json, output, |game| {
            run_with_spinner(&api, self.options.0.clone(), input_at(game.position()))
        })
    }
}

pub fn explain(plan: &Explaining, output: &mut impl Write) -> Result<(), Error> {
    plan.positions.run(output, |position| (position, plan.action).into())
}

pub fn explore(plan: &Exploration, output: &mut impl Write) -> Result<(), Error> {
    let files = Places::read(&plan.position, plan.games.encoding)?;
    let engine = plan.books.give_to(idle_engine()?)?;
    let api = Api::new(engine).with_games(load_games(&plan.games)?);
    answer_each(&files, plan.json, output, |game| api.run(plan.options.0.clone(), game))
}

pub fn opening(plan: &RandomOpening, output: &mut impl Write) -> Result<(), Error> {
    let api = Api::new(idle_engine()?);
    let reply = api.run(plan.options.0, ()).map_err(io::Error::other)?;
    print(output, &reply, plan.json)
}

pub fn puzzle(plan: &NewPuzzle, output: &mut impl Write) -> Result<(), Error> {
    let reply = plan.engine.api()?.run(plan.options.0, ()).map_err(io::Error::other)?;
    print(output, &reply, plan.json)
}

pub fn script(plan: &Script, output: &mut impl Write) -> Result<(), Error> {
    let (source, bytes) = input::read(plan.file.as_deref())?;
    let api = Api::new(idle_engine()?);
    let reply = api.run(RunScript::default(), bytes).map_err(source.blame())?;
    match &plan.check.answer {
        Some(answer) => {
            check::run(ContestProblem::Script, answer, |text| mark_script(reply.script(), text), output)
        }
        None => print(output, &reply, plan.json),
    }
}

pub fn batch(plan: &Batch, output: &mut impl Write) -> Result<(), Error> {
    let (source, reader) = input::open(plan.file.as_deref())?;
    let api = plan.engine.api()?.with_games(load_games(&plan.games)?);
    let batch = batch::Batch {
        api: &api,
        stop: &StopSignal::default(),
        workers: api.engine().options().threads.get(),
        max_ms: None,
        new_meter: &|| (),
    };
    let bar = progress::unless_seen(progress::bytes);
    match batch.run(bar.wrap_read(reader), output)? {
        0 => Ok(()),
        count => Err(Error::Partly { source_name: source.name, count, things: "lines" }),
    }
}
