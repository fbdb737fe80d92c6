//! The reply can be a hundred times the request, so it is never held whole.

use std::{
    io::{self, Write},
    rc::Rc,
};

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use utoipa::ToSchema;

use crate::{
    api::{
        Body, Code, Context, Cost, Input, JSON, Operation, Output, Problem, TEXT,
        inputs::{BoardField, MovesField, PositionFields, Side},
        reply::{Discs, LegalMove, State, Turn, as_text, legal_moves, turns},
        values::{missing, unexpected},
    },
    notation::{
        encoding::decode,
        judge::script::{Command, Game, Script, Step},
        watch::Watch,
    },
    rules::Position,
};

/// Run a command script
///
/// The language of UVa Online Judge problem 220: `L` lists the legal moves, `Mrc` plays row r and column c, and
/// `Q` prints the board. Give a whole `script`, or a position and `commands`. A text body is a script, and gets
/// the judge's text, or JSON with `Accept: application/json`. A script with an error gives no output.
#[derive(Deserialize, ToSchema)]
#[schema(as = ScriptRequest, example = json!({"board": "start", "commands": ["L", "M34", "Q"]}))]
pub struct RunScript {}

#[derive(Deserialize, ToSchema)]
pub struct ScriptFields {
    board: Option<BoardField>,
    to_move: Option<Side>,
    moves: Option<MovesField>,
    /// `L`, `Mrc`, and optionally `Q` as the last.
    #[schema(value_type = Option<Vec<String>>)]
    commands: Option<Vec<Value>>,
    /// The judge's input.
    script: Option<String>,
}

/// A script that has yet to be played through.
pub enum Source {
    File(Vec<u8>),
    Field(String),
    Commands(Position, Vec<Command>),
}

impl Input for Source {
    const BODY: Body = Body::JsonOrText;

    type Fields = ScriptFields;

    fn new(fields: ScriptFields, file: Option<Vec<u8>>) -> Result<Self, Problem> {
        let ScriptFields { board, to_move, moves, commands, script } = fields;
        let parts = [
            ("board", board.is_some()),
            ("to_move", to_move.is_some()),
            ("moves", moves.is_some()),
            ("commands", commands.is_some()),
        ];
        let mut extras = parts.into_iter().chain([("script", script.is_some() && file.is_some())]);
        let Some(whole) = file.map(Self::File).or(script.map(Self::Field)) else {
            let commands = commands
                .ok_or_else(|| missing("commands", "a list such as [\"L\", \"M35\"], or a whole script"))?;
            let position = Position::new(PositionFields { board, to_move, moves }, None)?;
            let read = |(index, value)| command(value).map_err(|problem| problem.in_item("commands", index));
            return Ok(Self::Commands(
                position,
                commands.iter().enumerate().map(read).collect::<Result<_, _>>()?,
            ));
        };
        match extras.find(|&(_, is_given)| is_given) {
            Some((name, _)) => Err(Code::InvalidRequest
                .because(format!("{name} cannot be given with a whole script"))
                .in_field(name)),
            None => Ok(whole),
        }
    }
}

fn command(value: &Value) -> Result<Command, Problem> {
    let text = value.as_str().ok_or_else(|| unexpected(value, "a string such as \"M35\""))?;
    text.parse().map_err(|fault| Problem::from_fault(fault, Code::InvalidScript))
}

impl Operation for RunScript {
    const NAME: &str = "script";
    type Input = Source;
    type Reply = ScriptReply;

    fn cost(&self, _: &Source) -> Cost {
        Cost::Linear
    }

    fn media_type(&self, source: &Source) -> &'static str {
        if matches!(source, Source::File(_)) { TEXT } else { JSON }
    }

    fn run(self, source: Source, context: &Context<'_>) -> Result<ScriptReply, Problem> {
        let script = Rc::new(read(source, &context.watch())?);
        Ok(ScriptReply { games: script.clone(), output: script })
    }

    fn export(reply: &ScriptReply, output: &mut Output<'_>) -> io::Result<()> {
        write!(output, "{}", reply.output)
    }
}

fn read(source: Source, watch: &Watch) -> Result<Script, Problem> {
    let from_text = |text: &str| {
        Script::read(text, watch).map_err(|error| Problem::from_line(error, Code::InvalidScript))
    };
    match source {
        Source::File(bytes) => from_text(&decode(&bytes)?),
        Source::Field(text) => from_text(&text).map_err(|problem| problem.in_field("script")),
        Source::Commands(position, commands) => {
            let mut game = Game::new(position);
            for (index, command) in commands.into_iter().enumerate() {
                game.push(command).map_err(|fault| {
                    Problem::from_fault(fault, Code::InvalidScript).in_item("commands", index)
                })?;
            }
            Ok(Script(vec![game]))
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct ScriptReply {
    #[serde(serialize_with = "as_games")]
    #[schema(value_type = Vec<ScriptGame>)]
    games: Rc<Script>,
    /// The judge's text for the whole script.
    #[serde(serialize_with = "as_text")]
    #[schema(value_type = String)]
    pub output: Rc<Script>,
}

#[derive(Serialize, ToSchema)]
struct ScriptGame<'a> {
    /// One for each command.
    #[serde(serialize_with = "as_results")]
    #[schema(value_type = Vec<CommandResult>)]
    results: &'a Game,
    r#final: State,
}

#[derive(Serialize, ToSchema)]
struct CommandResult {
    #[serde(serialize_with = "as_text")]
    #[schema(value_type = String, example = "M35")]
    command: Command,
    /// The judge's text for this command.
    #[serde(serialize_with = "as_text")]
    #[schema(value_type = String)]
    output: Step,
    /// Only for `L`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    legal_moves: Option<Vec<LegalMove>>,
    /// Only for `M`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    played: Option<Vec<Turn>>,
    /// Only for `M`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    discs: Option<Discs>,
}

fn as_games<S: Serializer>(script: &Script, serializer: S) -> Result<S::Ok, S::Error> {
    serializer
        .collect_seq(script.0.iter().map(|game| ScriptGame { results: game, r#final: game.end().into() }))
}

fn as_results<S: Serializer>(game: &Game, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(game.steps().map(|step| CommandResult {
        command: step.command,
        output: step,
        legal_moves: (step.command == Command::List).then(|| legal_moves(step.position)),
        played: step.played.map(turns),
        discs: step.played.map(|_| step.position.board.into()),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stopped_watch_ends_the_reading() {
        let file =
            || Source::File(format!("1\n{}B\n{}Q", "---WB---\n".repeat(8), "L\n".repeat(100_000)).into());
        assert!(read(file(), &Watch::default()).is_ok());
        assert!(read(file(), &Watch::new(|| true)).is_err());
    }
}
