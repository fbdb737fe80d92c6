//! Transcripts: squares in playing order, with whatever people put between and around them.
//! `docs/formats.md` states the grammar.
//!
//! [`words`] splits a line, [`line`](mod@line) finds the moves among its words, [`rows`] gathers what lies
//! between two lines of moves, and [`games`] decides where a game ends.

mod games;
mod line;
mod link;
mod rows;
mod words;

use std::fmt;

use crate::{
    notation::records::{record::Record, syntax::Syntax},
    rules::{Game, Move, Position},
};

pub const SYNTAX: Syntax = Syntax::Text { recognises: |_| true, read: games::drafts, write: Some(write) };

/// One game a line. A game that could be taken for more of the one before it is marked by its start.
fn write(Record { game, .. }: &Record, previous: Option<&Game>) -> String {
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
