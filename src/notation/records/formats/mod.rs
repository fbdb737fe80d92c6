//! The formats. A new one is a module with a `SYNTAX`, and a line in the list below.

mod json_lists;
mod properties;

use std::{borrow::Borrow, fmt, io, str::FromStr};

use super::{record::Record, syntax::Syntax, writer::Writer};
use crate::notation::text::quote;

// Declared outside the macro, where rustfmt finds them.
mod csv;
mod egaroucid;
mod ggf;
mod gtp;
mod json;
mod othello_quest;
mod pgn;
mod sgf;
mod transcript;
mod wthor;

macro_rules! formats {
    ($($Variant:ident: $module:ident, $about:literal;)*) => {
        /// A way of writing games down.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $(#[doc = $about] $Variant,)*
        }

        impl Format {
            /// In the order in which they are tried on a file.
            pub const ALL: &[Self] = &[$(Self::$Variant),*];

            /// The name that [`FromStr`] reads, such as `"pgn"`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$Variant => stringify!($module),)*
                }
            }

            pub(super) const fn syntax(self) -> Syntax {
                match self {
                    $(Self::$Variant => $module::SYNTAX,)*
                }
            }
        }
    };
}

formats! {
    Wthor: wthor, "A `.wtb` file of the French federation's database.";
    OthelloQuest: othello_quest, "The JSON of the Othello Quest app.";
    Egaroucid: egaroucid, "The JSON in which Egaroucid saves a game.";
    Json: json, "Any other JSON that has a game's `moves`.";
    Pgn: pgn, "Portable Game Notation.";
    Ggf: ggf, "The Generic Game Format of the GGS server.";
    Sgf: sgf, "Smart Game Format.";
    Csv: csv, "A table with a header, and commas, semicolons or tabs.";
    Gtp: gtp, "The commands or the log of a Go Text Protocol session.";
    Transcript: transcript, "Squares in playing order, as people type and paste them.";
}

impl Format {
    /// Writes a file of games, which [`Records`](super::Records) reads back.
    ///
    /// # Errors
    /// If `output` fails. Only transcripts, PGN, GGF and SGF can be written; any other format is
    /// [`Unsupported`](io::ErrorKind::Unsupported).
    pub fn write(
        self,
        records: impl IntoIterator<Item: Borrow<Record>>,
        mut output: impl io::Write,
    ) -> io::Result<()> {
        let mut writer = Writer::new(self)?;
        records.into_iter().try_for_each(|record| writer.write(record.borrow(), &mut output))
    }
}

impl Record {
    /// The game as PGN.
    pub fn to_pgn(&self) -> String {
        pgn::write(self, None)
    }

    /// The game as GGF. That has no room for comments on moves or for variations, and square brackets in tags
    /// become round ones.
    pub fn to_ggf(&self) -> String {
        ggf::write(self, None)
    }

    /// The game as SGF.
    pub fn to_sgf(&self) -> String {
        sgf::write(self, None)
    }
}

/// The text does not name a [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a format; use one of {names}", names = Format::ALL.iter().map(|format| format.name()).collect::<Vec<_>>().join(", "))]
pub struct NotAFormat(String);

impl FromStr for Format {
    type Err = NotAFormat;

    fn from_str(name: &str) -> Result<Self, NotAFormat> {
        let found = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| NotAFormat(quote(name)))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
