use std::{io, sync::Arc};

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

use crate::{
    api::{
        context::Context,
        cost::{BRIEF_PLIES, Cost, Length},
        inputs::{Games, Replayer},
        operation::{Operation, Route},
        output::{JSON, Output, RecordOutput, TEXT, as_object, as_text_or_null},
        problem::{Code, Problem},
        state::{Setup, State},
        turn_review::{ReviewDepth, TurnReview},
        whole::{GameNumber, TimeLimit, Whole},
    },
    explorer::opening_of,
    notation::{Encoding, Format, Record},
    rules::{Color, Game, Position},
    search,
    study::Shares,
};

const DEFAULT_MS: u64 = 10_000;

/// In moves. Passes do not count.
pub type Skip = Whole<usize, 0, 64>;

/// Review one game
///
/// Compares every turn with the best move: proven as far back from the end as the time limit allows, and
/// estimated before that. Each turn's `score` is minus the next one's `best_score`, so the losses add up to the
/// result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[schema(as = ReviewRequest, example = json!({"record": "d3c3b3d2e1d6d7e3f4", "time_limit_ms": 200}))]
pub struct Review {
    /// Which game, from 1, if the file holds several
    pub game: Option<GameNumber>,
    /// For the whole game. The default is 10000, or on the command line none with a depth
    pub time_limit_ms: Option<TimeLimit>,
    /// A fixed amount of work, from 1 to 20, which gives the same review every time
    pub depth: Option<ReviewDepth>,
    /// Leave out this many first moves, as for a preset opening. The default is its tag Preset, or 8 for an XOT game
    pub skip: Option<Skip>,
    /// Whether the values of the opening may come from the opening book. The default is true, unless there is a depth
    pub book: Option<bool>,
    /// pgn, ggf and sgf give the game with its scores and better moves
    pub output: Option<RecordOutput>,
}

/// A game, turn by turn.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ReviewReply {
    /// After any moves that were skipped.
    pub start: Setup,
    /// One for each move and pass, in playing order.
    pub turns: Vec<TurnReview>,
    /// Over all those turns.
    pub loss: Losses,
    /// Over all those turns.
    pub accuracy: Accuracies,
    /// Whether every turn is proven, and so the totals too.
    pub exact: bool,
    /// Whether more time would have changed nothing: the `depth` was reached, or every turn is proven.
    pub finished: bool,
    /// Where the record ends.
    pub r#final: State,
    /// That of the record, as for `/v1/replay`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_text_or_null")]
    #[schema(value_type = Option<String>, nullable = false)]
    pub encoding: Option<Encoding>,
    /// The last named position that the game passed through.
    #[schema(required)]
    pub opening: Option<&'static str>,
    /// What else the record says, under its own names.
    #[serde(rename = "tags", serialize_with = "as_tags")]
    #[schema(value_type = std::collections::BTreeMap<String, String>)]
    record: Arc<Record>,
    #[serde(skip)]
    review: search::Review,
}

/// From 0 to 100: how well each player kept the chances of winning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Accuracies {
    pub black: f64,
    pub white: f64,
}

/// The discs that each player lost over the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Losses {
    pub black: i32,
    pub white: i32,
}

impl Operation for Review {
    const NAME: &str = "review";
    const ROUTE: Route = Route { searches: true, media_types: &[JSON, TEXT], ..Route::GAMES };
    type Input = Games;
    type Reply = ReviewReply;

    fn cost(&self, _: &Games) -> Cost {
        if self.depth.is_some_and(|depth| depth.get() <= BRIEF_PLIES) {
            return Cost::Search(Length::Usual);
        }
        Cost::Search(Length::of_time(self.time_limit_ms.map_or(DEFAULT_MS, TimeLimit::get)))
    }

    fn media_type(&self, _: &Games) -> &'static str {
        self.output.map_or(JSON, RecordOutput::media_type)
    }

    fn run(self, games: Games, context: Context<'_>) -> Result<ReviewReply, Problem> {
        self.review(games, context, None)
    }

    fn run_live(
        self,
        games: Games,
        context: Context<'_>,
        progress: &dyn Fn(&ReviewReply),
    ) -> Result<ReviewReply, Problem> {
        self.review(games, context, Some(progress))
    }

    fn export(&self, reply: &ReviewReply, output: &mut Output<'_>) -> io::Result<()> {
        self.file_format().unwrap_or(Format::Pgn).write([reply.annotated()], output)
    }
}

