//! The result of a game, in each format's spelling.

use std::cmp::Ordering;

use crate::rules::{Color, Position, Status};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// Black's lead in discs. With komi it has a fraction.
    Margin(f64),
    /// By no margin, but perhaps by resignation (`R`) or on time (`T`).
    Win(Color, Option<char>),
}

impl Verdict {
    /// That of a finished game.
    pub fn of(end: Position) -> Option<Self> {
        (end.status() == Status::GameOver).then(|| Self::Margin(end.score_for(Color::Black).into()))
    }

    /// Reads any format's spelling: `33-31`, `1-0` and `1/2-1/2`, black first; `-2.00` and `-64:r`; `W+2` and `W+R`.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_uppercase();
        let number = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.abs() < 1000.0);
        let ending = |text: &str| text.chars().next().filter(|letter| "RT".contains(*letter));
        Some(match (&*text, discs_in(&text), text.split_once('+')) {
            ("DRAW" | "1/2-1/2" | "½-½", ..) => Self::Margin(0.0),
            // Neither player came.
            ("0-0", ..) => return None,
            ("1-0", ..) => Self::Win(Color::Black, None),
            ("0-1", ..) => Self::Win(Color::White, None),
            (_, _, Some((side @ ("B" | "W"), by))) => match number(by) {
                Some(margin) => Self::Margin(if side == "B" { margin } else { 0.0 - margin }),
                None => Self::Win(side.parse().ok()?, ending(by)),
            },
            (_, Some((black, white)), _) => Self::Margin(f64::from(black) - f64::from(white)),
            _ => match text.split_once(':') {
                Some((margin, by)) if ending(by).is_some() => {
                    Self::Win(Self::Margin(number(margin)?).winner()?, ending(by))
                }
                cut => Self::Margin(number(cut.map_or(&text, |(margin, _)| margin))?),
            },
        })
    }

    /// Like [`read`](Self::read), but the winner gets the squares that a count such as `40-20` leaves out.
    pub fn read_filled(text: &str) -> Option<Self> {
        Some(match (Self::read(text)?, discs_in(text)) {
            (Self::Margin(margin), Some((black, white))) if black != white => {
                let empties = 64_u8.saturating_sub(black).saturating_sub(white);
                Self::Margin(margin + f64::from(empties).copysign(margin))
            }
            (verdict, _) => verdict,
        })
    }

    /// Like [`read_filled`](Self::read_filled), where a bare number may be anybody's points and `0:07` a time.
    pub fn read_unmistakable(text: &str) -> Option<Self> {
        Self::read_filled(text).filter(|_| text.trim().chars().skip(1).any(|sign| matches!(sign, '-' | '+')))
    }

    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Win(winner, _) => Some(winner),
            Self::Margin(margin) => match margin.partial_cmp(&0.0)? {
                Ordering::Greater => Some(Color::Black),
                Ordering::Equal => None,
                Ordering::Less => Some(Color::White),
            },
        }
    }

    /// The discs of black and white, with the empty squares going to the winner; or else who won.
    pub fn for_pgn(self) -> String {
        match self {
            Self::Margin(margin) if margin % 2.0 == 0.0 && margin.abs() <= 64.0 => {
                format!("{}-{}", 32.0 + margin / 2.0, 32.0 - margin / 2.0)
            }
            _ => if self.winner() == Some(Color::Black) { "1-0" } else { "0-1" }.into(),
        }
    }

    /// GGF cannot say who won without saying how.
    pub fn for_ggf(self) -> Option<String> {
        Some(match self {
            Self::Margin(margin) => format!("{margin:+.2}"),
            Self::Win(winner, by) => format!(
                "{}64.00:{}",
                if winner == Color::Black { '+' } else { '-' },
                by?.to_ascii_lowercase()
            ),
        })
    }

    pub fn for_sgf(self) -> String {
        let by = match self {
            Self::Margin(margin) => margin.abs().to_string(),
            Self::Win(_, by) => by.map(String::from).unwrap_or_default(),
        };
        self.winner()
            .map_or("0".into(), |winner| format!("{}+{by}", if winner == Color::Black { 'B' } else { 'W' }))
    }
}

/// Black's and white's, as in `33-31` or `33:31`.
fn discs_in(text: &str) -> Option<(u8, u8)> {
    let (black, white) = text.split_once(['-', ':'])?;
    Some((black.trim().parse().ok()?, white.trim().parse().ok()?))
}
