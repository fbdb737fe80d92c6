use clap::Args;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::{
    api::{
        Context, Cost, Operation, Problem, TimeLimit,
        inputs::chosen_game,
        reply::{Player, Setup, State},
        values::Whole,
    },
    notation::Records,
    rules::Color,
    search::ReviewedTurn,
};

type GameNumber = Whole<1>;

/// Review one game
///
/// Compares every turn with the best move: proven as far back from the end as the time limit allows, and
/// estimated before that.
#[derive(Default, PartialEq, Deserialize, ToSchema, Args)]
#[schema(as = ReviewRequest)]
pub struct Review {
    /// Which game, from 1, if the file holds several
    #[arg(long, value_name = "N")]
    game: Option<GameNumber>,
    /// For the whole game. The default is 10000
    #[arg(long, value_name = "N")]
    time_limit_ms: Option<TimeLimit>,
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

impl Operation for Review {
    const NAME: &str = "review";
    type Input = Records<'static>;
    type Reply = ReviewReply;

    fn example() -> Value {
        json!({"record": "d3c3b3d2e1d6d7e3f4", "time_limit_ms": 200})
    }

    fn cost(&self) -> Cost {
        Cost::Search
    }

    fn run(self, records: Records<'static>, context: &Context<'_>) -> Result<ReviewReply, Problem> {
        let budget = context.budget(self.time_limit_ms, 10_000)?;
        let game =
            budget.read(move |watch| chosen_game(&records, self.game.map(|number| number.0), watch))?.game;
        let review = context.engine.review(&game, &budget.limits);
        Ok(ReviewReply {
            start: game.start().into(),
            turns: review.turns.iter().map(TurnReview::from).collect(),
            loss: Losses { black: review.loss(Color::Black), white: review.loss(Color::White) },
            r#final: game.position().into(),
        })
    }
}

impl From<&ReviewedTurn> for TurnReview {
    fn from(reviewed: &ReviewedTurn) -> Self {
        Self {
            player: reviewed.turn.player.into(),
            r#move: reviewed.turn.action.name(),
            score: reviewed.score,
            best_move: reviewed.best_move.name(),
            best_score: reviewed.best_score,
            loss: reviewed.loss(),
            exact: reviewed.exact,
        }
    }
}
