use std::collections::BTreeSet;

use super::{
    about::{About, player_name},
    commentary::{Annotation, Annotations, Step},
    date::Date,
    note::Note,
    tags,
    written::Written,
};
use crate::rules::{Color, Game, IllegalMove, Position};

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
    /// For the writers of PGN, GGF and SGF: what to say of each turn, as far as it goes. Only the JSON reader fills this, from `review`.
    pub notes: Vec<Option<Note>>,
    pub(super) annotations: Annotations,
    /// The kinds of thing that its reader skipped, such as `"move times"`.
    pub(super) unread: BTreeSet<&'static str>,
}

impl Record {
    /// The value of the tag with exactly this name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// The name of a player, whatever the format calls that tag.
    pub fn player(&self, color: Color) -> Option<&str> {
        player_name(&self.tag_list(), color)
    }

    /// How many of its first moves were given, and not chosen by the players: as many as the tag `Preset` says, or eight
    /// if its tags say XOT.
    pub fn preset(&self) -> usize {
        const XOT_MOVES: usize = 8;
        let is_xot = self.game.start() == Position::START && self.tags.iter().any(tags::says_xot);
        let stated = self.tag(tags::PRESET).and_then(|count| count.trim().parse().ok());
        let given = stated.unwrap_or(if is_xot { XOT_MOVES } else { 0 });
        self.game.turns().iter().filter_map(|turn| turn.action.square()).take(given).count()
    }

    /// Who won on the board. If the game was not played out, it is the one whom its result names, as after a resignation.
    pub fn winner(&self) -> Option<Color> {
        self.about().outcome?.winner()
    }

    /// Who played it, where and when, and how it ended.
    pub fn about(&self) -> About<'_> {
        About::new(&self.tag_list(), self.game.position().into())
    }

    /// In the form in which an archive has them too.
    pub(super) fn tag_list(&self) -> Vec<&(String, String)> {
        self.tags.iter().collect()
    }

    /// Says that so many of its first moves were given.
    pub fn set_preset(&mut self, moves: usize) {
        self.tags.retain(|(name, _)| name != tags::PRESET);
        self.tags.push((tags::PRESET.into(), moves.to_string()));
    }

    pub(super) fn note(&self, turn: usize) -> Option<&Note> {
        self.notes.get(turn)?.as_ref()
    }

    /// What its study says after this many turns. At 0 that is the comment before the first move.
    pub fn annotation(&self, turns: usize) -> &Annotation {
        self.annotations.get(&turns).unwrap_or(Annotation::NONE)
    }

    /// The turns of the game, each with its [annotation](Self::annotation).
    pub fn line(&self) -> Vec<Step> {
        self.main_line().map(|step| Step::new(step.action, step.said.clone())).collect()
    }

    /// Plays a line at the end of the game, and keeps what is said of its moves.
    ///
    /// ```
    /// use othello::notation::{Annotation, Record, Step};
    ///
    /// let instead = Step::new("f6".parse()?, Annotation { comment: "calm".into(), ..Annotation::default() });
    /// let said = Annotation { variations: vec![[instead].into()], ..Annotation::default() };
    /// let mut record: Record = "f5".parse()?;
    /// record.play_line([Step::new("d6".parse()?, said)])?;
    /// assert!(record.to_pgn().ends_with("1. f5 d6\n(1... f6 {calm})\n*\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// At the first move that is illegal.
    pub fn play_line(&mut self, line: impl IntoIterator<Item = Step>) -> Result<(), IllegalMove> {
        for step in line {
            self.game.play(step.action)?;
            let turns = self.game.turns().len();
            self.annotations.extend(step.into_annotation().map(|said| (turns, said)));
        }
        Ok(())
    }

    /// The game's own turns, as the writers go through them.
    pub(super) fn main_line(&self) -> impl Iterator<Item = Written<'_>> {
        self.game.turns().iter().zip(self.game.positions()).enumerate().map(|(index, (turn, before))| {
            Written { before, action: turn.action, said: self.annotation(index + 1), note: self.note(index) }
        })
    }

    /// The year, month and day, with 0 for those that the record does not give.
    pub(crate) fn date(&self) -> [u16; 3] {
        Date::in_tags(&self.tag_list()).map(|date| date.parts).unwrap_or_default()
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self { game, ..Self::default() }
    }
}
