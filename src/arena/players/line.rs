//! A program that reads a position on one line and prints a square, as a contestant.

use super::{
    contestant::{Contestant, Occasion},
    deadline::Deadline,
    forfeit::Offence,
    program::{Launch, Program},
};
use crate::rules::{Color, Move, Position};

pub struct Line {
    launch: Launch,
    program: Program,
}

impl Line {
    pub fn start(launch: &Launch) -> Result<Self, Offence> {
        Ok(Self { launch: launch.clone(), program: launch.start()? })
    }

    fn ask(&mut self, question: &str, deadline: Deadline<'_>) -> Result<String, Offence> {
        self.program.ask(question, deadline, |line| Some(line.to_owned()))
    }
}

impl Contestant for Line {
    fn choose(&mut self, occasion: &Occasion<'_>) -> Result<Move, Offence> {
        let question = question(occasion.game.position());
        let answer = match self.ask(&question, occasion.deadline) {
            // It answers once and leaves, and so is run for each move.
            Err(Offence::Exit(status)) if status.success() && self.program.has_spoken() => {
                self.program = self.launch.start()?;
                self.ask(&question, occasion.deadline)?
            }
            answer => answer?,
        };
        answer.parse().map_err(|_| Offence::nonsense(&answer, "a square such as f5"))
    }

    fn dismiss(mut self: Box<Self>) -> Option<String> {
        self.program.dismiss()
    }
}

/// The 64 cells from a1 to h8, row by row, and then the side to move.
fn question(position: Position) -> String {
    let cells = position.board.to_string().replace('\n', "");
    let side = if position.to_move == Color::Black { 'B' } else { 'W' };
    format!("{cells} {side}")
}
