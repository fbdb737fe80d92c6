//! Says whether a line holds moves, and which. Nothing here depends on the lines around it.

use super::words::{Kind, Word, words};
use crate::{
    formats::{
        records::{
            error::Reason,
            movetext::{Number, Token, Tokens, count_squares, squares_in, to_ascii_forms},
            record::{MOST_ENTRIES, Mark},
            start,
        },
        text::quote,
    },
    rules::{Move, Position, Square, SquareSet},
};

/// Enough for a game with a number before every move, inside a paragraph.
const MOST_WORDS: usize = 1000;

pub enum Content {
    Moves(Moves),
    /// Prose that could hide a move, quoted, and its first square unless a label explains that. It may
    /// not stand between two lines of a game, nor name the next move after one.
    Mention(String, Option<Square>),
    /// What looks like a line of moves gone wrong, quoted. It may not follow an unfinished game either.
    Suspect(String),
    Prose,
    /// A comment, or nothing but punctuation, links and figures.
    Nothing,
}

#[derive(Default)]
pub struct Moves {
    pub start: Option<Position>,
    /// The first word of any prose before the moves, quoted.
    pub label: Option<String>,
    /// That prose is more than a mistyped move.
    pub is_titled: bool,
    pub tokens: Vec<Token>,
    /// Includes the squares after a typo.
    pub spelled: SquareSet,
    /// What follows the tokens and cannot be read.
    pub leftover: Option<Leftover>,
}

pub enum Leftover {
    Fault(Reason),
    /// Harmless after the last move of a finished game.
    Doubt(Reason),
}

impl Moves {
    fn failed(reason: Reason) -> Self {
        Self { leftover: Some(Leftover::Fault(reason)), ..Self::default() }
    }

    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        self.tokens.iter().filter_map(|token| if let Token::Mark(mark) = token { Some(*mark) } else { None })
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.marks().filter_map(|mark| if let Mark::Move(action) = mark { action.square() } else { None })
    }

    /// The number before the first move.
    pub fn number(&self) -> Option<Number> {
        if let Some(&Token::Number(number)) = self.tokens.first() { Some(number) } else { None }
    }

    /// Whether it is only passes, which cannot begin a game.
    pub fn is_passes(&self) -> bool {
        self.start.is_none() && self.leftover.is_none() && self.squares().next().is_none()
    }
}

pub fn read(line: &str) -> Content {
    let line = &*to_ascii_forms(line);
    // Without a space, the semicolon closes an empty cell of a spreadsheet.
    if line.starts_with("; ") || line.starts_with(['#', '%']) && words(line).next().is_none() {
        return Content::Nothing;
    }
    let after_label = line.split_once([':', '=', ',', ';', '\t']).map_or("", |(_, rest)| rest);
    if let Some((start, rest)) = start::split_position(line).or_else(|| start::split_position(after_label))
        && !is_rule(line)
    {
        return Content::Moves(Moves { start: Some(start), ..read_after_position(rest) });
    }
    if start::resembles_board(line) || start::resembles_board(after_label) {
        let failed = Moves::failed(Reason::NotAPosition(quote(line)));
        return Content::Moves(Moves { start: Some(Position::START), ..failed });
    }
    read_words(line)
}

/// A row of 65 stars is not a board full of black discs.
fn is_rule(line: &str) -> bool {
    !line.contains(|character: char| character.is_alphabetic() || character == '⚫' || character == '⚪')
}

fn read_after_position(text: &str) -> Moves {
    // An OBF line goes on with scores, as in `; g7:+32; b2:+28`.
    let scores = text.trim_start().strip_prefix(';').and_then(|rest| rest.trim_start().get(2..));
    if scores.is_some_and(|scores| scores.starts_with(':')) {
        return Moves::default();
    }
    match read_words(text) {
        Content::Moves(moves) => moves,
        Content::Mention(quoted, _) | Content::Suspect(quoted) => Moves::failed(Reason::MoveOrRemark(quoted)),
        Content::Prose | Content::Nothing => Moves::default(),
    }
}

