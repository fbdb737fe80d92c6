//! The command language of UVa Online Judge problem 220.
//!
//! Reading a script also plays it, so one that has been read cannot fail and its output can be streamed.

use std::{
    fmt::{self, Display},
    str::FromStr,
};

use super::position::{Fault, LineError, read_position, require_line_breaks};
use crate::{
    notation::{
        text::{Line, is_blank, quote},
        watch::Watch,
    },
    rules::{Color, IllegalMove, Played, Position, Square},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    List,
    Move(Square),
    Quit,
}

impl FromStr for Command {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let mut letters =
            text.chars().filter(|&letter| !is_blank(letter)).map(|letter| letter.to_ascii_uppercase());
        let square = |row: char, col: char| Square::new(row.to_digit(10)? as u8, col.to_digit(10)? as u8);
        let command = match [(); 4].map(|()| letters.next()) {
            [Some('L'), None, ..] => Some(Self::List),
            [Some('Q'), None, ..] => Some(Self::Quit),
            [Some('M'), Some(row), Some(col), None] => square(row, col).map(Self::Move),
            _ => None,
        };
        command.ok_or_else(|| {
            let expected = "L, Q, or M with a row and a column from 1 to 8, such as M35";
            Fault::Layout(format!("{} is not a command; expected {expected}", quote(text)))
        })
    }
}

impl Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::List => f.write_str("L"),
            Self::Move(square) => write!(f, "M{}{}", square.row(), square.col()),
            Self::Quit => f.write_str("Q"),
        }
    }
}

/// A position and commands that are known to be legal from it.
#[derive(Clone, Debug)]
pub struct Game {
    start: Position,
    commands: Vec<Command>,
    end: Position,
}

impl Game {
    pub fn new(start: Position) -> Self {
        Self { start, commands: Vec::new(), end: start }
    }

    /// Carries out one command.
    pub fn push(&mut self, command: Command) -> Result<(), Fault> {
        if self.has_quit() {
            return Err(Fault::Layout(format!("{command} comes after Q, which must be the last command")));
        }
        if let Command::Move(square) = command {
            self.end
                .play_or_pass(square.into())
                .map_err(|refusal| Fault::Illegal(self.end, explain(refusal)))?;
        }
        self.commands.push(command);
        Ok(())
    }

    fn has_quit(&self) -> bool {
        self.commands.last() == Some(&Command::Quit)
    }

    #[cfg(feature = "server")]
    pub fn start(&self) -> Position {
        self.start
    }

    pub fn end(&self) -> Position {
        self.end
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.commands.iter().scan(self.start, |position, &command| {
            let played = match command {
                Command::Move(square) => position.play_or_pass(square.into()).ok(),
                Command::List | Command::Quit => None,
            };
            Some(Step { command, played, position: *position })
        })
    }
}

/// Names squares as a script does, by row and column.
fn explain(refusal: IllegalMove) -> String {
    let pair = |word: &str| {
        let name = word.trim_end_matches([' ', ',']);
        name.parse()
            .map_or(word.into(), |at: Square| format!("({},{}){}", at.row(), at.col(), &word[name.len()..]))
    };
    refusal.to_string().split_inclusive(' ').map(pair).collect()
}

/// A command that has been carried out. It prints as the judge's output for that command.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub command: Command,
    pub played: Option<Played>,
    /// The position afterwards.
    pub position: Position,
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let discs = |color| self.position.board.discs(color).len();
        match self.command {
            Command::Move(_) => {
                writeln!(f, "Black - {:2} White - {:2}", discs(Color::Black), discs(Color::White))
            }
            Command::Quit => self.position.board.fmt(f),
            Command::List => {
                // Built in one piece: a script can hold millions of these.
                let mut pairs = [*b"(r,c) "; 64];
                let moves = self.position.legal_moves();
                for (pair, square) in pairs.iter_mut().zip(moves) {
                    (pair[1], pair[3]) = (b'0' + square.row(), b'0' + square.col());
                }
                let list = str::from_utf8(pairs[..moves.len()].as_flattened()).map_err(|_| fmt::Error)?;
                writeln!(f, "{}", if list.is_empty() { "No legal move." } else { list.trim_end() })
            }
        }
    }
}

/// Games in order. It prints as the judge's output.
#[derive(Clone, Debug)]
pub struct Script(pub Vec<Game>);

impl Script {
    pub fn read(text: &str, watch: &Watch) -> Result<Self, LineError> {
        require_line_breaks(text)?;
        let mut lines = watch.lines(text);
        let head = lines.next().unwrap_or(Line { number: 1, text: "" });
        let count: usize = head.text.parse().map_err(|_| {
            let message =
                format!("a script starts with the number of games, such as 1, not {}", quote(head.text));
            LineError::layout(head.number, message)
        })?;

        let mut games = Vec::new();
        while let Some(first) = lines.next() {
            if games.len() == count {
                let message =
                    format!("the game count is {count}, but more follows the last Q: {}", quote(first.text));
                return Err(LineError::layout(first.number, message));
            }
            games.push(read_game(first, &mut lines)?);
        }
        if games.len() < count {
            let message = format!("the game count is {count}, but the script holds {}", games.len());
            return Err(LineError::layout(head.number, message));
        }
        Ok(Self(games))
    }
}

fn read_game<'a>(first: Line<'a>, lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Game, LineError> {
    let mut line_number = first.number;
    let mut game = Game::new(read_position(first, &mut lines.inspect(|line| line_number = line.number))?);
    for line in lines {
        line_number = line.number;
        line.text
            .parse()
            .and_then(|command| game.push(command))
            .map_err(|fault| LineError { line_number, fault })?;
        if game.has_quit() {
            return Ok(game);
        }
    }
    Err(LineError::layout(
        line_number,
        format!("the game that starts on line {} must end with Q", first.number),
    ))
}

impl Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, game) in self.0.iter().enumerate() {
            if index > 0 {
                f.write_str("\n")?;
            }
            game.steps().try_for_each(|step| step.fmt(f))?;
        }
        Ok(())
    }
}
