//! Writes a game as PGN.

use crate::{
    notation::{
        board::write_fen,
        records::{
            record::{Record, Written},
            tags::{self, Naming, start_in},
        },
    },
    rules::{Color, Game, Position},
};

const TURNS_A_LINE: usize = 12;

pub fn write(record: &Record, previous: Option<&Game>) -> String {
    let (start, mut tags) = (record.game.start(), tags::translated(record, Naming::Pgn));
    if start != Position::START
        && !tags.iter().any(|(name, value)| matches!(start_in(name, value), Ok(Some(_))))
    {
        tags.retain(|tag| tag.0 != "FEN");
        tags.push(("FEN".into(), write_fen(start)));
    }
    let mut text = String::from(if previous.is_some() { "\n" } else { "" });
    for (name, value) in &tags {
        let value = tags::on_one_line(value).replace('\\', r"\\").replace('"', r#"\""#);
        text += &format!("[{name} \"{value}\"]\n");
    }
    text += "\n";
    let turns_a_line =
        if record.notes.is_empty() && record.annotations.is_empty() { TURNS_A_LINE } else { 2 };
    let first_ply = usize::from(start.to_move == Color::White);
    record.annotation(0).comment.lines().for_each(|comment| write_comment(&mut text, comment));
    write_line(&mut text, &mut record.main_line(), first_ply, turns_a_line);
    text.extend(tags.iter().find(|tag| tag.0 == "Result").map(|tag| &*tag.1));
    text + "\n"
}

/// Each word is followed by a space or a line break. Black has the even plies.
fn write_line(
    text: &mut String,
    line: &mut dyn Iterator<Item = Written<'_>>,
    mut ply: usize,
    turns_a_line: usize,
) {
    let mut needs_number = true;
    for step in line {
        let Written { before, action, said, .. } = step;
        // A variation may leave out a pass.
        ply += usize::from(ply.is_multiple_of(2) != (before.to_move == Color::Black));
        if before.to_move == Color::Black || needs_number {
            *text += &format!("{}{} ", ply / 2 + 1, if before.to_move == Color::Black { "." } else { "..." });
        }
        text.extend([action.square().map_or("--", |square| square.name()), " "]);
        text.extend(said.glyphs.iter().map(|glyph| format!("${glyph} ")));
        step.comments().for_each(|comment| write_comment(text, &comment));
        for variation in &said.variations {
            *text += "(";
            write_line(text, &mut Written::variation(variation, before), ply, usize::MAX);
            text.insert(text.len() - 1, ')');
        }
        ply += 1;
        needs_number = !said.variations.is_empty();
        if ply.is_multiple_of(turns_a_line) {
            text.replace_range(text.len() - 1.., "\n");
        }
    }
}

/// A comment has no escapes.
fn write_comment(text: &mut String, comment: &str) {
    *text += &format!("{{{}}} ", tags::on_one_line(comment).replace('{', "(").replace('}', ")"));
}
