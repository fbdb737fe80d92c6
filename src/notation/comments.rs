//! Lines that are comments. They are the same in every format, and change nothing in any.

use std::borrow::Cow;

use super::{
    board::starts_with_disc,
    lexer::{has_joined_squares, has_square},
    text::{LINE_ENDS, is_blank},
};

/// What parts the cells of a table.
pub const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// What a comment can start with. They make a quick test, before [`is_comment`].
pub const MARKS: [char; 5] = ['#', '%', '/', ';', '`'];

/// Whether a line, with no blanks before it, is a comment.
pub fn is_comment(line: &str) -> bool {
    match line.as_bytes() {
        [b'%', ..] | [b'/', b'/', ..] => true,
        [b'`', b'`', b'`', ..] => is_code_fence(line),
        [b'#', ..] => !is_hash_of_data(line),
        // It may also start a node of SGF, or a row whose first cell is empty.
        [b';', b' ', ..] => !line.contains('[') && !has_joined_squares(line),
        _ => false,
    }
}

/// Markdown's, which comes along when a text is copied from a chat. It may name a language, but not hold a move.
fn is_code_fence(line: &str) -> bool {
    line[3..].trim_matches(is_blank).chars().all(|letter| letter.is_ascii_alphabetic())
}

/// `#3` numbers a game, `#,Black` heads a table, `#N/A` and `#REF!` are cells of one, and `#-O` is part of a board.
fn is_hash_of_data(line: &str) -> bool {
    let cell =
        line[1..].split(|next| is_blank(next) || DELIMITERS.contains(&next)).next().unwrap_or_default();
    let ends_cell = line[1 + cell.len()..].starts_with(DELIMITERS);
    let is_code =
        !cell.contains(char::is_lowercase) && cell.starts_with(char::is_uppercase) && !has_square(cell);
    cell.starts_with(|first: char| first.is_ascii_digit())
        || cell.is_empty() && ends_cell && !has_square(line)
        || cell.starts_with("N/A")
        || is_code && (ends_cell || cell.contains(['!', '?']))
        || starts_with_disc(line)
}

/// The text with an empty line for each comment, so that the others keep their numbers.
pub fn without_comments(text: &str) -> Cow<'_, str> {
    let is_dropped = |line: &str| is_comment(line.trim_matches(is_blank));
    let has_mark = MARKS.iter().any(|&mark| text.contains(mark));
    if !has_mark || !text.split('\n').flat_map(|line| line.split('\r')).any(is_dropped) {
        return text.into();
    }
    let mut kept = String::new();
    for line in text.split_inclusive(LINE_ENDS) {
        if is_dropped(line) {
            // The space keeps the CR before it and the LF after it from becoming one line end.
            kept.extend([" ", &line[line.trim_end_matches(LINE_ENDS).len()..]]);
        } else {
            kept += line;
        }
    }
    kept.into()
}
