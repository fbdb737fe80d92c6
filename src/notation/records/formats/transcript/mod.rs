//! Transcripts: squares in playing order, with whatever people put between and around them.
//! `docs/formats.md` states the grammar.
//!
//! [`words`] splits a line, [`line`](mod@line) says what it is, and [`games`] decides where a game ends.

mod games;
mod line;
mod link;
mod words;

use std::fmt;

use super::csv;
use crate::{
    notation::{
        records::{draft::Draft, error::Reason, record::Record, syntax::Syntax},
        text::quote,
        watch::Watch,
    },
    rules::{Game, Move, Position},
};

pub const SYNTAX: Syntax = Syntax::Text {
    recognises: |_| true,
    // Transcripts under a header are a table, whatever the file is called.
    read: |text, watch| csv::drafts(text, watch.clone()).unwrap_or_else(|| games::drafts(text, watch)),
    write: Some(write),
};

/// The game in a cell of a table or a string of JSON, which is on this `line` of its file.
pub fn one_game(text: &str, line: Option<usize>) -> Draft {
    let mut games = games::drafts(text, Watch::default());
    let game = match (games.next(), games.next()) {
        (Some(only), None) => only,
        (None, _) => Draft::failed(Reason::NotAMove(quote(text)), line),
        _ => Draft::failed(Reason::SeveralGames(quote(text)), line),
    };
    let mut draft = Draft { start: game.start, ..Draft::default() };
    draft.append(game, line);
    draft
}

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
