//! Judges a record by the rules, whatever its format.

use super::{
    Game, GameError,
    error::Reason,
    record::{Mark, Record},
};
use crate::rules::{IllegalMove, Move, Played, Position, Status};

/// Plays `record`, which is number `game` in its file.
pub fn replay(record: Record, game: usize) -> Result<Game, GameError> {
    let Record { start, entries, tags, fault } = record;
    let mut position = start;
    let mut turns = Vec::with_capacity(entries.len());
    let mut index = 0;
    for entry in entries {
        let played = step(&mut position, entry.mark)
            .map_err(|reason| refusal(reason, game, entry.line, index, position))?;
        turns.extend(played.into_iter().flatten());
        index += usize::from(played.is_some() || entry.mark != Mark::Dash);
    }
    match fault.filter(|fault| !(fault.is_doubt && position.status() == Status::GameOver)) {
        Some(fault) => Err(refusal(fault.reason, game, fault.line, index, position)),
        None => Ok(Game { start, turns, end: position, tags }),
    }
}

/// Plays one mark, which may turn out to be no turn at all.
pub fn step(position: &mut Position, mark: Mark) -> Result<Option<Played>, Reason> {
    let played = match mark {
        Mark::Dash => return Ok(position.play_or_pass(Move::Pass).ok()),
        Mark::Move(action) => position.play_or_pass(action),
        Mark::MoveBy(player, action) if player == position.to_move => {
            position.play(action).map(|turn| Played { forced_pass: None, turn })
        }
        Mark::MoveBy(written, action) => match (position.status(), action) {
            (Status::Playing, _) | (Status::MustPass, Move::Pass) => {
                return Err(Reason::OutOfTurn { action, written });
            }
            _ => position.play_or_pass(action),
        },
    };
    match played {
        // Some programs end a game by letting both sides pass.
        Err(IllegalMove::GameOver { attempt: Move::Pass }) => Ok(None),
        played => played.map(Some).map_err(Reason::Illegal),
    }
}

fn refusal(reason: Reason, game: usize, line_number: Option<usize>, index: usize, at: Position) -> GameError {
    let illegal = match reason {
        Reason::Illegal(
            illegal @ (IllegalMove::Occupied { player, .. } | IllegalMove::FlipsNothing { player, .. }),
        ) => Some((Position { to_move: player, ..at }, illegal)),
        Reason::Illegal(illegal) => Some((at, illegal)),
        _ => None,
    };
    let index = reason.concerns_a_move().then_some(index);
    GameError { game, line_number, index, illegal, reason, may_be_joined: false }
}
