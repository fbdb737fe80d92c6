//! Says what a line is. Nothing here depends on the lines around it.

use super::{
    link,
    words::{Kind, Word, is_scrap, words},
};
use crate::notation::{
    board::{resembles_board, split_position},
    records::{
        draft::Draft,
        error::Reason,
        movetext::{Numbering, has_joined_squares, holds_whole_game, whole_move},
    },
    text::{is_one_of, quote, to_ascii_forms},
};

/// Tags that talk about a game, and so may quote moves.
const NOTES: [&str; 8] = ["note", "notes", "comment", "comments", "remark", "remarks", "memo", "メモ"];
pub const TITLE: &str = "Title";
/// The tag that keeps remarks and lines of text.
pub const TEXT: &str = "Text";

pub enum Line<'a> {
    Comment,
    Tag(&'a str, &'a str),
    /// `Black: d3`, which is a move or a player's name.
    Side(&'a str, &'a str, Moves),
    Text,
    Moves(Moves),
}

/// `[title] [position] moves [remark]`, or a link.
#[derive(Default)]
pub struct Moves {
    pub draft: Draft,
    /// All that it spells, even after a fault.
    pub squares: usize,
    pub has_start: bool,
    pub is_numbered_one: bool,
    /// As on a score sheet: squares stand alone, and at most two follow each number.
    pub is_row: bool,
    pub is_link: bool,
}

impl Moves {
    /// A game of its own, which is `draft` and nothing more.
    fn whole(draft: Draft) -> Self {
        Self { draft, squares: 2, has_start: true, ..Self::default() }
    }
}

pub fn read(line: &str) -> Line<'_> {
    match line.as_bytes() {
        [b';', b' ', ..] if has_joined_squares(line) => {
            return Line::Moves(Moves::whole(Draft::failed(Reason::CommentOrRow, None)));
        }
        // `#3` numbers a game, and `#N/A` is a cell of a spreadsheet.
        [b'#', b'0'..=b'9', ..] | [b'#', b'A'..=b'Z', b'A'..=b'Z' | b'/', ..] => {}
        [b'#' | b'%', ..] | [b'/', b'/', ..] | [b';', b' ', ..] => return Line::Comment,
        _ => {}
    }
    let is_mention = |moves: &Moves| moves.draft.has_tag(TITLE) && moves.squares == 1 && !moves.has_start;
    match (split_tag(line), read_moves(&to_ascii_forms(line))) {
        (Some((name, value)), moves) if is_one_of(name, &["black", "white"]) && is_scrap(value) => {
            let slip =
                || Moves { draft: Draft::failed(Reason::NotAMove(quote(value)), None), ..Moves::default() };
            Line::Side(name, value, moves.unwrap_or_else(slip))
        }
        (Some((name, value)), moves)
            if moves.as_ref().is_none_or(is_mention)
                || is_one_of(name, &NOTES) && !holds_whole_game(value) =>
        {
            Line::Tag(name, value)
        }
        (_, moves) => moves.map_or(Line::Text, Line::Moves),
    }
}

fn split_tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once([':', '：'])?;
    let is_name = name.len() <= 60 && name.starts_with(char::is_alphabetic);
    // Neither the colon of a link nor that of a time.
    let is_inner =
        value.starts_with("//") || name.ends_with(char::is_numeric) && value.starts_with(char::is_numeric);
    let has_square = || words(&to_ascii_forms(name), false).any(|word| word.squares > 0);
    (is_name && !is_inner && !has_square()).then(|| (name.trim(), value.trim()))
}

