//! Says what a line is. Nothing here depends on the lines around it.

use super::{
    link,
    words::{Kind, Word, words},
};
use crate::notation::{
    board::{resembles_board, split_position},
    records::{
        draft::Draft,
        error::Reason,
        movetext::{count_squares, has_joined_squares, holds_whole_game, whole_move},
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
    pub squares: usize,
    pub has_start: bool,
    /// It has a title, or the number 1.
    pub is_headed: bool,
    /// How many of its moves have a number.
    pub numbers: usize,
    pub has_result: bool,
    /// Some squares touch, as in `f5d6`.
    pub is_joined: bool,
    pub is_link: bool,
}

pub fn read(line: &str) -> Line<'_> {
    match line.as_bytes() {
        [b';', b' ', ..] if has_joined_squares(line) => {
            return Line::Moves(Moves::refused(Reason::CommentOrRow));
        }
        // `#3` numbers a game, and `#N/A` is a cell of a spreadsheet.
        [b'#', b'0'..=b'9', ..] | [b'#', b'A'..=b'Z', b'A'..=b'Z' | b'/', ..] => {}
        [b'#' | b'%', ..] | [b'/', b'/', ..] | [b';', b' ', ..] => return Line::Comment,
        _ => {}
    }
    let is_short = |moves: &Moves| moves.squares <= 1 && !moves.has_start;
    let is_name =
        |name| count_squares(name) == 0 && words(&format!("{name}:")).any(|word| word.kind == Kind::Text);
    match (split_tag(line), Moves::read(&to_ascii_forms(line))) {
        (Some((name, value)), Some(moves)) if is_one_of(name, &["black", "white"]) && is_short(&moves) => {
            Line::Side(name, value, moves)
        }
        (Some((name, value)), moves)
            if moves.as_ref().is_none_or(|moves| is_short(moves) && is_name(name))
                || is_one_of(name, &NOTES) && !holds_whole_game(value) =>
        {
            Line::Tag(name, value)
        }
        (_, moves) => moves.map_or(Line::Text, Line::Moves),
    }
}

fn split_tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once([':', '：'])?;
    // Neither the colon of a link nor that of a time.
    let is_inner =
        value.starts_with("//") || name.ends_with(char::is_numeric) && value.starts_with(char::is_numeric);
    (name.len() <= 60 && name.starts_with(char::is_alphabetic) && !is_inner)
        .then(|| (name.trim(), value.trim()))
}

impl Moves {
    /// A game of its own, which is an error.
    fn refused(reason: Reason) -> Self {
        Self { draft: Draft::failed(reason, None), has_start: true, ..Self::default() }
    }

    /// `None` for text without squares.
    fn read(line: &str) -> Option<Self> {
        let cells = line.split([' ', '\t', ',', ';', ':', '=']).find(|word| resembles_board(word));
        let board = cells.and_then(|cells| line.find(cells)).or(resembles_board(line).then_some(0));
        // A row of 65 stars is not a board full of black discs.
        let board = board.or(split_position(line).filter(|_| !line.starts_with("****")).map(|_| 0));
        let (colon, mut has_title) = (line.find(':'), false);
        for word in words(line) {
            let (title, mut moves) = (&line[..if has_title { word.at } else { 0 }], Self::default());
            if let Some(at) = board.filter(|at| (word.at..word.end).contains(at) && word.kind != Kind::Link) {
                moves = Self::from_position(&line[at..]);
            } else if let Some(draft) = (word.kind == Kind::Link).then(|| link::read(word.text)).flatten() {
                moves = Self { squares: draft.entries.len(), draft, has_start: true, is_link: true, ..moves };
                moves.add_remark(&line[word.end..]);
            } else if word.is_square() && !(has_title && colon == Some(word.end)) {
                moves.add(&line[title.len()..]);
                if moves.squares == 1 && (has_title || moves.draft.has_tag(TEXT)) {
                    moves.draft = Draft::failed(Reason::MoveOrRemark(quote(line)), None);
                }
            } else {
                has_title |= matches!(word.kind, Kind::Text | Kind::Link);
                continue;
            }
            moves.draft.add_prose(TITLE, trimmed(title.trim_end().trim_end_matches("1.")));
            return Some(Self { is_headed: moves.is_headed || has_title, ..moves });
        }
        // With no square, it may still be a pass or a slip.
        let is_long =
            |word: Word<'_>| matches!(word.kind, Kind::Text | Kind::Link | Kind::Figure) && !word.is_scrap();
        let mut moves = (!words(line).any(is_long)).then(Self::default)?;
        moves.add(line);
        if moves.draft.entries.is_empty() && words(line).any(|word| word.is_scrap()) {
            moves.draft.doubt(Reason::NotAMove(quote(line)), None);
        }
        let Draft { entries, fault, unread, .. } = &moves.draft;
        (!entries.is_empty() || fault.is_some() || !unread.is_empty()).then_some(moves)
    }

