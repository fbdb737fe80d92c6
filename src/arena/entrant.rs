//! A player as the command line describes it: `KIND[,OPTION=VALUE...][:COMMAND]`.

use std::{io, num::NonZeroUsize, path::PathBuf, str::FromStr, time::Duration};

use super::{
    contestant::{Child, Contestant, OurLevel, Pace},
    gtp::Gtp,
    nboard::NBoard,
    program::Launch,
};
use crate::{
    notation::text::quote,
    search::{Engine, EngineOptions, Level},
};

#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Level { level: Level, pace: Pace, threads: NonZeroUsize },
    Child,
    Gtp(Launch),
    NBoard { launch: Launch, depth: Option<NonZeroUsize> },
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

    pub(super) fn start(&self) -> io::Result<Box<dyn Contestant>> {
        Ok(match &self.kind {
            &Kind::Level { level, pace, threads } => {
                let engine = Engine::new(EngineOptions { threads, ..EngineOptions::default() })
                    .map_err(io::Error::other)?;
                Box::new(OurLevel { engine, level, pace })
            }
            Kind::Child => Box::new(Child),
            Kind::Gtp(launch) => Box::new(Gtp::new(launch.start()?)),
            Kind::NBoard { launch, depth } => Box::new(NBoard::new(launch.start()?, *depth)),
        })
    }

    /// The time for each move that it was told to take.
    pub(super) fn time_a_move(&self) -> Duration {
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
            ("depth", Kind::NBoard { depth, .. }) => *depth = Some(count(60)?),
            ("dir", Kind::Gtp(launch) | Kind::NBoard { launch, .. }) => {
                launch.folder = Some(PathBuf::from(value))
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
        let (head, command) =
            text.split_once(':').map_or((text, None), |(head, command)| (head, Some(command)));
        let mut parts = head.split(',');
        let kind = parts.next().unwrap_or_default().trim().to_lowercase();
        let (kind, name) = match (&*kind, command, kind.parse()) {
            (_, None, Ok(level)) => (
                Kind::Level { level, pace: Pace::Usual, threads: NonZeroUsize::MIN },
                format!("level {head}"),
            ),
            ("child", None, _) => (Kind::Child, kind),
            ("gtp", Some(command), _) => (Kind::Gtp(command.parse()?), command.trim().into()),
            ("nboard", Some(command), _) => {
                (Kind::NBoard { launch: command.parse()?, depth: None }, command.trim().into())
            }
            _ => return Err("a player is a level from 1 to 10, child, gtp:COMMAND or nboard:COMMAND".into()),
        };
        let mut entrant = Self { name, kind };
        parts.try_for_each(|option| entrant.set(option))?;
        Ok(entrant)
    }
}
