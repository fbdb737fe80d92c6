//! A program that speaks the Go Text Protocol, as a contestant.

use std::time::Instant;

use super::{
    contestant::{Contestant, Forfeit, Occasion},
    program::{Program, nonsense},
    time_control::TimeControl,
};
use crate::rules::{Game, Move, Position};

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
    fn offer(&mut self, command: &str, deadline: Instant) -> Result<Result<String, String>, Forfeit> {
        self.program.ask(command, deadline, |line| match line.split_at_checked(1)? {
            ("=", reply) => Some(Ok(reply.trim().into())),
            ("?", _) => Some(Err(line.into())),
            _ => None,
        })
    }

    fn demand(&mut self, command: &str, deadline: Instant) -> Result<String, Forfeit> {
        self.offer(command, deadline)?.map_err(|refusal| nonsense(command, &refusal))
    }

    fn catch_up(&mut self, game: &Game, deadline: Instant) -> Result<(), Forfeit> {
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
    fn begin(&mut self, game: &Game, clock: Option<TimeControl>, deadline: Instant) -> Result<(), Forfeit> {
        self.offer("boardsize 8", deadline)?.ok();
        self.demand("clear_board", deadline)?;
        if game.start() != Position::START {
            self.demand(&format!("setboard {}", game.start()), deadline)?;
        }
        // The standard has no increment, so that shows only in `time_left`. Both commands are optional.
        if let Some(clock) = clock {
            self.offer(&format!("time_settings {} 0 0", clock.main.as_secs()), deadline)?.ok();
        }
        self.known_turns = 0;
        self.catch_up(game, deadline)
    }

    fn choose(&mut self, &Occasion { game, clock, deadline, .. }: &Occasion<'_>) -> Result<Move, Forfeit> {
        self.catch_up(game, deadline)?;
        let color = game.position().to_move;
        if let Some(clock) = clock {
            self.offer(&format!("time_left {color} {} 0", clock.main.as_secs()), deadline)?.ok();
        }
        let command = format!("genmove {color}");
        let answer = self.demand(&command, deadline)?;
        self.known_turns += 1;
        answer.parse().map_err(|_| {
            if answer.eq_ignore_ascii_case("resign") {
                Forfeit::Resignation
            } else {
                nonsense(&command, &answer)
            }
        })
    }
}
