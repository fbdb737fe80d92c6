//! Labelled positions, and their scratch files.

use std::{fs, path::Path};

use anyhow::Context;

use crate::{eval::Value, rules::Sides};

/// A position in which the player to move has a move, and the value to expect: 18 bytes, little-endian.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample([u8; 18]);

impl Sample {
    pub fn new(sides: Sides, value: Value) -> Self {
        let mut bytes = [0; 18];
        bytes[..16]
            .copy_from_slice(&(u128::from(sides.opponent) << 64 | u128::from(sides.player)).to_le_bytes());
        bytes[16..].copy_from_slice(&(value.to_32nds() as i16).to_le_bytes());
        Self(bytes)
    }

    #[inline(always)]
    pub fn sides(&self) -> Sides {
        let [board @ .., _, _] = self.0;
        let board = u128::from_le_bytes(board);
        Sides { player: board as u64, opponent: (board >> 64) as u64 }
    }

    #[inline(always)]
    pub fn discs(&self) -> f32 {
        let [.., low, high] = self.0;
        Value::from_32nds(i16::from_le_bytes([low, high]).into()).to_discs() as f32
    }
}

pub fn encode(samples: &[Sample]) -> Vec<u8> {
    samples.iter().flat_map(|sample| sample.0).collect()
}

pub fn read(path: &Path) -> anyhow::Result<Vec<Sample>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes.as_chunks().0.iter().copied().map(Sample).collect())
}
