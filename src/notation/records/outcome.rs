//! How a game ended: on the board, or as its tags say.

use super::{
    keys::key,
    tags::{BLACK_ID, BLACK_SCORE, RESULT, RESULT_TEXT, TERMINATION, value_of},
    verdict::Verdict,
};
use crate::{
    notation::text::is_one_of,
    rules::{Color, Position, Status},
};

/// The tags that say how a game ended, in small letters and without punctuation.
const TELLING_TAGS: &[&str] = &[
    "re",
    "result",
    "resulttext",
    "termination",
    "outcome",
    "winner",
    "score",
    "finalscore",
    "blackscore",
    "whitescore",
    "blackdiscs",
    "whitediscs",
    "theoreticalscore",
    "theoreticaldepth",
];

/// Who won a game, by how much, and why it ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    verdict: Verdict,
    /// Why it ended.
    pub ending: Ending,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Nobody could move.
    Board,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// Its tags give a result, but neither of those causes.
    Stated,
}

/// All that an [`Outcome`] needs of a game's last position. An archive keeps one for each game.
#[derive(Clone, Copy, Debug)]
pub enum Standing {
    Over { blacks_lead: i8 },
    Unfinished { to_move: Color },
}

impl From<Position> for Standing {
    fn from(end: Position) -> Self {
        match end.status() {
            Status::GameOver => Self::Over { blacks_lead: end.score_for(Color::Black) as i8 },
            _ => Self::Unfinished { to_move: end.to_move },
        }
    }
}

impl Outcome {
    /// The tags count only if the game was not played out.
    pub(super) fn new(tags: &[&(String, String)], standing: Standing) -> Option<Self> {
        match standing {
            Standing::Over { blacks_lead } => {
                Some(Self { verdict: Verdict::Margin(blacks_lead.into()), ending: Ending::Board })
            }
            Standing::Unfinished { to_move } => Self::stated(tags, to_move),
        }
    }

    fn stated(tags: &[&(String, String)], to_move: Color) -> Option<Self> {
        let result = RESULT.iter().find_map(|name| Verdict::read_filled(value_of(tags, name)?));
        let verdict = result.or_else(|| implied_verdict(tags, to_move))?;
        // A format that cannot spell the cause keeps the result in its old spelling too.
        let fuller = value_of(tags, RESULT_TEXT).and_then(Verdict::read);
        let fuller = fuller.filter(|fuller| fuller.winner() == verdict.winner());
        let ending = cause_of(verdict)
            .or_else(|| cause_of(fuller?))
            .or_else(|| cause_in(value_of(tags, TERMINATION)?))
            .unwrap_or(Ending::Stated);
        Some(Self { verdict, ending })
    }

    /// `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        self.verdict.winner()
    }

    /// As PGN has it, black first: `26-38`, with the empty squares going to the winner; or `1-0` or `0-1` if only
    /// the winner is known.
    pub fn result(self) -> String {
        self.verdict.for_pgn()
    }
}

/// That of an unfinished game that lacks its format's tag for the result.
pub fn implied_verdict(tags: &[&(String, String)], to_move: Color) -> Option<Verdict> {
    let mut spelled = tags.iter().filter(|(name, _)| is_one_of(name, &[RESULT_TEXT, "result"]));
    wthor_verdict(tags)
        .or_else(|| quest_verdict(value_of(tags, TERMINATION)?, to_move))
        .or_else(|| spelled.find_map(|(_, text)| Verdict::read_unmistakable(text)))
}

fn wthor_verdict(tags: &[&(String, String)]) -> Option<Verdict> {
    value_of(tags, BLACK_ID)?;
    let discs: u8 = value_of(tags, BLACK_SCORE)?.parse().ok()?;
    Some(Verdict::Margin(2.0 * f64::from(discs) - 64.0))
}

/// Othello Quest's `LOSE:RESIGN` speaks of the player to move.
fn quest_verdict(termination: &str, to_move: Color) -> Option<Verdict> {
    let winner = match termination.split_once(':')?.0 {
        "WIN" => to_move,
        "LOSE" => !to_move,
        _ => return None,
    };
    let by = match cause_in(termination) {
        Some(Ending::Resignation) => Some('R'),
        Some(Ending::Time) => Some('T'),
        _ => None,
    };
    Some(Verdict::Win(winner, by))
}

fn cause_of(verdict: Verdict) -> Option<Ending> {
    match verdict {
        Verdict::Win(_, Some('R')) => Some(Ending::Resignation),
        Verdict::Win(_, Some('T')) => Some(Ending::Time),
        _ => None,
    }
}

/// As in `white resigned`, `time forfeit` or `LOSE:TIMEUP`.
fn cause_in(termination: &str) -> Option<Ending> {
    termination.split(|character: char| !character.is_alphabetic()).find_map(|word| {
        if is_one_of(word, &["resign", "resigns", "resigned", "resignation"]) {
            Some(Ending::Resignation)
        } else {
            is_one_of(word, &["time", "timeup", "timeout"]).then_some(Ending::Time)
        }
    })
}

/// Whether the tag with this `name` says how its game ended.
pub fn tells_outcome(name: &str) -> bool {
    TELLING_TAGS.contains(&&*key(name))
}
