//! No game and no move is dropped, joined or invented without a message, in any layout of transcripts or tables.

use fastrand::Rng;
use othello::{Game, Position, Status};

use crate::{read, samples};

/// What people put beside a game, with no square in it.
const CHATTER: &[&str] = &[
    "#N/A",
    "87,5 %",
    "75%",
    "Round 2",
    "Board #3",
    "定石その一",
    "Ann vs Bo",
    "33-31",
    "2024-03-09",
    "17",
    "-1",
    "(close)",
    "1)",
    "Renée",
    "[final]",
    "R2",
    "Notes",
    "Comment",
    "n/a",
    "18:30",
    "www.example.org",
    "PS",
    "#4",
    "=",
];
const GLUE: &[&str] = &[" ", ": ", "=", ",", ";", "\t", " - ", " | ", "; "];
const BETWEEN: &[&str] = &[
    "\n",
    "\n",
    "\n\n",
    "\nNotes: close game\n",
    "\n# a1\n",
    "\n-----\n",
    "\nRound 3\n",
    "\n\nYear: 2024\n",
];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// Short games are the ones that can pass for more of another.
fn games(rng: &mut Rng) -> Vec<Game> {
    let game = |_| {
        let squares = [64, rng.usize(3..6), rng.usize(3..60)][rng.usize(..3)];
        samples::play(rng, Position::START, squares)
    };
    (0..3).map(game).collect()
}

fn spelled(game: &Game, separator: &str) -> String {
    let squares = game.turns().iter().filter_map(|turn| turn.action.square());
    squares.map(|square| square.name()).collect::<Vec<_>>().join(separator)
}

/// Whether the file was read without any message. It then has all of `games`, but for an unfinished one that a note quotes.
#[track_caller]
fn is_read(text: &str, games: &[Game]) -> bool {
    let Ok(records) = read(text).into_iter().collect::<Result<Vec<_>, _>>() else { return false };
    let is_quoted = |game: &Game| {
        let notes = records.iter().flat_map(|record| [record.tag("Notes"), record.tag("Comment")]).flatten();
        game.position().status() != Status::GameOver
            && notes.into_iter().any(|note| note.replace([' ', '-'], "").contains(&game.transcript()))
    };
    let mut found = records.iter().map(|record| record.game.transcript()).peekable();
    let is_all = games.iter().all(|game| found.next_if_eq(&game.transcript()).is_some() || is_quoted(game));
    // A file with no game at all is refused by whoever reads it.
    assert!(
        records.is_empty() || is_all && found.next().is_none(),
        "{text}\ngave {:?}",
        crate::outcomes(text)
    );
    !records.is_empty()
}

#[test]
fn transcripts_are_read_whole_or_refused() {
    let (mut rng, mut whole) = (Rng::with_seed(8), 0);
    for _ in 0..1500 {
        let (games, separator, between) =
            (games(&mut rng), pick(&mut rng, &["", "", " ", "-"]), pick(&mut rng, BETWEEN));
        let mut line = |game| {
            let mut line = spelled(game, separator);
            for _ in 0..rng.usize(..3) {
                line = [pick(&mut rng, CHATTER), pick(&mut rng, GLUE), &line].concat();
            }
            if rng.bool() {
                line.extend([pick(&mut rng, GLUE), pick(&mut rng, CHATTER)]);
            }
            line + between
        };
        whole += usize::from(is_read(&games.iter().map(&mut line).collect::<String>(), &games));
    }
    assert!(whole > 900, "refusing is no way to keep the promise: {whole} were read");
}

#[test]
fn tables_are_always_read() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..300 {
        let (games, delimiter) = (games(&mut rng), pick(&mut rng, &[",", ";", "\t"]));
        let (columns, separator) = (rng.usize(2..6), pick(&mut rng, &["", " ", ","]));
        let (moves, name) = (rng.usize(..columns), pick(&mut rng, &["Moves", "game_moves", "Spielverlauf"]));
        let row = |cells: Vec<String>| {
            let quoted = |cell: String| if cell.contains(delimiter) { format!("\"{cell}\"") } else { cell };
            cells.into_iter().map(quoted).collect::<Vec<_>>().join(delimiter) + "\n"
        };
        let mut text = String::from(pick(&mut rng, &["", "Club games, 2024\n", "\n"]));
        text += &row((0..columns)
            .map(|at| if at == moves { name.into() } else { format!("Info {at}") })
            .collect());
        for game in &games {
            let mut other = || {
                [pick(&mut rng, CHATTER), pick(&mut rng, &["", "D3", "f5d6", "// a1"])][rng.usize(..2)].into()
            };
            text += &row((0..columns)
                .map(|at| if at == moves { spelled(game, separator) } else { other() })
                .collect());
        }
        assert!(is_read(&text, &games), "{text}");
    }
}
