//! Groups lines into games. A line goes where more of its moves can be played: in the game above, or in a new one.

use std::{cmp::Ordering, iter, mem};

use super::{
    line::{self, Line, Moves, TEXT, TITLE},
    words::{is_scrap, words},
};
use crate::{
    notation::{
        records::{draft::Draft, error::Reason, replay::advance, syntax::Drafts},
        text::{self, quote},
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
        if game.names_sides && game.lines <= 2 {
            game.draft.fail(Reason::MoveOrName, game.last_line);
        }
        Some(game.draft)
    }))
}

#[derive(Default)]
struct Reader {
    game: Option<Game>,
    /// The tags and text that no game has taken yet.
    loose: Draft,
    /// Whether a blank line, and whether words, have come since the last move.
    follows_blank: bool,
    follows_words: bool,
    last_line: usize,
}

#[derive(Default)]
struct Game {
    draft: Draft,
    /// Where its moves lead, unless one is wrong.
    position: Option<Position>,
    /// How many of its lines have squares.
    lines: usize,
    last_line: usize,
    /// Blank lines part its lines.
    is_spaced: bool,
    /// Every line is a row of a score sheet: one or two squares that stand alone.
    is_sheet: bool,
    /// Its last line is like `Black: d3`.
    names_sides: bool,
    /// Its tags stand above it, so those below are the next game's.
    has_heading: bool,
}

impl Reader {
    /// Gives the game above, if this line starts another.
    fn read(&mut self, text::Line { number, text }: text::Line<'_>) -> Option<Game> {
        if number > mem::replace(&mut self.last_line, number) + 1
            && !mem::replace(&mut self.follows_blank, true)
        {
            self.game.iter_mut().for_each(|game| game.draft.append(mem::take(&mut self.loose), None));
        }
        let above = self.game.as_mut().filter(|game| !self.follows_blank || game.is_spaced);
        let is_side_move = above.as_ref().is_some_and(|game| game.names_sides && !self.follows_words);
        match (line::read(text), above) {
            (Line::Comment, _) => return None,
            (Line::Moves(moves), _) => return self.add(moves, false),
            (Line::Side(.., moves), _) if is_side_move || reach(Position::START, &moves) > 0 => {
                return self.add(moves, true);
            }
            (Line::Tag(name, value) | Line::Side(name, value, _), Some(game)) if !game.has_heading => {
                game.draft.extend_tag(name, value, number)
            }
            (Line::Tag(name, value) | Line::Side(name, value, _), _) => {
                self.loose.extend_tag(name, value, number)
            }
            (Line::Text, Some(game)) if !self.follows_words && is_scraps(text) => {
                game.draft.doubt(Reason::MoveOrRemark(quote(text)), number);
                return None;
            }
            (Line::Text, _) if text.contains(char::is_alphanumeric) => self.loose.add_prose(TEXT, text),
            (Line::Text, _) => {}
        }
        self.follows_words = true;
        None
    }

    fn add(&mut self, moves: Moves, names_sides: bool) -> Option<Game> {
        let is_passes = moves.squares == 0 && !moves.has_start && moves.draft.fault.is_none();
        let is_echo = |game: &Game| moves.is_link && game.draft.squares().eq(moves.draft.squares());
        let fit = match &self.game {
            game if is_passes && (game.is_none() || self.follows_words) => return None,
            // A shared game often comes with a link to itself.
            Some(game) if is_echo(game) && moves.draft.fault.is_none() => return None,
            Some(game) => game.fit(&moves, self.follows_blank, self.follows_words),
            None => Fit::Starts,
        };
        let ended = self.game.take_if(|_| fit == Fit::Starts);
        let game = self.game.get_or_insert_with(|| Game {
            draft: Draft { start: moves.draft.start, ..Draft::default() },
            position: Some(moves.draft.start),
            is_sheet: true,
            has_heading: self.loose.tags.iter().any(|tag| tag.0 != TEXT),
            ..Game::default()
        });
        if fit == Fit::Either {
            game.draft.fail(Reason::AmbiguousLine, self.last_line);
        }
        let after =
            |mut at| moves.draft.entries.iter().all(|entry| advance(&mut at, entry.mark)).then_some(at);
        game.position = game.position.and_then(after);
        game.is_spaced |= mem::take(&mut self.follows_blank) && game.lines > 0;
        game.is_sheet &= moves.is_row || moves.squares == 0;
        (game.lines, game.last_line, game.names_sides) =
            (game.lines + usize::from(moves.squares > 0), self.last_line, names_sides);
        self.follows_words = moves.draft.has_tag(TEXT) || moves.is_link;
        game.draft.append(mem::take(&mut self.loose), None);
        game.draft.append(moves.draft, Some(self.last_line));
        ended
    }
}

/// What a line is to the game above it.
#[derive(PartialEq)]
enum Fit {
    Continues,
    Starts,
    Either,
}

impl Game {
    fn fit(&self, line: &Moves, follows_blank: bool, follows_words: bool) -> Fit {
        let follows_words = follows_words || line.draft.has_tag(TITLE);
        let is_next_row =
            self.is_sheet && line.is_row && !follows_words && (!follows_blank || self.is_spaced);
        let is_over = self.position.is_some_and(|position| position.status() == Status::GameOver);
        let (as_new, as_more) = (reach(Position::START, line), self.position.map_or(0, |at| reach(at, line)));
        match as_new.cmp(&as_more) {
            _ if line.has_start => Fit::Starts,
            // A position may have its moves on the next line, and a pass may have a line of its own.
            _ if self.lines == 0 || line.squares == 0 => Fit::Continues,
            _ if is_over || line.is_numbered_one => Fit::Starts,
            order if is_next_row && (self.lines > 1 || order.is_le()) => Fit::Continues,
            // One square among words may be the next move gone wrong.
            _ if line.squares == 1 && line.draft.fault.is_some() && !follows_blank => Fit::Continues,
            Ordering::Greater => Fit::Starts,
            Ordering::Less if follows_words => Fit::Either,
            Ordering::Equal if follows_words => Fit::Starts,
            Ordering::Equal if as_new > 0 => Fit::Either,
            // A line that is wrong both ways spoils the game above only if there is room for it there.
            Ordering::Equal if self.draft.squares().count() + line.squares > 60 => Fit::Starts,
            _ => Fit::Continues,
        }
    }
}

/// Whether a line of text could be a row of moves with slips in it.
fn is_scraps(text: &str) -> bool {
    let words: Vec<_> = words(text, true).take(4).collect();
    matches!(words.len(), 1..=3) && words.iter().all(|word| is_scrap(word.text))
}

/// How many squares of a line can be played from `position`.
fn reach(mut position: Position, line: &Moves) -> usize {
    let played = line.draft.entries.iter().take_while(|entry| advance(&mut position, entry.mark));
    played.filter_map(|entry| entry.mark.square()).count()
}
