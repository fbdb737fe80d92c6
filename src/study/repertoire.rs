//! One colour's lines from a book, as PGN.

use std::collections::HashSet;

use crate::{
    book::{Book, Leaf},
    eval::DISC,
    explorer::{opening_at, opening_of},
    notation::Record,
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

    /// One game, with the replies as variations. Each move has its value for the player who makes it. `None` if the
    /// book has no move to give.
    pub fn to_pgn(&self, book: &Book) -> Option<String> {
        let mut lines = String::new();
        self.write_lines(book, self.from.position(), &mut HashSet::new(), &mut lines);
        let mut record = Record::from(self.from.clone());
        let opening = opening_of(&self.from).map(|name| format!(": {name}")).unwrap_or_default();
        record.tags.push(("Event".into(), format!("Repertoire for {}{opening}", self.color)));
        let start = record.to_pgn();
        (!lines.is_empty()).then(|| format!("{}{lines} *\n", start.trim_end().trim_end_matches('*')))
    }

    fn write_lines(&self, book: &Book, position: Position, seen: &mut HashSet<Position>, text: &mut String) {
        let after = |leaf: &Leaf| {
            let mut after = position;
            after.play(leaf.square.into()).expect("a book's moves are legal");
            after
        };
        let (mut moves, number) =
            (book.moves(position), 61_usize.saturating_sub(position.board.empties().len()));
        let least = moves.first().map_or(0, |best| i32::from(best.value) - self.within as i32 * DISC);
        moves.retain(|leaf| {
            position.first_image_of(leaf.square) == leaf.square && i32::from(leaf.value) >= least
        });
        if position.to_move == self.color {
            moves.truncate(usize::from(number <= self.to_move_number));
        } else {
            moves.retain(|leaf| number < self.to_move_number && book.contains(after(leaf)));
        }
        let Some((main, others)) = moves.split_first() else { return };
        let write_move = |leaf: &Leaf, is_new: bool, text: &mut String| {
            let dots = if position.to_move == Color::Black { "." } else { "..." };
            let remarks = opening_at(after(leaf)).into_iter().chain((!is_new).then_some("transposes"));
            let remarks = String::from_iter(remarks.flat_map(|remark| [" ", remark]));
            *text += &format!(
                "{}{dots} {} {{{:+.1}{remarks}}}",
                number.div_ceil(2),
                leaf.square,
                f64::from(leaf.value) / f64::from(DISC)
            );
        };
        let is_main_new = seen.insert(after(main).canonical().0);
        *text += if text.is_empty() {
            ""
        } else if text.len() - text.rfind('\n').unwrap_or(0) > 60 {
            "\n"
        } else {
            " "
        };
        write_move(main, is_main_new, text);
        // The main line is followed first, so that it is the variations that transpose into it.
        let mut rest = String::from("\n");
        if is_main_new {
            self.write_lines(book, after(main), seen, &mut rest);
        }
        for other in others {
            let is_new = seen.insert(after(other).canonical().0);
            *text += "\n(";
            write_move(other, is_new, text);
            if is_new {
                self.write_lines(book, after(other), seen, text);
            }
            *text += ")";
        }
        if !rest.trim().is_empty() {
            text.extend([if others.is_empty() { " " } else { "\n" }, rest.trim_start()]);
        }
    }
}
