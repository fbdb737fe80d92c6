//! Plays games between entrants: keeps the clocks, checks the moves, and records what happened.

use std::{
    collections::HashMap,
    mem,
    time::{Duration, Instant},
};

use fastrand::Rng;

use super::{
    outcome::{Outcome, Performance},
    players::{Deadline, Forfeit, Occasion, Offence},
    roster::{Roster, Seat},
    rules::Rules,
    time_control::TimeControl,
};
use crate::{
    rules::{ByColor, Color, Game, Move, Status},
    search::StopSignal,
};

/// Plays one game at a time.
pub struct Referee<'a> {
    roster: &'a Roster<'a>,
    rules: Rules,
    stop: &'a StopSignal,
    /// How long a player has thought against an opponent.
    thought: HashMap<[usize; 2], Duration>,
}

/// A player during a game.
struct Side {
    player: usize,
    opponent: usize,
    seat: Result<Seat, Forfeit>,
    clock: Option<TimeControl>,
    /// Of each legal move.
    times: Vec<Duration>,
}

impl<'a> Referee<'a> {
    pub fn new(roster: &'a Roster<'a>, rules: Rules, stop: &'a StopSignal) -> Self {
        Self { roster, rules, stop, thought: HashMap::new() }
    }

    /// Plays on from `start`. Once the stop signal is raised, the outcome means nothing.
    pub fn play(&mut self, players: ByColor<usize>, start: &Game, seed: u64) -> Outcome {
        let mut dice = Rng::with_seed(seed);
        let mut game = start.clone();
        let mut sides = ByColor::from_fn(|color| Side {
            player: players[color],
            opponent: players[!color],
            seat: self.roster.take(players[color]).and_then(|seat| self.brief(seat, start)),
            clock: self.rules.clock,
            times: Vec::new(),
        });
        while sides.black.seat.is_ok() && sides.white.seat.is_ok() {
            let Some(color) = next_to_choose(&mut game) else { break };
            self.take_turn(&mut sides[color], &mut game, dice.u64(..));
        }
        for color in Color::BOTH {
            if sides[!color].seat.is_err() && sides[color].times.is_empty() {
                self.audition(&mut sides[color], color, game.clone(), dice.u64(..));
            }
        }
        Outcome::new(game, start.turns().len(), sides.map(|side| self.release(side)))
    }

    /// Tells a player of a new game.
    pub fn brief(&self, mut seat: Seat, start: &Game) -> Result<Seat, Forfeit> {
        let asked = Instant::now();
        let deadline = Deadline::after(seat.grace + self.rules.patience, self.stop);
        let begun = seat.contestant.begin(start, self.rules.clock, deadline);
        seat.grace = seat.grace.saturating_sub(asked.elapsed());
        match begun {
            Ok(()) => Ok(seat),
            Err(offence) => Err(self.roster.dismiss(seat, offence)),
        }
    }

    /// A forfeit is won only by a player that can move, or two broken ones would take points from each other.
    fn audition(&mut self, side: &mut Side, color: Color, mut game: Game, seed: u64) {
        while let Some(mover) = next_to_choose(&mut game) {
            if mover == color {
                return self.take_turn(side, &mut game, seed);
            }
            let any_move = game.position().legal_moves().iter().next().expect("there is a choice");
            game.play(any_move.into()).expect("it is legal");
        }
    }

    fn take_turn(&mut self, side: &mut Side, game: &mut Game, seed: u64) {
        let Err(offence) = self.ask_for_move(side, game, seed) else { return };
        if let Ok(seat) = mem::replace(&mut side.seat, Err(offence.clone().into())) {
            side.seat = Err(self.roster.dismiss(seat, offence));
        }
    }

    fn ask_for_move(&mut self, side: &mut Side, game: &mut Game, seed: u64) -> Result<(), Offence> {
        let Side { player, opponent, clock, .. } = *side;
        let Ok(seat) = &mut side.seat else { return Ok(()) };
        let off_the_clock = self.rules.patience + self.roster.entrants[player].time_a_move();
        let allowed = clock.map_or(off_the_clock, |clock| clock.main);
        let thought = |couple| self.thought.get(&couple).copied().unwrap_or_default();
        let arrears = thought([opponent, player]).saturating_sub(thought([player, opponent]));
        let grace = mem::take(&mut seat.grace);

        let asked = Instant::now();
        let deadline = Deadline::after(grace + allowed, self.stop);
        let action = seat.contestant.choose(&Occasion { game, clock, deadline, arrears, seed })?;
        let time = asked.elapsed().saturating_sub(grace);

        let left = allowed.checked_sub(time).ok_or(Offence::Time)?;
        game.play(action).map_err(|refusal| Offence::IllegalMove(refusal.to_string()))?;
        side.clock = clock.map(|clock| TimeControl { main: left + clock.increment, ..clock });
        side.times.push(time);
        *self.thought.entry([player, opponent]).or_default() += time;
        self.roster.note_move(player);
        Ok(())
    }

    fn release(&self, Side { player, seat, times, .. }: Side) -> Performance {
        let forfeit = seat.map(|seat| self.roster.give_back(seat)).err();
        Performance { player, name: self.roster.entrants[player].name.clone(), forfeit, times }
    }
}

/// Makes a forced pass, for which nobody is asked. `None` when the game is over.
fn next_to_choose(game: &mut Game) -> Option<Color> {
    if game.position().status() == Status::MustPass {
        game.play(Move::Pass).expect("it is forced");
    }
    (game.position().status() == Status::Playing).then_some(game.position().to_move)
}
