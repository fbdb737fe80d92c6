//! Files of games in every text format, as lines that a test can put others between.

use fastrand::Rng;
use othello::{
    Game, Position,
    notation::{Format, Record},
};

use crate::samples;

/// One game a line. `N` is its number, `G` its squares and `S` the same with spaces.
const LISTS: &[&str] = &[
    "G",
    "N. G",
    "Round N: G",
    "Round N: S",
    "Elm N, G",
    "G 33-31",
    "G\tElm",
    "Line N | G",
    "松N=G",
    "Table c4: G",
    "www.example.org/?moves=G",
];
/// A header, and the line of a game.
const TABLES: &[(&str, &str)] = &[
    ("id,black,moves", "N,Ann,G"),
    ("moves;note", "S;\"close; or not\""),
    ("Nr\tSpieler\tVerlauf", "N\tAnn\tG"),
    ("#,Player,Moves", "N,#DIV/0!,\"S\""),
];
const JSON_LINES: &[&str] = &[r#"{"id": N, "moves": "G"}"#, r#"{"name": "Elm", "line": "S"}"#];

/// A file, as the lines of its header and then those of each game.
pub struct File {
    pub format: Format,
    pub head: Vec<String>,
    pub games: Vec<Vec<String>>,
    pub transcripts: Vec<String>,
}

impl File {
    pub fn lines(&self) -> Vec<String> {
        self.head.iter().chain(self.games.iter().flatten()).cloned().collect()
    }

    /// With a line after so many games.
    pub fn with(&self, line: &str, games_above: usize) -> String {
        let mut lines = self.lines();
        let place = self.head.len() + self.games[..games_above].iter().map(Vec::len).sum::<usize>();
        lines.insert(place, line.into());
        lines.join("\n")
    }
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// Long enough not to pass for more of another by chance.
pub fn game(rng: &mut Rng) -> Game {
    let squares = if rng.u8(..8) == 0 { 60 } else { rng.usize(8..24) };
    samples::play(rng, Position::START, squares)
}

pub fn squares(game: &Game) -> Vec<&'static str> {
    game.turns().iter().filter_map(|turn| Some(turn.action.square()?.name())).collect()
}

fn filled(template: &str, number: usize, game: &Game) -> String {
    let part = |letter| match letter {
        'N' => number.to_string(),
        'G' => game.transcript(),
        'S' => squares(game).join(" "),
        other => other.to_string(),
    };
    template.chars().map(part).collect()
}

fn lines_of(text: &str) -> Vec<String> {
    text.lines().map(String::from).collect()
}

/// Three games in a random layout of a random format.
pub fn file(rng: &mut Rng) -> File {
    let games = [(); 3].map(|()| game(rng));
    let each = |write: &dyn Fn(usize, &Game) -> String| {
        games.iter().zip(1..).map(|(game, number)| lines_of(&write(number, game))).collect()
    };
    let rows = |game: &Game, row: &dyn Fn(usize, &othello::Turn) -> String| {
        game.turns().iter().enumerate().map(|(ply, turn)| row(ply, turn) + "\n").collect::<String>()
    };
    let record = |game: &Game| Record::from(game.clone());
    let list = pick(rng, LISTS);
    let (header, row) = pick(rng, TABLES);
    let json = pick(rng, JSON_LINES);
    let (format, head, lines) = match rng.u8(..16) {
        0..5 => (Format::Transcript, "", each(&|number, game| filled(list, number, game))),
        5 => (
            Format::Transcript,
            "",
            each(&|_, game| rows(game, &|ply, turn| format!("{}. {}", ply + 1, turn.action))),
        ),
        6 | 7 => (Format::Csv, header, each(&|number, game| filled(row, number, game))),
        8 => (
            Format::Csv,
            "game,ply,move",
            each(&|number, game| rows(game, &|ply, turn| format!("{number},{ply},{}", turn.action))),
        ),
        9 => (Format::Pgn, "", each(&|_, game| record(game).to_pgn())),
        10 => (Format::Ggf, "", each(&|_, game| record(game).to_ggf())),
        11 => (Format::Sgf, "", each(&|_, game| record(game).to_sgf().replace(";W", "\n;W"))),
        12 => (Format::Json, "", each(&|number, game| filled(json, number, game))),
        13 => {
            (Format::OthelloQuest, "", each(&|_, game| samples::othello_quest(&mut Rng::with_seed(1), game)))
        }
        14 => (Format::Egaroucid, "", each(&|_, game| samples::egaroucid(game))),
        _ => (
            Format::Gtp,
            "",
            each(&|_, game| {
                "clear_board\n".to_owned()
                    + &rows(game, &|_, turn| format!("play {} {}", turn.player, turn.action))
            }),
        ),
    };
    File {
        format,
        head: lines_of(head),
        games: lines,
        transcripts: games.iter().map(Game::transcript).collect(),
    }
}
