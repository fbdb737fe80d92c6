//! Writes a game as a transcript.

use std::fmt;

use crate::rules::{Game, Move, Position};

/// One game a line. A game that could be taken for more of the one before it is marked by its start.
pub fn write(game: &Game, previous: Option<&Game>) -> String {
    let could_continue = |previous: &Game| {
        let mut position = previous.position();
        previous.transcript().is_empty()
            || game.turns().len() == 1
            || game.turns().iter().all(|turn| position.play_or_pass(turn.action).is_ok())
    };
    line(game, previous.is_some_and(could_continue)) + "\n"
}

fn line(game: &Game, needs_start: bool) -> String {
    let mut moves = game.transcript();
    if game.turns().last().is_some_and(|turn| turn.action == Move::Pass) {
        moves += if moves.is_empty() { "pass" } else { " pass" };
    }
    match (needs_start || game.start() != Position::START, moves.is_empty()) {
        (_, true) => game.start().to_string(),
        (true, false) => format!("{} {moves}", game.start()),
        (false, false) => moves,
    }
}

/// The [transcript](Game::transcript), with what else it takes to read the game back: an unusual start, and a
/// pass at the very end.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&line(self, false))
    }
}
