//! Judges a draft by the rules, whatever its format.

use super::{
    commentary::Annotations,
    draft::{Draft, Mark},
    error::{GameError, Reason},
    record::Record,
};
use crate::rules::{Game, IllegalMove, Move, Position, Status};

/// Plays `draft`, which is game `number` of its file.
pub fn replay(mut draft: Draft, number: usize) -> Result<Record, GameError> {
    if draft.entries.is_empty() {
        draft.refuse_game_in_tag(None);
    }
    let Draft { start, entries, tags, commentary, unread, fault } = draft;
    let padding = entries.iter().rposition(|entry| entry.mark.square().is_some()).map_or(0, |last| last + 1);
    let (mut game, mut index) = (Game::new(start), 0);
    // Passes may be left out or padded, so a move's place among the turns is not its place in the file.
    let (mut written, mut annotations) = (commentary.annotations, Annotations::new());
    annotations.extend(written.remove_entry(&0));
    for (place, entry) in entries.into_iter().enumerate() {
        let mark = match entry.mark {
            // In `h8 - pass e3`, the dash is only a separator.
            Mark::Dash if place < padding => None,
            Mark::Blank if place < padding => Some(Mark::Move(Move::Pass)),
            mark => Some(mark),
        };
        let played = mark
            .map_or(Ok(None), |mark| action(game.position(), mark))
            .and_then(|action| action.map(|action| game.play(action)).transpose().map_err(Reason::Illegal))
            .map_err(|reason| refusal(reason, number, entry.line, index, game.position()))?;
        index += usize::from(played.is_some() || entry.mark != Mark::Dash);
        if let Some(said) = written.remove(&(place + 1)) {
            annotations.entry(game.turns().len()).or_default().append(said);
        }
    }
    match fault.filter(|fault| !(fault.is_doubt && game.position().status() == Status::GameOver)) {
        Some(fault) => Err(refusal(fault.reason, number, fault.line, index, game.position())),
        None => Ok(Record { game, tags, notes: Vec::new(), annotations, unread }),
    }
}

/// Plays one mark, if it can be played. A dash is skipped, since a forced pass may be left out.
pub fn advance(position: &mut Position, mark: Mark) -> bool {
    mark == Mark::Dash
        || action(*position, mark)
            .is_ok_and(|action| action.is_none_or(|action| position.play_or_pass(action).is_ok()))
}

/// The move that a mark stands for here, which may be none.
fn action(mut position: Position, mark: Mark) -> Result<Option<Move>, Reason> {
    match mark {
        Mark::Dash | Mark::Blank => Ok((position.status() == Status::MustPass).then_some(Move::Pass)),
        // Some programs end a game by letting both sides pass.
        Mark::Move(Move::Pass) | Mark::MoveBy(_, Move::Pass) if position.status() == Status::GameOver => {
            Ok(None)
        }
        Mark::Move(action) => Ok(Some(action)),
        Mark::MoveBy(written, action) => match (written == position.to_move, position.status(), action) {
            // The square must not go to the opponent.
            (true, Status::MustPass, _) => {
                position.play(action).map(|_| Some(action)).map_err(Reason::Illegal)
            }
            (false, Status::Playing, _) | (false, Status::MustPass, Move::Pass) => {
                Err(Reason::OutOfTurn { action, written })
            }
            _ => Ok(Some(action)),
        },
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
