//! One position of a game under review, and what is known of the moves that were not played there.

use crate::{
    eval::Value,
    rules::{Move, Position, SquareSet, Turn},
    search::{Analysis, Source, analysis::Candidate, vocabulary::Horizon},
};

/// A position of the game, and the moves that were not played there. The last has all its moves.
pub struct Fork {
    pub position: Position,
    pub played: Option<Turn>,
    /// Only the first has a value that can be trusted.
    pub others: Vec<Candidate>,
    pub horizon: Horizon,
    pub source: Source,
    pub equals: Option<Equals>,
}

/// The other moves that reach a score, which was that of the position when they were sought.
#[derive(Clone, Copy)]
pub struct Equals {
    pub score: i32,
    pub squares: SquareSet,
}

impl Fork {
    pub fn empties(&self) -> i32 {
        self.position.sides().empty_count()
    }

    pub fn is_proven(&self) -> bool {
        self.horizon == Horizon::PROOF || self.others.is_empty()
    }

    /// Whether more time would change nothing here.
    pub fn is_settled(&self) -> bool {
        self.is_proven() || self.source == Source::Book
    }

    /// Takes the best other move from a book's analysis. Only a proof will search it again.
    pub fn adopt(&mut self, known: &Analysis) {
        let place_of = |action: Move| self.others.iter().position(|other| action == other.square.into());
        let mut ranked = known.ranking.iter().zip(&known.lines);
        if let Some((place, scored, line)) =
            ranked.find_map(|(scored, line)| Some((place_of(scored.action)?, scored, line)))
        {
            self.horizon = Horizon::Depth(scored.depth as i32);
            self.others[..=place].rotate_right(1);
            if scored.exact {
                self.others[0].record_proof(scored.value, line.clone());
            } else {
                // A book's bare word for a wipeout is no proof.
                let most = Value::MAX - Value::STEP;
                self.others[0].record(scored.value.clamp(-most, most), self.horizon, line.clone());
            }
        }
        let best = known.ranking.iter().filter(|scored| scored.score == known.score);
        let squares = best.filter_map(|scored| scored.action.square()).collect();
        self.equals = Some(Equals { score: known.score, squares });
        self.source = Source::Book;
    }

    /// The moves that are known to reach `score`.
    pub fn others_that_reach(&self, score: i32) -> SquareSet {
        self.equals.filter(|equals| equals.score == score).map_or(SquareSet::EMPTY, |equals| equals.squares)
    }

    /// The score of the position, given that of the next.
    pub fn score(&self, next: Option<i32>) -> i32 {
        let other = self.others.first().map(|other| other.value.round_to_discs());
        next.map(|next| -next).max(other).unwrap_or_else(|| self.position.score_for(self.position.to_move))
    }
}
