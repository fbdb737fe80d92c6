//! Boards and game records, through the public interface.

mod about;
mod boards;
mod csv;
mod damage;
mod encodings;
mod explorer;
mod folders;
mod ggf_and_sgf;
mod gtp;
mod json;
mod layouts;
mod manual;
mod othello_quest;
mod pgn;
mod properties;
mod round_trip;
mod samples;
mod serde;
mod studies;
mod transcript;
mod writers;
mod wthor;

use othello::notation::{GameError, Record, Records};

/// The start position as 64 cells, but with a black disc on `a1`.
const HANDICAP: &str = "X--------------------------OX------XO---------------------------";
/// Black has won 13-0.
const WIPEOUT: &str = "d3c3b3d2e1d6d7e3f4";

fn read(input: impl AsRef<[u8]>) -> Vec<Result<Record, GameError>> {
    Records::open(input.as_ref()).expect("the file opens").games().collect()
}

/// The transcript of each game, or `error`.
fn outcomes(input: impl AsRef<[u8]>) -> Vec<String> {
    read(input)
        .iter()
        .map(|game| game.as_ref().map_or("error".to_owned(), |record| record.game.transcript()))
        .collect()
}

#[track_caller]
fn only(input: impl AsRef<[u8]>) -> Result<Record, GameError> {
    let shown = String::from_utf8_lossy(input.as_ref()).into_owned();
    let [game] = read(input).try_into().unwrap_or_else(|games| panic!("{shown:?} gave {games:?}"));
    game
}

/// Checks every case before it fails, and lists those that came out differently.
#[track_caller]
fn assert_outcomes<'a>(cases: impl IntoIterator<Item = (&'a str, &'a [&'a str])>) {
    let wrong: Vec<_> = cases
        .into_iter()
        .filter(|&(input, expected)| outcomes(input) != expected)
        .map(|(input, _)| format!("{input:?} gave {:?}", outcomes(input)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[track_caller]
fn assert_all(inputs: &[&str], expected: &[&str]) {
    assert_outcomes(inputs.iter().map(|&input| (input, expected)));
}

#[track_caller]
fn assert_refused(input: impl AsRef<[u8]>, part_of_message: &str) {
    let message = only(input).expect_err("the game is refused").to_string();
    assert!(message.contains(part_of_message), "{message}");
}
