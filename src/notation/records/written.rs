//! The moves of a study, as the writers go through them.

use std::borrow::Cow;

use super::{
    commentary::{Annotation, Step},
    note::Note,
};
use crate::rules::{Move, Position, Status};

/// A move of the game or of a variation, with all that a writer needs to know of it.
pub(super) struct Written<'a> {
    /// After any pass that is left out. Past an illegal move, only the side is right.
    pub before: Position,
    pub action: Move,
    pub said: &'a Annotation,
    pub note: Option<&'a Note>,
}

impl<'a> Written<'a> {
    /// The moves of a variation that starts at `start`.
    pub fn variation(steps: &'a [Step], start: Position) -> impl Iterator<Item = Self> {
        steps.iter().scan(start, |position, step| {
            let skips_pass = step.action != Move::Pass && position.status() == Status::MustPass;
            let before = if skips_pass { position.passed() } else { *position };
            *position = before;
            if position.play(step.action).is_err() {
                *position = before.passed();
            }
            Some(Self { before, action: step.action, said: step.annotation(), note: None })
        })
    }

    /// The lines of the comment, and then the review's note, unless an earlier review has said the same.
    pub fn comments(&self) -> impl Iterator<Item = Cow<'a, str>> {
        let own = self.said.comment.lines();
        let note = self.note.map(Note::text).filter(|note| own.clone().all(|line| line != note));
        own.map(Cow::Borrowed).chain(note.map(Cow::Owned))
    }
}
