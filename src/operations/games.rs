//! Game records: replaying a file of them, and reviewing one.

use std::time::Duration;

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use super::{
    Code, Problem, Runner, TimeLimits,
    fields::Fields,
    reply::{Player, Setup, State},
};
use crate::{
    formats::{
        records::{Format, Game, GameError, Records},
        text,
    },
    search::ReviewedTurn,
};

pub const REPLAY_FIELDS: [&str; 2] = ["record", "format"];
pub const REVIEW_FIELDS: [&str; 4] = ["record", "format", "game", "time_limit_ms"];

/// Calls `then` with the records in `body`, which is a file or JSON with the file as `record`, and with
/// the options from that JSON added to `options`.
pub fn with_records<T, E: From<Problem>>(
    body: &[u8],
    options: Fields<'_>,
    known: &[&str],
    then: impl FnOnce(Records<'_>, &Fields<'_>) -> Result<T, E>,
) -> Result<T, E> {
    let json = text::decode_or_latin1(body).ok().filter(|text| may_hold_record_field(text));
    let with_json = json.as_deref().map(|json| options.clone().with_json(json)).transpose()?;
    let fields = with_json.filter(|fields| fields.has("record")).unwrap_or(options);
    fields.refuse_unknown(known)?;
    let record = fields.text("record")?;
    let format = fields.choice("format", "transcript, pgn, ggf, sgf, wthor or othello_quest")?;
    let records = Records::open(record.as_deref().map_or(body, str::as_bytes), format).map_err(|error| {
        if error.is_encoding() { Code::MalformedRequest } else { Code::InvalidGame }.because(error)
    })?;
    then(records, &fields)
}

/// Other JSON, and a PGN that opens with a comment, are records themselves.
fn may_hold_record_field(text: &str) -> bool {
    text.trim_start_matches(text::is_blank).starts_with('{') && text.contains("\"record\"")
}

impl From<GameError> for Problem {
    fn from(error: GameError) -> Self {
        let mut problem = Code::InvalidGame.because(&error);
        (problem.context.line_number, problem.context.index) = (error.line_number, error.index);
        match error.illegal {
            _ if error.is_long_tag() => problem.past_limit("max_tag_bytes"),
            Some((position, _)) => problem.with_choices(position),
            None => problem,
        }
    }
}

fn no_game() -> Problem {
    Code::InvalidGame.because(
        "no game was found; expected moves such as f5d6c3, or a PGN, GGF, SGF, WTHOR or Othello Quest file \
 (links are not read)",
    )
}

#[derive(Serialize, ToSchema)]
pub struct ReplayReply<'a> {
    pub format: Format,
    /// In the order of the file.
    #[serde(serialize_with = "as_games")]
    #[schema(value_type = Vec<GameOrError>)]
    games: &'a Records<'a>,
}

impl<'a> ReplayReply<'a> {
    /// The games are replayed as the reply is written. This only makes sure that one is usable.
    pub fn new(records: &'a Records<'a>) -> Result<Self, Problem> {
        if records.games().any(|game| game.is_ok()) {
            return Ok(Self { format: records.format(), games: records });
        }
        Err(records.games().find_map(Result::err).map_or_else(no_game, Problem::from))
    }
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum GameOrError {
    Game(ReplayedGame),
    Error(FailedGame),
}

#[derive(Serialize, ToSchema)]
struct ReplayedGame {
    start: Setup,
    /// The squares played, with passes left out.
    #[schema(example = "f5d6c3")]
    transcript: String,
    r#final: State,
    /// What else the record says, under its own names.
    #[serde(serialize_with = "as_object")]
    #[schema(value_type = std::collections::BTreeMap<String, String>)]
    tags: Vec<(String, String)>,
}

/// A game that cannot be replayed.
#[derive(Serialize, ToSchema)]
struct FailedGame {
    error: Problem,
}

fn as_games<S: Serializer>(records: &Records<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(records.games().map(|game| match game {
        Ok(game) => GameOrError::Game(ReplayedGame {
            start: game.start.into(),
            transcript: game.transcript(),
            r#final: game.end.into(),
            tags: game.tags,
        }),
        Err(error) => GameOrError::Error(FailedGame { error: error.into() }),
    }))
}

fn as_object<S: Serializer>(pairs: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

/// The game that the field `game` names, or the only one.
pub fn choose_game(records: &Records<'_>, fields: &Fields<'_>) -> Result<Game, Problem> {
    let number = fields.number("game", 1..=u32::MAX)?;
    let mut games = records.games();
    match games.nth(number.map_or(0, |number| number as usize - 1)) {
        Some(game) if number.is_some() || games.next().is_none() => Ok(game?),
        _ => Err(match records.games().count() {
            0 => no_game(),
            1 => Code::InvalidRequest
                .because("the record holds one game, so game can only be 1")
                .in_field("game"),
            count => Code::InvalidRequest
                .because(format!("the record holds {count} games; choose one with game, from 1 to {count}"))
                .in_field("game"),
        }),
    }
}

pub struct Review {
    game: Game,
    time: Duration,
}

#[derive(Serialize, ToSchema)]
pub struct ReviewReply {
    pub start: Setup,
    /// One for each move and pass, in playing order.
    pub turns: Vec<TurnReview>,
    pub loss: Losses,
    pub r#final: State,
}

/// Both scores are final disc differences for `player`.
#[derive(Serialize, ToSchema)]
pub struct TurnReview {
    pub player: Player,
    /// A square, or `pass`.
    pub r#move: &'static str,
    /// After the move that was played.
    pub score: i32,
    /// The move that was played, if none is better.
    pub best_move: &'static str,
    pub best_score: i32,
    /// `best_score` less `score`; never negative.
    pub loss: i32,
    /// Whether both scores are proven.
    pub exact: bool,
}

/// The discs that each player lost over the game.
#[derive(Serialize, ToSchema)]
pub struct Losses {
    pub black: i32,
    pub white: i32,
}

impl Review {
    /// Comes before [`read`](Self::read), since finding the game counts against it.
    pub fn time_limit(fields: &Fields<'_>, times: TimeLimits) -> Result<Duration, Problem> {
        times.read(fields, TimeLimits::DEFAULT_MS)
    }

    pub fn read(records: &Records<'_>, fields: &Fields<'_>, time: Duration) -> Result<Self, Problem> {
        Ok(Self { time, game: choose_game(records, fields)? })
    }

    pub fn run(&self, runner: &mut Runner) -> ReviewReply {
        let Game { start, end, .. } = self.game;
        let describe = |reviewed: ReviewedTurn| TurnReview {
            player: reviewed.turn.player.into(),
            r#move: reviewed.turn.action.name(),
            score: reviewed.score,
            best_move: reviewed.best_move.name(),
            best_score: reviewed.best_score,
            loss: reviewed.best_score - reviewed.score,
            exact: reviewed.exact,
        };
        let reviewed = runner.searcher.review(start, &self.game.turns, &runner.limits(self.time));
        let turns: Vec<_> = reviewed.into_iter().map(describe).collect();
        let total = |player| turns.iter().filter(|turn| turn.player == player).map(|turn| turn.loss).sum();
        let loss = Losses { black: total(Player::Black), white: total(Player::White) };
        ReviewReply { start: start.into(), turns, loss, r#final: end.into() }
    }
}
