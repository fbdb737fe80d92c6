//! The turns at which a person had a choice, with what each move loses.

use std::{fs, path::Path};

use othello::{
    Move, Position,
    notation::Records,
    search::{Engine, Limits, ScoredMove},
};
use rayon::prelude::*;

/// Deeper than the model looks. The end of a game is proven.
const JUDGING_DEPTH: u32 = 4;

pub struct Turn {
    pub position: Position,
    pub played: Move,
    pub player: String,
    /// Best first.
    pub ranking: Vec<ScoredMove>,
}

impl Turn {
    /// In discs.
    pub fn loss(&self, action: Move) -> f64 {
        let scored = self.ranking.iter().find(|scored| scored.action == action).expect("the move is legal");
        self.ranking[0].estimate() - scored.estimate()
    }
}

/// Left out are first moves, forced moves, and programs, which WTHOR names with their authors in brackets.
pub fn read(engine: &Engine, file: &Path) -> anyhow::Result<Vec<Turn>> {
    let mut turns = Vec::new();
    for record in Records::open(fs::read(file)?)?.with_names_beside(file)?.games() {
        let record = record?;
        for (position, turn) in record.game.positions().zip(record.game.turns()).skip(1) {
            let player = record.player(turn.player).unwrap_or_default();
            if position.legal_moves().len() > 1 && !player.contains('(') {
                turns.push(Turn {
                    position,
                    played: turn.action,
                    player: player.into(),
                    ranking: Vec::new(),
                });
            }
        }
    }
    turns.par_iter_mut().for_each(|turn| {
        turn.ranking = engine.label_every_move(turn.position, JUDGING_DEPTH, &Limits::default()).ranking;
    });
    Ok(turns)
}

/// In how many of a hundred `turns` something holds. It is also told each one's number.
pub fn percent_of(turns: &[&Turn], holds: impl Fn(usize, &Turn) -> bool + Sync) -> f64 {
    let count = turns.par_iter().enumerate().filter(|&(number, turn)| holds(number, turn)).count();
    100.0 * count as f64 / turns.len() as f64
}
