//! An OBF file with its scores.

use std::path::Path;

use othello::{Move, Position};

pub struct Problem {
    /// The 64 cells and the side.
    pub text: String,
    pub position: Position,
    /// As `("g7", 32)`.
    scores: Vec<(String, i32)>,
}

pub fn read(path: &Path) -> Vec<Problem> {
    let file = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let lines = file.trim_start_matches('\u{feff}').lines().map(str::trim);
    let lines = lines.zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with(['%', '#']));
    let expected = "64 cells of XO-, the side, and scores such as `; G7:+32;`";
    lines
        .map(|(line, number)| {
            Problem::read(line).unwrap_or_else(|| panic!("line {number}: expected {expected}"))
        })
        .collect()
}

impl Problem {
    fn read(line: &str) -> Option<Self> {
        let mut parts = line.split(';').map(str::trim).filter(|part| !part.is_empty());
        let text = parts.next().filter(|text| text.len() == 66)?;
        let score = |part: &str| {
            let (name, score) = part.split_once(':')?;
            Some((name.to_lowercase().replace("pa", "pass"), score.parse().ok()?))
        };
        let scores = parts.map(score).collect::<Option<Vec<_>>>().filter(|scores| !scores.is_empty())?;
        Some(Self { text: text.into(), position: text.parse().ok()?, scores })
    }

    pub fn best_score(&self) -> i32 {
        self.scores.iter().fold(i32::MIN, |best, scored| best.max(scored.1))
    }

    /// The discs that `action` gives away, if the file has its score.
    pub fn loss_of(&self, action: Move) -> Option<i32> {
        self.scores.iter().find(|scored| scored.0 == action.name()).map(|scored| self.best_score() - scored.1)
    }

    pub fn check(&self, engine: &str, score: i32) {
        assert_eq!(score, self.best_score(), "{engine} differs from the file on {}", self.text);
    }
}
