use std::io;

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

use crate::{
    api::{
        Code, Context, Cost, JSON, Length, Operation, Output, Problem,
        context::Budget,
        inputs::chosen_game,
        reply::{Setup, State, as_object, as_text, names},
        values::{RecordOutput, TimeLimit, Whole},
    },
    explorer::{has_words, opening_of},
    notation::{Encoding, Format, Note, Record, Records, text::is_one_of},
    rules::{Color, Game, Position},
    search::{self, Judgement, ReviewedTurn, Source},
};

type GameNumber = Whole<1>;
type Depth = Whole<1, 20>;
type Skip = Whole<0, 64>;

/// Review one game
///
/// Compares every turn with the best move: proven as far back from the end as the time limit allows, and
/// estimated before that. Each turn's `score` is minus the next one's `best_score`, so the losses add up to the
/// result.
#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[schema(as = ReviewRequest, example = json!({"record": "d3c3b3d2e1d6d7e3f4", "time_limit_ms": 200}))]
pub struct Review {
    /// Which game, from 1, if the file holds several
    pub game: Option<GameNumber>,
    /// For the whole game. The default is 10000, or on the command line none with a depth
    pub time_limit_ms: Option<TimeLimit>,
    /// A fixed amount of work, from 1 to 20, which gives the same review every time
    pub depth: Option<Depth>,
    /// Leave out this many first moves, as for a preset opening. The default is 8 for an XOT game, and else 0
    skip: Option<Skip>,
    /// Whether the values of the opening may come from the opening book. The default is true, unless there is a depth
    book: Option<bool>,
    /// pgn, ggf and sgf give the game with its scores and better moves
    pub output: Option<RecordOutput>,
}

#[derive(Serialize, ToSchema)]
pub struct ReviewReply {
    /// After any moves that were skipped.
    pub start: Setup,
    /// One for each move and pass, in playing order.
    pub turns: Vec<TurnReview>,
    pub loss: Losses,
    pub accuracy: Accuracies,
    /// Whether every turn is proven, and so the totals too.
    pub exact: bool,
    /// Whether more time would have changed nothing: the `depth` was reached, or every turn is proven.
    pub finished: bool,
    pub r#final: State,
    /// That of the record, as for `/v1/replay`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    encoding: Option<&'static str>,
    /// The last named position that the game passed through.
    #[schema(required)]
    pub opening: Option<&'static str>,
    /// What else the record says, under its own names.
    #[serde(rename = "tags", serialize_with = "as_tags")]
    #[schema(value_type = std::collections::BTreeMap<String, String>)]
    pub record: Record,
    #[cfg(feature = "server")]
    #[serde(skip)]
    pub review: search::Review,
    #[serde(skip)]
    output: Option<Format>,
}

/// Both scores are final disc differences for `player`.
#[derive(Serialize, ToSchema)]
pub struct TurnReview {
    pub player: Color,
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
    /// `best`, `good`, `inaccuracy`, `mistake` or `blunder`, by how far the chances of winning fell.
    #[serde(serialize_with = "as_text")]
    #[schema(value_type = String, example = "best")]
    pub judgement: Judgement,
    /// How many moves ahead the other moves were searched.
    pub depth: u32,
    /// Where the values of the other moves come from.
    pub source: Source,
    /// The expected play, starting with `best_move`.
    pub line: Vec<&'static str>,
}

/// From 0 to 100: how well each player kept the chances of winning.
#[derive(Serialize, ToSchema)]
pub struct Accuracies {
    pub black: f64,
    pub white: f64,
}

/// The discs that each player lost over the game.
#[derive(Serialize, ToSchema)]
pub struct Losses {
    pub black: i32,
    pub white: i32,
}

impl Operation for Review {
    const NAME: &str = "review";
    type Input = Records<'static>;
    type Reply = ReviewReply;

    fn cost(&self, _: &Records<'static>) -> Cost {
        Cost::Search(if self.time_limit_ms.is_some_and(|time| time.0 <= 1000) {
            Length::Usual
        } else {
            Length::Long
        })
    }

    fn media_type(&self, _: &Records<'static>) -> &'static str {
        self.output.map_or(JSON, RecordOutput::media_type)
    }

    fn run(self, records: Records<'static>, context: &Context<'_>) -> Result<ReviewReply, Problem> {
        self.check()?;
        let encoding = records.encoding().map(Encoding::name);
        let choose = move |watch: &_| chosen_game(&records, self.game.map(|number| number.0), watch);
        Ok(ReviewReply { encoding, ..self.of(self.budget(context)?.read(choose)?, context)? })
    }

    fn export(reply: &ReviewReply, output: &mut Output<'_>) -> io::Result<()> {
        reply.output.unwrap_or(Format::Pgn).write([reply.annotated()], output)
    }
}

impl Review {
    /// Refuses options that fit no game.
    pub fn check(self) -> Result<(), Problem> {
        if self.output == Some(RecordOutput::Transcript) {
            let detail = "output: a transcript has no room for scores; use json, pgn, ggf or sgf";
            return Err(Code::InvalidRequest.because(detail).in_field("output"));
        }
        Ok(())
    }

