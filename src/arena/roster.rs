//! Starts the players, keeps them running between their games, and gives up on those that never answer.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use super::players::{Contestant, Entrant, Forfeit, Offence};

/// A player that has run out of time this often, and has never moved, is not waited for again.
const MOST_SILENCES: u32 = 3;

/// All the referees of a tournament share one.
pub struct Roster<'a> {
    pub entrants: &'a [Entrant],
    start_up: Duration,
    /// With more idle than this, a player's second copy is ended.
    most_idle: usize,
    benches: Mutex<Vec<Bench>>,
}

/// One running copy of a player.
pub struct Seat {
    pub contestant: Box<dyn Contestant>,
    player: usize,
    /// What is left of its time for starting. That ends with its first move, for which some engines first set up
    /// their tables.
    pub grace: Duration,
}

#[derive(Default)]
struct Bench {
    idle: Vec<Seat>,
    has_moved: bool,
    silences: u32,
}

impl<'a> Roster<'a> {
    pub fn new(entrants: &'a [Entrant], start_up: Duration, jobs: usize) -> Self {
        let benches = entrants.iter().map(|_| Bench::default()).collect();
        Self { entrants, start_up, most_idle: entrants.len() + 2 * jobs, benches: Mutex::new(benches) }
    }

    /// An idle copy of a player, or a new one.
    pub fn take(&self, player: usize) -> Result<Seat, Forfeit> {
        let start_up = {
            let bench = &mut self.benches()[player];
            if let Some(seat) = bench.idle.pop() {
                return Ok(seat);
            }
            match bench.silences {
                _ if bench.has_moved => self.start_up,
                0 => self.start_up,
                // It has been given the time to start once, in vain.
                1..MOST_SILENCES => Duration::ZERO,
                _ => return Err(Offence::Silence.into()),
            }
        };
        let entrant = &self.entrants[player];
        let grace = if entrant.is_program() { start_up } else { Duration::ZERO };
        Ok(Seat { contestant: entrant.start()?, player, grace })
    }

    pub fn give_back(&self, seat: Seat) {
        let mut benches = self.benches();
        let all_idle: usize = benches.iter().map(|bench| bench.idle.len()).sum();
        let own = &mut benches[seat.player].idle;
        if own.is_empty() || all_idle < self.most_idle {
            own.push(seat);
        }
    }

    pub fn note_move(&self, player: usize) {
        self.benches()[player].has_moved = true;
    }

    /// After an offence it may still be thinking, or have lost track, so it is ended.
    pub fn dismiss(&self, seat: Seat, offence: Offence) -> Forfeit {
        self.benches()[seat.player].silences += u32::from(matches!(offence, Offence::Time));
        Forfeit::new(offence, seat.contestant.dismiss())
    }

    fn benches(&self) -> MutexGuard<'_, Vec<Bench>> {
        self.benches.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
