//! Finds moves in what a format did not play: tags, other columns, other members, and the text around a game.

use std::iter;

use super::{
    draft::{Draft, Field},
    error::Reason,
    keys::{COMMENTS, key, may_quote_moves},
    link,
};
use crate::{
    notation::{
        lexer::{Kind, has_square, squares_in, tokens, whole_move},
        text::lines,
    },
    rules::{Game, Position, Square, SquareSet, Status, Symmetry},
};

/// So many squares in a row are moves, even if one of them is wrong.
const SURE_RUN: usize = 5;

/// Why `game`, which was played from `draft`, is not all that the draft holds; and on which line.
pub fn unplayed(game: &Game, draft: &Draft) -> Option<(Reason, Option<usize>)> {
    // A record may be written with any tags, and must open again.
    let doubted_tags = if draft.is_formal && !game.turns().is_empty() { &[][..] } else { &draft.tags };
    let mut fields =
        doubted_tags.iter().chain(&draft.leftovers).filter(|field| has_square(&field.value)).peekable();
    if fields.peek().is_none() && draft.columns.is_empty() {
        return None;
    }
    let played = Played { game, squares: draft.squares().collect() };
    let (notes, others): (Vec<&Field>, _) = fields.partition(|field| may_quote_moves(&field.name));
    let field = notes
        .into_iter()
        .find(|note| played.is_other_game(note))
        .or_else(|| others.iter().copied().find(|field| played.lacks_moves_of(field)))
        .or_else(|| draft.columns.iter().find(|column| runs(&column.value).any(|run| played.leads_to(&run))))
        .or_else(|| played.first_of_scattered(&others))?;
    Some((Reason::left_over(&field.name, &field.value), field.line))
}

/// Whether a text that belongs to no game has moves in it.
pub fn has_moves(text: &str) -> bool {
    has_square(text) && runs(text).any(|run| run.len() > 1)
}

/// Whether some of the squares in `text` are a game from the usual start to its end.
pub fn holds_whole_game(text: &str) -> bool {
    let mut games: Vec<Position> = Vec::new();
    squares_in(text).any(|square| {
        games.push(Position::START);
        games.retain_mut(|position| position.play_or_pass(square.into()).is_ok());
        games.iter().any(|position| position.status() == Status::GameOver)
    })
}

/// The squares of `text` that no word parts, and those of each link.
fn runs(text: &str) -> impl Iterator<Item = Vec<Square>> {
    let mut tokens = tokens(text).peekable();
    iter::from_fn(move || {
        let first = tokens.find(|token| token.square().is_some() || token.kind == Kind::Link)?;
        if first.kind == Kind::Link {
            return Some(link::read(first.text).iter().flat_map(Draft::squares).collect());
        }
        let later = iter::from_fn(|| {
            tokens.next_if(|token| !matches!(token.kind, Kind::Word | Kind::Number | Kind::Link))
        });
        Some(iter::once(first).chain(later).filter_map(|token| token.square()).collect())
    })
}

struct Played<'a> {
    game: &'a Game,
    squares: Vec<Square>,
}

impl Played<'_> {
    fn lacks_moves_of(&self, field: &Field) -> bool {
        let key = key(&field.name);
        let may_be_turned = ["opening", "canonical", "normal"].iter().any(|word| key.contains(word));
        runs(&field.value).any(|run| self.lacks(&run) && !(may_be_turned && self.starts_like(&run)))
    }

    /// Whether `run` is moves, and more than a part of this game.
    fn lacks(&self, run: &[Square]) -> bool {
        let mut own = self.squares.iter();
        self.leads_to(run) || run.len() >= SURE_RUN && !run.iter().all(|square| own.any(|own| own == square))
    }

    /// Whether `run` is its first moves on a board that is turned or mirrored.
    fn starts_like(&self, run: &[Square]) -> bool {
        let first = || self.squares.iter().take(run.len());
        Symmetry::ALL
            .iter()
            .any(|turning| first().map(|&square| turning.apply(square)).eq(run.iter().copied()))
    }

    /// Whether `run` is another game, or goes on from the end of this one.
    fn leads_to(&self, run: &[Square]) -> bool {
        let can_play = |mut at: Position| run.iter().all(|&square| at.play_or_pass(square.into()).is_ok());
        run.len() > 1
            && !self.squares.starts_with(run)
            && [self.game.position(), self.game.start(), Position::START].into_iter().any(can_play)
    }

    /// A note may quote moves, but a game that was played to its end must not be lost in one.
    fn is_other_game(&self, note: &Field) -> bool {
        let is_comment = COMMENTS.contains(&&*key(&note.name)) && !self.squares.is_empty();
        !is_comment
            && holds_whole_game(&note.value)
            && !squares_in(&note.value).eq(self.squares.iter().copied())
    }

    /// Moves may also stand one to a field, as in `Ann: c4` above `Bo: f4`.
    fn first_of_scattered<'f>(&self, fields: &[&'f Field]) -> Option<&'f Field> {
        let lone_squares = |field: &Field| -> SquareSet {
            lines(&field.value).filter_map(|line| whole_move(line.text)?.square()).collect()
        };
        let is_last = |square: &Square| self.squares.last() == Some(square);
        let all: SquareSet =
            fields.iter().flat_map(|field| lone_squares(field)).filter(|square| !is_last(square)).collect();
        let has_reply = |first| all.iter().any(|second| self.leads_to(&[first, second]));
        fields.iter().copied().find(|field| (lone_squares(field) & all).iter().any(has_reply))
    }
}
