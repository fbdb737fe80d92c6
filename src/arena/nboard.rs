//! A program that speaks the NBoard protocol, as a contestant.

use std::{num::NonZeroUsize, time::Instant};

use super::{
    contestant::{Contestant, Forfeit, Occasion},
    program::{Program, nonsense},
    time_control::TimeControl,
};
use crate::{
    notation::Record,
    protocols::nboard::action_of,
    rules::{Game, Move},
};

pub struct NBoard {
    program: Program,
    /// Until it has been sent.
    greeting: String,
}

impl NBoard {
    pub fn new(program: Program, depth: Option<NonZeroUsize>) -> Self {
        let depth = depth.map(|depth| format!("set depth {depth}\n"));
        Self { program, greeting: format!("nboard 2\n{}", depth.unwrap_or_default()) }
    }
}

impl Contestant for NBoard {
    fn begin(&mut self, _: &Game, _: Option<TimeControl>, deadline: Instant) -> Result<(), Forfeit> {
        let commands = std::mem::take(&mut self.greeting) + "ping 1";
        self.program.ask(&commands, deadline, |line| line.starts_with("pong").then_some(()))
    }

    /// The whole game is sent each time, with what is left of the clock as if it were all.
    fn choose(&mut self, occasion: &Occasion<'_>) -> Result<Move, Forfeit> {
        let mut record = Record::from(occasion.game.clone());
        record.tags.extend(occasion.clock.map(|TimeControl { main, increment }| {
            let minutes = main.as_secs() / 60;
            let seconds = main.as_secs() % 60;
            ("TI".into(), format!("{minutes}:{seconds:02}/{}", increment.as_secs()))
        }));
        let commands = format!("set game {}\ngo", record.to_ggf().trim());
        let answer = self
            .program
            .ask(&commands, occasion.deadline, |line| Some(line.strip_prefix("===")?.to_owned()))?;
        action_of(&answer).ok_or_else(|| nonsense("go", answer.trim()))
    }
}
