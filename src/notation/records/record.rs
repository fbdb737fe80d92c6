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
    /// For the writers of PGN, GGF and SGF: what to say of each turn, as far as it goes. Readers leave this empty.
    pub notes: Vec<Option<Note>>,
}

/// What a review says of a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// For the player who made it.
    pub score: i32,
    /// Any words, or none.
    pub remark: String,
}

impl Note {
    /// A note with this score and remark.
    pub fn new(score: i32, remark: impl Into<String>) -> Self {
        Self { score, remark: remark.into() }
    }

    /// Both on one line, with no brackets that could end a comment.
    pub(super) fn text(&self) -> String {
        let remark = tags::on_one_line(&self.remark).replace(['[', '{'], "(").replace([']', '}'], ")");
        format!("{:+} {}", self.score, remark.replace('\\', "/")).trim_end().into()
    }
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

    pub(super) fn note(&self, turn: usize) -> Option<&Note> {
        self.notes.get(turn)?.as_ref()
    }

    /// The year, month and day, with 0 for those that the record does not give.
    pub(crate) fn date(&self) -> [u16; 3] {
        tags::DATE.iter().chain(&["Year"]).find_map(|name| tags::date_in(self.tag(name)?)).unwrap_or_default()
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self { game, tags: Vec::new(), notes: Vec::new() }
    }
}
