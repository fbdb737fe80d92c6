use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

use crate::{
    api::{
        about::About,
        context::Context,
        cost::Cost,
        inputs::{Games, Replayer},
        operation::{Operation, Route},
        players::{MatchedPlayer, check_player},
        problem::Problem,
        state::Discs,
    },
    explorer::{Filter, Selection},
    notation::Record,
};

/// List the games of a file
///
/// Reads what `/v1/replay` does, and gives a short row for each game. `/v1/replay` with `game` then has all of one.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[schema(as = GamesRequest, example = json!({"record": "d3c3b3d2e1d6d7e3f4"}))]
pub struct ListGames {
    /// Only the games of a player whose name has these words, in any order and case, with or without accents
    #[schema(max_length = 200)]
    pub player: Option<String>,
}

/// The games of a file, in short.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct GamesReply {
    /// How many the file has, with the bad ones and whoever played them.
    pub total: usize,
    /// In the order of the file. With `player`, bad games are left out.
    #[schema(value_type = Vec<ListedGameOrError>)]
    games: Listing,
    /// Whether it is a WTHOR file without its list of players, so that numbers stand for their names.
    pub lacks_names: bool,
    /// Only with `player`: each name that matched, the one with the most games first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub players: Option<Vec<MatchedPlayer>>,
    /// Only with `player`: up to ten names that it finds or begins, the one with the most games first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub suggestions: Option<Vec<String>>,
}

#[derive(Clone, Debug)]
struct Listing {
    records: Replayer,
    /// With a `player`, the numbers of the games that count, in order.
    chosen: Option<Vec<usize>>,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum ListedGameOrError {
    Game(ListedGame),
    Error(ListedError),
}

/// A game whose moves are all legal, in short.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ListedGame {
    /// Its number in the file, from 1.
    pub game: usize,
    /// The squares played, with passes left out.
    #[schema(example = "f5d6c3")]
    pub transcript: String,
    /// Where the record ends.
    pub discs: Discs,
    /// Who played it, and how it ended.
    pub about: About,
}

/// A game that cannot be replayed.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ListedError {
    /// Its number in the file, from 1.
    pub game: usize,
    /// What is wrong with it.
    pub error: Problem,
}

impl Operation for ListGames {
    const NAME: &str = "games";
    const ROUTE: Route = Route::GAMES;
    type Input = Games;
    type Reply = GamesReply;

    fn cost(&self, _: &Games) -> Cost {
        Cost::Linear
    }

    fn run(self, games: Games, context: Context<'_>) -> Result<GamesReply, Problem> {
        let player = self.player.as_deref();
        check_player(player)?;
        let lacks_names = games.lacks_names();
        let records = Replayer::new(games, context.watch());
        records.check_any()?;

        let mut selection = Selection::new(Filter { player, ..Filter::default() });
        let mut total = 0;
        let mut chosen = Vec::new();
        for record in records.iter() {
            total += 1;
            if player.is_some() && record.is_ok_and(|record| selection.admit(&record)) {
                chosen.push(total);
            }
        }
        Ok(GamesReply {
            total,
            games: Listing { records, chosen: player.map(|_| chosen) },
            lacks_names,
            players: player.map(|_| selection.players().into_iter().map(Into::into).collect()),
            suggestions: player.map(|_| selection.suggestions().into_iter().map(Into::into).collect()),
        })
    }
}

impl GamesReply {
    /// In the order of the file. They are replayed as they are asked for, so that none is held.
    pub fn games(&self) -> impl Iterator<Item = Result<ListedGame, ListedError>> {
        self.games.iter()
    }
}

impl Listing {
    fn iter(&self) -> impl Iterator<Item = Result<ListedGame, ListedError>> {
        let chosen = self.chosen.as_deref();
        let numbered = self.records.iter().zip(1..);
        let counted =
            numbered.filter(move |(_, game)| chosen.is_none_or(|all| all.binary_search(game).is_ok()));
        counted.take(chosen.map_or(usize::MAX, <[_]>::len)).map(|(record, game)| match record {
            Ok(record) => Ok(ListedGame::new(game, &record)),
            Err(error) => Err(ListedError { game, error: error.into() }),
        })
    }
}

impl Serialize for Listing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(|row| match row {
            Ok(game) => ListedGameOrError::Game(game),
            Err(error) => ListedGameOrError::Error(error),
        }))
    }
}

impl ListedGame {
    fn new(game: usize, record: &Record) -> Self {
        Self {
            game,
            transcript: record.game.transcript(),
            discs: record.game.position().board.into(),
            about: record.about().into(),
        }
    }
}
