//! Says what a line is. Nothing here depends on the lines around it.

use crate::{
    notation::{
        board::{find_board, split_position},
        comments::is_comment,
        lexer::{Kind, Token, count_squares, first_word, has_square, starts_with_joined, tokens},
        records::{
            draft::Draft, error::Reason, judge::Reach, keys::NOTES, leftovers::holds_whole_game, link,
        },
        text::{is_one_of, offset_in, quote},
    },
    rules::{Position, SquareSet},
};

pub const TITLE: &str = "Title";
/// The tag that keeps remarks and lines of text.
pub const TEXT: &str = "Text";
/// A title has no more squares than this.
const MOST_TITLE_SQUARES: usize = 20;

pub enum Line<'a> {
    Comment,
    /// `Name: value`
    Tag(&'a str, &'a str),
    /// `Black: d3`, which is a move or a player's name.
    Side(&'a str, &'a str, Moves),
    Text,
    /// Text that may hide moves.
    Doubtful(Reason),
    Moves(Moves),
}

/// `[title] [position] moves [remark]`, or a link.
#[derive(Default)]
pub struct Moves {
    pub draft: Draft,
    pub squares: usize,
    /// Those in its remark.
    other_squares: usize,
    pub has_start: bool,
    pub has_title: bool,
    /// It starts with the number 1.
    pub is_first: bool,
    /// How many of its moves have a number, and the first and last of those numbers.
    pub numbered: usize,
    pub numbers: Option<(usize, usize)>,
    pub has_result: bool,
    /// Some squares touch, as in `f5d6`.
    pub is_joined: bool,
    pub is_link: bool,
}

pub fn read(line: &str) -> Line<'_> {
    if is_comment(line) || line.starts_with('{') && tokens(line).all(|token| token.kind == Kind::Comment) {
        return Line::Comment;
    } else if line.starts_with("; ") && has_square(line) {
        return Line::Doubtful(Reason::CommentOrRow);
    }
    let moves = Moves::read(line);
    let Some((name, value)) = split_tag(line) else { return moves.map_or(Line::Text, Line::Moves) };
    let name_and_colon = &line[..offset_in(line, value)];
    let is_name = || tokens(name_and_colon).any(|token| token.kind == Kind::Word);
    match moves {
        None => Line::Tag(name, value),
        Some(_) if is_one_of(name, NOTES) && !holds_whole_game(value) => Line::Tag(name, value),
        Some(moves) if moves.has_start || moves.spelled() > 1 => Line::Moves(moves),
        Some(moves) if is_one_of(name, &["black", "white"]) => Line::Side(name, value, moves),
        Some(_) if is_name() => Line::Tag(name, value),
        Some(moves) => Line::Moves(moves),
    }
}

fn split_tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once(':').or_else(|| line.split_once('：'))?;
    // Neither the colon of a link nor that of a time.
    let is_inner =
        value.starts_with("//") || name.ends_with(char::is_numeric) && value.starts_with(char::is_numeric);
    (name.len() <= 60 && name.starts_with(char::is_alphabetic) && !is_inner)
        .then(|| (name.trim(), value.trim()))
}

/// Whether what follows a position is moves to play from it. One move with a score or words, as in `18,C5,-2` or
/// `g7 wins`, is an answer.
pub fn starts_with_moves(text: &str) -> bool {
    let is_telling = |token: &Token<'_>| {
        matches!(token.kind, Kind::Mark(_) | Kind::Word | Kind::Figure | Kind::Number) || token.text == "("
    };
    let mut tokens = tokens(text).filter(is_telling).skip_while(|token| token.kind == Kind::Number);
    let is_move =
        |token: Token<'_>| matches!(token.kind, Kind::Mark(_)) || token.is_scrap() && is_slip(token, text);
    let is_result = |token: Token<'_>| token.kind == Kind::Figure && token.text.parse::<f64>().is_err();
    tokens.next().is_some_and(is_move) && tokens.next().is_none_or(|next| is_move(next) || is_result(next))
}

/// As in `2. good c3` or `c9 d3`, where what stands before the square is no title.
fn starts_like_row(text: &str) -> bool {
    tokens(text).next().is_some_and(|first| matches!(first.kind, Kind::MoveNumber(_) | Kind::Number))
        || !tokens(text).any(|token| token.is_word())
}

/// Whether a word runs into a digit, as in `c9`.
fn is_slip(word: Token<'_>, text: &str) -> bool {
    text[word.end()..].starts_with(|next: char| next.is_ascii_digit())
}

