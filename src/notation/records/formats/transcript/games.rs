//! Groups lines into games. A game ends before the line that fits better as the start of another.

use std::{cmp::Ordering, collections::VecDeque, iter, mem};

use super::{
    line::{Fault, Moves},
    rows::{Asides, Row, rows},
};
use crate::{
    notation::{
        records::{
            draft::Draft,
            error::Reason,
            movetext::{Numbering, Token},
            replay::advance,
            syntax::Drafts,
        },
        text::quote,
        watch::Watch,
    },
    rules::{Position, Square, SquareSet, Status},
};

/// How many lines of moves are tried. Two readings hardly ever stay legal for so long.
const LOOKAHEAD: usize = 8;
/// Inside a game, a line that can be read as a new one for this many moves is not luck.
const CLEAR_START: usize = 4;

pub fn drafts(text: &str, watch: Watch) -> Drafts<'_> {
    let (mut rows, mut ahead, mut follows_one_liner) = (rows(text, watch), VecDeque::new(), false);
    let mut games = iter::from_fn(move || {
        let mut game = Collector::new(follows_one_liner);
        loop {
            ahead.extend(rows.by_ref().take(LOOKAHEAD - ahead.len()));
            ahead.front()?;
            match game.fit(&ahead) {
                Fit::Starts if game.lines == 0 => return None,
                Fit::Starts => break,
                fit => game.add(ahead.pop_front()?, fit),
            }
        }
        follows_one_liner = game.lines == 1;
        game.finish(ahead.front_mut()?);
        Some(game)
    })
    .peekable();
    // A shared game often comes with a link to itself.
    Box::new(iter::from_fn(move || {
        let game = games.next()?;
        let (mut game, echo) = match games.next_if(|next| next.is_link_to(&game) || game.is_link_to(next)) {
            Some(next) if next.is_link_to(&game) => (game, next.asides),
            Some(next) => (next, game.asides),
            None => (game, Asides::default()),
        };
        game.asides.append(echo);
        game.asides.add_to(&mut game.draft);
        Some(game.draft)
    }))
}

/// What a row is to the game above it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Continues,
    Starts,
    Either,
}

/// The game being collected.
struct Collector {
    draft: Draft,
    asides: Asides,
    numbering: Numbering,
    /// Where its moves lead, unless one is wrong.
    position: Option<Position>,
    squares: SquareSet,
    /// How many lines have squares or its start.
    lines: usize,
    has_gaps: bool,
    has_tags_above: bool,
    has_heading: bool,
    /// Its last line ends in a number, as a result would.
    has_result: bool,
    is_link: bool,
    /// The game before it took one line, so the file may well have a game a line.
    follows_one_liner: bool,
}

impl Collector {
    fn new(follows_one_liner: bool) -> Self {
        Self {
            draft: Draft::new(),
            asides: Asides::default(),
            numbering: Numbering::default(),
            position: Some(Position::START),
            squares: SquareSet::EMPTY,
            lines: 0,
            has_gaps: false,
            has_tags_above: false,
            has_heading: false,
            has_result: false,
            is_link: false,
            follows_one_liner,
        }
    }

    fn played(&self) -> impl Iterator<Item = Square> {
        self.draft.entries.iter().filter_map(|entry| entry.mark.square())
    }

    fn next_moves(&self) -> SquareSet {
        let mover = self.position.map(|at| if at.status() == Status::MustPass { at.passed() } else { at });
        mover.map_or(SquareSet::EMPTY, Position::legal_moves)
    }

    fn is_link_to(&self, other: &Self) -> bool {
        self.is_link
            && self.draft.fault.is_none()
            && !other.is_link
            && self.played().eq(other.played().take(self.played().count()))
    }

    fn fit(&self, ahead: &VecDeque<Row>) -> Fit {
        let (row, Some(moves)) = (&ahead[0], &ahead[0].moves) else { return Fit::Starts };
        if self.lines == 0 || moves.is_passes() {
            return Fit::Continues;
        }
        self.fit_by_marks(moves).unwrap_or_else(|| {
            let length = moves.squares().count();
            let (as_new, as_more) =
                (reach(Position::START, ahead), self.position.map_or(0, |at| reach(at, ahead)));
            let is_opening = as_new >= length && length > 0;
            let is_titled = moves.has_real_title
                || self.lines == 1 && self.has_heading && row.has_heading() && moves.opens();
            let is_set_apart = row.follows_gap && !self.has_gaps || is_titled;
            let could_start = is_set_apart || self.lines == 1 && (length > 1 || self.squares.len() == 1);
            match as_new.cmp(&as_more) {
                _ if is_opening && is_titled => Fit::Starts,
                Ordering::Greater if could_start || as_new >= as_more + CLEAR_START => Fit::Starts,
                Ordering::Equal
                    if could_start && is_opening && (self.follows_one_liner || self.has_result) =>
                {
                    Fit::Starts
                }
                Ordering::Equal if could_start && is_opening && (length > 2 || is_set_apart) => Fit::Either,
                _ if is_titled && !moves.has_real_title => Fit::Either,
                _ => Fit::Continues,
            }
        })
    }

