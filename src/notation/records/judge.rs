//! The one judge of drafts, whatever their format: the moves must be legal, and none may be left over.

use std::mem;

use super::{
    commentary::{Annotations, Step},
    draft::{Draft, Fault},
    error::{GameError, Reason},
    leftovers::unplayed,
    note::{Note, NotedMove},
    record::Record,
};
use crate::{
    notation::lexer::Mark,
    rules::{Game, IllegalMove, Move, Position, Status},
};

/// Plays `draft`, which is game `number` of its file.
pub fn judge(mut draft: Draft, number: usize) -> Result<Record, GameError> {
    let padding =
        draft.entries.iter().rposition(|entry| entry.mark.square().is_some()).map_or(0, |last| last + 1);
    let mut game = Game::new(draft.start);
    let mut index = 0;
    // Passes may be left out or padded, so a move's place among the turns is not its place in the file.
    let mut written = mem::take(&mut draft.commentary.annotations);
    let mut annotations = Annotations::from_iter(written.remove_entry(&0));
    for (place, entry) in draft.entries.iter().enumerate() {
        let action = match entry.mark {
            // In `h8 - pass e3`, the dash is only a separator.
            Mark::Dash if place < padding => Ok(None),
            Mark::Blank if place < padding => Ok(Some(Move::Pass)),
            mark => action(game.position(), mark),
        };
        let before = game.turns().len();
        let played = action
            .and_then(|action| action.map(|action| game.play(action)).transpose().map_err(Reason::Illegal))
            .map_err(|reason| refusal(reason, number, entry.line, index, game.position()))?;
        index += usize::from(played.is_some() || entry.mark != Mark::Dash);
        if !written.is_empty()
            && let Some(mut said) = written.remove(&(place + 1))
        {
            // A variation may start with the pass that the game left out, and then stands in place of that.
            let has_unwritten_pass = game.turns().len() == before + 2;
            let starts_with_pass =
                |line: &mut Box<[Step]>| has_unwritten_pass && line[0].action == Move::Pass;
            for line in said.variations.extract_if(.., starts_with_pass) {
                annotations.entry(before + 1).or_default().variations.push(line);
            }
            if !said.is_empty() {
                annotations.entry(game.turns().len()).or_default().append(said);
            }
        }
    }
    let fault = draft.fault.take().filter(|fault| matters(fault, game.position()));
    if let Some((reason, line)) =
        fault.map(|fault| (fault.reason, fault.line)).or_else(|| unplayed(&game, &draft))
    {
        return Err(refusal(reason, number, line, index, game.position()));
    }
    let notes = draft.review.map_or(Ok(Vec::new()), |review| notes_on(&game, review));
    let notes = notes.map_err(|reason| refusal(reason, number, None, index, game.position()))?;
    let tags = draft.tags.into_iter().map(|tag| (tag.name, tag.value)).collect();
    Ok(Record { game, tags, notes, annotations, unread: draft.unread })
}

/// A `review` is about the last turns of its game. Either may leave out a pass at the very end.
fn notes_on(game: &Game, mut review: Vec<NotedMove>) -> Result<Vec<Option<Note>>, Reason> {
    let mut turns = game.turns();
    match (turns.last().map(|turn| turn.action), review.last().map(|noted| noted.action)) {
        (Some(Move::Pass), Some(Move::Place(_))) => turns = &turns[..turns.len() - 1],
        (Some(Move::Place(_)), Some(Move::Pass)) if game.position().status() == Status::MustPass => {
            review.pop();
        }
        _ => {}
    }
    let too_long = Reason::ReviewTooLong { reviewed: review.len(), played: turns.len() };
    let skipped = turns.len().checked_sub(review.len()).ok_or(too_long)?;
    let mut notes = vec![None; skipped];
    for (index, (noted, turn)) in review.into_iter().zip(&turns[skipped..]).enumerate() {
        if noted.action != turn.action {
            return Err(Reason::ReviewOfOtherMove { index, reviewed: noted.action, played: turn.action });
        }
        notes.push(Some(noted.note));
    }
    Ok(notes)
}

/// How far the moves of a draft get from some position.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    pub squares: usize,
    /// Where they lead, if nothing is wrong with them.
    pub end: Option<Position>,
}

impl Reach {
    pub fn of(draft: &Draft, mut position: Position) -> Self {
        let mut squares = 0;
        for entry in &draft.entries {
            if !advance(&mut position, entry.mark) {
                return Self { squares, end: None };
            }
            squares += usize::from(entry.mark.square().is_some());
        }
        let is_faulty = draft.fault.as_ref().is_some_and(|fault| matters(fault, position));
        Self { squares, end: (!is_faulty).then_some(position) }
    }
}

/// Plays one mark, if it can be played. A dash is skipped, since a forced pass may be left out.
pub fn advance(position: &mut Position, mark: Mark) -> bool {
    match mark {
        Mark::Dash => true,
        Mark::Move(action @ Move::Place(_)) => position.play_or_pass(action).is_ok(),
        _ => action(*position, mark)
            .is_ok_and(|action| action.is_none_or(|action| position.play_or_pass(action).is_ok())),
    }
}

fn matters(fault: &Fault, end: Position) -> bool {
    let mover = if end.status() == Status::MustPass { end.passed() } else { end };
    fault.doubt.is_none_or(|squares| !(squares & mover.legal_moves()).is_empty())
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
