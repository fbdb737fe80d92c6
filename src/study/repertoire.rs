//! One colour's lines from a book, as a study.

use std::collections::HashSet;

use crate::{
    book::{Book, Leaf},
    explorer::{opening_at, opening_of},
    notation::{Annotation, Record, Step},
    rules::{Color, Game, Position},
};

/// The best move for one colour, against every reply that a book goes on from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repertoire {
    /// The moves before it starts.
    pub from: Game,
    /// Whose it is.
    pub color: Color,
    /// It leaves out replies that lose more discs than this.
    pub within: u32,
    /// Its last move.
    pub to_move_number: usize,
}

impl Repertoire {
    /// From the usual start, as far as the book goes.
    pub fn new(color: Color) -> Self {
        Self { from: Game::default(), color, within: 128, to_move_number: 60 }
    }

    /// One game, with the replies as variations. Each move's comment has its value for the player who makes it.
    /// `None` if the book has no move to give.
    pub fn to_record(&self, book: &Book) -> Option<Record> {
        let position = self.from.position();
        let line = self.line(book, position, &self.choices(book, position), &mut HashSet::new());
        if line.is_empty() {
            return None;
        }
        let opening = opening_of(&self.from).map(|name| format!(": {name}")).unwrap_or_default();
        let mut record = Record::from(self.from.clone());
        record.tags.push(("Event".into(), format!("Repertoire for {}{opening}", self.color)));
        record.play_line(line).expect("a book's moves are legal");
        Some(record)
    }

    /// The first of `choices` and what follows it, with the others as its variations.
    fn line(
        &self,
        book: &Book,
        position: Position,
        choices: &[Leaf],
        seen: &mut HashSet<Position>,
    ) -> Vec<Step> {
        let Some((main, others)) = choices.split_first() else { return Vec::new() };
        let next = position.after_legal(main.square.into());
        let is_new = seen.insert(next.canonical().0);
        // The main line is followed first, so that it is the variations that transpose into it.
        let mut line =
            if is_new { self.line(book, next, &self.choices(book, next), seen) } else { Vec::new() };
        let variations =
            others.iter().map(|&other| self.line(book, position, &[other], seen).into()).collect();
        let said =
            Annotation { comment: comment_on(main, next, is_new), variations, ..Annotation::default() };
        line.insert(0, Step::new(main.square.into(), said));
        line
    }

    /// The moves of `position` that belong in it, best first.
    fn choices(&self, book: &Book, position: Position) -> Vec<Leaf> {
        let mut moves = book.moves_within(position, self.within);
        let number = 61_usize.saturating_sub(position.board.empties().len());
        if position.to_move == self.color {
            moves.truncate(usize::from(number <= self.to_move_number));
        } else {
            moves.retain(|leaf| {
                number < self.to_move_number && book.contains(position.after_legal(leaf.square.into()))
            });
        }
        moves
    }
}

fn comment_on(leaf: &Leaf, after: Position, is_new: bool) -> String {
    let value = format!("{:+.1}", leaf.value.get().to_discs());
    let words = [Some(value.as_str()), opening_at(after), (!is_new).then_some("transposes")];
    Vec::from_iter(words.into_iter().flatten()).join(" ")
}
