//! What a record says of its game, whatever its format calls things.

use super::{
    date::Date,
    outcome::{Outcome, Standing, tells_outcome},
    tags::{self, BLACK_ID, WHITE_ID, value_of},
};
use crate::rules::Color;

/// Who played a game, where and when, and how it ended.
///
/// ```
/// use othello::{Color, notation::{Ending, Record}};
///
/// let record: Record = "(;GM[2]PB[Ann]DT[2024-05]RE[B+R];B[fe])".parse()?;
/// let about = record.about();
/// assert_eq!(about.black, Some("Ann"));
/// assert_eq!(about.date.as_deref(), Some("2024-05"));
///
/// let outcome = about.outcome.unwrap();
/// assert_eq!(outcome.winner(), Some(Color::Black));
/// assert_eq!(outcome.ending, Ending::Resignation);
/// # Ok::<(), othello::notation::NotOneGame>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct About<'a> {
    /// A name, or WTHOR's number for a player who has none.
    pub black: Option<&'a str>,
    /// The same.
    pub white: Option<&'a str>,
    /// The tournament or the like.
    pub event: Option<&'a str>,
    /// As far as it is known: `2024-05-03`, `2024-05` or `2024`.
    pub date: Option<String>,
    /// `None` if the game is unfinished, and its tags give no result.
    pub outcome: Option<Outcome>,
    /// The names of the tags that say how it ended, and so are wrong once its moves are changed.
    pub result_tags: Vec<&'a str>,
}

impl<'a> About<'a> {
    pub(crate) fn new(tags: &[&'a (String, String)], standing: Standing) -> Self {
        Self {
            black: player(tags, Color::Black),
            white: player(tags, Color::White),
            event: first_known(tags, tags::EVENT),
            date: Date::in_tags(tags).map(|date| date.joined_by("-")),
            outcome: Outcome::new(tags, standing),
            result_tags: tags.iter().map(|tag| &*tag.0).filter(|name| tells_outcome(name)).collect(),
        }
    }

    /// [`black`](Self::black) or [`white`](Self::white).
    pub fn player(&self, color: Color) -> Option<&'a str> {
        match color {
            Color::Black => self.black,
            Color::White => self.white,
        }
    }
}

fn player<'a>(tags: &[&'a (String, String)], color: Color) -> Option<&'a str> {
    let id = match color {
        Color::Black => BLACK_ID,
        Color::White => WHITE_ID,
    };
    player_name(tags, color).or_else(|| value_of(tags, id))
}

pub(super) fn player_name<'a>(tags: &[&'a (String, String)], color: Color) -> Option<&'a str> {
    first_known(tags, tags::of_player(color))
}

/// PGN writes `?` for what is not known.
fn first_known<'a>(tags: &[&'a (String, String)], names: &[&str]) -> Option<&'a str> {
    let mut values = names.iter().filter_map(|name| value_of(tags, name));
    values.find(|value| !matches!(value.trim(), "" | "?"))
}
