use crate::rules::{Position, Turn};

/// A position played to the end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Playout {
    /// Every turn, passes included.
    pub turns: Vec<Turn>,
    /// Where they lead.
    pub end: Position,
}
