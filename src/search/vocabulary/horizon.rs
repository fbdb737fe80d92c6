//! How far a search looks, and how much it may guess.

use crate::search::tuning;

/// How far a search looks. The further is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Horizon {
    /// This many moves, and then the static evaluation.
    Depth(i32),
    /// To the end of the game.
    End(Confidence),
}

impl Horizon {
    pub const PROOF: Self = Self::End(Confidence::Proven);

    pub fn is_end(self) -> bool {
        matches!(self, Self::End(_))
    }

    /// How many moves that is, with so many `empties`.
    pub fn depth(self, empties: i32) -> i32 {
        match self {
            Self::Depth(depth) => depth,
            Self::End(_) => empties,
        }
    }

    /// The next to try when this one has not seen enough.
    pub fn further(self, empties: i32) -> Self {
        match self {
            Self::Depth(depth) if depth + 2 < empties => Self::Depth(depth + 2),
            _ => Self::PROOF,
        }
    }

    /// The same horizon, seen from after a move.
    pub fn after_move(self) -> Self {
        match self {
            Self::Depth(depth) => Self::Depth(depth - 1),
            end => end,
        }
    }
}

/// How sure a result is. Only `Proven` is ever reported as exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    Low,
    Medium,
    High,
    /// Nothing was pruned on a guess.
    Proven,
}

impl Confidence {
    pub const ALL: [Self; 4] = [Self::Low, Self::Medium, Self::High, Self::Proven];

    /// The passes worth making at this many empties, ending with the proof.
    pub fn passes(empties: i32) -> impl Iterator<Item = Self> {
        let least_empties = [tuning::LOW_PASS_MIN, tuning::MEDIUM_PASS_MIN, tuning::HIGH_PASS_MIN, 0];
        Self::ALL.into_iter().filter(move |&pass| empties >= least_empties[pass as usize])
    }

    /// How sure a search of so many `empties` really is. Both ProbCut and the table go by this, so nothing that
    /// rests on a guess is ever stored as proven.
    #[inline(always)]
    pub fn at(self, empties: i32) -> Self {
        if empties < tuning::PROBCUT_MIN { Self::Proven } else { self }
    }

    /// In hundredths of a standard deviation.
    pub fn margin(self) -> Option<i32> {
        [tuning::LOW_MARGIN, tuning::MEDIUM_MARGIN, tuning::HIGH_MARGIN].get(self as usize).copied()
    }
}

/// What a search may skip on a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pruning {
    /// Unpromising moves, and any position that was searched at least as deep.
    Selective,
    /// The same with shallower probes, where the guesses only put the moves of a proof in order.
    BeforeProof,
    /// As `Selective`, but no result from a deeper search, which would see past a user's depth limit.
    SelectiveWithinDepth,
    /// Nothing: the score is plain minimax. Such a search runs apart, so the table holds no guesses.
    None,
}

impl Pruning {
    /// Whether a search of the depth that is `stored` can stand in for one of the depth `wanted`.
    #[inline(always)]
    pub fn trusts(self, stored: i32, wanted: i32) -> bool {
        stored == wanted || stored > wanted && matches!(self, Self::Selective | Self::BeforeProof)
    }
}
