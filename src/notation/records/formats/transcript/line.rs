//! Says what a line is: moves, a tag or text. Nothing here depends on the lines around it.

use super::{
    link,
    words::{Kind, Word, is_separator, words},
};
use crate::{
    notation::{
        board::{resembles_board, split_position},
        records::{
            draft::{MOST_ENTRIES, Mark},
            error::Reason,
            movetext::{Number, Token, Tokens, squares_in, to_ascii_forms},
        },
        text::{is_one_of, quote},
    },
    rules::{Move, Position, Square, SquareSet},
};

/// Enough for a game with a number before every move, inside a paragraph.
const MOST_WORDS: usize = 1000;
const LONGEST_TAG_NAME: usize = 40;

pub enum Content<'a> {
    Moves(Box<Moves>),
    Tag(&'a str, &'a str),
    /// `Black: d3` or `Notes: f5d6`, which is one or the other.
    MoveOrTag(Box<Moves>, &'a str, &'a str),
    /// The squares that it names, and whether it looks like a line of moves gone wrong.
    Text(SquareSet, bool),
    /// A comment, or nothing but punctuation and figures.
    Nothing,
}

/// `[title] [position] moves [remark]`.
#[derive(Default)]
pub struct Moves {
    pub title: String,
    /// The title is more than a mistyped move.
    pub has_real_title: bool,
    pub start: Option<Position>,
    pub tokens: Vec<Token>,
    /// Includes the squares after a slip.
    pub spelled: SquareSet,
    pub remark: String,
    /// What follows the tokens and cannot be read.
    pub fault: Option<Fault>,
    pub is_link: bool,
}

pub enum Fault {
    Certain(Reason),
    /// It may be a mistyped move on one of these squares, and is harmless if none of them can be played.
    Doubt(Reason, SquareSet),
}

impl Moves {
    fn failed(reason: Reason) -> Box<Self> {
        Box::new(Self { fault: Some(Fault::Certain(reason)), ..Self::default() })
    }

    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        self.tokens.iter().filter_map(|token| if let Token::Mark(mark) = token { Some(*mark) } else { None })
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.marks().filter_map(Mark::square)
    }

    /// Whether it begins with a first move.
    pub fn opens(&self) -> bool {
        self.squares().next().is_some_and(|first| Position::START.legal_moves().contains(first))
    }

    /// Whether it is only passes, which cannot begin a game.
    pub fn is_passes(&self) -> bool {
        self.start.is_none() && self.fault.is_none() && self.spelled.is_empty()
    }
}

pub fn read(written: &str) -> Content<'_> {
    let tag = split_tag(written);
    let line = &*to_ascii_forms(written);
    // Without a space, the semicolon closes an empty cell of a spreadsheet.
    if line.starts_with("; ") || line.starts_with(['#', '%']) && words(line).next().is_none() {
        return Content::Nothing;
    }
    match (read_position_line(line).map_or_else(|| read_words(line), Content::Moves), tag) {
        (Content::Moves(moves), Some((name, value)))
            if is_one_of(name, &["black", "white"]) && value.parse::<Square>().is_ok() =>
        {
            Content::MoveOrTag(moves, name, value)
        }
        (Content::Moves(moves), Some((name, value))) if is_remark(name) => {
            Content::MoveOrTag(moves, name, value)
        }
        (Content::Text(..) | Content::Nothing, Some((name, value))) => Content::Tag(name, value),
        (content, _) => content,
    }
}

/// Whether a tag of this name talks about a game.
pub fn is_remark(name: &str) -> bool {
    is_one_of(name, &["note", "notes", "comment", "comments", "remark", "remarks", "memo"])
}

fn split_tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once([':', '：'])?;
    let is_name = name.len() <= LONGEST_TAG_NAME
        && name.starts_with(char::is_alphabetic)
        && squares_in(name).next().is_none();
    // Neither the colon of a link nor that of a time.
    let is_inner =
        value.starts_with("//") || name.ends_with(char::is_numeric) && value.starts_with(char::is_numeric);
    (is_name && !is_inner).then(|| (name.trim(), value.trim()))
}

