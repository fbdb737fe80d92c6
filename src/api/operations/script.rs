//! The reply can be a hundred times the request, so it is never held whole.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::Arc,
};

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

use crate::{
    api::{
        context::Context,
        cost::Cost,
        fields::{Fields, Given, missing},
        inputs::{BOARD, Body, Input, InputField, MOVES, Shape, TO_MOVE},
        operation::{Operation, Route},
        output::{JSON, Output, TEXT, as_text},
        problem::{Code, Problem},
        state::{Discs, LegalMove, State, Turn, legal_moves, turns},
    },
    notation::{
        contest::script::{self, Command, Step},
        encoding::decode,
        watch::Watch,
    },
    rules::Position,
};

const EXAMPLE: &str =
    "1\n--------\n--------\n--------\n---WB---\n---BW---\n--------\n--------\n--------\nB\nL\nM34\nQ\n";

const COMMANDS: InputField = InputField {
    name: "commands",
    about: "`L`, `Mrc`, and optionally `Q` as the last.",
    shape: Shape::Strings,
};
const SCRIPT: InputField = InputField { name: "script", about: "The judge's input.", shape: Shape::File };

/// Run a command script
///
/// The language of UVa Online Judge problem 220: `L` lists the legal moves, `Mrc` plays row r and column c, and
/// `Q` prints the board. Give a whole `script`, or a position and `commands`. A text body is a script, and gets
/// the judge's text, or JSON with `Accept: application/json`. A script with an error gives no output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[schema(as = ScriptRequest, example = json!({"board": "start", "commands": ["L", "M34", "Q"]}))]
pub struct RunScript {}

/// The input of [`RunScript`]. It is made from the judge's input, as text or bytes, or with [`Script::new`].
#[derive(Clone, Debug)]
pub struct Script(Source);

#[derive(Clone, Debug)]
enum Source {
    File(Vec<u8>),
    Field(String),
    Commands(Position, Vec<String>),
}

impl Script {
    /// One game, with `commands` such as `L` and `M35`.
    pub fn new(start: Position, commands: impl IntoIterator<Item: Into<String>>) -> Self {
        Self(Source::Commands(start, commands.into_iter().map(Into::into).collect()))
    }

    fn play(self, watch: &Watch) -> Result<script::Script, Problem> {
        let from_text = |text: &str| {
            script::Script::read(text, watch).map_err(|error| Problem::from_line(error, Code::InvalidScript))
        };
        match self.0 {
            Source::File(bytes) => from_text(&decode(&bytes)?),
            Source::Field(text) => from_text(&text).map_err(|problem| problem.in_field(SCRIPT.name)),
            Source::Commands(start, commands) => from_commands(start, &commands),
        }
    }
}

fn from_commands(start: Position, commands: &[String]) -> Result<script::Script, Problem> {
    let mut game = script::Game::new(start);
    for (index, text) in commands.iter().enumerate() {
        text.parse().and_then(|command| game.push(command)).map_err(|fault| {
            Problem::from_fault(fault, Code::InvalidScript)
                .in_item(COMMANDS.name, index)
                .in_field(COMMANDS.name)
        })?;
    }
    Ok(script::Script(vec![game]))
}

impl From<Vec<u8>> for Script {
    fn from(file: Vec<u8>) -> Self {
        Self(Source::File(file))
    }
}

impl From<&str> for Script {
    fn from(text: &str) -> Self {
        Vec::from(text).into()
    }
}

impl Input for Script {
    const BODY: Body = Body::JsonOrText;
    const FIELDS: &[InputField] = &[BOARD, TO_MOVE, MOVES, COMMANDS, SCRIPT];

    fn read(fields: &Fields<'_>, file: Option<Vec<u8>>) -> Result<Self, Problem> {
        let refuse_any = |parts: &[InputField]| match parts.iter().find(|part| fields.has(part.name)) {
            Some(InputField { name, .. }) => Err(Code::InvalidRequest
                .because(format!("{name} cannot be given with a whole script"))
                .in_field(name)),
            None => Ok(()),
        };
        if let Some(file) = file {
            refuse_any(Self::FIELDS)?;
            return Ok(file.into());
        }
        if let Some(text) = fields.parse(SCRIPT.name)? {
            refuse_any(&[BOARD, TO_MOVE, MOVES, COMMANDS])?;
            return Ok(Self(Source::Field(text)));
        }
        let Some(commands) = fields.get(COMMANDS.name, read_commands)? else {
            return Err(missing(COMMANDS.name, "a list such as [\"L\", \"M35\"], or a whole script"));
        };
        Ok(Self::new(Position::read(fields, None)?, commands))
    }
}

