//! The date of a game, in each format's spelling.

use super::tags::{DATE, value_of};

/// With 0 for a month or a day that is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    pub parts: [u16; 3],
    /// Whether its text said nothing more, such as a time or a day that may be a month.
    pub is_all: bool,
}

impl Date {
    pub fn in_tags(tags: &[&(String, String)]) -> Option<Self> {
        DATE.iter().chain(&["Year"]).find_map(|name| Self::read(value_of(tags, name)?))
    }

    /// As in `2021.03.04`, `2021-03` or GGS's seconds since 1970. Where the year comes last, only it is certain.
    pub fn read(text: &str) -> Option<Self> {
        if let Ok(seconds @ 100_000_000..=9_999_999_999) = text.parse::<u64>() {
            return Some(Self { parts: day_after_1970(seconds / 86_400), is_all: false });
        }
        let is_year = |year: &u16| (1900..=2999).contains(year);
        let fields = text.split(|character: char| !character.is_ascii_digit() && character != '?');
        let numbers: Vec<u16> = fields
            .filter(|field| !field.is_empty())
            .take(8)
            .map(|field| field.parse().unwrap_or(0))
            .collect();
        let is_plain = !text.contains(|letter: char| letter.is_ascii_alphabetic());
        let (parts, used) = match numbers[..] {
            [year, month @ 0..=12, day @ 0..=31, ..] if is_year(&year) && (is_plain || numbers.len() > 3) => {
                ([year, month, day], 3)
            }
            [year, month @ 0..=12] if is_year(&year) && is_plain => ([year, month, 0], 2),
            _ => ([numbers.iter().copied().find(is_year)?, 0, 0], 1),
        };
        Some(Self { parts, is_all: is_plain && numbers.len() == used })
    }

    /// `2021.03.??`
    pub fn for_pgn(self) -> String {
        self.parts.map(|part| if part == 0 { "??".into() } else { format!("{part:02}") }).join(".")
    }

    /// As far as it is known: `2021-03`.
    pub fn joined_by(self, separator: &str) -> String {
        let known = self.parts.iter().take_while(|&&part| part != 0).map(|part| format!("{part:02}"));
        known.collect::<Vec<_>>().join(separator)
    }
}

fn day_after_1970(mut days: u64) -> [u16; 3] {
    let mut year = 1970_u16;
    let mut month = 1;
    loop {
        let length = match month {
            2 => {
                28 + u64::from(
                    year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400)),
                )
            }
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days < length {
            return [year, month, days as u16 + 1];
        }
        (days, year, month) = (days - length, year + month / 12, month % 12 + 1);
    }
}
