//! Writes a game as SGF.

use super::glyphs::{GLYPH, JUDGEMENTS};
use crate::{
    notation::records::{
        formats::properties::letter,
        note::Note,
        record::Record,
        spelling::translated,
        tags::{self, Naming},
        written::Written,
    },
    rules::{Board, Color, Square},
};

/// The root's properties that may be tags. Any other tag is a line of `GC`, the game's comment.
const OWN: &[&str] = &[
    "AN", "AP", "BR", "BT", "C", "CP", "DT", "EV", "GN", "HA", "KM", "ON", "OT", "PB", "PC", "PW", "RE",
    "RO", "RU", "SO", "ST", "TM", "US", "WR", "WT",
];

pub fn write(record: &Record) -> String {
    let start = record.game.start();
    let tags = translated(record, Naming::Sgf);
    let (own, others): (Vec<_>, Vec<_>) = tags.iter().partition(|tag| OWN.contains(&&*tag.0));
    let mut text = String::from("(;FF[4]GM[2]CA[UTF-8]SZ[8]");
    own.iter().for_each(|(name, value)| text += &property(name, value));
    let others: Vec<_> =
        others.iter().map(|tag| if tag.0 == "GC" { tag.1.clone() } else { tags::as_comment(tag) }).collect();
    if !others.is_empty() {
        text += &property("GC", &others.join("\n"));
    }
    let [black, white] = [Color::Black, Color::White].map(|color| start.board.discs(color));
    for (name, squares) in
        [("AB", black), ("AW", white), ("AE", start.board.empties() - Board::START.empties())]
    {
        if !squares.is_empty() {
            text += name;
            text.extend(squares.iter().map(point));
        }
    }
    text += &format!("PL[{}]\n", letter(start.to_move));
    let preface = &record.annotation(0).comment;
    if !preface.is_empty() {
        text += &format!(";{}\n", property("C", preface));
    }
    write_line(&mut text, &mut record.main_line());
    text + ")\n"
}

/// At a move with variations, the rest of the line is the first branch, so they come after its end.
fn write_line(text: &mut String, line: &mut dyn Iterator<Item = Written<'_>>) {
    let mut forks = Vec::new();
    for step in line {
        let Written { before, action, said, note } = step;
        if !said.variations.is_empty() {
            forks.push((&said.variations, before));
            *text += "(";
        }
        *text += &format!(";{}{}", letter(before.to_move), action.square().map_or("[]".into(), point));
        if let Some(Note { score, .. }) = note {
            *text += &format!("V[{}]", if before.to_move == Color::Black { *score } else { -score });
        }
        *text += &remarks(&step);
    }
    for (variations, before) in forks.into_iter().rev() {
        *text += ")";
        for variation in variations {
            *text += "\n(";
            write_line(text, &mut Written::variation(variation, before));
            *text += ")";
        }
    }
}

/// A node has each property once, and one judgement at most.
fn remarks(step: &Written<'_>) -> String {
    let said = step.said;
    let judgement = said.glyphs.first().and_then(|glyph| JUDGEMENTS.iter().find(|known| known.2 == *glyph));
    let mut text = judgement.map_or_else(String::new, |(name, value, _)| property(name, value));
    let others = &said.glyphs[usize::from(judgement.is_some())..];
    if !others.is_empty() {
        text += GLYPH;
        text.extend(others.iter().map(|glyph| format!("[{glyph}]")));
    }
    let comments: Vec<_> = step.comments().collect();
    if !comments.is_empty() {
        text += &(property("C", &comments.join("\n")) + "\n");
    }
    text
}

fn property(name: &str, value: &str) -> String {
    format!("{name}[{}]", tags::as_text(value).replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]"))
}

fn point(square: Square) -> String {
    let [col, row] = [square.col(), square.row()].map(|number| char::from(b'a' - 1 + number));
    format!("[{col}{row}]")
}