    pub fn of(self, record: Record, context: &Context<'_>) -> Result<ReviewReply, Problem> {
        let game =
            without_first(self.skip.map_or(preset_moves(&record), |skip| skip.0 as usize), &record.game)?;
        let budget = self.budget(context)?;
        let (depth, reply) =
            (self.depth.map(|depth| depth.0 as u32), |review| ReviewReply::new(&record, &game, review));
        let review = context
            .engine_with(self.book)
            .review_with(&game, depth, &budget.limits, |so_far| context.report(|| reply(so_far.clone())));
        let output = self.output.and_then(RecordOutput::format);
        // A file has no `finished`, and would pass for the review that this depth always gives.
        if output.is_some() && self.depth.is_some() && !review.is_finished {
            return Err(
                budget.spent("before the review reached its depth; raise time_limit_ms, or lower depth")
            );
        }
        Ok(ReviewReply { output, ..reply(review) })
    }

    fn budget(self, context: &Context<'_>) -> Result<Budget, Problem> {
        context.budget_to_depth(self.depth, self.time_limit_ms, 10_000)
    }
}

/// An XOT game starts with eight moves that its players did not choose.
fn preset_moves(record: &Record) -> usize {
    let says_so = |(name, value): &(String, String)| {
        is_one_of(name, &["Variant", "Event", "EV", "TY", "RU", "Type", "Opening", "Title"])
            && has_words(value, "xot")
            || name.eq_ignore_ascii_case("xot") && is_one_of(value, &["1", "true", "yes"])
    };
    let moves = record.game.turns().iter().filter_map(|turn| turn.action.square()).count();
    if record.game.start() == Position::START && record.tags.iter().any(says_so) { moves.min(8) } else { 0 }
}

/// Passes do not count as `moves`.
fn without_first(moves: usize, game: &Game) -> Result<Game, Problem> {
    let discs_placed =
        |position: &Position| game.start().board.empties().len() - position.board.empties().len();
    let (skipped, start) =
        game.positions().enumerate().find(|(_, position)| discs_placed(position) == moves).ok_or_else(
            || {
                let detail = format!(
                    "skip: the game has only {} moves, so {moves} cannot be left out",
                    discs_placed(&game.position())
                );
                Code::InvalidRequest.because(detail).in_field("skip")
            },
        )?;
    let mut rest = Game::new(start);
    game.turns()[skipped..]
        .iter()
        .try_for_each(|turn| rest.play(turn.action).map(drop))
        .map_err(|_| Problem::internal())?;
    Ok(rest)
}

impl ReviewReply {
    /// `game` is the part of the record that was reviewed.
    fn new(record: &Record, game: &Game, review: search::Review) -> Self {
        let accuracy = |player| (10.0 * review.accuracy(player)).round() / 10.0;
        Self {
            start: game.start().into(),
            turns: review.turns.iter().map(TurnReview::from).collect(),
            loss: Losses { black: review.loss(Color::Black), white: review.loss(Color::White) },
            accuracy: Accuracies { black: accuracy(Color::Black), white: accuracy(Color::White) },
            exact: review.is_exact(),
            finished: review.is_finished,
            r#final: game.position().into(),
            encoding: None,
            opening: opening_of(&record.game),
            record: record.clone(),
            #[cfg(feature = "server")]
            review,
            output: None,
        }
    }

    /// The game with a note on each turn that was reviewed.
    pub fn annotated(&self) -> Record {
        let mut record = self.record.clone();
        record.notes = vec![None; record.game.turns().len() - self.turns.len()];
        record.notes.extend(self.turns.iter().map(|turn| Some(turn.note())));
        record
    }
}

impl TurnReview {
    fn note(&self) -> Note {
        let Self { score, best_score, judgement, line, .. } = self;
        let remark =
            format!("{judgement}; better is {} for {best_score:+}", line[..line.len().min(6)].join(" "));
        Note::new(*score, if self.loss > 0 { &remark } else { "" })
    }
}

fn as_tags<S: Serializer>(record: &Record, serializer: S) -> Result<S::Ok, S::Error> {
    as_object(&record.tags, serializer)
}

impl From<&ReviewedTurn> for TurnReview {
    fn from(reviewed: &ReviewedTurn) -> Self {
        Self {
            player: reviewed.turn.player,
            r#move: reviewed.turn.action.name(),
            score: reviewed.score,
            best_move: reviewed.best_move.name(),
            best_score: reviewed.best_score,
            loss: reviewed.loss(),
            exact: reviewed.exact,
            judgement: reviewed.judgement(),
            depth: reviewed.depth,
            source: reviewed.source,
            line: names(&reviewed.line),
        }
    }
}