    /// What can be told without trying the moves.
    fn fit_by_marks(&self, moves: &Moves) -> Option<Fit> {
        if moves.start.is_some() || self.is_link {
            return Some(Fit::Starts);
        }
        if self.squares.is_empty() && self.draft.fault.is_none() {
            return Some(Fit::Continues);
        }
        let length = moves.squares().count();
        if let Some(&Token::Number(number)) = moves.tokens.first() {
            let last = self.numbering.last;
            // `1. f5` may be followed by `1... d6`, and a bare 1 among plain moves is a typo.
            if number.value == 1
                && self.squares.len() > 1
                && (!number.is_bare || last.is_some_and(|last| last.is_bare))
            {
                return Some(Fit::Starts);
            }
            // Before more than a pair, a number may count games.
            if length <= 2
                && !moves.has_real_title
                && last.is_some_and(|last| number.value.checked_sub(1) == Some(last.value))
            {
                return Some(Fit::Continues);
            }
        }
        // No game takes a square twice, and a typo explains only one repeat.
        let repeats = (moves.spelled & self.squares).len() >= 3
            || length > 1 && moves.squares().next() == self.played().next();
        (repeats || self.position.is_some_and(|position| position.status() == Status::GameOver))
            .then_some(Fit::Starts)
    }

    fn add(&mut self, row: Row, fit: Fit) {
        self.has_heading |= self.lines == 0 && row.has_heading();
        let Row { number, moves: Some(moves), asides, follows_gap, .. } = row else { return };
        for asides in asides {
            if let Some(aside) =
                asides.suspect.as_ref().or(asides.mention.as_ref()).filter(|_| self.lines > 0)
            {
                self.draft.doubt(Reason::MoveOrRemark(aside.quoted.clone()), aside.number);
            }
            self.has_tags_above |= self.lines == 0 && !asides.tags.is_empty();
            self.asides.append(asides);
        }
        if self.lines == 0 && moves.is_passes() {
            return;
        }
        if fit == Fit::Either {
            self.draft.fail(Reason::AmbiguousLine, number);
        } else if !moves.title.is_empty() && !self.squares.is_empty() {
            self.draft.fail(Reason::MoveOrRemark(quote(&moves.title)), number);
        } else if !moves.title.is_empty() {
            self.draft.tag("Title", &moves.title[..moves.title.floor_char_boundary(1000)], number);
        }
        if let Some(start) = moves.start {
            (self.draft.start, self.position) = (start, Some(start));
        }
        moves.tokens.iter().for_each(|&token| self.numbering.feed(&mut self.draft, token, Some(number)));
        self.position =
            self.position.and_then(|mut at| moves.marks().all(|mark| advance(&mut at, mark)).then_some(at));
        self.squares |= moves.spelled;
        self.has_gaps |= follows_gap && self.lines > 0;
        self.lines += usize::from(!moves.is_passes());
        self.is_link |= moves.is_link;
        self.asides.add_text(&moves.remark);
        self.has_result = moves.remark.parse::<i32>().is_ok();
        match moves.fault {
            Some(Fault::Doubt(_, squares))
                if self.position.is_some() && (squares & self.next_moves()).is_empty() => {}
            Some(Fault::Doubt(reason, _) | Fault::Certain(reason)) => self.draft.fail(reason, number),
            None => {}
        }
    }

    /// Takes the lines under the game from the `next` row, and refuses any that could be its next move.
    fn finish(&mut self, next: &mut Row) {
        let legal = self.next_moves();
        for Asides { suspect, mention, .. } in &next.asides {
            let mut hiding =
                suspect.iter().chain(mention.iter().filter(|aside| !(aside.squares & legal).is_empty()));
            // A gap parts text from a game only if that has one line.
            if let Some(aside) = hiding.find(|aside| !aside.follows_gap || self.lines > 1) {
                self.draft.doubt(Reason::MoveOrRemark(aside.quoted.clone()), aside.number);
            }
        }
        let [touching, further] = &mut next.asides;
        if next.follows_blank || next.moves.is_none() || !self.has_tags_above && !touching.tags.is_empty() {
            self.asides.append(mem::take(touching));
        }
        if next.moves.is_none() {
            self.asides.append(mem::take(further));
        }
    }
}

/// How many squares of `rows` can be played from `position`. After the first row only whole rows count,
/// since the first moves of another game can fit by chance.
fn reach(mut position: Position, rows: &VecDeque<Row>) -> usize {
    let mut whole = 0;
    for (place, moves) in rows.iter().map_while(|row| row.moves.as_ref()).enumerate() {
        if moves.start.is_some() || place > 0 && (!moves.title.is_empty() || rows[place].has_heading()) {
            break;
        }
        let before = position.board.empties().len();
        let is_legal = moves.marks().all(|mark| advance(&mut position, mark));
        if is_legal || place == 0 {
            whole += before - position.board.empties().len();
        }
        if !is_legal {
            break;
        }
    }
    whole
}
