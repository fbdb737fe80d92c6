use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    api::{
        Code, Context, Input, Operation, Problem,
        inputs::{BoardField, MoveField, MovesField, PositionFields, Side},
        reply::{State, Turn, turns},
        values::missing,
    },
    rules::Game,
};

/// Play one move or several
///
/// Give `move` or `moves`. A forced pass may be left out: if only the opponent can move, a square is the
/// opponent's move. One illegal move fails the whole request.
#[derive(Deserialize, ToSchema)]
#[schema(as = PlayRequest, example = json!({"moves": "f5d6"}))]
pub struct Play {}

#[derive(Deserialize, ToSchema)]
pub struct PlayFields {
    /// `start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.
    board: Option<BoardField>,
    to_move: Option<Side>,
    /// Played from `board`, as in `f5d6c3`.
    moves: Option<MovesField>,
    r#move: Option<MoveField>,
}

/// A game in which the moves have been made.
pub struct Played(Game);

/// The position after the moves.
#[derive(Serialize, ToSchema)]
pub struct PlayReply {
    #[serde(flatten)]
    state: State,
    /// The turns that were made, forced passes included.
    played: Vec<Turn>,
}

impl Input for Played {
    type Fields = PlayFields;

    fn new(
        PlayFields { board, to_move, moves, r#move }: PlayFields,
        _: Option<Vec<u8>>,
    ) -> Result<Self, Problem> {
        let has_moves = moves.is_some();
        let mut game = <Game as Input>::new(PositionFields { board, to_move, moves }, None)?;
        match (r#move, has_moves) {
            (Some(action), false) => action.play(&mut game).map(|()| Self(game)),
            (None, true) => Ok(Self(game)),
            (None, false) => Err(missing("move", "a square such as \"d3\", or a list of them as moves")),
            (Some(_), true) => {
                Err(Code::InvalidRequest.because("give move or moves, not both").in_field("moves"))
            }
        }
    }
}

impl Operation for Play {
    const NAME: &str = "play";
    type Input = Played;
    type Reply = PlayReply;

    fn run(self, Played(game): Played, _: &Context<'_>) -> Result<PlayReply, Problem> {
        Ok(PlayReply { state: game.position().into(), played: turns(game.turns().iter().copied()) })
    }
}
