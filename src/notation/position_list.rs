//! Lists of positions: OBF files, lines with ids and notes, and diagrams under titles.

use std::iter;

use super::{
    board::{
        BoardError, BoardText, find_board, is_frame, is_mostly_cells, is_row, side_stated_in, split_position,
    },
    lexer::{has_square, moves_in},
    records::{has_moves, starts_with_moves},
    text::{Line, is_blank, lines, without_notes},
};
use crate::rules::{Board, Color, Position};

/// What a line of a list is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// `[id] board [side] [notes]`, even with a slip in it.
    Board,
    /// A position with moves to play from it.
    Game,
    /// One of a diagram.
    Row,
    Moves,
    Text,
}

impl Part {
    pub fn of(line: &str) -> Self {
        if let Some(at) = start_of_board(line) {
            let after = split_position(without_notes(&line[at..])).map(|(_, rest)| rest);
            if after.is_some_and(starts_with_moves) { Self::Game } else { Self::Board }
        } else if is_row(line) {
            Self::Row
        } else if has_moves(line) || has_square(line) && moves_in(line).is_ok() {
            Self::Moves
        } else {
            Self::Text
        }
    }
}

fn start_of_board(line: &str) -> Option<usize> {
    let is_fen = |word: &&str| word.matches('/').count() == 7 && !word.contains(':');
    let fen = || line.split(is_gap).find(is_fen).and_then(|word| line.find(word));
    // It may have discs of one colour only, or have lost many cells.
    let is_damaged = || {
        line.len() >= 24
            && is_mostly_cells(line)
            && line.contains(['O', 'o', 'W', 'w', 'X', 'x'])
            && !is_row(line)
    };
    find_board(line).or_else(fen).or_else(|| is_damaged().then_some(0))
}

fn is_gap(character: char) -> bool {
    is_blank(character) || ",;|\"=".contains(character)
}

/// A side to move that is given apart from a file.
#[derive(Clone, Copy)]
pub struct Side {
    pub color: Option<Color>,
    /// Whether a board that names the other side is an error. Otherwise the board has its way.
    pub must_agree: bool,
}

impl Side {
    pub fn position(self, board: BoardText) -> Result<Position, BoardError> {
        let applies = self.must_agree || !matches!(board, BoardText::WithSide(..));
        board.position(self.color.filter(|_| applies))
    }

    pub fn read(self, text: &str) -> Result<Position, BoardError> {
        self.position(text.parse()?)
    }
}

/// A board of a list, and the text that follows it.
struct Entry {
    line: usize,
    board: BoardText,
    below: String,
}

/// Each position with the number of its line. `to_move` is for those that name no side.
pub fn read(text: &str, to_move: Side) -> Result<Vec<(usize, Position)>, (usize, BoardError)> {
    let mut heading = String::new();
    let mut entries: Vec<Entry> = Vec::new();
    let mut lines = lines(text).map(|line| (line, Part::of(line.text))).peekable();
    while let Some((Line { number, text }, part)) = lines.next() {
        let board = match part {
            Part::Board | Part::Game => board_in(text),
            Part::Row => {
                let is_drawn = |(line, part): &(Line<'_>, Part)| *part == Part::Row || is_frame(line.text);
                let later = iter::from_fn(|| lines.next_if(is_drawn)).filter(|(_, part)| *part == Part::Row);
                let rows = iter::once(text).chain(later.take(7).map(|(line, _)| line.text));
                rows.collect::<Vec<_>>().join("\n").parse()
            }
            Part::Moves | Part::Text => {
                entries.last_mut().map_or(&mut heading, |entry| &mut entry.below).extend([text, "\n"]);
                continue;
            }
        };
        entries.push(Entry {
            line: number,
            board: board.map_err(|error| (number, error))?,
            below: String::new(),
        });
    }
    // If the first board has its side above it, so have the others.
    let sides_are_above = side_in(&heading) != Ok(None);
    let texts = [&heading].into_iter().chain(entries.iter().map(|entry| &entry.below));
    let position = |entry: &Entry, text: &str| match entry.board {
        BoardText::Plain(board) => {
            let stated = side_in(text)?.map(|side| BoardText::WithSide(board, side));
            to_move.position(stated.unwrap_or(entry.board))
        }
        board => to_move.position(board),
    };
    let pairs = entries.iter().zip(texts.skip(usize::from(!sides_are_above)));
    pairs
        .map(|(entry, text)| Ok((entry.line, position(entry, text).map_err(|error| (entry.line, error))?)))
        .collect()
}

/// Each board with the number of its line, whoever is to move; or none, if one is damaged.
pub fn boards(text: &str) -> Vec<(usize, Board)> {
    let positions = read(text, Side { color: Some(Color::Black), must_agree: false }).unwrap_or_default();
    positions.into_iter().map(|(line, position)| (line, position.board)).collect()
}

/// That of a line of its own, or of a phrase.
fn side_in(text: &str) -> Result<Option<Color>, BoardError> {
    let alone = lines(text).find_map(|line| line.text.parse().ok());
    alone.map_or_else(|| side_stated_in(text), |side| Ok(Some(side)))
}

/// The side follows the board, stands right before it, or is in a phrase such as `White to move`.
fn board_in(line: &str) -> Result<BoardText, BoardError> {
    let (id, text) = line.split_at(start_of_board(line).unwrap_or(0));
    if let Some((position, _)) = split_position(text) {
        return Ok(BoardText::WithSide(position.board, position.to_move));
    }
    let first_word = text.split(is_gap).next().unwrap_or(text);
    let is_solid = first_word.len() > 32 && !first_word.contains(|mark: char| mark.is_ascii_digit());
    match if is_solid { first_word } else { without_score(text) }.parse()? {
        BoardText::Plain(board) => {
            let before = id.rsplit(|next| is_gap(next) || next == ':').find(|word| !word.is_empty());
            let side = side_stated_in(&line.replace(';', " "))?.or_else(|| before?.parse().ok());
            Ok(side.map_or(BoardText::Plain(board), |side| BoardText::WithSide(board, side)))
        }
        board => Ok(board),
    }
}

fn without_score(text: &str) -> &str {
    let text = without_notes(text).trim_end_matches(is_gap);
    let scored = text.rsplit_once(is_gap).filter(|(_, last)| last.parse::<f64>().is_ok());
    scored.map_or(text, |(before, _)| before.trim_end_matches(is_gap))
}
