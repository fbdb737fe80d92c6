//! The games in a command's input, numbered from 1 through all its files.

use super::{
    arguments::RecordFlags,
    error::{Error, warn},
    files::{Inputs, Opened},
    input::Source,
};
use crate::{
    api::{Code, GameNumber, inputs::no_game},
    explorer::{Filter, Selection},
    notation::{Record, Records, records::Writer, text::quote},
    rules::Color,
};

/// Further faults are only counted.
const MOST_REPORTED: usize = 20;
const MOST_PLAYERS_NAMED: usize = 10;

/// Each with its number.
pub type Games<'a> = &'a mut dyn Iterator<Item = (usize, Record)>;
/// The same, with `None` for a bad game.
pub type AllGames<'a> = &'a mut dyn Iterator<Item = (usize, Option<Record>)>;

pub struct Shelf {
    inputs: Inputs,
    /// For a board that names no side.
    to_move: Option<Color>,
    /// For the message that counts the failures.
    name: String,
    /// The number of the only game that is wanted.
    chosen: Option<usize>,
    selection: Selection,
    /// How many have been read, and how many of those the selection has kept.
    games: usize,
    kept: usize,
    pub failures: Failures,
}

#[derive(Default)]
pub struct Failures(usize);

impl Failures {
    pub fn add(&mut self, error: &Error) {
        if self.0 < MOST_REPORTED {
            error.report();
        }
        self.0 += 1;
    }

    pub fn append(&mut self, other: &Self) {
        self.0 += other.0;
    }
}

impl Shelf {
    pub fn new(flags: &RecordFlags) -> Result<Self, Error> {
        let inputs = Inputs::open(&flags.inputs, flags.format, flags.encoding.label)?;
        let inputs = inputs.change_only(|only| only.with_boards(flags.to_move))?;
        if let Some(Opened { source, file }) = inputs.only()
            && source.is_argument
            && file.games().next().is_none()
        {
            let detail = format!("{} is neither a file nor a game such as f5d6c3", quote(file.text()));
            return Err(source.blame()(Code::InvalidGame.because(detail)));
        }
        let name = inputs.only().map_or("the input", |only| &only.source.name).to_owned();
        Ok(Self {
            inputs,
            to_move: flags.to_move,
            name,
            chosen: None,
            selection: Selection::default(),
            games: 0,
            kept: 0,
            failures: Failures::default(),
        })
    }

    /// Leaves only the games that pass a `filter`. They keep their numbers.
    pub fn keeping(self, filter: Filter<'_>) -> Self {
        Self { selection: Selection::new(filter), ..self }
    }

    pub fn is_filtered(&self) -> bool {
        let Filter { player, since, .. } = self.selection.filter();
        player.is_some() || since.is_some() || self.chosen.is_some()
    }

    /// Leaves only the game with this `number`, if there is one. What is wrong with the others is then of no concern.
    pub fn choose(&mut self, number: Option<GameNumber>) {
        self.chosen = number.map(|number| number.get().try_into().unwrap_or(usize::MAX));
    }

    pub fn has_several_files(&self) -> bool {
        self.inputs.are_several()
    }

    /// Whether there will be one game at most.
    pub fn has_one_game(&self) -> bool {
        self.chosen.is_some() || self.inputs.only().is_some_and(|only| only.file.games().nth(1).is_none())
    }

