//! What a reason is.

use std::fmt;

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use super::contrast::Moment;
use crate::rules::SquareSet;

/// One way in which best play after a move is worse than best play after a better one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Reason {
    /// Its kind, as a word for programs. Later releases may add more.
    #[schema(value_type = String, example = "mobility")]
    pub code: ReasonCode,
    /// One plain sentence, with the counts in it.
    #[schema(example = "After f3, Black has 9 moves; after c4, only 4.")]
    pub text: String,
    /// Those that the first half of the sentence counts, on the board after its moves. If it counts none, those of the second.
    #[schema(value_type = Vec<String>)]
    pub squares: SquareSet,
    /// How many turns the first half of the sentence looks ahead: the move, and then so much of its refutation.
    pub turns: usize,
}

/// The kinds of [`Reason`]. Each says what the move does, and the better one does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ReasonCode {
    /// It loses every disc, or misses taking them all.
    Wipeout,
    /// It leaves the player fewer moves, or the opponent more.
    Mobility,
    /// It leaves the player more discs beside empty squares.
    Frontier,
    /// It costs a corner.
    Corner,
    /// It costs discs that can never be flipped.
    StableDiscs,
    /// The opponent ends with more of an edge.
    Edge,
    /// The player comes to have only moves that let the opponent take a corner.
    SafeMoves,
    /// The player has to pass, or the opponent no longer has to.
    ForcedPass,
    /// The opponent gets the last move of a region.
    Parity,
}

impl ReasonCode {
    /// Every one.
    pub const ALL: &[Self] = &[
        Self::Wipeout,
        Self::Mobility,
        Self::Frontier,
        Self::Corner,
        Self::StableDiscs,
        Self::Edge,
        Self::SafeMoves,
        Self::ForcedPass,
        Self::Parity,
    ];

    /// As in JSON, such as `"stable_discs"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Wipeout => "wipeout",
            Self::Mobility => "mobility",
            Self::Frontier => "frontier",
            Self::Corner => "corner",
            Self::StableDiscs => "stable_discs",
            Self::Edge => "edge",
            Self::SafeMoves => "safe_moves",
            Self::ForcedPass => "forced_pass",
            Self::Parity => "parity",
        }
    }
}

impl fmt::Display for ReasonCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for ReasonCode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A reason that fits, before it is put in order.
pub(super) struct Finding {
    pub text: String,
    pub squares: SquareSet,
    pub moment: Moment,
    /// Roughly what a difference of this kind and size costs, in discs.
    pub weight: f64,
}
