//! WTHOR `.wtb`: a 16-byte header, then 68 bytes a game. Numbers are little-endian. Lists of names may follow.

use std::iter;

use crate::{
    notation::{
        lexer::Mark,
        records::{
            draft::{Draft, Drafts},
            error::{FileError, Reason},
            names::{HEADER_BYTES, find_list, starts_list},
            tags::{BLACK_ID, BLACK_SCORE, TOURNAMENT_ID, WHITE_ID},
        },
        watch::Watch,
    },
    rules::Square,
};

const GAME_BYTES: usize = 68;
/// What the depth 0 means, in files from before the header had one.
const OLD_DEPTH: u8 = 22;
/// What follows the last move. Edax writes its numbers for "pass" and "no move" as if they were squares.
const PADDING: [u8; 3] = [0, 91, 92];

/// No text starts with the header's date, whose century, 19 or 20, is a control character. Programs that
/// leave the date out still count their games.
pub fn recognises(start: &[u8], length: u64) -> bool {
    matches!(start, [19 | 20, 0..=99, 0..=12, ..])
        || Database::open(start).is_ok_and(|Database { announced, lists, .. }| {
            let is_whole = HEADER_BYTES as u64 + announced as u64 * GAME_BYTES as u64 == length;
            announced > 0 && (is_whole || !lists.is_empty())
        })
}

/// Checks the header, and gives whatever lists of names follow the games.
pub fn lists_in(bytes: &[u8]) -> Result<&[u8], FileError> {
    Database::open(bytes).map(|database| database.lists)
}

/// Of a file whose header has been checked.
pub fn drafts(bytes: &[u8], watch: Watch) -> Drafts<'_> {
    Database::open(bytes).map_or(Box::new(iter::empty()), |database| database.drafts(watch))
}

struct Database<'a> {
    announced: usize,
    year: u16,
    /// The number of empty squares at which the theoretical scores were computed.
    depth: u8,
    games: &'a [u8],
    lists: &'a [u8],
}

impl<'a> Database<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, FileError> {
        let (header, body) =
            bytes.split_first_chunk::<HEADER_BYTES>().ok_or(FileError::WthorHeaderCut(bytes.len()))?;
        let announced = u32::from_le_bytes([header[4], header[5], header[6], header[7]]) as usize;
        let names = number_at(header, 8);
        let year = number_at(header, 10);
        let [.., size, puzzles, depth, _] = *header;
        if !matches!(size, 0 | 8) {
            return Err(FileError::WthorBoardSize(size));
        }
        let (games, lists) = body.split_at(end_of_games(body, announced));
        if puzzles == 1 || announced == 0 && (names != 0 || !lists.is_empty()) {
            return Err(FileError::WthorWithoutGames);
        }
        Ok(Self { announced, year, depth: if depth == 0 { OLD_DEPTH } else { depth }, games, lists })
    }

    /// The whole games, and then one failed draft if the file is cut short.
    fn drafts(self, watch: Watch) -> Drafts<'a> {
        let (games, partial) = self.games.as_chunks::<GAME_BYTES>();
        let whole = games.len();
        let announced = self.announced;
        let is_cut = whole < announced || !partial.is_empty();
        let cut = is_cut.then(|| Draft::failed(Reason::WthorCut { whole, announced }, None));
        Box::new(
            games
                .iter()
                .inspect(move |_| watch.count(GAME_BYTES))
                .map(move |game| self.draft(game))
                .chain(cut),
        )
    }

    fn draft(&self, game: &[u8; GAME_BYTES]) -> Draft {
        let mut draft = Draft::default();
        let [_, _, _, _, _, _, score, theoretical_score, moves @ ..] = game;
        for (name, number) in [
            (TOURNAMENT_ID, number_at(game, 0)),
            (BLACK_ID, number_at(game, 2)),
            (WHITE_ID, number_at(game, 4)),
            ("Year", self.year),
            (BLACK_SCORE, u16::from(*score)),
            ("TheoreticalScore", u16::from(*theoretical_score)),
            ("TheoreticalDepth", u16::from(self.depth)),
        ] {
            draft.tag(name, number.to_string(), None);
        }
        let played = moves.iter().rposition(|byte| !PADDING.contains(byte)).map_or(0, |last| last + 1);
        draft.entries.reserve(played);
        for &byte in &moves[..played] {
            match Square::new(byte / 10, byte % 10) {
                Some(square) => draft.push(Mark::Move(square.into()), None),
                None => draft.fail(Reason::NotAWthorMove(byte), None),
            }
        }
        draft
    }
}

/// If the games are cut short, their lists come sooner than was `announced`.
fn end_of_games(body: &[u8], announced: usize) -> usize {
    let expected = announced.saturating_mul(GAME_BYTES);
    let sooner = || find_list(body).filter(|&start| start < expected);
    match body.get(expected..) {
        Some([]) => expected,
        rest => sooner().or(rest.is_some_and(starts_list).then_some(expected)).unwrap_or(body.len()),
    }
}

fn number_at(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}
