//! Writes a game as PGN.

use crate::{
    notation::{
        board::write_fen,
        records::{
            record::Record,
            spelling::translated,
            tags::{Naming, on_one_line, start_in},
            written::Written,
        },
    },
    rules::{Color, Position},
};

const TURNS_A_LINE: usize = 12;

pub fn write(record: &Record) -> String {
    let start = record.game.start();
    let mut tags = translated(record, Naming::Pgn);
    let has_start = tags.iter().any(|(name, value)| matches!(start_in(name, value), Ok(Some(_))));
    if start != Position::START && !has_start {
        tags.retain(|tag| tag.0 != "FEN");
        tags.push(("FEN".into(), write_fen(start)));
    }
    let mut text = String::new();
    for (name, value) in &tags {
        let value = on_one_line(value).replace('\\', r"\\").replace('"', r#"\""#);
        text += &format!("[{name} \"{value}\"]\n");
    }
    text += "\n";
    let is_bare = record.notes.is_empty() && record.annotations.is_empty();
    let first_ply = usize::from(start.to_move == Color::White);
    record.annotation(0).comment.lines().for_each(|comment| write_comment(&mut text, comment));
    write_line(&mut text, &mut record.main_line(), first_ply, if is_bare { TURNS_A_LINE } else { 2 });
    text.extend(tags.iter().find(|tag| tag.0 == "Result").map(|tag| &*tag.1));
    text + "\n"
}

/// Each word is followed by a space or a line break, and each variation has lines of its own. Black has the even
/// plies.
fn write_line(
    text: &mut String,
    line: &mut dyn Iterator<Item = Written<'_>>,
    mut ply: usize,
    turns_a_line: usize,
) {
    let mut needs_number = true;
    let mut line = line.peekable();
    while let Some(step) = line.next() {
        let Written { before, action, said, .. } = step;
        let is_black = before.to_move == Color::Black;
        // A variation may leave out a pass.
        ply += usize::from(ply.is_multiple_of(2) != is_black);
        if is_black || needs_number {
            *text += &format!("{}{} ", ply / 2 + 1, if is_black { "." } else { "..." });
        }
        text.extend([action.square().map_or("--", |square| square.name()), " "]);
        text.extend(said.glyphs.iter().map(|glyph| format!("${glyph} ")));
        step.comments().for_each(|comment| write_comment(text, &comment));
        for variation in &said.variations {
            end_line(text);
            *text += "(";
            write_line(text, &mut Written::variation(variation, before), ply, usize::MAX);
            text.truncate(text.trim_end_matches(' ').len());
            *text += ") ";
        }
        ply += 1;
        needs_number = !said.variations.is_empty();
        if needs_number && line.peek().is_some() || ply.is_multiple_of(turns_a_line) {
            end_line(text);
        }
    }
}

fn end_line(text: &mut String) {
    if text.ends_with(' ') {
        text.replace_range(text.len() - 1.., "\n");
    }
}

/// Braces have no escapes, so a comment with a closing one runs from a semicolon to the end of the line.
fn write_comment(text: &mut String, comment: &str) {
    let comment = on_one_line(comment);
    text.extend(if comment.contains('}') { [";", &comment, "\n"] } else { ["{", &comment, "} "] });
}
