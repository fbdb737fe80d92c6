//! Why a file or one of its games cannot be read. A `String` here has been through `quote`.

use std::fmt;

use super::limits::{LEAST_TAG_BYTES, MAX_TAG_BYTES};
use crate::{
    notation::{board::BoardError, encoding::EncodingError, text::quote},
    rules::{Color, IllegalMove, Move, Position},
};

/// No game of the file can be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its case")]
pub enum FileError {
    #[error(transparent)]
    Encoding(#[from] EncodingError),
    #[error("the file is a zip or gzip archive; unpack it and send the file inside")]
    Compressed,
    #[error("the WTHOR file is truncated: it has {0} bytes, and the header alone takes 16")]
    WthorHeaderCut(usize),
    #[error("the WTHOR header gives the board size as {0}x{0}; only 8x8 games can be read")]
    WthorBoardSize(u8),
    #[error(
        "this WTHOR file holds players, tournaments or puzzles; games are in the .wtb files, and its lists of names go after one of those"
    )]
    WthorWithoutGames,
    #[error(
        "a list of names after the WTHOR games is not as long as its header says; join the whole files, as in \
         cat WTH_2024.wtb WTHOR.JOU WTHOR.TRN"
    )]
    WthorListCut,
    #[error(
        "the WTHOR games are followed by two lists of one kind; give one of players and one of tournaments"
    )]
    WthorListTwice,
}

/// A text that should hold exactly one game does not.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotOneGame {
    /// It cannot be read at all.
    #[error(transparent)]
    File(#[from] FileError),
    /// Its game cannot be replayed.
    #[error(transparent)]
    Game(#[from] GameError),
    /// It holds none, or several.
    #[error("the text holds {0} games; expected one, such as f5d6c3")]
    Count(usize),
}

/// One game cannot be replayed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameError {
    /// The place of the game in its file, from 1.
    pub game: usize,
    /// The physical line, from 1, in the formats that have lines.
    pub line_number: Option<usize>,
    /// The place of the move among those written, from 0, if a move is at fault.
    pub index: Option<usize>,
    /// If the rules refuse the move: the position it was tried in, after any forced pass, and why.
    pub illegal: Option<(Position, IllegalMove)>,
    pub(super) reason: Reason,
    /// Whether the file looks like several lines run together.
    pub(super) may_be_joined: bool,
}

impl GameError {
    /// Whether the game was refused for tags past the limit.
    #[cfg(feature = "api")]
    pub(crate) fn is_long_tag(&self) -> bool {
        matches!(self.reason, Reason::TagsTooLong(_))
    }

    /// Whether it was refused for a board that names no side.
    #[cfg(feature = "api")]
    pub(crate) fn lacks_side(&self) -> bool {
        matches!(&self.reason, Reason::Board(error) if **error == BoardError::NoSide)
    }
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}", self.game)?;
        if let Some(index) = self.index {
            write!(f, ", move {}", index + 1)?;
        }
        if let Some(line) = self.line_number {
            write!(f, " (line {line})")?;
        }
        write!(f, ": {}", self.reason)?;
        if self.may_be_joined {
            f.write_str(
                "; if the file had several lines, send it with --data-binary, since curl -d joins them",
            )?;
        }
        Ok(())
    }
}

