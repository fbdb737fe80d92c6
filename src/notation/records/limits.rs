//! How much of a file one game may be.

/// Room for 64 moves, each with a pass and dashes around it. The limit keeps an endless game small.
pub const MOST_ENTRIES: usize = 300;
/// Of all the names and values of a game together, as UTF-8.
pub const MAX_TAG_BYTES: usize = 128 * 1024;
/// What a shorter tag counts as, which bounds their number.
pub const LEAST_TAG_BYTES: usize = 512;
/// About what a game's comments and variations may take in memory.
pub const MOST_COMMENTARY_BYTES: usize = 8 << 20;
/// Of the leftovers of a game, and of the bad lines that wait for its end.
pub const MOST_ASIDES: usize = 1000;
