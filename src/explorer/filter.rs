//! Choosing games by a player and a year.

use std::{cmp::Reverse, collections::BTreeMap};

use super::name::Name;
use crate::{notation::Record, rules::Color};

const MOST_SUGGESTIONS: usize = 10;

/// Which games count. By default all do.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Filter<'a> {
    /// Only those of a player whom this name [finds](Name::finds).
    pub player: Option<&'a str>,
    /// Only those in which that player had this colour.
    pub color: Option<Color>,
    /// Only those that are dated in this year or later.
    pub since: Option<u16>,
}

impl Filter<'_> {
    /// Those that its player had in a game of any date. With no player, that is both.
    pub fn colors_in(&self, record: &Record) -> Vec<Color> {
        let Some(wanted) = self.player.map(Name::new) else { return Color::BOTH.into() };
        let about = record.about();
        let is_found = |color| about.player(color).is_some_and(|name| wanted.finds(&Name::new(name)));
        Color::BOTH.into_iter().filter(|&color| self.allows(color) && is_found(color)).collect()
    }

    pub(super) fn allows(&self, color: Color) -> bool {
        self.color.is_none_or(|wanted| wanted == color)
    }

    pub(super) fn is_recent(&self, [year, ..]: [u16; 3]) -> bool {
        self.since.is_none_or(|since| year >= since)
    }
}

/// A player whom a [`Filter`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerGames<'a> {
    /// As the games spell it.
    pub name: &'a str,
    /// How many of the games that count are this player's.
    pub games: usize,
}

impl<'a> PlayerGames<'a> {
    fn rank(&self) -> (Reverse<usize>, &'a str) {
        (Reverse(self.games), self.name)
    }
}

/// The one with the most games first.
pub fn ranked<'a>(players: impl Iterator<Item = PlayerGames<'a>>) -> Vec<PlayerGames<'a>> {
    let mut players = Vec::from_iter(players);
    players.sort_by_key(PlayerGames::rank);
    players
}

/// The names of the few with the most games, in that order.
pub fn suggested<'a>(players: impl Iterator<Item = PlayerGames<'a>>) -> Vec<&'a str> {
    let mut players = Vec::from_iter(players);
    if players.len() > MOST_SUGGESTIONS {
        players.select_nth_unstable_by_key(MOST_SUGGESTIONS, PlayerGames::rank);
        players.truncate(MOST_SUGGESTIONS);
    }
    ranked(players.into_iter()).into_iter().map(|player| player.name).collect()
}

/// A [`Filter`] at work on games that come one at a time. It chooses as an [`Archive`](super::Archive) does.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    player: Option<String>,
    /// That name, taken apart once.
    wanted: Option<Name>,
    color: Option<Color>,
    since: Option<u16>,
    games_by_player: BTreeMap<String, usize>,
    /// All the games of those whom the name suggests, in any colour and year.
    games_by_suggestion: BTreeMap<String, usize>,
}

impl Selection {
    /// One that has seen no game.
    pub fn new(Filter { player, color, since }: Filter<'_>) -> Self {
        Self {
            player: player.map(Into::into),
            wanted: player.map(Name::new),
            color,
            since,
            ..Self::default()
        }
    }

    /// What it chooses by.
    pub fn filter(&self) -> Filter<'_> {
        Filter { player: self.player.as_deref(), color: self.color, since: self.since }
    }

    /// Whether a game counts. Its players are noted if the name finds them.
    pub fn admit(&mut self, record: &Record) -> bool {
        let is_recent = self.since.is_none() || self.filter().is_recent(record.date());
        let Some(wanted) = &self.wanted else { return is_recent };
        let about = record.about();
        let mut suggested = Vec::new();
        let mut found = Vec::new();
        for color in Color::BOTH {
            let Some(player) = about.player(color) else { continue };
            let name = Name::new(player);
            if wanted.suggests(&name) {
                suggested.push(player);
                if self.filter().allows(color) && wanted.finds(&name) {
                    found.push(player);
                }
            }
        }

        // A game against oneself counts once.
        suggested.dedup();
        found.dedup();
        for player in suggested {
            *self.games_by_suggestion.entry(player.into()).or_default() += 1;
        }
        for &player in &found {
            *self.games_by_player.entry(player.into()).or_default() += usize::from(is_recent);
        }
        is_recent && !found.is_empty()
    }

    /// Those whom the name has found so far, the one with the most games first.
    pub fn players(&self) -> Vec<PlayerGames<'_>> {
        ranked(self.games_by_player.iter().map(|(name, &games)| PlayerGames { name, games }))
    }

    /// Up to ten whom the name [suggests](Name::suggests) so far, the one with the most games first.
    pub fn suggestions(&self) -> Vec<&str> {
        suggested(self.games_by_suggestion.iter().map(|(name, &games)| PlayerGames { name, games }))
    }
}
