use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    api::{
        context::Context,
        fields::{Fields, missing},
        inputs::{BOARD, Input, InputField, MOVES, Shape, TO_MOVE, play_move, read_move},
        operation::{Operation, Route},
        problem::{Code, Problem},
        state::{State, Turn, turns},
    },
    rules::{Game, Move, Position},
};

const MOVE: InputField =
    InputField { name: "move", about: "One move, in place of `moves`.", shape: Shape::Move };

/// Play one move or several
///
/// Give `move` or `moves`. A forced pass may be left out: if only the opponent can move, a square is the
/// opponent's move. One illegal move fails the whole request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[schema(as = PlayRequest, example = json!({"moves": "f5d6"}))]
pub struct Play {
    /// Whether to add the state before each turn
    pub states: Option<bool>,
}

/// The input of [`Play`]. It is made from a [`Game`], or from a position and a move.
#[derive(Clone, Debug)]
pub struct MovesToPlay {
    game: Game,
    next: Option<Move>,
}

/// The position after the moves.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct PlayReply {
    #[serde(flatten)]
    #[allow(missing_docs, reason = "in JSON its fields are those of the reply")]
    pub state: State,
    /// The turns that were made, forced passes included.
    pub played: Vec<Turn>,
    /// Only if they are asked for: the state before each of those turns.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub states: Option<Vec<State>>,
}

impl From<Game> for MovesToPlay {
    fn from(game: Game) -> Self {
        Self { game, next: None }
    }
}

impl From<(Position, Move)> for MovesToPlay {
    fn from((position, action): (Position, Move)) -> Self {
        Self { game: Game::new(position), next: Some(action) }
    }
}

impl Input for MovesToPlay {
    const FIELDS: &[InputField] = &[BOARD, TO_MOVE, MOVES, MOVE];

    fn read(fields: &Fields<'_>, _: Option<Vec<u8>>) -> Result<Self, Problem> {
        if fields.has(MOVE.name) && fields.has(MOVES.name) {
            return Err(Code::InvalidRequest.because("give move or moves, not both").in_field(MOVES.name));
        }
        let game = Game::read(fields, None)?;
        let next = fields.get(MOVE.name, read_move)?;
        if next.is_none() && !fields.has(MOVES.name) {
            return Err(missing(MOVE.name, "a square such as \"d3\", or a list of them as moves"));
        }
        Ok(Self { game, next })
    }
}

impl Operation for Play {
    const NAME: &str = "play";
    const ROUTE: Route = Route::RULES;
    type Input = MovesToPlay;
    type Reply = PlayReply;

    fn run(self, MovesToPlay { mut game, next }: MovesToPlay, _: Context<'_>) -> Result<PlayReply, Problem> {
        if let Some(action) = next {
            play_move(action, &mut game).map_err(|problem| problem.at_index(0).in_field(MOVE.name))?;
        }
        let before_each = game.positions().take(game.turns().len());
        Ok(PlayReply {
            state: game.position().into(),
            played: turns(game.turns().iter().copied()),
            states: (self.states == Some(true)).then(|| before_each.map(State::from).collect()),
        })
    }
}
