//! Plays games between entrants: keeps the clocks, checks the moves, and records what happened.

use std::{
    io,
    time::{Duration, Instant},
};

use fastrand::Rng;

use super::{
    contestant::{Contestant, Forfeit, Occasion},
    entrant::Entrant,
    outcome::Outcome,
    time_control::TimeControl,
};
use crate::{
    notation::Record,
    rules::{ByColor, Color, Game, Move, Status},
};

#[derive(Clone, Copy)]
pub struct Rules {
    pub clock: Option<TimeControl>,
    /// The longest wait for anything that is not on a clock.
    pub patience: Duration,
}

/// Plays one game at a time, and keeps its contestants running from one to the next.
pub struct Referee<'a> {
    entrants: &'a [Entrant],
    rules: Rules,
    contestants: Vec<Option<Box<dyn Contestant>>>,
    /// How long each has thought, by opponent.
    thought: Vec<Vec<Duration>>,
}

/// A game that is being played.
struct Bout {
    players: ByColor<usize>,
    game: Game,
    clocks: ByColor<Option<TimeControl>>,
    times: ByColor<Vec<Duration>>,
    dice: Rng,
}

impl<'a> Referee<'a> {
    /// Fails if an entrant cannot be started, or does not speak its protocol.
    pub fn new(entrants: &'a [Entrant], rules: Rules) -> io::Result<Self> {
        let start = |entrant: &Entrant| {
            let mut contestant = entrant.start()?;
            contestant.begin(&Game::default(), rules.clock, Instant::now() + rules.patience).map_err(
                |forfeit| {
                    let advice = "check that it speaks the protocol that you named";
                    io::Error::other(format!("{} {forfeit} before its first game; {advice}", entrant.name))
                },
            )?;
            Ok(Some(contestant))
        };
        let contestants = entrants.iter().map(start).collect::<io::Result<_>>()?;
        let thought = vec![vec![Duration::ZERO; entrants.len()]; entrants.len()];
        Ok(Self { entrants, rules, contestants, thought })
    }

    /// Plays on from `start`. It fails only if a program that forfeited cannot be started again.
    pub fn play(&mut self, players: ByColor<usize>, start: &Game, seed: u64) -> io::Result<Outcome> {
        for player in [players.black, players.white] {
            if self.contestants[player].is_none() {
                self.contestants[player] = Some(self.entrants[player].start()?);
            }
        }
        let mut bout = Bout {
            players,
            game: start.clone(),
            clocks: ByColor::both(self.rules.clock),
            times: ByColor::default(),
            dice: Rng::with_seed(seed),
        };
        let ending = self.play_out(&mut bout);

        let mut record = Record::from(bout.game);
        let mut tag = |name: &str, value: &str| record.tags.push((name.into(), value.into()));
        tag("Black", &self.entrants[players.black].name);
        tag("White", &self.entrants[players.white].name);
        let mut forfeits = ByColor::both(None);
        if let Err((loser, forfeit)) = ending {
            tag("Result", if loser == Color::Black { "0-64" } else { "64-0" });
            tag("Termination", &format!("{loser} {forfeit}"));
            forfeits[loser] = Some(forfeit.to_string());
            // It may still be thinking, or have lost track.
            self.contestants[players[loser]] = None;
        }
        Ok(Outcome { players, record, forfeits, times: bout.times })
    }

    fn play_out(&mut self, bout: &mut Bout) -> Result<(), (Color, Forfeit)> {
        let Rules { clock, patience } = self.rules;
        for color in Color::BOTH {
            let begun =
                self.contestant(bout.players[color]).begin(&bout.game, clock, Instant::now() + patience);
            begun.map_err(|forfeit| (color, forfeit))?;
        }
        while bout.game.position().status() != Status::GameOver {
            // Nobody is asked for a pass, and one that is not forced is refused.
            if bout.game.play(Move::Pass).is_err() {
                let color = bout.game.position().to_move;
                self.take_turn(bout, color).map_err(|forfeit| (color, forfeit))?;
            }
        }
        Ok(())
    }

    fn take_turn(&mut self, bout: &mut Bout, color: Color) -> Result<(), Forfeit> {
        let player = bout.players[color];
        let opponent = bout.players[!color];
        let clock = bout.clocks[color];
        let allowed =
            clock.map_or(self.rules.patience + self.entrants[player].time_a_move(), |clock| clock.main);
        let arrears = self.thought[opponent][player].saturating_sub(self.thought[player][opponent]);
        let seed = bout.dice.u64(..);

        let asked = Instant::now();
        let occasion = Occasion { game: &bout.game, clock, deadline: asked + allowed, arrears, seed };
        let action = self.contestant(player).choose(&occasion)?;
        let time = asked.elapsed();

        let left = allowed.checked_sub(time).ok_or(Forfeit::Time)?;
        bout.clocks[color] = clock.map(|clock| TimeControl { main: left + clock.increment, ..clock });
        bout.times[color].push(time);
        self.thought[player][opponent] += time;
        bout.game.play(action).map_err(|refusal| Forfeit::IllegalMove(refusal.to_string()))?;
        Ok(())
    }

    fn contestant(&mut self, player: usize) -> &mut dyn Contestant {
        self.contestants[player].as_deref_mut().expect("both players have been started")
    }
}