impl Moves {
    /// `None` for text without moves.
    fn read(line: &str) -> Option<Self> {
        let board = find_board(line);
        // A title runs to the end of the last word before the moves.
        let mut title_end = 0;
        for token in tokens(line) {
            let link = (token.kind == Kind::Link).then(|| link::read(token.text)).flatten();
            let (at, mut moves) = match (link, board) {
                (Some(draft), _) => (token.at, Self::from_link(draft, &line[token.end()..])),
                (_, Some(at))
                    if token.end() > at && token.kind != Kind::Link && token.kind != Kind::Comment =>
                {
                    (at, Self::from_position(&line[at..]))
                }
                (_, None) if token.square().is_some() => (token.at, Self::from_moves(line, title_end)),
                _ => {
                    if matches!(token.kind, Kind::Word | Kind::Link) || token.square().is_some() {
                        title_end = token.end();
                    }
                    continue;
                }
            };
            let is_broken_row = moves.spelled() == 1 && !moves.has_start && starts_like_row(&line[..at]);
            if title_end > 0 && !is_broken_row {
                moves.add_title(&line[..at]);
            }
            return Some(moves);
        }
        Self::without_squares(line)
    }

    /// It may still be a pass or a slip.
    fn without_squares(line: &str) -> Option<Self> {
        let is_long = |token: Token<'_>| {
            matches!(token.kind, Kind::Word | Kind::Link | Kind::Figure) && !token.is_scrap()
        };
        if tokens(line).any(is_long) {
            return None;
        }
        let mut moves = Self::default();
        moves.add(line, false);
        if moves.draft.entries.is_empty() && tokens(line).any(|token| token.is_scrap()) {
            moves.draft.doubt(SquareSet::ALL, Reason::NotAMove(quote(line)), None);
        }
        (!moves.draft.entries.is_empty() || moves.draft.fault.is_some()).then_some(moves)
    }

    fn from_link(draft: Draft, remark: &str) -> Self {
        let mut moves =
            Self { squares: draft.entries.len(), draft, has_start: true, is_link: true, ..Self::default() };
        moves.add_remark(remark);
        moves
    }

    fn from_position(text: &str) -> Self {
        let Some((start, rest)) = split_position(text) else {
            let draft = Draft::failed(Reason::NotAPosition(quote(text)), None);
            return Self { draft, squares: count_squares(text), has_start: true, ..Self::default() };
        };
        let mut moves = Self { draft: Draft::new(start), has_start: true, ..Self::default() };
        let notes = rest.trim_start();
        if starts_with_moves(rest) && (notes.starts_with(';') || !is_comment(notes)) {
            moves.add(rest, false);
        } else if notes.starts_with([';', '%', '#']) {
            // The notes of an OBF line, as in `; g7:+32; b2:+28`.
            moves.draft.unread.extend(notes.contains(char::is_alphanumeric).then_some("comments"));
        } else {
            moves.add_remark(rest);
        }
        moves
    }

    fn from_moves(line: &str, title_end: usize) -> Self {
        let mut moves = Self::default();
        moves.add(&line[title_end..], title_end > 0);
        if moves.spelled() == 1 && (title_end > 0 || moves.draft.has_tag(TEXT)) {
            moves.draft = Draft::failed(Reason::MoveOrRemark(quote(line)), None);
        }
        moves
    }

    /// The line read so that its first squares are part of a name, as in `b7 line = d3c5b6`, if that lets more than
    /// `reached` moves be played.
    pub fn with_squares_in_title(line: &str, reached: usize) -> Option<Self> {
        let squares = tokens(line).filter(|token| token.square().is_some());
        let squares: Vec<_> = squares.take(MOST_TITLE_SQUARES + 2).collect();
        squares.array_windows().filter(|squares| is_set_off(line, squares)).find_map(|[_, first, _]| {
            let (title, rest) = line.split_at(first.at);
            let mut moves = Self::from_moves(rest, 0);
            moves.add_title(title);
            (Reach::of(&moves.draft, Position::START).squares > reached.max(1)).then_some(moves)
        })
    }

    fn add_title(&mut self, text: &str) {
        self.has_title = true;
        self.draft.add_prose(TITLE, trimmed(text.trim_end().trim_end_matches("1.")));
    }

    /// Adds `moves [remark]`. What stands between a title and its first square only parts them.
    fn add(&mut self, text: &str, follows_title: bool) {
        self.draft.entries.reserve(64.min(text.len() / 2));
        let mut end = 0;
        let mut tokens = tokens(text).peekable();
        while let Some(token) = tokens.next() {
            // After `f5d6`, a number is a result. After `f5 d6`, it may have lost its letter.
            let is_apart = self.is_joined && token.at > end;
            match token.kind {
                // As in `f5d6c3  b4 line`.
                Kind::Mark(_)
                    if is_apart
                        && self.numbered <= 1
                        && token.square().is_some()
                        && tokens.peek().is_some_and(Token::is_word) =>
                {
                    return self.add_remark(&text[end..]);
                }
                Kind::Mark(mark) if mark.square().is_some() => {
                    self.draft.push(mark, None);
                    self.is_joined = self.is_joined || starts_with_joined(&text[token.at..], 2);
                    self.squares += 1;
                    end = token.end();
                }
                Kind::Mark(_) if follows_title && self.squares == 0 => {}
                Kind::Mark(mark) => {
                    self.draft.push(mark, None);
                    end = token.end();
                }
                Kind::MoveNumber(_) | Kind::Number if self.squares == 0 => {
                    let number = if let Kind::MoveNumber(number) = token.kind {
                        number
                    } else {
                        token.text.parse().unwrap_or(0)
                    };
                    self.is_first |= number == 1 && !text[token.end()..].starts_with("..");
                    self.numbered = 1;
                    self.numbers = Some((number, number));
                }
                Kind::MoveNumber(number) => {
                    self.numbered += 1;
                    self.numbers = self.numbers.map(|(first, _)| (first, number));
                }
                Kind::Comment => {
                    self.draft.unread.insert("comments");
                    end = token.end();
                }
                Kind::Label | Kind::Glyph(_) | Kind::Gap => {}
                // A time or a score, as in `f5 0:02 d6 +4`.
                Kind::Figure
                    if self.squares == 0 || !is_apart && token.text.rfind('-').is_none_or(|at| at == 0) => {}
                Kind::Figure | Kind::Number | Kind::Word | Kind::Link => {
                    let is_glued = token.at == end && token.text.is_ascii() && is_slip(token, text);
                    if token.is_scrap() && (!is_apart || is_slip(token, text))
                        || token.kind == Kind::Word && is_glued
                    {
                        self.draft.doubt(
                            SquareSet::ALL,
                            Reason::NotAMove(quote(first_word(&text[token.at..]))),
                            None,
                        );
                    }
                    self.has_result = matches!(token.kind, Kind::Figure | Kind::Number);
                    return self.add_remark(&text[end..]);
                }
            }
        }
    }

    /// A square in it may be the next move. Among moves that stand apart, it may be a later one too.
    fn add_remark(&mut self, text: &str) {
        let squares: SquareSet = tokens(text).filter_map(|token| token.square()).collect();
        self.other_squares = squares.len();
        if !squares.is_empty() {
            let is_spaced = self.squares > 0 && !self.is_joined && !self.is_link;
            let suspects = if is_spaced { SquareSet::ALL } else { squares };
            self.draft.doubt(suspects, Reason::MoveOrRemark(quote(trimmed(text))), None);
        }
        self.draft.add_prose(TEXT, trimmed(text));
    }

    /// How many squares it has outside its title and comments.
    fn spelled(&self) -> usize {
        self.squares + self.other_squares
    }

    /// As on a score sheet: a number for every two squares.
    pub fn is_numbered_row(&self) -> bool {
        self.numbered > 0 && self.spelled() <= 2 * self.numbered
    }

    /// As on a score sheet: at most two squares, which stand alone.
    pub fn is_short_row(&self) -> bool {
        self.spelled() <= 2 && !self.is_joined
    }

    /// Whether it is only words with a square among them.
    pub fn is_remark(&self) -> bool {
        self.has_title && self.spelled() == 1 && !self.has_start
    }
}

/// Whether moves that start with `first` plainly stand apart from a name that holds `last`. Otherwise the moves
/// before a slip could pass for a name.
fn is_set_off(line: &str, [last, first, second]: &[Token<'_>; 3]) -> bool {
    let gap = &line[last.end()..first.at];
    let next_gap = &line[first.end()..second.at];
    let parts_only_here = |mark| gap.contains(mark) && !next_gap.contains(mark);
    let has_word = || tokens(&line[..first.at]).any(|token| token.is_word());
    let is_name =
        || has_word() && !tokens(gap).any(|token| token.is_scrap()) || [":", "="].contains(&gap.trim());
    let is_glued = gap.chars().next_back().is_none_or(|before| before.is_ascii_alphanumeric());
    !is_glued && starts_with_joined(&line[first.at..], 3)
        || ":=|,;-\t：＝".chars().any(parts_only_here) && is_name()
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || ",;:=|\"([：＝".contains(character))
}
