//! A player as the command line describes it: `KIND[,OPTION=VALUE...][:COMMAND]`.

use std::{num::NonZeroUsize, path::PathBuf, str::FromStr, time::Duration};

use ureq::http::Uri;

use super::{
    built_in::{Novice, OurLevel, Pace},
    contestant::Contestant,
    forfeit::Offence,
    gtp::Gtp,
    http::Http,
    line::Line,
    nboard::{NBoard, USUAL_DEPTH},
    program::Launch,
};
use crate::{
    notation::text::quote,
    search::{Engine, EngineOptions, Level},
};

const KINDS: &str = "a player is a level from 1 to 10 (with tenths up to 9), random, greedy, child, \
                     line:COMMAND, gtp:COMMAND, nboard:COMMAND or http://ADDRESS";

#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Level { level: Level, pace: Pace, threads: NonZeroUsize },
    Novice(Novice),
    Line(Launch),
    Gtp(Launch),
    NBoard { launch: Launch, depth: usize },
    Http(Uri),
}

impl Entrant {
    /// Players of one name are told apart by their places.
    pub fn told_apart(entrants: &[Self]) -> Vec<Self> {
        let mut renamed = entrants.to_vec();
        for (entrant, place) in renamed.iter_mut().zip(1..) {
            if entrants.iter().filter(|other| other.name == entrant.name).count() > 1 {
                entrant.name += &format!(" ({place})");
            }
        }
        renamed
    }

    pub fn start(&self) -> Result<Box<dyn Contestant>, Offence> {
        Ok(match &self.kind {
            &Kind::Level { level, pace, threads } => {
                let engine = Engine::new(EngineOptions { threads, ..EngineOptions::default() });
                let engine = engine.map_err(|error| Offence::Start(error.to_string()))?;
                Box::new(OurLevel { engine, level, pace })
            }
            &Kind::Novice(novice) => Box::new(novice),
            Kind::Line(launch) => Box::new(Line::start(launch)?),
            Kind::Gtp(launch) => Box::new(Gtp::new(launch.start()?)),
            Kind::NBoard { launch, depth } => Box::new(NBoard::new(launch.start()?, *depth)),
            Kind::Http(address) => Box::new(Http::new(address.clone())),
        })
    }

    pub fn is_program(&self) -> bool {
        matches!(self.kind, Kind::Line(_) | Kind::Gtp(_) | Kind::NBoard { .. })
    }

    /// The time for each move that it was told to take.
    pub fn time_a_move(&self) -> Duration {
        if let Kind::Level { pace: Pace::EachMove(time), .. } = self.kind { time } else { Duration::ZERO }
    }

    fn set(&mut self, option: &str) -> Result<(), String> {
        let (name, value) = option.split_once('=').unwrap_or((option, ""));
        let count = |most: usize| {
            let count = value.parse().ok().filter(|count: &NonZeroUsize| count.get() <= most);
            count.ok_or_else(|| format!("{name} is a whole number from 1 to {most}, not {}", quote(value)))
        };
        match (name.trim(), &mut self.kind) {
            ("name", _) if !value.is_empty() => self.name = value.into(),
            ("ms", Kind::Level { level: Level::STRONGEST, pace, .. }) if value == "rival" => {
                *pace = Pace::Rival
            }
            ("ms", Kind::Level { level: Level::STRONGEST, pace, .. }) => {
                *pace = Pace::EachMove(Duration::from_millis(count(86_400_000)?.get() as u64));
            }
            ("threads", Kind::Level { level: Level::STRONGEST, threads, .. }) => *threads = count(1024)?,
            ("depth", Kind::NBoard { depth, .. }) => *depth = count(60)?.get(),
            ("dir", Kind::Line(launch) | Kind::Gtp(launch) | Kind::NBoard { launch, .. }) => {
                launch.folder = Some(PathBuf::from(value));
            }
            _ => {
                return Err(format!(
                    "{} is not an option of this player; any takes name=TEXT, level 10 ms=N and threads=N, \
                     a program dir=FOLDER, and nboard depth=N",
                    quote(option)
                ));
            }
        }
        Ok(())
    }
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (head, command) = match text.split_once(':') {
            Some((_, rest)) if rest.starts_with("//") => ("http", Some(text)),
            Some((head, command)) => (head, Some(command.trim())),
            None => (text, None),
        };
        let mut parts = head.split(',');
        let word = parts.next().unwrap_or_default().trim().to_lowercase();
        let kind = Kind::new(&word, command)?;
        let name = match kind {
            Kind::Level { level, .. } => format!("level {level}{}", head.trim_start_matches(|c| c != ',')),
            _ => command.map_or(word, str::to_owned),
        };
        let mut entrant = Self { name, kind };
        parts.try_for_each(|option| entrant.set(option))?;
        Ok(entrant)
    }
}

impl Kind {
    fn new(word: &str, command: Option<&str>) -> Result<Self, String> {
        Ok(match (word, command) {
            ("random", None) => Self::Novice(Novice::Random),
            ("greedy", None) => Self::Novice(Novice::Greedy),
            ("child", None) => Self::Novice(Novice::Child),
            ("line", Some(command)) => Self::Line(command.parse()?),
            ("gtp", Some(command)) => Self::Gtp(command.parse()?),
            ("nboard", Some(command)) => Self::NBoard { launch: command.parse()?, depth: USUAL_DEPTH },
            ("http", Some(address)) => Self::Http(http_address(address)?),
            (level, None) => {
                let level = level.parse().map_err(|_| KINDS)?;
                Self::Level { level, pace: Pace::Usual, threads: NonZeroUsize::MIN }
            }
            _ => return Err(KINDS.into()),
        })
    }
}

fn http_address(text: &str) -> Result<Uri, &'static str> {
    let address = text.parse().ok().filter(|address: &Uri| address.scheme_str() == Some("http"));
    address.ok_or(
        "a server is written http://localhost:8000/move, or http,name=Ann:http://localhost:8000/move; \
         https is not spoken",
    )
}
