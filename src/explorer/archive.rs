//! Many games, and what they did in each position.

use std::{cmp::Reverse, fmt};

use foldhash::{HashMap, HashSet};

use super::{
    filter::{Filter, PlayerGames, ranked},
    index::{self, Ending, Index, Key, MOST_GAMES, Visit},
    name::Name,
    players::{Player, Players},
};
use crate::{
    notation::{About, Record, records::Standing},
    rules::{Color, Position, Square, Status, Symmetry},
};

const MOST_EXAMPLES: usize = 10;

type Tag = (String, String);

/// Games that can be looked up by position. It takes about a kilobyte a game.
///
/// ```
/// use othello::{Game, explorer::ArchiveBuilder, notation::Records};
///
/// let mut builder = ArchiveBuilder::default();
/// for record in Records::open(b"f5d6c3\nc4e3f5\nf5f6")?.games() {
///     builder.add(record?)?;
/// }
/// let archive = builder.finish();
///
/// let findings = archive.explore("f5".parse::<Game>()?.position());
/// assert_eq!(findings.tally.games, 3);
/// assert_eq!((findings.moves[0].square.name(), findings.moves[0].tally.games), ("d6", 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Archive {
    /// Newest first.
    games: Vec<StoredGame>,
    /// Most tags recur, so each is kept once.
    tags: Vec<Tag>,
    index: Index,
    players: Players,
}

struct StoredGame {
    start: Position,
    squares: Box<[Square]>,
    tags: Box<[u32]>,
    date: [u16; 3],
    standing: Standing,
}

/// Gathers the games of an [`Archive`].
#[derive(Debug, Default)]
pub struct ArchiveBuilder {
    archive: Archive,
    tag_numbers: HashMap<Tag, u32>,
}

/// An [`Archive`] has no room for another game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an archive holds at most {MOST_GAMES} games")]
#[non_exhaustive]
pub struct ArchiveFull;

/// The games that reached a position or a reflection of it, by any order of moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Findings<'a> {
    /// How they ended.
    pub tally: Tally,
    /// Every legal move, most played first. Mirror images have the same tally.
    pub moves: Vec<Continuation>,
    /// Up to ten of them, newest first.
    pub examples: Vec<Example<'a>>,
    /// Those whom the filter's name found, even with none of these games. The one with the most is first.
    pub players: Vec<PlayerGames<'a>>,
    /// Up to ten whom the filter's name [suggests](Name::suggests), the one with the most games in the archive first.
    pub suggestions: Vec<&'a str>,
}

/// The games that went on with one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Continuation {
    /// The move.
    pub square: Square,
    /// How they ended.
    pub tally: Tally,
}

/// How some games ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// All of them, unfinished ones too.
    pub games: usize,
    /// Those that black won.
    pub black: usize,
    /// Those that were drawn.
    pub draws: usize,
    /// Those that white won.
    pub white: usize,
}

/// A game, turned so that it passes through the position that was asked about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Example<'a> {
    /// Nearly always the usual start.
    pub start: Position,
    /// The squares played, as in `f5d6c3`.
    pub transcript: String,
    /// Those of its [`Record`].
    pub tags: Vec<&'a (String, String)>,
    /// Who played it, and how it ended.
    pub about: About<'a>,
}

impl ArchiveBuilder {
    /// Adds a game.
    ///
    /// # Errors
    /// If there are over eight million already.
    pub fn add(&mut self, record: Record) -> Result<(), ArchiveFull> {
        let Archive { games, index, players, .. } = &mut self.archive;
        if games.len() == MOST_GAMES {
            return Err(ArchiveFull);
        }
        let about = record.about();
        for color in Color::BOTH {
            players.add(about.player(color).unwrap_or_default(), games.len(), color);
        }
        let date = record.date();
        let Record { game, tags, .. } = record;
        let ending = match (game.position().status(), game.position().leader()) {
            (Status::GameOver, Some(Color::Black)) => Ending::Black,
            (Status::GameOver, Some(Color::White)) => Ending::White,
            (Status::GameOver, None) => Ending::Draw,
            _ => Ending::Unfinished,
        };
        let actions = game.turns().iter().map(|turn| turn.action);
        for (position, next) in game.positions().zip(actions.clone().map(Some).chain([None])) {
            index.add(position, next, ending, games.len());
        }
        let number_of = |tag| {
            let next = self.tag_numbers.len() as u32;
            *self.tag_numbers.entry(tag).or_insert(next)
        };
        let squares = actions.filter_map(|action| action.square()).collect();
        games.push(StoredGame {
            start: game.start(),
            squares,
            tags: tags.into_iter().map(number_of).collect(),
            date,
            standing: game.position().into(),
        });
        Ok(())
    }