fn read_position_line(line: &str) -> Option<Box<Moves>> {
    let after_label = line.split_once([':', '=', ',', ';', '\t']).map_or("", |(_, rest)| rest);
    // A row of 65 stars is not a board full of black discs.
    let is_rule = !line.contains(|character: char| character.is_alphabetic() || "⚫⚪".contains(character));
    let Some((start, rest)) =
        split_position(line).or_else(|| split_position(after_label)).filter(|_| !is_rule)
    else {
        let is_broken = resembles_board(line) || resembles_board(after_label);
        let failed =
            || Moves { start: Some(Position::START), ..*Moves::failed(Reason::NotAPosition(quote(line))) };
        return is_broken.then(|| failed().into());
    };
    // An OBF line goes on with scores, as in `; g7:+32; b2:+28`.
    let scores = rest.trim_start().strip_prefix(';').and_then(|rest| rest.trim_start().get(2..));
    let mut moves = match read_words(rest) {
        _ if scores.is_some_and(|scores| scores.starts_with(':')) => Box::default(),
        Content::Moves(moves) if !moves.is_link => moves,
        Content::Text(squares, _) if !squares.is_empty() => {
            Moves::failed(Reason::MoveOrRemark(quote(rest.trim())))
        }
        _ => Box::new(Moves { remark: trimmed(rest), ..Moves::default() }),
    };
    moves.start = Some(start);
    Some(moves)
}

fn read_words(line: &str) -> Content<'static> {
    let mut all_words = words(line);
    let words: Vec<_> = all_words.by_ref().take(MOST_WORDS).collect();
    if all_words.any(|word| word.squares > 0) {
        return Content::Moves(Moves::failed(Reason::TooLong));
    }
    let mut start = 0;
    for run in words.split(Word::is_text) {
        if let Some(moves) = read_moves(line, &words, start..start + run.len()) {
            return Content::Moves(moves);
        }
        start += run.len() + 1;
    }
    let mut links =
        words.iter().filter(|word| word.kind == Kind::Link).filter_map(|word| link::read(word.text));
    if let Some(mut draft) = links.next() {
        if links.next().is_some() {
            draft.fail(Reason::SeveralLinks, None);
        }
        let tokens = draft.entries.iter().map(|entry| Token::Mark(entry.mark)).collect();
        let (start, fault) = (Some(draft.start), draft.fault.map(|fault| Fault::Certain(fault.reason)));
        return Content::Moves(Box::new(Moves { start, tokens, fault, is_link: true, ..Moves::default() }));
    }
    let unnumbered =
        if let [Word { kind: Kind::Number(_), .. }, rest @ ..] = &words[..] { rest } else { &words };
    match unnumbered {
        [] if words.first().is_none_or(|word| !is_bare_number(word)) => Content::Nothing,
        [_] | [_, _] if unnumbered.iter().all(|word| matches!(word.kind, Kind::Pass | Kind::Dash)) => {
            Content::Moves(read_run(&words))
        }
        _ => {
            let starts_as_move =
                unnumbered.first().is_some_and(|word| matches!(word.kind, Kind::Squares | Kind::Slip));
            let is_spaced_out =
                words.iter().all(|word| word.text.len() == 1) && line.contains(char::is_numeric);
            let is_scraps = is_spaced_out || unnumbered.len() <= 2 && !unnumbered.iter().any(Word::is_text);
            let named = words.iter().filter(|word| word.squares > 0).flat_map(|word| squares_in(word.text));
            Content::Text(named.collect(), starts_as_move || is_scraps)
        }
    }
}

