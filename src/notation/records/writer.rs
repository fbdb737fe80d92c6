//! Writes a file of games, and keeps count of what its format has no room for.

use std::{borrow::Borrow, collections::BTreeSet, io};

use super::{
    format::Format,
    formats::{ggf, pgn, sgf, transcript},
    record::Record,
};
use crate::rules::Game;

pub struct Writer {
    pub format: Format,
    /// Gives a game as whole lines. It is told of the game before it in the file.
    write: fn(&Record, Option<&Game>) -> String,
    previous: Option<Game>,
    /// The kinds of thing that the games had and the file lacks, such as `"variations"`.
    pub left_out: BTreeSet<&'static str>,
}

impl Writer {
    pub fn new(format: Format) -> io::Result<Self> {
        let write: fn(&Record, Option<&Game>) -> String = match format {
            Format::Transcript => |record, previous| transcript::write(&record.game, previous),
            Format::Pgn => |record, previous| previous.map_or("", |_| "\n").to_owned() + &record.to_pgn(),
            Format::Ggf => |record, _| record.to_ggf(),
            Format::Sgf => |record, _| record.to_sgf(),
            _ => {
                let detail = format!("{format} can only be read; write transcript, pgn, ggf or sgf");
                return Err(io::Error::new(io::ErrorKind::Unsupported, detail));
            }
        };
        Ok(Self { format, write, previous: None, left_out: BTreeSet::new() })
    }

    pub fn write(&mut self, record: &Record, output: &mut impl io::Write) -> io::Result<()> {
        let previous = self.previous.replace(record.game.clone());
        self.left_out.extend(&record.unread);
        if self.format == Format::Transcript && !record.tags.is_empty() {
            self.left_out.insert("tags");
        }
        if self.format == Format::Transcript && !record.notes.is_empty() {
            self.left_out.insert("reviews");
        }
        if matches!(self.format, Format::Transcript | Format::Ggf) {
            for said in record.annotations.values() {
                self.left_out.extend((!said.comment.is_empty()).then_some("comments"));
                self.left_out.extend((!said.glyphs.is_empty()).then_some("glyphs"));
                self.left_out.extend((!said.variations.is_empty()).then_some("variations"));
            }
        }
        output.write_all((self.write)(record, previous.as_ref()).as_bytes())
    }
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
        pgn::write(self)
    }

    /// The game as GGF. That has no room for comments on moves or for variations, and square brackets in tags
    /// become round ones.
    pub fn to_ggf(&self) -> String {
        ggf::write(self)
    }

    /// The game as SGF.
    pub fn to_sgf(&self) -> String {
        sgf::write(self)
    }
}
