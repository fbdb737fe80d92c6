//! One move beside the best one, as a review and an explanation give it.

use serde::Serialize;
use utoipa::ToSchema;

use super::{output::as_text, whole::Whole};
use crate::{
    notation::{Note, records::Critique},
    rules::{Color, Move},
    search::{Judgement, ReviewedTurn, Source},
    study::{Reason, Shares, reasons_for},
};

/// How many moves ahead to look from each turn.
pub type ReviewDepth = Whole<u32, 1, 20>;

/// Both scores are final disc differences for `player`.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct TurnReview {
    /// Who made the move.
    pub player: Color,
    /// A square, or `pass`.
    #[schema(value_type = String)]
    pub r#move: Move,
    /// After the move that was played.
    pub score: i32,
    /// The move that was played, if none is better.
    #[schema(value_type = String)]
    pub best_move: Move,
    /// After that move.
    pub best_score: i32,
    /// `best_score` less `score`; never negative.
    pub loss: i32,
    /// Whether both scores are proven.
    pub exact: bool,
    /// `best`, `good`, `inaccuracy`, `mistake` or `blunder`, by how far the chances of winning fell.
    #[serde(serialize_with = "as_text")]
    #[schema(value_type = String, example = "best")]
    pub judgement: Judgement,
    /// How many moves ahead the other moves were searched.
    pub depth: u32,
    /// Where the values of the other moves come from.
    pub source: Source,
    /// The expected play, starting with `best_move`.
    #[schema(value_type = Vec<String>)]
    pub line: Vec<Move>,
    /// The expected play after `move`, starting with the reply.
    #[schema(value_type = Vec<String>)]
    pub refutation: Vec<Move>,
    /// How often tournament players would choose `move`, from 0 to 1.
    pub share: f64,
    /// How often they would choose any move that loses nothing.
    pub best_share: f64,
    /// Why `move` is worse than `best_move`, the weightiest first. There is none if it loses under 2 discs, or if none fits.
    pub reasons: Vec<Reason>,
}

impl TurnReview {
    /// The `shares` are those of the turn's position.
    pub(super) fn new(reviewed: &ReviewedTurn, shares: &Shares) -> Self {
        Self {
            player: reviewed.turn.player,
            r#move: reviewed.turn.action,
            score: reviewed.score,
            best_move: reviewed.best_move,
            best_score: reviewed.best_score,
            loss: reviewed.loss(),
            exact: reviewed.exact,
            judgement: reviewed.judgement(),
            depth: reviewed.depth,
            source: reviewed.source,
            line: reviewed.line.clone(),
            refutation: reviewed.refutation.clone(),
            share: shares.of(reviewed.turn.action),
            best_share: shares.of_best(reviewed),
            reasons: reasons_for(reviewed),
        }
    }

    pub(super) fn note(&self) -> Note {
        Note::from(Critique {
            score: self.score,
            best_score: self.best_score,
            judgement: self.judgement.name(),
            line: &self.line,
            reason: self.reasons.first().map(|reason| &*reason.text),
        })
    }
}
