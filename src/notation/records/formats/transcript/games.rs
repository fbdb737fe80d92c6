//! Groups lines into games.

use std::{cmp::Ordering, iter, mem};

use super::line::{self, Line, Moves, TEXT, TITLE};
use crate::{
    notation::{
        records::{draft::Draft, error::Reason, replay::advance, syntax::Drafts},
        text,
        watch::Watch,
    },
    rules::{Position, Status},
};

pub fn drafts(text: &str, watch: Watch) -> Drafts<'_> {
    let (mut lines, mut reader) = (watch.lines(text), Reader::default());
    Box::new(iter::from_fn(move || {
        let mut game = lines.find_map(|line| reader.read(line)).or_else(|| reader.game.take())?;
        if reader.game.is_none() {
            game.draft.append(mem::take(&mut reader.loose), None);
        }
        if game.last_side.is_some() && game.squares <= 2 {
            return Some(Draft::failed(Reason::MoveOrName, game.last_side));
        }
        Some(game.draft)
    }))
}

#[derive(Default)]
struct Reader {
    game: Option<Game>,
    /// The tags and text that no game has taken yet.
    loose: Draft,
    /// Whether a blank line, and whether words or the end of the game, have come since the last move.
    follows_blank: bool,
    follows_words: bool,
    line_number: usize,
}

#[derive(Default)]
struct Game {
    draft: Draft,
    /// Where its moves lead, unless one is wrong.
    position: Option<Position>,
    squares: usize,
    /// Its last line is a row of a score sheet.
    ends_in_row: bool,
    /// The number of its last line, if that is like `Black: d3`.
    last_side: Option<usize>,
    /// Its tags stand above it, so those below are the next game's.
    has_heading: bool,
}

/// What a line is to the game above it.
#[derive(PartialEq)]
enum Fit {
    GoesOn,
    Starts,
    Either,
}

impl Reader {
    /// Gives the game above, if this line starts another.
    fn read(&mut self, text::Line { number, text }: text::Line<'_>) -> Option<Game> {
        if number > mem::replace(&mut self.line_number, number) + 1
            && !mem::replace(&mut self.follows_blank, true)
        {
            self.game.iter_mut().for_each(|game| game.draft.append(mem::take(&mut self.loose), None));
        }
        let above = self.game.as_mut().filter(|_| !self.follows_blank);
        let touches_moves = above.is_some() && !self.follows_words;
        let touches_side = touches_moves && above.as_ref().is_some_and(|game| game.last_side.is_some());
        match line::read(text) {
            Line::Comment => {
                self.loose.unread.insert("comments");
                return None;
            }
            Line::Moves(moves) if moves.squares > 0 || moves.has_start || touches_moves => {
                return self.add(moves, None);
            }
            Line::Side(.., moves) if touches_side || reach(Position::START, &moves) > 0 => {
                return self.add(moves, Some(number));
            }
            Line::Tag(name, value) | Line::Side(name, value, _) => {
                let owner =
                    above.filter(|game| !game.has_heading).map_or(&mut self.loose, |game| &mut game.draft);
                owner.extend_tag(name, value, number);
            }
            _ if text.contains(char::is_alphanumeric) => self.loose.add_prose(TEXT, text),
            _ => {}
        }
        self.follows_words = true;
        None
    }

    /// A line goes where more of its moves can be played: in the game above, or in a new one.
    fn fit(&self, line: &Moves) -> Fit {
        let Some(above) = self.game.as_ref().filter(|_| !line.has_start) else { return Fit::Starts };
        let (as_new, as_more) =
            (reach(Position::START, line), above.position.map_or(0, |at| reach(at, line)));
        match (as_new.cmp(&as_more), line.is_headed || self.follows_words) {
            // A position may have its moves on the next line.
            _ if above.squares == 0 || line.squares == 0 => Fit::GoesOn,
            _ if line.numbers > 0 && !line.is_headed && line.squares <= 2 * line.numbers => Fit::GoesOn,
            (Ordering::Less, true) => Fit::Either,
            (_, true) => Fit::Starts,
            (order, false) if is_row(line) && !self.follows_blank && (above.ends_in_row || order.is_eq()) => {
                Fit::GoesOn
            }
            (Ordering::Greater, false) => Fit::Starts,
            (Ordering::Equal, false) if as_new > 0 => Fit::Either,
            (_, false) => Fit::GoesOn,
        }
    }

    fn add(&mut self, line: Moves, side: Option<usize>) -> Option<Game> {
        // A shared game often comes with a link to itself.
        let is_echo =
            |game: &Game| line.draft.fault.is_none() && game.draft.squares().eq(line.draft.squares());
        let is_other = |game: &Game| line.is_headed && game.draft.has_tag(TITLE);
        if line.is_link && self.game.as_ref().is_some_and(|game| is_echo(game) && !is_other(game)) {
            return None;
        }
        let fit = self.fit(&line);
        let ended = self.game.take_if(|_| fit == Fit::Starts);
        let game = self.game.get_or_insert_with(|| Game {
            draft: Draft { start: line.draft.start, ..Draft::default() },
            position: Some(line.draft.start),
            has_heading: self.loose.tags.iter().any(|tag| tag.0 != TEXT),
            ..Game::default()
        });
        if fit == Fit::Either {
            game.draft.fail(Reason::AmbiguousLine, self.line_number);
        }
        let after =
            |mut at| line.draft.entries.iter().all(|entry| advance(&mut at, entry.mark)).then_some(at);
        (game.position, game.squares) = (game.position.and_then(after), game.squares + line.squares);
        (game.ends_in_row, game.last_side) = (is_row(&line), side);
        let is_over = game.position.is_some_and(|at| at.status() == Status::GameOver);
        self.follows_words =
            is_over || line.is_link || line.has_result || line.draft.has_tag(TEXT) && !is_row(&line);
        self.follows_blank = false;
        game.draft.append(mem::take(&mut self.loose), None);
        game.draft.append(line.draft, Some(self.line_number));
        ended
    }
}

/// As on a score sheet: at most two squares, which stand alone.
fn is_row(line: &Moves) -> bool {
    line.squares <= 2 && !line.is_joined
}

/// How many squares of a line can be played from `position`.
fn reach(mut position: Position, line: &Moves) -> usize {
    let played = line.draft.entries.iter().take_while(|entry| advance(&mut position, entry.mark));
    played.filter_map(|entry| entry.mark.square()).count()
}
