//! Writes a file of games, and keeps count of what its format has no room for.

use std::{collections::BTreeSet, io};

use super::{
    formats::Format,
    record::Record,
    syntax::{Syntax, Write},
};
use crate::rules::Game;

pub struct Writer {
    pub format: Format,
    write: Write,
    previous: Option<Game>,
    /// The kinds of thing that the games had and the file lacks, such as `"variations"`.
    pub left_out: BTreeSet<&'static str>,
}

impl Writer {
    pub fn new(format: Format) -> io::Result<Self> {
        let Syntax::Text { write: Some(write), .. } = format.syntax() else {
            let detail = format!("{format} can only be read; write transcript, pgn, ggf or sgf");
            return Err(io::Error::new(io::ErrorKind::Unsupported, detail));
        };
        Ok(Self { format, write, previous: None, left_out: BTreeSet::new() })
    }

    pub fn write(&mut self, record: &Record, output: &mut impl io::Write) -> io::Result<()> {
        let text = (self.write)(record, self.previous.replace(record.game.clone()).as_ref());
        self.left_out.extend(&record.unread);
        if self.format == Format::Transcript && !record.tags.is_empty() {
            self.left_out.insert("tags");
        }
        for said in
            record.annotations.values().filter(|_| matches!(self.format, Format::Transcript | Format::Ggf))
        {
            let counts = [
                ("comments", said.comment.len()),
                ("glyphs", said.glyphs.len()),
                ("variations", said.variations.len()),
            ];
            self.left_out.extend(counts.iter().filter(|(_, count)| *count > 0).map(|(kind, _)| kind));
        }
        output.write_all(text.as_bytes())
    }
}
