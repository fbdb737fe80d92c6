//! Which positions a book should gain next: those that a game is most likely to reach.
//!
//! A move's chance falls with what it loses, which is Lincke's drop-out expansion (2000) put as a probability. Where
//! people's games have passed, their choices soon outweigh that guess.

use std::collections::BTreeMap;

use crate::{
    book::Book,
    eval::Value,
    explorer::Archive,
    rules::{Position, Status, mix},
    search::FEWEST_BOOK_EMPTIES,
};

/// A move that loses this many discs is half as likely as the best.
const HALVING_DISCS: f64 = 1.5;
/// That guess counts as much as this many games.
const GUESS_GAMES: f64 = 4.0;

/// How a book is to grow.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Growth<'a> {
    /// Where every line starts.
    pub from: Position,
    /// What people play.
    pub games: &'a Archive,
    /// No move is followed that loses more discs than this.
    pub within: u32,
    /// No position is added that is further into the game than the one before this move.
    pub to_move_number: usize,
    /// Decides between positions that are about as likely.
    pub seed: u64,
}

impl Default for Growth<'_> {
    fn default() -> Self {
        Self { from: Position::START, games: Archive::EMPTY, within: 128, to_move_number: 60, seed: 0 }
    }
}

impl Growth<'_> {
    /// The next round of positions to [survey](crate::search::Engine::survey), the likeliest first. It depends on nothing
    /// but the book, so a run that is stopped and resumed goes on as if it had not been.
    pub fn next_round(&self, book: &Book) -> Vec<Position> {
        // In the order of play, so that all the ways to a position are added up before it is left.
        let mut reached = BTreeMap::new();
        self.reach(&mut reached, self.from, 1.0);
        let mut outside = Vec::new();
        let mut inside = 0;
        while let Some((_, (position, chance))) = reached.pop_first() {
            if book.contains(position) {
                inside += 1;
                self.choices(book, position)
                    .for_each(|(after, share)| self.reach(&mut reached, after, chance * share));
            } else {
                let whim = mix(mix(self.seed ^ position.sides().player) ^ position.sides().opponent) % 100;
                outside.push((chance * (1000 + whim) as f64, position));
            }
        }
        outside.sort_by(|one, other| other.0.total_cmp(&one.0));
        // A larger round keeps more threads busy, and a smaller one follows the news sooner.
        let round = (inside / 8).clamp(2, 32).max(inside / 100);
        outside.into_iter().take(round).map(|(_, position)| position).collect()
    }

    fn reach(
        &self,
        reached: &mut BTreeMap<(usize, u64, u64), (Position, f64)>,
        position: Position,
        chance: f64,
    ) {
        let position = if position.status() == Status::MustPass { position.passed() } else { position };
        let (position, _) = position.canonical();
        let sides = position.sides();
        let empties = position.board.empties().len();
        if position.status() == Status::Playing
            && empties >= FEWEST_BOOK_EMPTIES
            && 61 <= empties + self.to_move_number
        {
            reached.entry((64 - empties, sides.player, sides.opponent)).or_insert((position, 0.0)).1 +=
                chance;
        }
    }

    /// The positions after the moves that are followed, each with the share of games that go there.
    fn choices(&self, book: &Book, position: Position) -> impl Iterator<Item = (Position, f64)> {
        let moves = book.moves_within(position, self.within);
        let played = self.games.explore(position).moves;
        let best = moves.first().map_or(Value::ZERO, |best| best.value.get());
        // Whole halvings and a straight line between them, since `exp` differs among machines.
        let guess = move |value: Value| {
            let halvings = (best - value).to_discs() / HALVING_DISCS;
            (1.0 - halvings.fract() / 2.0) / (1_u128 << halvings as u32) as f64
        };
        let games = move |square| {
            played.iter().find(|known| known.square == square).map_or(0, |known| known.tally.games) as f64
        };
        let all_guesses: f64 = moves.iter().map(|leaf| guess(leaf.value.get())).sum();
        let all_games: f64 = moves.iter().map(|leaf| games(leaf.square)).sum();
        moves.into_iter().filter_map(move |leaf| {
            let mut after = position;
            after.play(leaf.square.into()).ok()?;
            let guessed_games = GUESS_GAMES * guess(leaf.value.get()) / all_guesses;
            Some((after, (games(leaf.square) + guessed_games) / (all_games + GUESS_GAMES)))
        })
    }
}
