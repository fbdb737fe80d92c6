//! The strengths, as users name them.

use std::{fmt, str::FromStr};

/// A playing strength: from 1 (a beginner) to 9 in tenths, or 10 (the engine's best).
///
/// Levels 1 to 9 draw their moves from a model of people with a fixed amount of work, so they are as strong on
/// any machine.
///
/// ```
/// use othello::search::Level;
///
/// assert_eq!("3.5".parse().ok(), Level::from_tenths(35));
/// assert_eq!("3.0".parse::<Level>()?.to_string(), "3");
/// assert!("9.5".parse::<Level>().is_err());
/// # Ok::<(), othello::search::NotALevel>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level {
    tenths: u8,
}

impl Level {
    /// Level 1.
    pub const WEAKEST: Self = Self { tenths: 10 };
    /// Level 10, which uses all the time that it is given.
    pub const STRONGEST: Self = Self { tenths: 100 };

    /// The level with this whole number, from 1 to 10.
    pub const fn new(number: u8) -> Option<Self> {
        Self::from_tenths(number.saturating_mul(10))
    }

    /// Level 3.5 has 35. There are those from 10 to 90, and 100.
    pub const fn from_tenths(tenths: u8) -> Option<Self> {
        if matches!(tenths, 10..=90 | 100) { Some(Self { tenths }) } else { None }
    }

    /// From 1 to 10, without the tenths.
    pub const fn number(self) -> u8 {
        self.tenths / 10
    }

    /// As [`from_tenths`](Self::from_tenths) takes them.
    pub const fn tenths(self) -> u8 {
        self.tenths
    }
}

/// The number is not that of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a level from 1 to 10, with tenths up to 9, such as 3.5")]
#[non_exhaustive]
pub struct NotALevel;

/// It forgives only the error of floating point, as in `3.0 + 0.1 + 0.1`, or a number that was an `f32`.
impl TryFrom<f64> for Level {
    type Error = NotALevel;

    fn try_from(number: f64) -> Result<Self, NotALevel> {
        let tenths = (number * 10.0).round();
        let is_close = (number * 10.0 - tenths).abs() < 1e-4;
        Self::from_tenths(tenths as u8).filter(|_| is_close).ok_or(NotALevel)
    }
}

impl From<Level> for f64 {
    fn from(level: Level) -> Self {
        Self::from(level.tenths) / 10.0
    }
}

impl FromStr for Level {
    type Err = NotALevel;

    fn from_str(text: &str) -> Result<Self, NotALevel> {
        text.parse::<f64>().map_err(|_| NotALevel)?.try_into()
    }
}

/// A whole level has no decimal point.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Level({self})")
    }
}
