//! The properties that stand for PGN's glyphs.

/// Those that judge a move, with their values and the numbers of their glyphs.
pub const JUDGEMENTS: [(&str, &str, u8); 6] =
    [("TE", "1", 1), ("BM", "1", 2), ("TE", "2", 3), ("BM", "2", 4), ("IT", "", 5), ("DO", "", 6)];
/// A private property, for the number of any other glyph.
pub const GLYPH: &str = "NG";