impl std::error::Error for GameError {}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error(transparent)]
    Illegal(IllegalMove),
    #[error(transparent)]
    Board(Box<BoardError>),
    #[error("{action} is written as {written}'s move, but it is {}'s turn", !*written)]
    OutOfTurn { action: Move, written: Color },
    #[error("{0} is not a move; write a column a-h and a row 1-8, such as d3, or pass")]
    NotAMove(String),
    #[error(
        "{0} may be moves or a remark; write moves together as in f5 d6, and a remark in {{braces}} or on a \
         line that starts with #"
    )]
    MoveOrRemark(String),
    #[error(
        "this may be a move or a player's name; write moves together as in f5 d6, and a name like a square in \"quotes\""
    )]
    MoveOrName,
    #[error(
        "this line may be a comment or a row with an empty first cell; start a comment with #, or give the \
         table a header"
    )]
    CommentOrRow,
    #[error(
        "{0}; put all the moves of a game together, give another game a place of its own, or call this a note"
    )]
    LeftOver(String),
    #[error("this row's number is lower than one before it; write the moves of a sheet in playing order")]
    NumbersGoBack,
    #[error(
        "this line may go on with the game above it or start another; join the lines of a game, make any text \
         between them a # comment, or put \"1.\" before the first move of each game"
    )]
    AmbiguousLine,
    #[error("this is longer than any game can be; write one game a line")]
    TooLong,
    #[error("{0} is more than one game; write one game a line")]
    SeveralGames(String),
    #[error(
        "this is not a table of games; it needs a header with a column such as moves, and games below it"
    )]
    NoHeader,
    #[error(
        "the row has {cells} cells and the header {names}; put quotes around a cell that has a delimiter in it"
    )]
    RowTooWide { cells: usize, names: usize },
    #[error("the row has nothing under {0}, but squares or a board elsewhere; move them to that column")]
    MovesElsewhere(String),
    #[error("the row takes over {0} bytes; write one game a row")]
    RowTooLong(usize),
    #[error("the side to move is {0}; beside a board, write black or white under to_move")]
    NoSide(String),
    #[error("this row's board is not where the rows above lead; give every move of a game, in order")]
    OtherBoard,
    #[error(
        "the comments and variations take over 8 MiB, or nest over 128 deep; split them over several games"
    )]
    TooMuchCommentary,
    #[error("{0} comes after the result; put the result last, and start a new game with its tags")]
    AfterResult(String),
    #[error(
        "{0} is not a start position; write 64 cells (X black, O white, - empty), top row first, then X \
         or O for the side to move"
    )]
    NotAPosition(String),
    #[error("{0} is not a square or a rectangle to set discs on; write it as in d3, dc or aa:cc")]
    NotAnArea(String),
    #[error("the board is set up again after the first move; give the start position before the moves")]
    LateSetup,
    #[error("the board size is {0}; only 8x8 games can be read")]
    BoardSize(String),
    #[error("the record is of the game {0}, not of Othello")]
    OtherGame(String),
    #[error("{0} is in another format than the games before it; give each format a file of its own")]
    OtherFormat(String),
    #[error("this is a game of anti-Othello, where the fewest discs win; only ordinary games can be read")]
    AntiOthello,
    #[error("{0} is not a tag; write it as [Name \"value\"] on one line")]
    NotATag(String),
    #[error(
        "with {0}, the game's tags take over {MAX_TAG_BYTES} bytes, where each counts as {LEAST_TAG_BYTES} at least; \
         shorten them or leave some out"
    )]
    TagsTooLong(String),
    #[error("{0} is not a property; write a name and a value, such as B[d3]")]
    NotAProperty(String),
    #[error("{0} is never closed; the record is cut short or a bracket is missing")]
    Unclosed(&'static str),
    #[error("{0} is outside any game; a game starts with \"(;\" and ends with \")\"")]
    OutsideGame(String),
    #[error("the JSON is broken or cut short at column {0}")]
    BrokenJson(usize),
    #[error(
        "{0} is not an Othello Quest game, which has its moves as in {{\"position\": {{\"moves\": [{{\"m\": \"f5\"}}]}}}}"
    )]
    NotAQuestGame(String),
    #[error(
        "{0} is not a game; give its moves as in {{\"moves\": [\"f5\", \"d6\"]}}, or a position as board and to_move"
    )]
    NotAJsonGame(String),
    #[error(
        "a step of the line is wrong: {0}; write it as in {{\"move\": \"f5\", \"comment\": \"good\", \"glyphs\": [1], \"variations\": [[{{\"move\": \"d3\"}}]]}}"
    )]
    NotAStep(String),
    #[error("review has no list of turns; give a reply of /v1/review, or leave it out")]
    NotAReview,
    #[error(
        "review.turns[{0}] is {1}; expected a turn as /v1/review gives it, with move, score, best_score, judgement and line"
    )]
    NotAReviewedTurn(usize, String),
    #[error(
        "the review has {reviewed} turns, and the game only {played}; review the game again, or leave review out"
    )]
    ReviewTooLong { reviewed: usize, played: usize },
    #[error(
        "review.turns[{index}] is about {reviewed}, where the game has {played}; review the game again, or leave review out"
    )]
    ReviewOfOtherMove { index: usize, reviewed: Move, played: Move },
    #[error("{0} is not a position as Egaroucid saves it, with board_player, board_opponent and player")]
    NotANode(String),
    #[error("no move leads to the position with {0} discs from the one before it")]
    UnreachedBoard(usize),
    #[error(
        "{0} changes the board in a way that cannot be followed; expected play with a colour and a move, genmove with its reply, or undo"
    )]
    HiddenMoves(String),
    #[error(
        "{0} has moves, but is no command; write each move as in play black f5, or start the line with #"
    )]
    NotACommand(String),
    #[error("the byte {0} is not a move; WTHOR writes 10 x row + column, and 0 only after the last move")]
    NotAWthorMove(u8),
    #[error(
        "the WTHOR file is truncated: it ends after {whole} whole games, and its header says {announced}"
    )]
    WthorCut { whole: usize, announced: usize },
}

impl From<BoardError> for Reason {
    fn from(error: BoardError) -> Self {
        Self::Board(error.into())
    }
}

impl Reason {
    pub fn left_over(name: &str, value: &str) -> Self {
        let advice = if name == "transcript" { "; if you changed the moves, leave it out" } else { "" };
        Self::LeftOver(format!("{} holds moves that are not played: {}{advice}", quote(name), quote(value)))
    }

    /// Shows the property as it was written. A further value has no name.
    pub fn not_a_property(name: &str, value: &str) -> Self {
        Self::NotAProperty(quote(&format!("{name}[{value}]")))
    }

    pub fn concerns_a_move(&self) -> bool {
        matches!(
            self,
            Self::Illegal(_)
                | Self::OutOfTurn { .. }
                | Self::NotAMove(_)
                | Self::MoveOrRemark(_)
                | Self::NotAStep(_)
                | Self::OtherBoard
                | Self::AfterResult(_)
                | Self::UnreachedBoard(_)
                | Self::NotAWthorMove(_)
        )
    }
}
