//! What a tournament came to. This is also the JSON of `othello match --json`.

use serde::Serialize;

use super::statistics::{Hypotheses, Verdict};

#[derive(Serialize)]
pub struct Table {
    /// Those who have played, the one with the greatest share of its points first.
    pub players: Vec<Row>,
    /// Each two players who have met, in the order in which they were entered.
    pub pairs: Vec<HeadToHead>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<Test>,
}

/// Each error is one standard error.
#[derive(Serialize)]
pub struct Row {
    pub name: String,
    pub games: u32,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    pub forfeits: u32,
    /// Of the points, from 0 to 1.
    pub share: f64,
    pub share_error: f64,
    /// The mean score.
    pub discs: f64,
    /// Above the mean of all the players.
    pub elo: f64,
    pub elo_error: f64,
    pub mean_move_ms: f64,
    pub slowest_move_ms: f64,
    pub faults: Vec<FaultRow>,
}

/// The games that were forfeited in one way, and what happened the first time.
#[derive(Serialize)]
pub struct FaultRow {
    pub games: u32,
    pub reason: String,
    pub last_words: Option<String>,
}

/// The figures are the first player's.
#[derive(Serialize)]
pub struct HeadToHead {
    pub players: [String; 2],
    pub games: u32,
    pub won: u32,
    pub drawn: u32,
    /// A game that both forfeited is lost by both.
    pub lost: u32,
    /// The games of the pairs in which a game was repeated. No rating, error or test counts them.
    pub repeated: u32,
    /// The lead, by these games alone.
    pub elo: f64,
    pub elo_error: f64,
}

#[derive(Serialize)]
pub struct Test {
    #[serde(flatten)]
    pub hypotheses: Hypotheses,
    pub verdict: Verdict,
}
