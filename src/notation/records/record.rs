use std::collections::BTreeSet;

use super::{
    commentary::{Annotation, Annotations, Step},
    date::Date,
    tags,
};
use crate::rules::{Color, Game};

/// A game, and what its file says about it. Comments, glyphs and variations are kept for the writers of PGN and SGF.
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
    pub(super) annotations: Annotations,
    /// The kinds of thing that its reader skipped, such as `"move times"`.
    pub(super) unread: BTreeSet<&'static str>,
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

    /// Both on one line.
    pub(super) fn text(&self) -> String {
        format!("{:+} {}", self.score, tags::on_one_line(&self.remark)).trim_end().into()
    }

    /// Whether a comment is the text of a review's note.
    fn is_text(comment: &str) -> bool {
        let (score, remark) = comment.split_once(' ').unwrap_or((comment, ""));
        score.starts_with(['+', '-'])
            && score.parse::<i8>().is_ok()
            && (remark.is_empty() || remark.contains("; better is "))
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

    /// What is said after this many turns, with a note in place of any earlier review's.
    pub(super) fn annotation(&self, turns: usize) -> Annotation {
        let mut said = self.annotations.get(&turns).cloned().unwrap_or_default();
        if let Some(note) = turns.checked_sub(1).and_then(|turn| self.note(turn)) {
            said.comments.retain(|comment| !Note::is_text(comment));
            said.comments.insert(0, note.text());
        }
        said
    }

    /// Each turn with its [annotation](Self::annotation).
    pub(super) fn steps(&self) -> Vec<Step> {
        self.game
            .turns()
            .iter()
            .zip(1..)
            .map(|(turn, number)| (turn.action, self.annotation(number)))
            .collect()
    }

    /// The year, month and day, with 0 for those that the record does not give.
    pub(crate) fn date(&self) -> [u16; 3] {
        tags::DATE
            .iter()
            .chain(&["Year"])
            .find_map(|name| Some(Date::read(self.tag(name)?)?.parts))
            .unwrap_or_default()
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self { game, ..Self::default() }
    }
}