/// The line as moves, if this `run` of words between texts is more than a mention of squares.
fn read_moves(line: &str, words: &[Word<'_>], run: std::ops::Range<usize>) -> Option<Box<Moves>> {
    // A square may end a title, as in `Table B2:`.
    let ends_title = |word: &Word<'_>| run.start > 0 && word.squares == 1 && word.text.ends_with(':');
    let first = run.clone().find(|&at| words[at].has_moves() && !ends_title(&words[at]))?;
    let last = run.clone().rfind(|&at| words[at].has_moves() || words[at].kind == Kind::Pass)?;
    // The numbers and passes before the first square are the moves' own, and so is a dash after the last.
    let is_own = |word: &&Word<'_>| matches!(word.kind, Kind::Number(_) | Kind::Pass | Kind::Dash);
    let first = first - words[..first].iter().rev().take_while(is_own).count();
    let end = last + 1 + usize::from(words.get(last + 1).is_some_and(|word| word.kind == Kind::Dash));
    let (title, own, remark) = (&words[..first], &words[first..end], &words[end..]);

    let mut moves = read_run(own);
    moves.has_real_title = title.iter().any(|word| word.kind == Kind::Text);
    let squares: usize = own.iter().map(|word| word.squares).sum();
    let is_joined = own.iter().any(|word| word.squares > 1);
    let is_prose = |word: &&Word<'_>| word.is_text() || word.kind == Kind::Stub;
    let prose = remark.iter().filter(is_prose);
    let is_in_sentence = prose.clone().count() >= 3;
    let is_announced =
        title.last().into_iter().chain(own.first()).any(|word| word.text.ends_with([':', '=']));
    let is_game = match squares {
        ..=1 => title
            .iter()
            .filter(is_prose)
            .chain(prose)
            .enumerate()
            .all(|(count, word)| count < 2 && word.text.chars().count() <= 3),
        _ if !moves.has_real_title => true,
        2 => moves.opens() && (is_joined || is_announced || !is_in_sentence),
        3..=7 => moves.opens() || is_joined && moves.fault.is_none(),
        _ => true,
    };
    if !is_game {
        return None;
    }
    moves.title = title.last().map_or_else(String::new, |word| trimmed(&line[..word.place.end]));
    moves.remark = remark.first().map_or_else(String::new, |word| trimmed(&line[word.place.start..]));
    moves.fault = moves.fault.or_else(|| lost_move(words[last].squares > 1, remark));
    Some(moves)
}

fn read_run(run: &[Word<'_>]) -> Box<Moves> {
    let spelled = run.iter().flat_map(|word| squares_in(word.text)).collect();
    let mut moves = Box::new(Moves { spelled, ..Moves::default() });
    for word in run {
        let mut tokens = Tokens::new(word.text);
        moves.tokens.extend(tokens.by_ref().take(MOST_ENTRIES.saturating_sub(moves.tokens.len())));
        let reason = if tokens.next().is_some() {
            Reason::TooLong
        } else if !tokens.unread().is_empty() {
            Reason::NotAMove(quote(tokens.unread()))
        } else if word.kind == Kind::Slip {
            // It ends in a digit too many, so its last square is not to be trusted either.
            moves.tokens.truncate(moves.tokens.len().saturating_sub(2));
            let digits = word.text.trim_end_matches(|character: char| !character.is_ascii_alphabetic());
            Reason::NotAMove(quote(&word.text[digits.len().saturating_sub(1)..]))
        } else {
            continue;
        };
        moves.fault = Some(Fault::Certain(reason));
        break;
    }
    // In `h8 - pass`, the dash is only a separator.
    moves.tokens.dedup_by(|next, previous| {
        let is_one_pass = *previous == Token::Mark(Mark::Dash)
            && matches!(next, Token::Mark(Mark::Move(Move::Pass) | Mark::Blank));
        *previous = if is_one_pass { *next } else { *previous };
        is_one_pass
    });
    moves
}

/// Why the remark after the moves could hold another. A stub or a number could only where squares stand alone.
fn lost_move(follows_joined: bool, remark: &[Word<'_>]) -> Option<Fault> {
    let culprit = remark.iter().find(|word| !matches!(word.kind, Kind::Number(_))).or(remark.last())?;
    let reason = if culprit.is_text() { Reason::MoveOrRemark } else { Reason::NotAMove }(quote(culprit.text));
    let could_be = match (remark, remark.iter().map(|word| word.squares).sum()) {
        (_, 3..) => return Some(Fault::Certain(reason)),
        (_, 1..) => SquareSet::ALL,
        _ if culprit.kind == Kind::Slip => SquareSet::ALL,
        _ if follows_joined => return None,
        // It may be a result, or a square that has lost its letter.
        ([number] | [Word { kind: Kind::Number(Number { is_bare: false, .. }), .. }, number], 0_usize)
            if is_bare_number(number) =>
        {
            SquareSet::ALL.iter().filter(|square| number.text.ends_with(&square.name()[1..])).collect()
        }
        _ if culprit.kind == Kind::Stub => SquareSet::ALL,
        _ => return None,
    };
    Some(Fault::Doubt(reason, could_be))
}

fn is_bare_number(word: &Word<'_>) -> bool {
    matches!(word.kind, Kind::Number(Number { is_bare: true, .. }))
}

fn trimmed(text: &str) -> String {
    text.trim_matches(|character| is_separator(character) || matches!(character, ':' | '=')).into()
}