fn read_words(line: &str) -> Content {
    let mut all_words = words(line);
    let words: Vec<_> = all_words.by_ref().take(MOST_WORDS).collect();
    if all_words.any(|word| word.squares > 0) {
        return Content::Moves(Moves::failed(Reason::TooLong));
    }
    let Some(first) = first_move(&words) else { return without_moves(line, &words) };
    let (head, rest) = words.split_at(first);
    let (run, tail) = rest.split_at(run_length(rest));
    let mut moves = read_run(run);
    moves.label = head.iter().find(|word| word.kind != Kind::Dash).map(|word| quote(word.text));
    moves.is_titled = head.iter().any(Word::is_real_prose);
    if moves.label.is_some() && !stands_out(head, run, &moves) {
        return without_moves(line, &words);
    }
    moves.leftover = moves.leftover.or_else(|| judge_tail(run, tail));
    Content::Moves(moves)
}

/// Where the moves begin, with their number. A single square that a sentence follows is not a move.
fn first_move(words: &[Word<'_>]) -> Option<usize> {
    let is_mention = |at: usize| {
        let following = words[at + 1..].iter().take_while(|word| !word.resembles_squares());
        let mut prose = following.filter(|word| word.kind == Kind::Prose);
        words[at].squares <= 1 && (prose.clone().count() >= 3 || prose.any(Word::is_real_prose))
    };
    let first = (0..words.len()).find(|&at| words[at].resembles_squares() && !is_mention(at));
    match first {
        Some(first) if words[first..].iter().any(|word| word.squares > 0) => {
            let is_text = |word: &Word<'_>| word.kind == Kind::Prose || word.resembles_squares();
            Some(words[..first].iter().rposition(is_text).map_or(0, |at| at + 1))
        }
        _ => {
            let marks =
                if let [Word { kind: Kind::Number(_), .. }, marks @ ..] = words { marks } else { words };
            let is_pass = |word: &Word<'_>| matches!(word.kind, Kind::Pass | Kind::Dash);
            (matches!(marks.len(), 1 | 2) && marks.iter().all(is_pass)).then_some(0)
        }
    }
}

/// The moves end before prose or a lone garbled word, and numbers after the last one are not theirs.
fn run_length(words: &[Word<'_>]) -> usize {
    let first_squares = words.iter().position(Word::resembles_squares).map_or(words.len(), |at| at + 1);
    let ends_run =
        |word: &Word<'_>| word.kind == Kind::Prose || word.kind == Kind::Garbled && word.squares <= 1;
    let end = first_squares + words[first_squares..].iter().take_while(|word| !ends_run(word)).count();
    let last_move = words[..end].iter().rposition(|word| word.resembles_squares() || word.kind == Kind::Pass);
    last_move.map_or(end, |at| at + 1 + usize::from(words.get(at + 1).is_some_and(|w| w.kind == Kind::Dash)))
}

fn read_run(run: &[Word<'_>]) -> Moves {
    let spelled = run.iter().flat_map(|word| squares_in(word.text)).collect();
    let mut moves = Moves { spelled, ..Moves::default() };
    for word in run {
        let mut tokens = Tokens::new(word.text);
        moves.tokens.extend(tokens.by_ref().take(MOST_ENTRIES.saturating_sub(moves.tokens.len())));
        let reason = if tokens.next().is_some() {
            Reason::TooLong
        } else if !tokens.unread().is_empty() {
            Reason::NotAMove(quote(tokens.unread()))
        } else if word.kind == Kind::Garbled {
            // It ends in a digit too many, so its last square is not to be trusted either.
            moves.tokens.truncate(moves.tokens.len().saturating_sub(2));
            let digits = word.text.trim_end_matches(|character: char| !character.is_ascii_alphabetic());
            Reason::NotAMove(quote(&word.text[digits.len().saturating_sub(1)..]))
        } else {
            continue;
        };
        moves.leftover = Some(Leftover::Fault(reason));
        break;
    }
    // In `h8 - pass`, the dash is only a separator.
    moves.tokens.dedup_by(|next, previous| {
        let is_one_pass =
            (*previous, *next) == (Token::Mark(Mark::Dash), Token::Mark(Mark::Move(Move::Pass)));
        if is_one_pass {
            *previous = *next;
        }
        is_one_pass
    });
    moves
}

/// Whether the squares after some prose are a game, and not a room number, a code or part of a sentence.
fn stands_out(head: &[Word<'_>], run: &[Word<'_>], moves: &Moves) -> bool {
    let squares: usize = run.iter().map(|word| word.squares).sum();
    let opens = moves.marks().find(|&mark| mark != Mark::Dash).is_some_and(
        |first| matches!(first, Mark::Move(Move::Place(square)) if Position::START.legal_moves().contains(square)),
    );
    let is_announced = head.last().is_some_and(|word| word.text.ends_with([':', '=']));
    let is_joined = run.iter().any(|word| word.squares >= 2);
    let mut head_text = head.iter().filter(|word| !matches!(word.kind, Kind::Number(_) | Kind::Dash));
    let is_mistyped_move = head_text.next().is_some_and(Word::is_scrap) && head_text.next().is_none();
    squares >= 8
        || is_mistyped_move
        || opens && (squares >= 3 || squares == 2 && (is_announced || is_joined))
        || squares >= 3 && (is_joined && moves.leftover.is_none() || head[0].resembles_squares())
}

/// Text after the moves is a remark, unless a move could be lost in it.
fn judge_tail(run: &[Word<'_>], tail: &[Word<'_>]) -> Option<Leftover> {
    let first = tail.first()?;
    let is_joined = run.last().is_some_and(|word| word.squares >= 2);
    let could_be_move = match (first.kind, tail.len()) {
        (Kind::Number(number), 1) => number.is_bare && (!is_joined || (1..=8).contains(&number.value)),
        (Kind::Number(number), 2) => tail[1].is_scrap() || !number.is_bare && tail[1].kind != Kind::Prose,
        (_, 1) => first.is_scrap(),
        _ => first.is_scrap() && !is_joined,
    };
    let culprit = tail.iter().find(|word| !matches!(word.kind, Kind::Number(_))).unwrap_or(first);
    let reason = || match culprit.kind {
        Kind::Prose if culprit.is_real_prose() => Reason::MoveOrRemark(quote(culprit.text)),
        _ => Reason::NotAMove(quote(culprit.text)),
    };
    if tail.iter().map(|word| word.squares).sum::<usize>() >= 3 {
        Some(Leftover::Fault(reason()))
    } else {
        (could_be_move || tail.iter().any(Word::resembles_squares)).then(|| Leftover::Doubt(reason()))
    }
}

fn without_moves(line: &str, words: &[Word<'_>]) -> Content {
    let (is_numbered, rest) = match words {
        [] => return Content::Nothing,
        [Word { kind: Kind::Number(Number { is_bare: true, .. }), .. }] => {
            return Content::Suspect(quote(line));
        }
        [Word { kind: Kind::Number(_), .. }, rest @ ..] => (true, rest),
        _ => (false, words),
    };
    let is_move_sized = |word: &Word<'_>| {
        !word.is_real_prose()
            || is_numbered && word.text.len() <= 5
            || count_squares(word.text) > 0 && rest.len() == 1
    };
    let is_rule = |word: &Word<'_>| !word.text.contains(char::is_alphanumeric);
    let is_spaced_out = rest.iter().all(|word| word.text.len() == 1) && line.contains(char::is_numeric);
    if rest.iter().all(is_rule) {
        Content::Prose
    } else if rest[0].resembles_squares()
        || rest.len() <= 2 && rest.iter().all(is_move_sized)
        || is_spaced_out
    {
        Content::Suspect(quote(line))
    } else if rest.len() == 1 || rest.iter().any(Word::resembles_squares) {
        Content::Mention(quote(line), squares_in(line).next().filter(|_| !line.contains(':')))
    } else {
        Content::Prose
    }
}
