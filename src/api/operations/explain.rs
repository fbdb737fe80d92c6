use serde::Deserialize;
use utoipa::ToSchema;

use crate::{
    api::{
        context::Context,
        cost::Cost,
        fields::{Fields, missing},
        inputs::{BOARD, Input, InputField, MOVES, Shape, TO_MOVE, play_move, read_move},
        operation::{Freshness, Operation, Route},
        problem::{Code, Problem},
        turn_review::{ReviewDepth, TurnReview},
        whole::TimeLimit,
    },
    rules::{Game, Move, Position, Square},
    study::Shares,
};

const DEFAULT_MS: u64 = 1000;

const MOVE: InputField = InputField {
    name: "move",
    about: "The move to explain, which is played after `moves`.",
    shape: Shape::Move,
};

/// Say how good a move is, and why
///
/// Gives one turn of a review, for any position and legal `move`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[schema(as = ExplainRequest, example = json!({"moves": "f5d6c3d3c4", "move": "g6", "depth": 10}))]
pub struct Explain {
    /// A legal square to compare the move with, in place of the best one
    #[schema(value_type = Option<String>)]
    pub against: Option<Square>,
    /// How long to search, with any wait for a thread. The default is 1000, or on the command line none with a depth
    pub time_limit_ms: Option<TimeLimit>,
    /// A fixed amount of work, from 1 to 20, which gives the same answer every time
    pub depth: Option<ReviewDepth>,
}

/// The input of [`Explain`]. It is made from a position and a move.
#[derive(Clone, Copy, Debug)]
pub struct MoveToExplain {
    position: Position,
    action: Move,
}

impl From<(Position, Move)> for MoveToExplain {
    fn from((position, action): (Position, Move)) -> Self {
        Self { position, action }
    }
}

impl Input for MoveToExplain {
    const FIELDS: &[InputField] = &[BOARD, TO_MOVE, MOVES, MOVE];

    fn read(fields: &Fields<'_>, _: Option<Vec<u8>>) -> Result<Self, Problem> {
        let position = Position::read(fields, None)?;
        let action = fields.get(MOVE.name, read_move)?;
        let action = action.ok_or_else(|| missing(MOVE.name, "the square to explain, such as \"d3\""))?;
        Ok(Self { position, action })
    }
}

impl Operation for Explain {
    const NAME: &str = "explain";
    const ROUTE: Route = Route::SEARCH;
    type Input = MoveToExplain;
    type Reply = TurnReview;

    fn cost(&self, input: &MoveToExplain) -> Cost {
        let ms = self.time_limit_ms.map_or(DEFAULT_MS, TimeLimit::get);
        Cost::of_search(input.position, self.depth.map(ReviewDepth::get), ms)
    }

    fn run(self, input: MoveToExplain, context: Context<'_>) -> Result<TurnReview, Problem> {
        let budget = context.budget_to_depth(self.depth.is_some(), self.time_limit_ms, DEFAULT_MS)?;
        let mut game = Game::new(input.position);
        play_move(input.action, &mut game).map_err(|problem| problem.in_field(MOVE.name))?;

        // A book's lines end too soon to show a reason.
        let engine = context.engine.without_books();
        let depth = self.depth.map(ReviewDepth::get);
        let review = match self.against {
            Some(rival) => {
                check_rival(&game, rival)?;
                engine.review_against(&game, rival, depth, &budget.limits)
            }
            None => engine.review_with(&game, depth, &budget.limits, |_| {}),
        };
        // The reply has no `finished`, and would pass for the one that this depth always gives.
        if self.depth.is_some() && !review.is_finished {
            return Err(
                budget.spent("before the search reached its depth; raise time_limit_ms, or lower depth")
            );
        }
        // A forced pass that was left out comes before it.
        let turn = review.turns.last().ok_or_else(Problem::internal)?;
        Ok(TurnReview::new(turn, &Shares::new(turn.before, &engine)))
    }

    fn freshness(&self, reply: &TurnReview) -> Freshness {
        match self.depth {
            Some(_) => Freshness::Repeatable,
            None if reply.exact => Freshness::Lasting,
            None => Freshness::Passing,
        }
    }
}

/// Refuses a square that could not have been played in place of the game's last move.
fn check_rival(game: &Game, rival: Square) -> Result<(), Problem> {
    let mut before = game.clone();
    before.undo();
    let mut position = before.position();
    match position.play(rival.into()) {
        Ok(_) => Ok(()),
        Err(refusal) => Err(Code::IllegalMove
            .because(refusal)
            .with_choices(position)
            .about("against")
            .in_field("against")),
    }
}
