//! A file of games that may be a position instead, in any way that a request may spell one.

use super::{
    moves::{play_move, read_move},
    position::{BOARD, MOVES},
};
use crate::{
    api::{fields::Fields, problem::Problem},
    notation::{Format, Records, board_file::games_of_boards},
    rules::{Color, Game},
};

/// The `file`, with a game for each of its boards. `to_move` is for those that name no side.
pub fn with_boards(file: Records<'static>, to_move: Option<Color>) -> Result<Records<'static>, Problem> {
    let file = file.with_side(to_move);
    let games = match file.format() {
        Format::Json => game_of_request(&file)?.map(|game| vec![game]),
        _ => games_of_boards(&file, to_move)?,
    };
    Ok(match games {
        Some(games) => file.holding(games),
        None => file,
    })
}

/// A file that is one request with `board` and `move`. In a list of positions, `move` is only a label.
fn game_of_request(file: &Records<'_>) -> Result<Option<Game>, Problem> {
    if !file.text().contains("\"move\"") {
        return Ok(None);
    }
    let Ok(fields) = Fields::of_json(file.text()) else { return Ok(None) };
    if !fields.has(BOARD.name) || !fields.has("move") || fields.has(MOVES.name) || fields.check().is_err() {
        return Ok(None);
    }
    let Some(Ok(record)) = file.games().next() else { return Ok(None) };
    let mut game = record.game;
    let Some(action) = fields.get("move", read_move)?.filter(|_| game.turns().is_empty()) else {
        return Ok(None);
    };
    play_move(action, &mut game).map_err(|problem| problem.at_index(0).in_field("move"))?;
    Ok(Some(game))
}
