//! Groups lines into games. Nothing marks where a game ends, so a line that could either continue a game
//! or start one is tried both ways, together with the lines after it.

use std::{collections::VecDeque, iter};

use super::line::{self, Content, Leftover, Moves};
use crate::{
    formats::{
        records::{error::Reason, movetext::Numbering, record::Record, replay::step},
        watch::Watch,
    },
    rules::{Position, Square, SquareSet, Status},
};

/// How many lines of moves are tried. Two readings hardly ever stay legal for so long.
const LOOKAHEAD: usize = 8;
/// A reading that stays legal for this many more moves than the other is not luck.
const CLEAR_LEAD: usize = 4;

pub fn records(text: &str, watch: &Watch) -> impl Iterator<Item = Record> {
    let mut rows = rows(text, watch);
    let mut ahead = VecDeque::new();
    let mut follows_one_liner = false;
    iter::from_fn(move || {
        let mut next_row = |ahead: &mut VecDeque<Row>| {
            ahead.extend(rows.by_ref().take(LOOKAHEAD + 1 - ahead.len()));
            ahead.pop_front()
        };
        let first = iter::from_fn(|| next_row(&mut ahead)).find(|row| !row.moves.is_passes())?;
        let mut draft = Draft::new(first, follows_one_liner);
        loop {
            match draft.relation(&ahead) {
                Relation::Starts => break,
                relation => draft.continue_with(next_row(&mut ahead)?, relation == Relation::Ambiguous),
            }
        }
        follows_one_liner = draft.rows == 1;
        Some(draft.finish(ahead.front_mut()))
    })
}

/// A line of moves, and what lies between it and the one before.
#[derive(Default)]
struct Row {
    /// Line 0 is the end of the text, which has no moves.
    number: usize,
    moves: Moves,
    /// A blank line or prose comes before it.
    follows_gap: bool,
    mention: Option<Aside>,
    mentioned: Option<Square>,
    suspect: Option<Aside>,
}

/// A line that was not read as moves, but might have been meant as some.
struct Aside {
    number: usize,
    quoted: String,
    follows_gap: bool,
}

fn rows(text: &str, watch: &Watch) -> impl Iterator<Item = Row> {
    let mut lines = watch.lines(text);
    let mut previous = Some(0);
    iter::from_fn(move || {
        let mut row = Row::default();
        let mut last = previous.take()?;
        for line in lines.by_ref() {
            row.follows_gap |= line.number > last + 1;
            last = line.number;
            let aside = |quoted| Aside { number: line.number, quoted, follows_gap: row.follows_gap };
            match line::read(line.text) {
                Content::Moves(moves) => {
                    previous = Some(line.number);
                    return Some(Row { number: line.number, moves, ..row });
                }
                Content::Nothing => {}
                Content::Prose => row.follows_gap = true,
                Content::Mention(quoted, square) => {
                    if row.mention.is_none() {
                        (row.mention, row.mentioned) = (Some(aside(quoted)), square);
                    }
                    row.follows_gap = true;
                }
                Content::Suspect(quoted) => _ = row.suspect.get_or_insert(aside(quoted)),
            }
        }
        Some(row)
    })
}

/// What a row is to the game before it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    Continues,
    Starts,
    Ambiguous,
}

/// The game being collected.
struct Draft {
    record: Record,
    numbering: Numbering,
    /// Where its moves lead, unless one is wrong.
    position: Option<Position>,
    squares: SquareSet,
    first_square: Option<Square>,
    rows: usize,
    has_gaps: bool,
    /// The game before it took one line, so the file may well have a game a line.
    follows_one_liner: bool,
}

impl Draft {
    fn new(row: Row, follows_one_liner: bool) -> Self {
        let start = row.moves.start.unwrap_or(Position::START);
        let mut draft = Self {
            record: Record { start, ..Record::new() },
            numbering: Numbering::default(),
            position: Some(start),
            squares: SquareSet::EMPTY,
            first_square: row.moves.squares().next(),
            rows: 0,
            has_gaps: false,
            follows_one_liner,
        };
        draft.append(row.moves, row.number);
        draft
    }

