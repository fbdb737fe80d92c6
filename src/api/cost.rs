//! What a request takes, which tells a server where to run it and when to let it in.

use crate::rules::Position;

/// What answering a request takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cost {
    /// Microseconds.
    Instant,
    /// Time in proportion to its input. Its reply may be long, and may do the work as it is written.
    Linear,
    /// A thread of its own and up to tens of megabytes, for a tiny request.
    Bulky(Length),
    /// The engine's threads, for up to its time limit.
    Search(Length),
}

/// How long some work may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Length {
    /// Some milliseconds.
    Brief,
    /// Up to a second or so.
    Usual,
    /// More.
    Long,
}

/// A search that looks no further ahead takes milliseconds in any position.
pub(super) const BRIEF_PLIES: u32 = 6;
/// A proof takes milliseconds with this many empty squares, and under a second with that many.
const BRIEF_EMPTIES: usize = 14;
const USUAL_EMPTIES: usize = 20;
const USUAL_MS: u64 = 1000;

impl Length {
    /// That of work which only its time limit ends.
    pub(super) fn of_time(ms: u64) -> Self {
        if ms <= USUAL_MS { Self::Usual } else { Self::Long }
    }
}

impl Cost {
    /// That of a search of `position` for so many `ms`, which may look only so many `plies` ahead.
    pub(super) fn of_search(position: Position, plies: Option<u32>, ms: u64) -> Self {
        let empties = position.board.empties().len();
        let is_shallow = plies.is_some_and(|plies| plies <= BRIEF_PLIES);
        if is_shallow || empties <= BRIEF_EMPTIES {
            Self::Search(Length::Brief)
        } else if empties <= USUAL_EMPTIES {
            Self::Search(Length::Usual)
        } else {
            Self::Search(Length::of_time(ms))
        }
    }
}
