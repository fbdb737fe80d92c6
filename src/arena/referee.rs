//! Plays games between entrants: keeps the clocks, checks the moves, and records what happened.

use std::{
    io,
    str::FromStr,
    time::{Duration, Instant},
};

use fastrand::Rng;

use super::{
    Entrant,
    contestant::{Contestant, Forfeit, Occasion},
};
use crate::{
    notation::Record,
    rules::{Color, Game, Move, Status},
};

const COLORS: [Color; 2] = [Color::Black, Color::White];

/// The time for a game, and what each move adds to it.
#[derive(Clone, Copy, Debug)]
pub struct TimeControl {
    pub main: Duration,
    pub increment: Duration,
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
        let time = |text: &str, least: f64| {
            text.trim()
                .parse()
                .ok()
                .filter(|seconds| (least..=1e6).contains(seconds))
                .map(Duration::from_secs_f64)
        };
        let (main, increment) = time(main, 1.0)
            .zip(time(increment, 0.0))
            .ok_or("expected seconds, from 1, and perhaps an increment, as in 60 or 10+0.5")?;
        Ok(Self { main, increment })
    }
}

#[derive(Clone, Copy)]
pub struct Rules {
    pub clock: Option<TimeControl>,
    /// The longest wait for anything that is not on a clock.
    pub patience: Duration,
}

/// A game that has been played. Arrays hold black's and then white's.
pub struct Outcome {
    /// The entrants' places in the match.
    pub players: [usize; 2],
    pub record: Record,
    /// For black. A forfeit gives away every disc.
    pub score: i32,
    /// Who forfeited, and what they did.
    pub forfeit: Option<(usize, String)>,
    /// The time of each move.
    pub times: [Vec<Duration>; 2],
}

/// Plays one game at a time, and keeps its contestants running from one to the next.
pub struct Referee<'a> {
    entrants: &'a [Entrant],
    rules: Rules,
    contestants: Vec<Option<Box<dyn Contestant>>>,
    /// How long each has thought, by opponent.
    thought: Vec<Vec<Duration>>,
}

impl<'a> Referee<'a> {
    /// Fails if an entrant cannot be started, or does not speak its protocol.
    pub fn new(entrants: &'a [Entrant], rules: Rules) -> io::Result<Self> {
        let start = |entrant: &Entrant| {
            let mut contestant = entrant.start()?;
            contestant.begin(&Game::default(), rules.clock, Instant::now() + rules.patience).map_err(|forfeit| {
                io::Error::other(format!("{} {forfeit} before its first game; check that it speaks the protocol that you named", entrant.name))
            })?;
            Ok(Some(contestant))
        };
        let contestants = entrants.iter().map(start).collect::<io::Result<_>>()?;
        Ok(Self {
            entrants,
            rules,
            contestants,
            thought: vec![vec![Duration::ZERO; entrants.len()]; entrants.len()],
        })
    }

    /// Plays on from `start`. It fails only if a program that forfeited cannot be started again.
    pub fn play(&mut self, players: [usize; 2], start: &Game, seed: u64) -> io::Result<Outcome> {
        for player in players {
            if self.contestants[player].is_none() {
                self.contestants[player] = Some(self.entrants[player].start()?);
            }
        }
        let (mut game, mut times) = (start.clone(), [Vec::new(), Vec::new()]);
        let forfeit = self.play_out(players, &mut game, &mut times, seed).err();
        let score =
            forfeit.as_ref().map_or(game.position().score_for(Color::Black), |&(side, _)| [-64, 64][side]);

        let mut record = Record::from(game);
        let mut tag = |name: &str, value: &str| record.tags.push((name.into(), value.into()));
        tag("Black", &self.entrants[players[0]].name);
        tag("White", &self.entrants[players[1]].name);
        let forfeit = forfeit.map(|(side, forfeit)| {
            tag("Result", ["0-64", "64-0"][side]);
            tag("Termination", &format!("{} {forfeit}", COLORS[side]));
            // It may still be thinking, or have lost track.
            self.contestants[players[side]] = None;
            (players[side], forfeit.to_string())
        });
        Ok(Outcome { players, record, score, forfeit, times })
    }

    /// A forfeit comes with its side, 0 for black.
    fn play_out(
        &mut self,
        players: [usize; 2],
        game: &mut Game,
        times: &mut [Vec<Duration>; 2],
        seed: u64,
    ) -> Result<(), (usize, Forfeit)> {
        let (Rules { clock, patience }, mut dice) = (self.rules, Rng::with_seed(seed));
        for (side, player) in players.into_iter().enumerate() {
            self.contestant(player)
                .begin(game, clock, Instant::now() + patience)
                .map_err(|forfeit| (side, forfeit))?;
        }
        let mut clocks = [clock; 2];
        while game.position().status() != Status::GameOver {
            // Nobody is asked for a pass, and one that is not forced is refused.
            if game.play(Move::Pass).is_ok() {
                continue;
            }
            let side = usize::from(game.position().to_move == Color::White);
            let (player, opponent, clock) = (players[side], players[1 - side], &mut clocks[side]);
            let allowed = clock.map_or(patience + self.entrants[player].time_a_move(), |clock| clock.main);
            let arrears = self.thought[opponent][player].saturating_sub(self.thought[player][opponent]);

            let asked = Instant::now();
            let occasion =
                Occasion { game, clock: *clock, deadline: asked + allowed, arrears, seed: dice.u64(..) };
            let action = self.contestant(player).choose(&occasion).map_err(|forfeit| (side, forfeit))?;
            let time = asked.elapsed();

            let left = allowed.checked_sub(time).ok_or((side, Forfeit::Time))?;
            *clock = clock.map(|clock| TimeControl { main: left + clock.increment, ..clock });
            self.thought[player][opponent] += time;
            times[side].push(time);
            game.play(action).map_err(|refusal| (side, Forfeit::IllegalMove(refusal.to_string())))?;
        }
        Ok(())
    }

    fn contestant(&mut self, player: usize) -> &mut dyn Contestant {
        self.contestants[player].as_deref_mut().expect("both players have been started")
    }
}