    fn relation(&self, ahead: &VecDeque<Row>) -> Relation {
        let Some(row) = ahead.front().filter(|row| row.number != 0 && row.moves.start.is_none()) else {
            return Relation::Starts;
        };
        let moves = &row.moves;
        let length = moves.squares().count();
        if moves.is_passes() || self.squares.is_empty() && self.record.start != Position::START {
            return Relation::Continues;
        }
        if let Some(relation) = self.relation_by_number(moves) {
            return relation;
        }
        // No game takes a square twice, and a typo explains only one repeat.
        let repeats = moves.spelled.iter().filter(|&square| self.squares.contains(square)).count();
        if repeats >= 3 || self.position.is_some_and(|position| position.status() == Status::GameOver) {
            return Relation::Starts;
        }

        let continued = self.position.map_or(0, |position| reach(position, ahead));
        let restarted = reach(Position::START, ahead);
        let is_set_apart = row.follows_gap && !self.has_gaps || moves.is_titled;
        let could_start = is_set_apart || self.rows == 1 && (length > 1 || self.squares.len() <= 1);
        let is_opening = restarted >= length && length > 0;
        let starts_alike = moves.squares().next() == self.first_square;
        let recovers = self.position.is_none() && starts_alike && length > 1;
        let is_in_list = could_start && self.follows_one_liner;
        if restarted >= continued + CLEAR_LEAD
            || could_start && restarted > continued && (is_opening || starts_alike)
            || is_opening && (moves.is_titled || recovers || is_in_list && restarted == continued)
        {
            Relation::Starts
        } else if could_start && is_opening && restarted == continued && (length > 2 || is_set_apart) {
            Relation::Ambiguous
        } else {
            Relation::Continues
        }
    }

    /// A number counts moves if a move or a pair follows it. Before more, it may count games.
    fn relation_by_number(&self, moves: &Moves) -> Option<Relation> {
        let (number, last) = (moves.number()?, self.numbering.last);
        if number.value == 1 {
            // `1. f5` may be followed by `1... d6`, and a bare 1 among plain moves is a typo.
            let restarts =
                self.squares.len() > 1 && (!number.is_bare || last.is_some_and(|last| last.is_bare));
            return restarts.then_some(Relation::Starts);
        }
        let is_next = last.is_some_and(|last| number.value.checked_sub(1) == Some(last.value));
        (is_next && !moves.is_titled && moves.squares().count() <= 2).then_some(Relation::Continues)
    }

    fn continue_with(&mut self, mut row: Row, is_ambiguous: bool) {
        if let Some(aside) = row.suspect.or(row.mention) {
            self.record.doubt(Reason::MoveOrRemark(aside.quoted), aside.number);
        }
        if is_ambiguous {
            self.record.fail(Reason::AmbiguousLine, row.number);
        }
        if let Some(label) = row.moves.label.take().filter(|_| !self.squares.is_empty()) {
            self.record.fail(Reason::MoveOrRemark(label), row.number);
        }
        self.has_gaps |= row.follows_gap && self.rows > 0;
        self.append(row.moves, row.number);
    }

    fn append(&mut self, moves: Moves, line: usize) {
        for &token in &moves.tokens {
            self.numbering.feed(&mut self.record, token, line);
        }
        self.position = self.position.and_then(|mut position| {
            moves.marks().all(|mark| step(&mut position, mark).is_ok()).then_some(position)
        });
        self.squares = SquareSet::from_bits(self.squares.bits() | moves.spelled.bits());
        self.rows += usize::from(!moves.spelled.is_empty());
        match moves.leftover {
            Some(Leftover::Fault(reason)) => self.record.fail(reason, line),
            Some(Leftover::Doubt(reason)) => self.record.doubt(reason, line),
            None => {}
        }
    }

    /// `next` is the row after the game, which knows of any suspect line in between.
    fn finish(mut self, next: Option<&mut Row>) -> Record {
        if let Some(next) = next {
            let names_next_move = self
                .position
                .zip(next.mentioned)
                .is_some_and(|(mut position, square)| position.play_or_pass(square.into()).is_ok());
            let could_be_moves = self.squares.is_empty() || names_next_move;
            let aside = next.suspect.take().or(next.mention.take().filter(|_| could_be_moves));
            if let Some(aside) = aside.filter(|aside| !aside.follows_gap || self.has_gaps || self.rows != 1) {
                self.record.doubt(Reason::MoveOrRemark(aside.quoted), aside.number);
            }
        }
        self.record
    }
}

/// How many squares of `rows` can be played from `position`. After the first row only whole rows count,
/// since the first moves of another game can fit by chance.
fn reach(mut position: Position, rows: &VecDeque<Row>) -> usize {
    let mut whole = 0;
    for (place, row) in rows.iter().enumerate().take_while(|(_, row)| row.moves.start.is_none()) {
        let before = position.board.empties().len();
        let is_legal = row.moves.marks().all(|mark| step(&mut position, mark).is_ok());
        if is_legal || place == 0 {
            whole += before - position.board.empties().len();
        }
        if !is_legal {
            break;
        }
    }
    whole
}