    /// Of games with the same date, or none, the one added later counts as the newer.
    pub fn finish(self) -> Archive {
        let Archive { games, mut index, mut players, .. } = self.archive;
        let mut games: Vec<_> = games.into_iter().enumerate().collect();
        games.sort_unstable_by_key(|(number, game)| Reverse((game.date, *number)));
        let mut new_number = vec![0; games.len()];
        games.iter().enumerate().for_each(|(new, &(old, _))| new_number[old] = new);
        index.finish(&new_number);
        players.finish(&new_number);

        let mut tags: Vec<_> = self.tag_numbers.into_iter().collect();
        tags.sort_unstable_by_key(|&(_, number)| number);
        Archive {
            games: games.into_iter().map(|(_, game)| game).collect(),
            tags: tags.into_iter().map(|(tag, _)| tag).collect(),
            index,
            players,
        }
    }
}

impl Archive {
    /// One with no games.
    pub const EMPTY: &Self =
        &Self { games: Vec::new(), tags: Vec::new(), index: Index::EMPTY, players: Players::EMPTY };

    /// How many games it holds.
    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// Takes microseconds, however many games reached `position`.
    pub fn explore(&self, position: Position) -> Findings<'_> {
        self.explore_among(position, Filter::default())
    }

    /// Like [`explore`](Self::explore), for only some of the games.
    pub fn explore_among(&self, position: Position, filter: Filter<'_>) -> Findings<'_> {
        let key = Key::new(position);
        let name = filter.player.map(Name::new);
        let players = name.as_ref().map(|name| self.players.found_by(name));
        let chosen = players.as_ref().map(|players| self.index.visits_of(key, &games_of(players, filter)));
        // The games are numbered from the newest, so the recent ones start each run.
        let recent = self.games.partition_point(|game| filter.is_recent(game.date));
        let runs = index::runs(chosen.as_deref().unwrap_or_else(|| self.index.visits(key)))
            .map(|run| &run[..run.partition_point(|visit| visit.game() < recent)]);
        let runs = Vec::from_iter(runs.filter(|run| !run.is_empty()));

        let continuation =
            |square| Continuation { square, tally: Tally::of(index::going_on(&runs, key, square)) };
        let mut moves: Vec<_> = position.legal_moves().iter().map(continuation).collect();
        moves.sort_by_key(|continuation| Reverse(continuation.tally.games));

        let mut newest: Vec<Visit> =
            runs.iter().flat_map(|run| run.iter().take(MOST_EXAMPLES)).copied().collect();
        if newest.len() > MOST_EXAMPLES {
            newest.select_nth_unstable_by_key(MOST_EXAMPLES, |visit| visit.game());
            newest.truncate(MOST_EXAMPLES);
        }
        newest.sort_unstable_by_key(|visit| visit.game());
        let ways_back: Vec<_> = position.symmetries().map(|own| own.after(key.symmetry.inverse())).collect();
        Findings {
            tally: Tally::of(&runs),
            moves,
            examples: newest.into_iter().map(|visit| self.example(visit, &ways_back)).collect(),
            players: share_out(&runs, &players.unwrap_or_default(), filter),
            suggestions: name.map(|name| self.players.suggested_by(&name)).unwrap_or_default(),
        }
    }

    /// Each of `ways_back` leads from the canonical position to the one asked about.
    fn example(&self, visit: Visit, ways_back: &[Symmetry]) -> Example<'_> {
        let game = &self.games[visit.game()];
        let turnings = ways_back.iter().map(|back| back.after(visit.symmetry()));
        let turning = turnings
            .min_by_key(|turning| (turning.apply(game.start) != Position::START, turning.index()))
            .unwrap_or(Symmetry::IDENTITY);
        let tags = Vec::from_iter(game.tags.iter().map(|&number| &self.tags[number as usize]));
        Example {
            start: turning.apply(game.start),
            transcript: game.squares.iter().map(|&square| turning.apply(square).name()).collect(),
            about: About::new(&tags, game.standing),
            tags,
        }
    }
}

/// In order, those of any of these `players`.
fn games_of(players: &[&Player], filter: Filter<'_>) -> Vec<u32> {
    let mut games = Vec::from_iter(players.iter().flat_map(|player| player.games(filter)));
    // This sort merges lists that are in order already.
    games.sort();
    games.dedup();
    games
}

/// How many of the games in `runs` each of their `players` had.
fn share_out<'a>(runs: &[&[Visit]], players: &[&'a Player], filter: Filter<'_>) -> Vec<PlayerGames<'a>> {
    match players {
        [] => Vec::new(),
        [only] => vec![PlayerGames { name: &only.spelling, games: Tally::of(runs).games }],
        several => {
            let counted = HashSet::from_iter(runs.iter().copied().flatten().map(|visit| visit.game() as u32));
            let share_of = |player: &&'a Player| PlayerGames {
                name: &player.spelling,
                games: player.games(filter).iter().filter(|game| counted.contains(*game)).count(),
            };
            ranked(several.iter().map(share_of))
        }
    }
}

impl fmt::Debug for Archive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Archive").field("games", &self.games()).finish()
    }
}

impl Tally {
    fn of(runs: &[&[Visit]]) -> Self {
        let mut tally = Self::default();
        for run in runs {
            tally.games += run.len();
            match run[0].ending() {
                Ending::Black => tally.black += run.len(),
                Ending::Draw => tally.draws += run.len(),
                Ending::White => tally.white += run.len(),
                Ending::Unfinished => {}
            }
        }
        tally
    }
}
