//! Random openings that favour neither side.

use super::{Engine, Limits};
use crate::rules::{Game, Status, mix};

const MOST_LEAD: f64 = 2.0;
/// Each look is deeper, and most openings fail the first.
const LOOKS: [(u32, f64); 2] = [(2, 2.0 * MOST_LEAD), (12, MOST_LEAD)];

impl Engine {
    /// So many random `moves` from the usual start, which leave the game within two discs of level, with the
    /// estimate for the player to move. The same seed gives the same on every machine.
    pub fn level_opening(&self, seed: u64, moves: usize) -> (Game, f64) {
        let mut dice = mix(seed);
        loop {
            let mut game = Game::default();
            for _ in 0..moves {
                let legal = game.position().legal_moves();
                dice = mix(dice.wrapping_add(1));
                let place = dice % legal.len().max(1) as u64;
                let Some(square) = legal.iter().nth(place as usize) else { break };
                game.play(square.into()).expect("the move is legal");
            }
            let look = |&(depth, most): &(u32, f64)| {
                let estimate = self.label(game.position(), depth, &Limits::default()).ranking[0].estimate();
                (estimate.abs() <= most).then_some(estimate)
            };
            if game.position().status() == Status::Playing
                && let Some(estimate) = LOOKS.iter().try_fold(0.0, |_, next| look(next))
            {
                return (game, estimate);
            }
        }
    }
}
