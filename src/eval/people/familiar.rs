//! The positions that players know, because games have lately reached them.

use crate::rules::{Sides, mix};

/// No position with fewer empties is kept.
pub const FEWEST_EMPTIES: i32 = 34;
const FAME_BITS: u32 = 6;
pub const MOST_FAME: u32 = (1 << FAME_BITS) - 1;

/// A position's [`key`] with its fame in the low bits, little-endian.
pub type Entry = [u8; 4];

/// Entries in rising order.
#[derive(Clone, Copy)]
pub struct Familiar<'a>(pub &'a [Entry]);

impl Familiar<'_> {
    /// 0 for an unknown position, 1 for one of a single game some years ago, and 4 more for each doubling of the games.
    pub fn fame(self, sides: Sides) -> u32 {
        if sides.empty_count() < FEWEST_EMPTIES {
            return 0;
        }
        let found = self.0.binary_search_by_key(&key(sides), |&entry| u32::from_le_bytes(entry) & !MOST_FAME);
        found.map_or(0, |place| u32::from_le_bytes(self.0[place]) & MOST_FAME)
    }
}

/// A hash that is the same for all eight images of a position.
pub fn key(sides: Sides) -> u32 {
    let images = sides.images().map(|image| (image.player, image.opponent));
    let (player, opponent) = images.into_iter().fold(images[0], Ord::min);
    mix(mix(player) ^ opponent) as u32 & !MOST_FAME
}
