//! A program that speaks the Go Text Protocol, as a contestant.

use super::{
    contestant::{Contestant, Occasion},
    deadline::Deadline,
    forfeit::Offence,
    program::Program,
};
use crate::{
    arena::time_control::TimeControl,
    notation::text::quote,
    rules::{Game, Move, Position},
};

pub struct Gtp {
    program: Program,
    /// How many turns of the game it knows.
    known_turns: usize,
}

impl Gtp {
    pub fn new(program: Program) -> Self {
        Self { program, known_turns: 0 }
    }

    /// The first line of the response: `Err` inside is a refusal.
    fn offer(&mut self, command: &str, deadline: Deadline<'_>) -> Result<Result<String, String>, Offence> {
        self.program.ask(command, deadline, |line| match line.split_at_checked(1)? {
            ("=", reply) => Some(Ok(reply.trim().into())),
            ("?", _) => Some(Err(line.into())),
            _ => None,
        })
    }

    fn demand(&mut self, command: &str, deadline: Deadline<'_>) -> Result<String, Offence> {
        let response = self.offer(command, deadline)?;
        response.map_err(|refusal| Offence::Refusal { answer: quote(&refusal), command: quote(command) })
    }

    fn catch_up(&mut self, game: &Game, deadline: Deadline<'_>) -> Result<(), Offence> {
        for turn in &game.turns()[self.known_turns..] {
            let command = format!("play {} {}", turn.player, turn.action);
            // Some programs pass by themselves, and refuse to be told.
            if turn.action == Move::Pass {
                self.offer(&command, deadline)?.ok();
            } else {
                self.demand(&command, deadline)?;
            }
        }
        self.known_turns = game.turns().len();
        Ok(())
    }
}

impl Contestant for Gtp {
    fn begin(
        &mut self,
        game: &Game,
        clock: Option<TimeControl>,
        deadline: Deadline<'_>,
    ) -> Result<(), Offence> {
        self.offer("boardsize 8", deadline)?.ok();
        self.demand("clear_board", deadline)?;
        if game.start() != Position::START {
            self.offer(&format!("setboard {}", game.start()), deadline)?.map_err(|_| Offence::NoBoards)?;
        }
        // The standard has no increment, so that shows only in `time_left`. Both commands are optional.
        if let Some(clock) = clock {
            self.offer(&format!("time_settings {} 0 0", clock.main.as_secs()), deadline)?.ok();
        }
        self.known_turns = 0;
        self.catch_up(game, deadline)
    }

    fn choose(&mut self, &Occasion { game, clock, deadline, .. }: &Occasion<'_>) -> Result<Move, Offence> {
        self.catch_up(game, deadline)?;
        let color = game.position().to_move;
        if let Some(clock) = clock {
            self.offer(&format!("time_left {color} {} 0", clock.main.as_secs()), deadline)?.ok();
        }
        let answer = self.demand(&format!("genmove {color}"), deadline)?;
        self.known_turns += 1;
        if answer.eq_ignore_ascii_case("resign") {
            return Err(Offence::Resignation);
        }
        answer.parse().map_err(|_| Offence::nonsense(&answer, "a square such as F5"))
    }

    fn dismiss(mut self: Box<Self>) -> Option<String> {
        self.program.dismiss()
    }
}

impl Drop for Gtp {
    fn drop(&mut self) {
        self.program.tell("quit");
    }
}
