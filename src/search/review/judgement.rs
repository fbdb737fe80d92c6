//! What a score means for the chances of winning, and what to call a move that lowers them.

use std::fmt;

/// At the end of the game, a lead of this many discs makes the odds of winning e to 1.
/// `cargo bench --bench chances` fits this and the next.
const DECISIVE_LEAD: f64 = 0.25;
/// It takes so many more for each empty square.
const DECISIVE_LEAD_PER_EMPTY: f64 = 0.39;

/// The share of the points, from 0 to 1, that a player with this `score` can expect against an equal.
///
/// ```
/// use othello::search::winning_chances;
///
/// assert_eq!(winning_chances(0, 40), 0.5);
/// assert!(winning_chances(6, 10) > winning_chances(6, 40));
/// ```
pub fn winning_chances(score: i32, empties: usize) -> f64 {
    let decisive_lead = DECISIVE_LEAD + DECISIVE_LEAD_PER_EMPTY * empties as f64;
    1.0 / (1.0 + (-f64::from(score) / decisive_lead).exp())
}

/// How good a move was, by how far it lowered the [chances of winning](winning_chances). Worse is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Judgement {
    /// No move is better.
    Best,
    /// The chances fell by less than 0.07.
    Good,
    /// By less than 0.15.
    Inaccuracy,
    /// By less than 0.25.
    Mistake,
    /// By more.
    Blunder,
}

impl Judgement {
    /// For a move that is not the best.
    pub(super) fn of_fall(fall: f64) -> Self {
        match fall {
            ..0.07 => Self::Good,
            ..0.15 => Self::Inaccuracy,
            ..0.25 => Self::Mistake,
            _ => Self::Blunder,
        }
    }

    /// In lower case, such as `"blunder"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
