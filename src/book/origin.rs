use std::fmt;

/// The program that wrote a book.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// This one. Only such a book has a value for every legal move.
    #[default]
    Own,
    /// Edax, as a `.dat` file.
    Edax,
    /// Egaroucid, as an `.egbk3` file.
    Egaroucid,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Own => "othello",
            Self::Edax => "Edax",
            Self::Egaroucid => "Egaroucid",
        })
    }
}