    fn from_position(text: &str) -> Self {
        let Some((start, rest)) = split_position(text) else {
            return Self::refused(Reason::NotAPosition(quote(text)));
        };
        let mut moves =
            Self { draft: Draft { start, ..Draft::default() }, has_start: true, ..Self::default() };
        // An OBF line goes on with scores, as in `; g7:+32; b2:+28`.
        let scored =
            rest.trim_start().strip_prefix(';').and_then(|notes| whole_move(notes.split_once(':')?.0));
        moves.add(if scored.is_some() { "" } else { rest });
        moves
    }

    /// Adds `moves [remark]`.
    fn add(&mut self, text: &str) {
        let mut end = 0;
        for word in words(text) {
            // After `f5d6`, a number is a result. After `f5 d6`, it may have lost its letter.
            let is_apart = self.is_joined && word.at > end;
            match word.kind {
                Kind::Mark(mark) => {
                    self.draft.push(mark, None);
                    self.is_joined |=
                        word.is_square() && has_joined_squares(text.get(word.at..word.end + 2).unwrap_or(""));
                    (self.squares, end) = (self.squares + usize::from(word.is_square()), word.end);
                }
                Kind::Ordinal if self.squares > 0 => self.numbers += 1,
                Kind::Number | Kind::Ordinal if self.squares == 0 => {
                    self.is_headed |= word.text == "1" && !text[word.end..].starts_with("..");
                    self.numbers = 1;
                }
                Kind::Comment => {
                    self.draft.unread.insert("comments");
                    end = word.end;
                }
                Kind::Filler => {}
                Kind::Figure if self.squares == 0 || !is_apart && !word.text[1..].contains('-') => {}
                _ => {
                    let is_letters = word.text.starts_with(|first: char| first.is_ascii_alphabetic());
                    let has_row = text[word.end..].starts_with(|next: char| next.is_ascii_digit());
                    self.has_result = matches!(word.kind, Kind::Figure | Kind::Number);
                    if word.is_scrap() && (!is_apart || has_row) || is_letters && word.at == end {
                        let slip = text[word.at..].split_whitespace().next().unwrap_or(word.text);
                        self.draft.doubt(Reason::NotAMove(quote(slip)), None);
                    }
                    return self.add_remark(&text[end..]);
                }
            }
        }
    }

    /// After the end of a game one square in it is harmless, but more may be another game.
    fn add_remark(&mut self, text: &str) {
        let squares_of = |word: Word<'_>| match word.kind {
            Kind::Link => link::read(word.text).map_or(0, |_| 2),
            _ => usize::from(word.is_square()),
        };
        match words(text).map(squares_of).sum() {
            0 => {}
            1_usize => self.draft.doubt(Reason::MoveOrRemark(quote(trimmed(text))), None),
            _ => self.draft.fail(Reason::MoveOrRemark(quote(trimmed(text))), None),
        }
        self.draft.add_prose(TEXT, trimmed(text));
    }
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || ",;:=|\"([".contains(character))
}
