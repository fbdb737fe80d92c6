//! Runs a judge script. The reply can be a hundred times the request, so it is never held whole.

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use super::{
    Code, Problem,
    fields::{Fields, Value, missing},
    looks_like_json,
    reply::{Discs, LegalMove, State, Turn, as_text, legal_moves, turns},
    values::for_each_item,
};
use crate::formats::{
    script::{Command, Game, Script, Step},
    watch::Watch,
};

pub const FIELDS: [&str; 4] = ["board", "to_move", "commands", "script"];

/// Reads the judge's text or its JSON form, and checks every command.
pub fn read(body: &str, options: Fields<'_>, watch: &Watch) -> Result<Script, Problem> {
    if looks_like_json(body.as_bytes()) {
        return from_fields(options.with_json(body)?, watch);
    }
    options.refuse_unknown(&[])?;
    from_text(body, watch)
}

fn from_text(text: &str, watch: &Watch) -> Result<Script, Problem> {
    Script::read(text, watch).map_err(|error| Problem::from_line(error, Code::InvalidScript))
}

/// `{script}` or `{board, to_move, commands}`.
fn from_fields(mut fields: Fields<'_>, watch: &Watch) -> Result<Script, Problem> {
    if fields.has("script") {
        fields.refuse_unknown(&["script"])?;
        let text = fields.text("script")?.unwrap_or_default();
        return from_text(&text, watch).map_err(|problem| problem.in_field("script"));
    }
    let commands = fields.take("commands");
    fields.refuse_unknown(&FIELDS)?;
    if fields.has("commands") {
        return Err(Code::InvalidRequest
            .because("commands is given twice; give it once")
            .in_field("commands"));
    }
    let commands =
        commands.ok_or_else(|| missing("commands", "a list such as [\"L\", \"M35\"], or a whole script"))?;
    let mut game = Game::new(fields.position()?);
    let push = |item: &Value<'_>| {
        let text = item.text().ok_or_else(|| item.unexpected("a command", "a string such as \"M35\""))?;
        watch.count(text.len());
        if watch.has_stopped() {
            return Err(Problem::shutting_down());
        }
        game.push(&text).map_err(|fault| Problem::from_fault(fault, Code::InvalidScript))
    };
    for_each_item("commands", &commands, push).map_err(|problem| problem.in_field("commands"))?;
    Ok(Script(vec![game]))
}

#[derive(Serialize, ToSchema)]
pub struct ScriptReply<'a> {
    #[serde(serialize_with = "as_games")]
    #[schema(value_type = Vec<ScriptGame>)]
    games: &'a [Game],
    /// The judge's text for the whole script.
    #[serde(serialize_with = "as_text")]
    #[schema(value_type = String)]
    output: &'a Script,
}

impl<'a> ScriptReply<'a> {
    pub fn new(script: &'a Script) -> Self {
        Self { games: &script.0, output: script }
    }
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

fn as_games<S: Serializer>(games: &[Game], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(games.iter().map(|game| ScriptGame { results: game, r#final: game.end().into() }))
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
    fn a_stopped_watch_ends_the_reading_of_either_form() {
        let text = format!("1\n{}B\n{}Q", "---WB---\n".repeat(8), "L\n".repeat(100_000));
        let json = format!(r#"{{"board": "start", "commands": [{}"Q"]}}"#, r#""L","#.repeat(100_000));
        for body in [text, json] {
            assert!(read(&body, Fields::default(), &Watch::default()).is_ok());
            assert!(read(&body, Fields::default(), &Watch::new(|| true)).is_err());
        }
    }
}
