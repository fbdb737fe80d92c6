use std::{str::FromStr, time::Duration};

/// The time for a game, and what each move adds to it.
#[derive(Clone, Copy, Debug)]
pub struct TimeControl {
    pub main: Duration,
    pub increment: Duration,
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected seconds, from 1, and perhaps an increment, as in 60 or 10+0.5";
        let time = |text: &str, least: f64| {
            let seconds = text.trim().parse().ok().filter(|seconds| (least..=1e6).contains(seconds));
            seconds.map(Duration::from_secs_f64).ok_or(EXPECTED)
        };
        let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
        Ok(Self { main: time(main, 1.0)?, increment: time(increment, 0.0)? })
    }
}
