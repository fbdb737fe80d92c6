//! The list of formats. A new one is a module in `formats/`, and a line in each `match` here.

use std::{fmt, str::FromStr};

use super::{
    draft::Drafts,
    formats::{csv, ggf, gtp, json, pgn, properties, sgf, transcript, wthor},
};
use crate::{
    notation::{text::quote, watch::Watch},
    rules::Color,
};

/// A way of writing games down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A `.wtb` file of the French federation's database.
    Wthor,
    /// The JSON of the Othello Quest app.
    OthelloQuest,
    /// The JSON in which Egaroucid saves a game.
    Egaroucid,
    /// Any other JSON that has games or positions.
    Json,
    /// Portable Game Notation.
    Pgn,
    /// The Generic Game Format of the GGS server.
    Ggf,
    /// Smart Game Format.
    Sgf,
    /// A table with a header, and commas, semicolons or tabs.
    Csv,
    /// The commands or the log of a Go Text Protocol session.
    Gtp,
    /// Squares in playing order, as people type and paste them.
    Transcript,
}

impl Format {
    /// In the order in which they are tried on a file.
    pub const ALL: &[Self] = &[
        Self::Wthor,
        Self::OthelloQuest,
        Self::Egaroucid,
        Self::Json,
        Self::Pgn,
        Self::Ggf,
        Self::Sgf,
        Self::Csv,
        Self::Gtp,
        Self::Transcript,
    ];

    /// The name that [`FromStr`] reads, such as `"pgn"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Wthor => "wthor",
            Self::OthelloQuest => "othello_quest",
            Self::Egaroucid => "egaroucid",
            Self::Json => "json",
            Self::Pgn => "pgn",
            Self::Ggf => "ggf",
            Self::Sgf => "sgf",
            Self::Csv => "csv",
            Self::Gtp => "gtp",
            Self::Transcript => "transcript",
        }
    }

    /// That of a text whose comments have been taken out.
    pub(super) fn of(text: &str) -> Self {
        let fits = |format: &Self| match format {
            Self::Wthor | Self::Transcript => false,
            Self::OthelloQuest => json::recognises(text) && json::othello_quest::recognises(text),
            Self::Egaroucid => json::recognises(text) && json::egaroucid::recognises(text),
            Self::Json => json::recognises(text),
            Self::Pgn => pgn::recognises(text),
            Self::Ggf => ggf::recognises(text),
            Self::Sgf => sgf::recognises(text),
            Self::Csv => csv::recognises(text),
            Self::Gtp => gtp::recognises(text),
        };
        Self::ALL.iter().copied().find(fits).unwrap_or(Self::Transcript)
    }

    /// Of a file that is either `text` or `bytes`. `to_move` is for a board in JSON that names no side.
    pub(super) fn drafts<'a>(
        self,
        text: &'a str,
        bytes: &'a [u8],
        to_move: Option<Color>,
        watch: Watch,
    ) -> Drafts<'a> {
        match self {
            Self::Wthor => wthor::drafts(bytes, watch),
            Self::OthelloQuest => json::drafts(text, watch, json::othello_quest::read),
            Self::Egaroucid => json::drafts(text, watch, json::egaroucid::read),
            Self::Json => json::drafts(text, watch, move |found| json::game::read(found, to_move)),
            Self::Pgn => pgn::drafts(text, watch),
            Self::Ggf => properties::drafts::<ggf::Ggf>(text, watch),
            Self::Sgf => properties::drafts::<sgf::Setup>(text, watch),
            Self::Csv => csv::drafts(text, watch).unwrap_or_else(csv::no_header),
            Self::Gtp => gtp::drafts(text, watch),
            // Transcripts under a header are a table, whatever the file is called.
            Self::Transcript => {
                csv::drafts(text, watch.clone()).unwrap_or_else(|| transcript::drafts(text, watch))
            }
        }
    }

    pub(super) fn is_json(self) -> bool {
        matches!(self, Self::OthelloQuest | Self::Egaroucid | Self::Json)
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
