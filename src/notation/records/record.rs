use super::tags;
use crate::rules::{Color, Game};

/// A game, and what its file says about it.
///
/// ```
/// use othello::{Color, notation::Record};
///
/// let record: Record = "(;GM[Othello]PB[Ann]PW[Bo]B[f5]W[d6];)".parse()?;
/// assert_eq!(record.player(Color::White), Some("Bo"));
/// assert_eq!(record.to_pgn(), "[Black \"Ann\"]\n[White \"Bo\"]\n[Result \"*\"]\n\n1. f5 d6 *\n");
/// # Ok::<(), othello::notation::NotOneGame>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Every move is legal, and the passes are there whether or not they were written.
    pub game: Game,
    /// Names and values, as the format calls them. A reader gives no name twice.
    pub tags: Vec<(String, String)>,
}

impl Record {
    /// The value of the tag with exactly this name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// The name of a player, whatever the format calls that tag.
    pub fn player(&self, color: Color) -> Option<&str> {
        tags::of_player(color).iter().find_map(|name| self.tag(name))
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self { game, tags: Vec::new() }
    }
}
