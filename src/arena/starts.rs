//! Where the games of a tournament start.

use fastrand::Rng;

use crate::{
    rules::{Game, Position, Status},
    search::Engine,
};

pub enum Starts {
    /// In order, and again when they run out. There is at least one.
    Given(Vec<Game>),
    /// So many random moves that leave the game level.
    Level { engine: Engine, moves: usize },
}

#[derive(Debug, thiserror::Error)]
pub enum BadStart {
    #[error("there is no game; a start is an opening, such as f5d6c3")]
    None,
    #[error("game {0} is over; a start is an opening, such as f5d6c3")]
    Over(usize),
}

impl Starts {
    pub fn given(games: Vec<Game>) -> Result<Self, BadStart> {
        match games.iter().position(|game| game.position().status() == Status::GameOver) {
            Some(index) => Err(BadStart::Over(index + 1)),
            None if games.is_empty() => Err(BadStart::None),
            None => Ok(Self::Given(games)),
        }
    }

    pub(super) fn given_count(&self) -> usize {
        if let Self::Given(games) = self { games.len() } else { 0 }
    }

    /// A player that can be told of this one can be told of them all.
    pub(super) fn hardest_to_set_up(&self) -> Game {
        let Self::Given(games) = self else { return Game::default() };
        games.iter().find(|game| game.start() != Position::START).cloned().unwrap_or_default()
    }

    pub(super) fn of_round(&self, round: u64, dice: &mut Rng) -> Game {
        match self {
            Self::Given(games) => games[(round % games.len() as u64) as usize].clone(),
            Self::Level { engine, moves } => engine.level_opening(dice.u64(..), *moves).0,
        }
    }
}
