//! The command line: the server, and the same operations with no server.

mod analyze;
mod arguments;
mod board;
mod book;
mod check;
mod commands;
mod engine;
mod error;
mod files;
mod flags;
mod games;
mod generate;
mod healthcheck;
mod input;
mod interrupt;
mod matches;
mod operation;
mod outcome;
mod places;
mod positions;
mod program;
mod progress;
mod prover;
mod puzzles;
mod records;
mod render;
mod replay;
mod report;
mod review;
mod solve;
mod standings;
mod unfinished;

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use clap::Parser;

use self::{
    error::Error,
    program::{AnyCommand, Arguments, Command},
};
use crate::{
    http, protocols,
    rules::{Position, perft},
};

/// Runs the `othello` program.
pub fn main() -> ExitCode {
    let mut output = BufWriter::with_capacity(64 * 1024, io::stdout());
    let outcome = run(Arguments::parse(), &mut output);
    let flushed = output.flush();
    if matches!(outcome, Err(Error::Interrupted)) {
        return interrupt::EXIT_STATUS.into();
    }
    match flushed.map_err(Error::from).and(outcome) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wanted, as with `| head`.
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            error.report();
            ExitCode::FAILURE
        }
    }
}

fn run(Arguments { command, serve, engine }: Arguments, output: &mut impl Write) -> Result<(), Error> {
    match command {
        None => run_command(Command::Serve { settings: serve, engine }, output),
        Some(AnyCommand::Own(command)) => run_command(command, output),
        Some(AnyCommand::Operation(operation)) => operation.run(output),
    }
}

fn run_command(command: Command, output: &mut impl Write) -> Result<(), Error> {
    match command {
        Command::Serve { settings, engine } => Ok(http::serve(engine.start()?, &settings)?),
        Command::Script(arguments) => commands::script(&arguments, output),
        Command::Solve(arguments) => solve::run(&arguments, output),
        Command::Analyze(arguments) => analyze::run(&arguments, output),
        Command::Move(arguments) => arguments.run(output, |position| position),
        Command::Outcome(arguments) => outcome::run(&arguments, output),
        Command::Explain(arguments) => commands::explain(&arguments, output),
        Command::Replay(arguments) => replay::run(&arguments, output),
        Command::Games(arguments) => games::run(&arguments, output),
        Command::Review(arguments) => review::run(&arguments, output),
        Command::Positions(arguments) => positions::run(&arguments, output),
        Command::Puzzles(arguments) => puzzles::run(&arguments, output),
        Command::Explorer(arguments) => commands::explore(&arguments, output),
        Command::Opening(arguments) => commands::opening(&arguments, output),
        Command::Puzzle(arguments) => commands::puzzle(&arguments, output),
        Command::Book(command) => book::run(&command, output),
        Command::Board(arguments) => board::run(&arguments, output),
        Command::Batch(arguments) => commands::batch(&arguments, output),
        Command::Generate(arguments) => Ok(generate::run(&arguments, output)?),
        Command::Match(arguments) => matches::run(&arguments, output),
        Command::Nboard(flags) => Ok(protocols::nboard::run(flags.start()?, io::stdin(), output)?),
        Command::Gtp(flags) => Ok(protocols::gtp::run(flags.start()?, io::stdin(), output)?),
        Command::Perft { depth, kernel } => {
            Ok(writeln!(output, "{}", perft(Position::START, depth, kernel.chosen()))?)
        }
        Command::Openapi => Ok(output.write_all(http::openapi_yaml().as_bytes())?),
        Command::Healthcheck(listen) => Ok(healthcheck::run(listen.address()?)?),
    }
}
