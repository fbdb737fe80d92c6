//! Labelled positions, and their scratch files: 18 bytes each, little-endian.

use std::{fs, path::Path};

use anyhow::Context;

use super::self_play::SOLVED_EMPTIES;
use crate::rules::Sides;

/// A position in which the player to move has a move.
#[derive(Clone, Copy)]
pub struct Sample {
    pub sides: Sides,
    /// The final score to expect, in the evaluation's units.
    pub label: i16,
}

impl Sample {
    pub fn is_exact(self) -> bool {
        self.sides.empty_count() <= SOLVED_EMPTIES
    }
}

pub fn encode(samples: &[Sample]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for Sample { sides, label } in samples {
        bytes.extend((u128::from(sides.opponent) << 64 | u128::from(sides.player)).to_le_bytes());
        bytes.extend(label.to_le_bytes());
    }
    bytes
}

pub fn read(path: &Path) -> anyhow::Result<Vec<Sample>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let decode = |&[board @ .., low, high]: &[u8; 18]| {
        let board = u128::from_le_bytes(board);
        let sides = Sides { player: board as u64, opponent: (board >> 64) as u64 };
        Sample { sides, label: i16::from_le_bytes([low, high]) }
    };
    Ok(bytes.as_chunks().0.iter().map(decode).collect())
}
