//! The subcommand of each operation that has none of its own. Its fields are flags, and it prints its route's reply.

use std::io::{self, Write};

use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand, error::ErrorKind};

use super::{
    arguments::PositionFlags,
    engine::{EngineFlags, idle_engine},
    error::Error,
    flags::{fields_in, flag, flag_for, has_flag},
    places::{Places, each_place},
};
use crate::{
    api::{
        Api, OPERATIONS, Problem,
        description::Description,
        entry::Entry,
        fields::{Fields, Given},
        inputs::{BOARD, InputField, MOVES, TO_MOVE},
    },
    http::EncodingFlag,
    rules::Game,
    search::StopSignal,
};

pub struct AnyOperation {
    entry: &'static Entry,
    fields: Fields<'static>,
    /// For one that takes a position. This stands for the fields `board` and `to_move`.
    position: Option<PositionInput>,
    /// For one that searches.
    engine: Option<EngineFlags>,
}

#[derive(Args)]
struct PositionInput {
    #[command(flatten)]
    flags: PositionFlags,
    #[command(flatten)]
    encoding: EncodingFlag,
}

impl AnyOperation {
    pub fn run(&self, output: &mut impl Write) -> Result<(), Error> {
        let api = Api::new(self.engine.as_ref().map_or_else(idle_engine, EngineFlags::start)?);
        let reply = |fields: &Fields<'_>| -> Result<_, Problem> {
            api.answer(self.entry.read(fields, None)?, &StopSignal::default(), None)
        };
        let Some(PositionInput { flags, encoding }) = &self.position else {
            return Ok(output.write_all(&reply(&self.fields).map_err(io::Error::other)?.body)?);
        };
        let files = Places::read(flags, *encoding)?;
        for (file, place) in each_place(&files) {
            let fields = self.fields_with(&place.game);
            output.write_all(&reply(&fields).map_err(file.blame(place))?.body)?;
        }
        Ok(())
    }

    /// Moves that flags give are played from the end of the `game`. Without any, its own are the request's.
    fn fields_with(&self, game: &Game) -> Fields<'static> {
        let mut fields = self.fields.clone();
        let gives_moves = fields.has("move") || fields.has(MOVES.name);
        let start = if gives_moves { game.position() } else { game.start() };
        fields.add(BOARD.name, Given::Text(start.to_string().into()));
        if !gives_moves && !game.turns().is_empty() {
            let names = Vec::from_iter(game.turns().iter().map(|turn| turn.action.name()));
            fields.add(MOVES.name, Given::Text(names.join(" ").into()));
        }
        fields
    }
}

fn takes_position(description: &Description) -> bool {
    description.inputs.iter().any(|field| field.name == BOARD.name)
}

fn other_inputs(description: &Description) -> impl Iterator<Item = &'static InputField> {
    description.inputs.iter().filter(|field| ![BOARD.name, TO_MOVE.name].contains(&field.name))
}

fn command_for(entry: &Entry) -> Command {
    let description = (entry.describe)();
    let mut command = Command::new(entry.name);
    if takes_position(&description) {
        command = PositionInput::augment_args(command);
    }
    command = command.args(other_inputs(&description).map(|field| flag(field.name, field.about)));
    command = command.args(description.options.iter().filter(|option| has_flag(option)).map(flag_for));
    if entry.route.searches {
        command = EngineFlags::augment_args(command);
    }
    command.about(format!("{}, and print the reply of /v1/{}", description.summary, entry.name))
}

impl Subcommand for AnyOperation {
    fn augment_subcommands(mut program: Command) -> Command {
        for entry in OPERATIONS {
            // `board.svg` and `board.png` share the command `board`.
            let stem = entry.name.split('.').next().unwrap_or_default();
            if program.find_subcommand(stem).is_none() {
                program = program.subcommand(command_for(entry));
            }
        }
        program
    }

    fn augment_subcommands_for_update(program: Command) -> Command {
        Self::augment_subcommands(program)
    }

    fn has_subcommand(name: &str) -> bool {
        OPERATIONS.iter().any(|entry| entry.name == name)
    }
}

impl FromArgMatches for AnyOperation {
    fn from_arg_matches(program: &ArgMatches) -> Result<Self, clap::Error> {
        let unknown = || clap::Error::new(ErrorKind::InvalidSubcommand);
        let (name, matches) = program.subcommand().ok_or_else(unknown)?;
        let entry = OPERATIONS.iter().find(|entry| entry.name == name).ok_or_else(unknown)?;
        let description = (entry.describe)();
        let inputs = other_inputs(&description).map(|field| field.name.to_owned());
        let options =
            description.options.iter().filter(|option| has_flag(option)).map(|option| option.name.clone());
        Ok(Self {
            entry,
            fields: fields_in(matches, inputs.chain(options)),
            position: takes_position(&description)
                .then(|| PositionInput::from_arg_matches(matches))
                .transpose()?,
            engine: entry.route.searches.then(|| EngineFlags::from_arg_matches(matches)).transpose()?,
        })
    }

    fn update_from_arg_matches(&mut self, program: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(program)?;
        Ok(())
    }
}
