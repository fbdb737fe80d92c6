//! What a review says of a turn, in a file.

use super::tags;
use crate::rules::Move;

/// What a review says of a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// For the player who made it.
    pub score: i32,
    /// Any words, or none.
    pub remark: String,
}

impl Note {
    /// A note with this score and remark.
    pub fn new(score: i32, remark: impl Into<String>) -> Self {
        Self { score, remark: remark.into() }
    }

    /// Both on one line.
    pub(super) fn text(&self) -> String {
        format!("{:+} {}", self.score, tags::on_one_line(&self.remark)).trim_end().into()
    }
}

/// The parts of a review's turn that a [`Note`] is made of.
pub struct Critique<'a> {
    pub score: i32,
    pub best_score: i32,
    pub judgement: &'a str,
    /// It starts with the better move.
    pub line: &'a [Move],
    /// The weightiest.
    pub reason: Option<&'a str>,
}

impl Critique<'_> {
    /// A note gives no more of the better line.
    pub const NOTED_MOVES: usize = 6;
}

impl From<Critique<'_>> for Note {
    fn from(Critique { score, best_score, judgement, line, reason }: Critique<'_>) -> Self {
        if best_score == score {
            return Self::new(score, "");
        }
        let better =
            Vec::from_iter(line.iter().take(Critique::NOTED_MOVES).map(|action| action.name())).join(" ");
        let why = reason.map(|reason| format!(". {reason}")).unwrap_or_default();
        Self::new(score, format!("{judgement}; better is {better} for {best_score:+}{why}"))
    }
}

/// A note, with the move that it claims to be about.
#[derive(Debug)]
pub struct NotedMove {
    pub action: Move,
    pub note: Note,
}
