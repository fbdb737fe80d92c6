//! The flags of the subcommands. Doc comments here are the text of `--help`.

use std::{io, path::PathBuf, time::Duration};

use clap::{Args, value_parser};

use super::{
    engine::{BookFlags, EngineFlags},
    flags::Flags,
};
use crate::{
    api::{
        Explain, Explore, ListGames, Opening, Operation, Outcome, Positions, Replay, Review, SetPuzzle,
        Solve, Svg,
    },
    explorer::Filter,
    http::{EncodingFlag, GameFiles},
    notation::Format,
    protocols::Thinker,
    rules::{Color, Move},
    search::Level,
    study::Difficulty,
};

#[derive(Args)]
pub struct Script {
    /// The script [default: standard input]
    pub file: Option<PathBuf>,
    /// Print the reply of /v1/script
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub check: CheckFlag,
}

#[derive(Args)]
pub struct CheckFlag {
    /// Say where the output in this file first differs from the right one, and exit with 1 if it does
    #[arg(long = "check", value_name = "ANSWER", conflicts_with = "json")]
    pub answer: Option<PathBuf>,
}

#[derive(Args)]
pub struct Solving {
    #[command(flatten)]
    pub positions: OnPosition<Solve>,
    #[command(flatten)]
    pub check: CheckFlag,
    #[command(flatten)]
    pub resume: ResumeFlag,
}

#[derive(Args)]
pub struct Outcomes {
    #[command(flatten)]
    pub positions: OnPosition<Outcome>,
    #[command(flatten)]
    pub resume: ResumeFlag,
}

#[derive(Args)]
pub struct Explaining {
    /// The square to explain, such as f3
    #[arg(long = "move", value_name = "SQUARE")]
    pub action: Move,
    #[command(flatten)]
    pub positions: OnPosition<Explain>,
}

#[derive(Args)]
pub struct ResumeFlag {
    /// Keep what is proven in this file as the work goes on, and start from what it holds. There is then no default time limit
    #[arg(long = "resume", value_name = "FILE", help_heading = None::<&str>)]
    pub path: Option<PathBuf>,
}

#[derive(Args)]
pub struct PositionFlags {
    /// A board, a transcript such as f5d6, an opening such as Tiger, or a file or folder [default: standard input]
    #[arg(allow_hyphen_values = true)]
    pub input: Option<PathBuf>,
    /// black or white, for a board that does not say
    #[arg(long, value_name = "SIDE")]
    pub to_move: Option<Color>,
}

#[derive(Args)]
pub struct OnPosition<O: Operation> {
    #[command(flatten)]
    pub position: PositionFlags,
    #[command(flatten)]
    pub options: Flags<O>,
    #[command(flatten)]
    pub encoding: EncodingFlag,
    /// Print the route's reply, one line for each position
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub engine: EngineFlags,
}

#[derive(Args)]
pub struct Exploration {
    #[command(flatten)]
    pub position: PositionFlags,
    #[command(flatten)]
    pub games: GameFiles,
    #[command(flatten)]
    pub options: Flags<Explore>,
    /// Print the route's reply, one line for each position
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub books: BookFlags,
}

