//! What the readers of the three formats share.

use std::io::{ErrorKind, Read};

use super::{error::BookError, key::position_of};
use crate::rules::{Position, Sides};

pub fn next<const N: usize>(file: &mut impl Read) -> Result<[u8; N], BookError> {
    let mut bytes = [0; N];
    match file.read_exact(&mut bytes) {
        Ok(()) => Ok(bytes),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(BookError::Damaged("it is cut short")),
        Err(error) => Err(error.into()),
    }
}

pub fn next_position(file: &mut impl Read) -> Result<Position, BookError> {
    let player = u64::from_le_bytes(next(file)?);
    let opponent = u64::from_le_bytes(next(file)?);
    if player & opponent != 0 {
        return Err(BookError::Damaged("a square has two discs on it"));
    }
    Ok(position_of(Sides { player, opponent }))
}