fn read_commands(value: &Given<'_>) -> Result<Vec<String>, Problem> {
    let items = value
        .items()
        .ok_or_else(|| value.unexpected("a list such as [\"L\", \"M35\"]").about(COMMANDS.name))?;
    let read = |(index, item): (usize, &Given<'_>)| match item.string() {
        Some(text) => Ok(text.into_owned()),
        None => Err(item.unexpected("a string such as \"M35\"").in_item(COMMANDS.name, index)),
    };
    items.iter().enumerate().map(read).collect()
}

impl Operation for RunScript {
    const NAME: &str = "script";
    const ROUTE: Route = Route { id: Some("run_script"), text_example: Some(EXAMPLE), ..Route::RULES };
    type Input = Script;
    type Reply = ScriptReply;

    fn cost(&self, _: &Script) -> Cost {
        Cost::Linear
    }

    fn media_type(&self, Script(source): &Script) -> &'static str {
        if matches!(source, Source::File(_)) { TEXT } else { JSON }
    }

    fn run(self, script: Script, context: Context<'_>) -> Result<ScriptReply, Problem> {
        let played = Arc::new(script.play(&context.watch())?);
        Ok(ScriptReply { games: Arc::clone(&played), output: played })
    }

    fn export(&self, reply: &ScriptReply, output: &mut Output<'_>) -> io::Result<()> {
        write!(output, "{}", reply.output())
    }
}

/// What a script printed.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ScriptReply {
    #[serde(serialize_with = "as_games")]
    #[schema(value_type = Vec<ScriptGame>)]
    games: Arc<script::Script>,
    /// The judge's text for the whole script.
    #[serde(serialize_with = "as_text")]
    #[schema(value_type = String)]
    output: Arc<script::Script>,
}

/// One game of a script.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ScriptGame<'a> {
    /// One for each command.
    #[serde(serialize_with = "as_results")]
    #[schema(value_type = Vec<CommandResult>)]
    results: &'a script::Game,
    /// After the last command.
    pub r#final: State,
}

/// What one command did.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CommandResult {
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
    pub legal_moves: Option<Vec<LegalMove>>,
    /// Only for `M`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub played: Option<Vec<Turn>>,
    /// Only for `M`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub discs: Option<Discs>,
}

impl ScriptReply {
    #[cfg(feature = "server")]
    pub(crate) fn script(&self) -> &script::Script {
        &self.games
    }

    /// The judge's text for the whole script.
    pub fn output(&self) -> impl Display {
        &self.output
    }

    /// In the order of the script.
    pub fn games(&self) -> impl Iterator<Item = ScriptGame<'_>> {
        self.games.0.iter().map(ScriptGame::new)
    }
}

impl<'a> ScriptGame<'a> {
    fn new(game: &'a script::Game) -> Self {
        Self { results: game, r#final: game.end().into() }
    }

    /// One for each command.
    pub fn results(&self) -> impl Iterator<Item = CommandResult> {
        self.results.steps().map(CommandResult::new)
    }
}

impl CommandResult {
    fn new(step: Step) -> Self {
        Self {
            command: step.command,
            output: step,
            legal_moves: (step.command == Command::List).then(|| legal_moves(step.position)),
            played: step.played.map(turns),
            discs: step.played.map(|_| step.position.board.into()),
        }
    }

    /// Such as `M35`.
    pub fn command(&self) -> impl Display {
        self.command
    }

    /// The judge's text for this command.
    pub fn output(&self) -> impl Display {
        self.output
    }
}

fn as_games<S: Serializer>(script: &script::Script, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(script.0.iter().map(ScriptGame::new))
}

fn as_results<S: Serializer>(game: &script::Game, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(game.steps().map(CommandResult::new))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stopped_watch_ends_the_reading() {
        let text = format!("1\n{}B\n{}Q", "---WB---\n".repeat(8), "L\n".repeat(100_000));
        assert!(Script::from(&*text).play(&Watch::default()).is_ok());
        assert!(Script::from(&*text).play(&Watch::new(|| true)).is_err());
    }
}