fn read_moves(line: &str) -> Option<Moves> {
    let long_word = line.split([' ', '\t', ',', ';', ':', '=']).find(|word| resembles_board(word));
    let at = long_word.and_then(|word| line.find(word)).or_else(|| Some(line.find([':', '='])? + 1));
    let mut places = [0].into_iter().chain(at).map(|at| line.split_at(at));
    // A row of 65 stars is not a board full of black discs.
    let is_board =
        |text| resembles_board(text) || split_position(text).is_some() && !text.starts_with("****");
    let Some((title, board)) = places.rfind(|&(title, rest)| {
        is_board(rest) && words(title, false).all(|word| word.squares == 0 && word.kind != Kind::Link)
    }) else {
        return read_words(line, false);
    };
    let Some((start, rest)) = split_position(board) else {
        let draft = Draft::failed(Reason::NotAPosition(quote(board.trim())), None);
        return Some(Moves { draft, has_start: true, ..Moves::default() });
    };
    // An OBF line goes on with scores, as in `; g7:+32; b2:+28`.
    let has_scores = rest
        .trim_start()
        .strip_prefix(';')
        .and_then(|notes| notes.split_once(':'))
        .is_some_and(|(first, _)| whole_move(first).is_some());
    let mut moves = read_words(rest, true).filter(|_| !has_scores).unwrap_or_default();
    moves.draft.add_prose(TITLE, trimmed(title));
    (moves.draft.start, moves.has_start) = (start, true);
    Some(moves)
}

/// `None` for text without squares.
fn read_words(line: &str, has_begun: bool) -> Option<Moves> {
    let (mut moves, mut numbering) = (Moves::default(), Numbering::default());
    let (mut has_title, mut remark, mut is_joined, mut numbers) = (false, None, false, 0);
    for Word { text, at, kind, squares } in words(line, has_begun) {
        // After `f5d6`, a number is a result. After `f5 d6`, it may have lost its letter.
        let is_result = is_joined && text.bytes().all(|byte| byte.is_ascii_digit());
        if kind == Kind::Link
            && moves.squares == 0
            && let Some(draft) = link::read(text)
        {
            (moves, remark) = (Moves { is_link: true, ..Moves::whole(draft) }, Some(line.len()));
            continue;
        }
        match kind {
            Kind::Link if link::read(text).is_some() => {
                moves.draft.fail(Reason::SeveralGames(quote(line)), None)
            }
            Kind::Link | Kind::Text if moves.squares == 0 => {
                (moves, numbering, has_title) = (Moves::default(), Numbering::default(), true)
            }
            // A title may end in a square, as in `Table B2:`.
            Kind::Moves if has_title && moves.squares + squares == 1 && text.ends_with(':') => continue,
            Kind::Moves if is_joined && squares > 1 && line[..at].ends_with(['"', '\'']) => {
                moves.draft.fail(Reason::SeveralGames(quote(line)), None);
            }
            Kind::Moves if remark.is_none() && !is_result => {
                if has_title && squares > 0 && moves.squares == 0 {
                    moves.draft.add_prose(TITLE, trimmed(line[..at].trim_end().trim_end_matches("1.")));
                }
                numbering.feed_word(&mut moves.draft, text, None);
                let is_one =
                    ["1", "1.", "1)", "1:"].contains(&text.split(char::is_alphabetic).next().unwrap_or(text));
                moves.is_numbered_one |= is_one && moves.squares == 0;
                numbers += usize::from(text.starts_with(char::is_numeric));
                is_joined |= squares > 1;
            }
            Kind::Figure if !is_joined => {}
            _ => {
                let is_slip = remark.is_none() && !is_joined && is_scrap(text);
                let from = *remark.get_or_insert(at);
                let reason = || Reason::MoveOrRemark(quote(&line[from..]));
                // After the end of a game one square is harmless, but more may be another game.
                if squares > usize::from(moves.draft.fault.is_none()) {
                    moves.draft.fail(reason(), None);
                } else if squares > 0 || is_slip {
                    moves.draft.doubt(reason(), None);
                }
            }
        }
        moves.squares += squares;
    }
    if moves.squares == 1 && !has_begun && (has_title || remark.is_some()) {
        moves.draft.entries.clear();
        moves.draft.fail(Reason::MoveOrRemark(quote(line)), None);
    }
    moves.draft.add_prose(TEXT, trimmed(&line[remark.unwrap_or(line.len())..]));
    moves.is_row = !is_joined
        && !moves.is_link
        && moves.squares <= 2.max(2 * numbers + usize::from(!line.starts_with(char::is_numeric)));
    let is_passes = !has_title && !moves.draft.entries.is_empty();
    (moves.squares > 0 || is_passes || moves.draft.fault.is_some() && line.contains('{')).then_some(moves)
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || ",;:=|\"([".contains(character))
}