impl Review {
    /// Refuses options that fit no game.
    pub(crate) fn check(self) -> Result<(), Problem> {
        if matches!(self.output, Some(RecordOutput::Transcript | RecordOutput::Tree)) {
            let detail = "output: a transcript or a tree has no room for scores; use json, pgn, ggf or sgf";
            return Err(Code::InvalidRequest.because(detail).in_field("output"));
        }
        Ok(())
    }

    fn file_format(self) -> Option<Format> {
        self.output.and_then(RecordOutput::format)
    }

    fn review(
        self,
        games: Games,
        context: Context<'_>,
        progress: Option<&dyn Fn(&ReviewReply)>,
    ) -> Result<ReviewReply, Problem> {
        self.check()?;
        let budget = context.budget_to_depth(self.depth.is_some(), self.time_limit_ms, DEFAULT_MS)?;
        let encoding = games.encoding();
        let number = self.game.map(GameNumber::get);
        let record = Arc::new(budget.read(|watch| Replayer::new(games, watch.clone()).choose(number))?);
        let game = without_first(self.skip.map_or_else(|| record.preset(), Skip::get), &record.game)?;

        let shares = Vec::from_iter(game.positions().map(|position| Shares::new(position, context.engine)));
        let reply = |review| ReviewReply::new(&record, encoding, &game, &shares, review);
        let report = |so_far: &search::Review| {
            if let Some(progress) = progress {
                progress(&reply(so_far.clone()));
            }
        };
        let depth = self.depth.map(ReviewDepth::get);
        let review = context.engine_with(self.book).review_with(&game, depth, &budget.limits, report);

        // A file has no `finished`, and would pass for the review that this depth always gives.
        if self.file_format().is_some() && depth.is_some() && !review.is_finished {
            return Err(
                budget.spent("before the review reached its depth; raise time_limit_ms, or lower depth")
            );
        }
        Ok(reply(review))
    }
}

/// On the way to one of the game's positions. Passes do not count.
fn moves_made(game: &Game, position: Position) -> usize {
    game.start().board.empties().len() - position.board.empties().len()
}

fn without_first(moves: usize, game: &Game) -> Result<Game, Problem> {
    let mut positions = game.positions().enumerate();
    let Some((skipped, start)) = positions.find(|&(_, position)| moves_made(game, position) == moves) else {
        let all = moves_made(game, game.position());
        let detail = format!("skip: the game has only {all} moves, so {moves} cannot be left out");
        return Err(Code::InvalidRequest.because(detail).in_field("skip"));
    };
    let mut rest = Game::new(start);
    for turn in &game.turns()[skipped..] {
        rest.play(turn.action).map_err(|_| Problem::internal())?;
    }
    Ok(rest)
}

impl ReviewReply {
    /// `game` is the part of the record that was reviewed, and `shares` are those of its positions.
    fn new(
        record: &Arc<Record>,
        encoding: Option<Encoding>,
        game: &Game,
        shares: &[Shares],
        review: search::Review,
    ) -> Self {
        let accuracy = |player| (10.0 * review.accuracy(player)).round() / 10.0;
        Self {
            start: game.start().into(),
            turns: review
                .turns
                .iter()
                .zip(shares)
                .map(|(turn, shares)| TurnReview::new(turn, shares))
                .collect(),
            loss: Losses { black: review.loss(Color::Black), white: review.loss(Color::White) },
            accuracy: Accuracies { black: accuracy(Color::Black), white: accuracy(Color::White) },
            exact: review.is_exact(),
            finished: review.is_finished,
            r#final: game.position().into(),
            encoding,
            opening: opening_of(&record.game),
            record: Arc::clone(record),
            review,
        }
    }

    /// The whole game, with its tags.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// What the engine found, as [`study`](crate::study) takes it.
    pub fn review(&self) -> &search::Review {
        &self.review
    }

    /// The record with a note on each turn that was reviewed, for a file.
    pub fn annotated(&self) -> Record {
        let mut record = self.record().clone();
        record.notes = vec![None; record.game.turns().len() - self.turns.len()];
        record.notes.extend(self.turns.iter().map(|turn| Some(turn.note())));
        record
    }
}

fn as_tags<S: Serializer>(record: &Arc<Record>, serializer: S) -> Result<S::Ok, S::Error> {
    as_object(&record.tags, serializer)
}
