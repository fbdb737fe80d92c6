//! A program that speaks the NBoard protocol, as a contestant.

use super::{
    contestant::{Contestant, Occasion},
    deadline::Deadline,
    forfeit::Offence,
    program::Program,
};
use crate::{
    arena::time_control::TimeControl,
    notation::Record,
    protocols::nboard::action_of,
    rules::{Game, Move},
};

/// A depth is always sent: NTest does not move without one, and Edax keeps to it but not to a clock.
pub const USUAL_DEPTH: usize = 8;

pub struct NBoard {
    program: Program,
}

impl NBoard {
    pub fn new(mut program: Program, depth: usize) -> Self {
        program.tell("nboard 2");
        program.tell(&format!("set depth {depth}"));
        Self { program }
    }
}

impl Contestant for NBoard {
    fn begin(&mut self, _: &Game, _: Option<TimeControl>, deadline: Deadline<'_>) -> Result<(), Offence> {
        self.program.ask("ping 1", deadline, |line| line.starts_with("pong").then_some(()))
    }

    /// The whole game is sent each time, with what is left of the clock as if it were all.
    fn choose(&mut self, occasion: &Occasion<'_>) -> Result<Move, Offence> {
        let mut record = Record::from(occasion.game.clone());
        record.tags.extend(occasion.clock.map(|clock| ("TI".into(), ggf_clock(clock))));
        // Edax drops a pass at the end of a game that it is given, and takes one that comes by itself.
        let ends_in_pass = record.game.turns().last().is_some_and(|turn| turn.action == Move::Pass);
        if ends_in_pass {
            record.game.undo();
        }
        self.program.tell(&format!("set game {}", record.to_ggf().trim()));
        if ends_in_pass {
            self.program.tell("move PA");
        }
        let answer =
            self.program.ask("go", occasion.deadline, |line| Some(line.strip_prefix("===")?.to_owned()))?;
        action_of(&answer).ok_or_else(|| Offence::nonsense(answer.trim(), "a square such as F5"))
    }

    fn dismiss(mut self: Box<Self>) -> Option<String> {
        self.program.dismiss()
    }
}

impl Drop for NBoard {
    fn drop(&mut self) {
        self.program.tell("quit");
    }
}

fn ggf_clock(TimeControl { main, increment }: TimeControl) -> String {
    let minutes = main.as_secs() / 60;
    let seconds = main.as_secs() % 60;
    format!("{minutes}:{seconds:02}/{}", increment.as_secs())
}