#[derive(Args)]
pub struct RandomOpening {
    #[command(flatten)]
    pub options: Flags<Opening>,
    /// Print the route's reply
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct NewPuzzle {
    #[command(flatten)]
    pub options: Flags<SetPuzzle>,
    /// Print the route's reply
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub engine: EngineFlags,
}

#[derive(Args)]
pub struct Drawing {
    #[command(flatten)]
    pub position: PositionFlags,
    #[command(flatten)]
    pub options: Flags<Svg>,
    /// The kind of picture
    #[arg(long, value_name = "FORMAT", default_value = "svg", value_parser = ["svg", "png"])]
    pub output: String,
    /// Write a file for each position into this folder, as 1.svg, 2.svg and so on
    #[arg(long, value_name = "FOLDER")]
    pub into: Option<PathBuf>,
    #[command(flatten)]
    pub encoding: EncodingFlag,
}

#[derive(Args)]
#[command(mut_arg("game", |game| game.conflicts_with_all(["player", "since"])))]
pub struct Replays {
    #[command(flatten)]
    pub records: RecordFlags,
    #[command(flatten)]
    pub choice: ChoiceFlags,
    #[command(flatten)]
    pub options: Flags<Replay>,
    /// Print the route's reply, one line for each file
    #[arg(long, conflicts_with = "output")]
    pub json: bool,
}

#[derive(Args)]
pub struct Listings {
    #[command(flatten)]
    pub records: RecordFlags,
    #[command(flatten)]
    pub options: Flags<ListGames>,
    /// Print the route's reply, one line for each file
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct RecordFlags {
    /// Files or folders of records, a link, or a transcript such as f5d6 [default: standard input]
    pub inputs: Vec<PathBuf>,
    /// That of the input, such as transcript, pgn or ggf [default: told from the content]
    #[arg(long)]
    pub format: Option<Format>,
    /// black or white, for a board that does not say
    #[arg(long, value_name = "SIDE")]
    pub to_move: Option<Color>,
    #[command(flatten)]
    pub encoding: EncodingFlag,
}

#[derive(Args)]
pub struct ChoiceFlags {
    /// Only the games of a player whose name has these words, in any order and case, with or without accents
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only the games that are dated in this year or later
    #[arg(long, value_name = "YEAR", value_parser = value_parser!(u16).range(1000..=9999))]
    since: Option<u16>,
}

impl ChoiceFlags {
    pub fn filter(&self) -> Filter<'_> {
        Filter { player: self.player.as_deref(), color: None, since: self.since }
    }
}

#[derive(Args)]
#[command(mut_arg("game", |game| game.conflicts_with_all(["player", "since"])))]
pub struct Reviews {
    #[command(flatten)]
    pub records: RecordFlags,
    #[command(flatten)]
    pub choice: ChoiceFlags,
    #[command(flatten)]
    pub options: Flags<Review>,
    /// Print the route's reply, one line for each game
    #[arg(long, conflicts_with = "output")]
    pub json: bool,
    #[command(flatten)]
    pub engine: EngineFlags,
}

#[derive(Args)]
pub struct Tables {
    #[command(flatten)]
    pub records: RecordFlags,
    #[command(flatten)]
    pub choice: ChoiceFlags,
    #[command(flatten)]
    pub options: Flags<Positions>,
    /// Add each row's score, best_move and exact, from a search this many moves deep, or a proof near the end
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=60))]
    pub depth: Option<u32>,
    #[command(flatten)]
    pub engine: EngineFlags,
}

#[derive(Args)]
pub struct Puzzles {
    #[command(flatten)]
    pub records: RecordFlags,
    #[command(flatten)]
    pub choice: ChoiceFlags,
    /// The fewest empty squares
    #[arg(long, value_name = "N", default_value_t = 6)]
    pub min_empties: u8,
    /// The most empty squares. Each one more takes twice as long
    #[arg(long, value_name = "N", default_value_t = 14, value_parser = value_parser!(u8).range(2..=30))]
    pub max_empties: u8,
    /// Only where the player did not find the move
    #[arg(long)]
    pub missed: bool,
    /// Only those of this difficulty
    #[arg(long)]
    pub difficulty: Option<Difficulty>,
    /// Print JSON Lines like the replies of /v1/puzzle, instead of OBF
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub engine: EngineFlags,
}

#[derive(Args)]
pub struct Batch {
    /// The requests [default: standard input]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub games: GameFiles,
    #[command(flatten)]
    pub engine: EngineFlags,
}

#[derive(Args)]
pub struct Opponent {
    /// From 1, a beginner, to 9 in tenths, such as 3.5; or 10, full strength
    #[arg(long, value_name = "N", default_value = "10")]
    pub level: Level,
    /// Below level 10, the same seed plays the same moves [default: a new one for each move]
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// The most for any search [default: 1000, or no limit with a clock or a depth]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub time_limit_ms: Option<u32>,
    #[command(flatten)]
    pub engine: EngineFlags,
}

impl Opponent {
    pub fn start(&self) -> io::Result<Thinker> {
        let most = self.time_limit_ms.map(|ms| Duration::from_millis(ms.into()));
        Ok(Thinker::new(self.engine.start()?, self.level, self.seed.map(u64::from), most))
    }
}