    /// Reads one file at a time and gives `work` its games. What is wrong is reported, and stops nothing else.
    pub fn go_through(
        &mut self,
        mut work: impl FnMut(&Records<'static>, Games<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.go_through_all(|file, games| {
            work(file, &mut games.filter_map(|(number, game)| Some((number, game?))))
        })
    }

    /// The same, but `work` also hears where the bad games stand.
    pub fn go_through_all(
        &mut self,
        mut work: impl FnMut(&Records<'static>, AllGames<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        while !self.has_passed_chosen()
            && let Some(input) = self.next_file()
        {
            match input {
                Ok(Opened { source, file }) if file.games().next().is_none() => {
                    self.failures.add(&source.blame()(no_game()));
                }
                Ok(Opened { source, file }) => work(&file, &mut self.games_of(&source, &file))?,
                Err(error) => self.failures.add(&error),
            }
        }
        Ok(())
    }

    fn next_file(&mut self) -> Option<Result<Opened, Error>> {
        let input = self.inputs.next()?;
        // The boards of an only file were read when it was opened.
        Some(if self.inputs.are_several() {
            input.and_then(|file| file.with_boards(self.to_move))
        } else {
            input
        })
    }

    fn has_passed_chosen(&self) -> bool {
        self.chosen.is_some_and(|chosen| self.games >= chosen)
    }

    fn games_of(
        &mut self,
        source: &Source,
        file: &Records<'_>,
    ) -> impl Iterator<Item = (usize, Option<Record>)> {
        let most = self.chosen.map_or(usize::MAX, |chosen| chosen - self.games);
        file.games().take(most).filter_map(|record| {
            self.games += 1;
            if self.chosen.is_some_and(|chosen| chosen != self.games) {
                return None;
            }
            if record.as_ref().is_ok_and(|record| !self.selection.admit(record)) {
                return None;
            }
            self.kept += usize::from(record.is_ok());
            let record = record.map_err(|error| self.failures.add(&source.blame()(error.into())));
            Some((self.games, record.ok()))
        })
    }

    /// Fails if anything did, or if the games that were asked for were not there.
    pub fn finish(self) -> Result<(), Error> {
        name_players(&self.selection);
        if let Some(detail) = why_none(&self.selection).filter(|_| self.kept == 0 && self.games > 0) {
            return Err(Error::Refused {
                source_name: self.name,
                problem: Code::InvalidRequest.because(detail),
            });
        }
        let is_alone = !self.inputs.are_several() && self.games <= 1 || self.chosen.is_some();
        match self.failures.0 {
            0 if self.chosen.is_some() && !self.has_passed_chosen() => {
                let detail = match self.games {
                    1 => "it holds one game, so --game can only be 1".into(),
                    count => format!("it holds {count} games; choose one with --game, from 1 to {count}"),
                };
                Err(Error::Refused { source_name: self.name, problem: Code::InvalidRequest.because(detail) })
            }
            0 => Ok(()),
            1 if is_alone => Err(Error::Reported),
            count => {
                let things = if self.inputs.are_several() { "games or files" } else { "games" };
                Err(Error::Partly { source_name: self.name, count, things })
            }
        }
    }
}

/// A name that is several players' adds up their games, which must not pass unseen.
fn name_players(selection: &Selection) {
    let mut players = selection.players();
    players.retain(|player| player.games > 0);
    if players.len() > 1 {
        let named = players
            .iter()
            .take(MOST_PLAYERS_NAMED)
            .map(|player| format!("{} ({})", player.name, player.games));
        let more = if players.len() > MOST_PLAYERS_NAMED { ", ..." } else { "" };
        warn(format!(
            "these are the games of {} players: {}{more}",
            players.len(),
            Vec::from_iter(named).join(", ")
        ));
    }
}

/// What to say if a selection has kept no game.
fn why_none(selection: &Selection) -> Option<String> {
    let Filter { player, since, .. } = selection.filter();
    match player {
        Some(name) if selection.players().is_empty() => {
            let advice = match selection.suggestions().first() {
                Some(likeliest) => format!("as in {}", quote(likeliest)),
                None => "and keep WTHOR.JOU beside a WTHOR file".into(),
            };
            Some(format!("no player's name has the words {}; give whole words, {advice}", quote(name)))
        }
        Some(name) => since.map(|year| format!("no game of {} is dated {year} or later", quote(name))),
        None => since.map(|year| format!("no game is dated {year} or later")),
    }
}

/// Says what the file that was written lacks.
pub fn name_losses(writer: &Writer) {
    if !writer.left_out.is_empty() {
        let kinds = Vec::from_iter(writer.left_out.iter().copied()).join("; ");
        warn(format!("left out of the {}: {kinds}", writer.format));
    }
}
