//! From a folder of games to a file of weights.

use std::{collections::BTreeMap, fs, io::Write, path::PathBuf};

use anyhow::{Context, ensure};
use atomic_write_file::AtomicWriteFile;

use super::{
    fame::Fame,
    fit::{Year, fit},
    lessons::{Lesson, lessons_of},
};
use crate::{
    eval::people::{Form, People},
    notation::{Record, Records, files_in},
    search::{Engine, EngineOptions},
};

#[derive(clap::Args)]
pub struct Training {
    /// A folder of dated games, such as WTHOR's with its list of players
    pub games: PathBuf,
    /// The first year whose moves are learned. Earlier games only make openings familiar
    #[arg(long, default_value_t = 2005)]
    pub since: u16,
    /// The last year that is learned from. The result is tried on the next, and later ones are left alone
    #[arg(long, default_value_t = 2023)]
    pub until: u16,
    /// Where to write the weights
    #[arg(long, default_value = "people.bin")]
    pub output: PathBuf,
}

impl Training {
    pub fn run(&self, seed: u32) -> anyhow::Result<()> {
        let Self { since, until, .. } = *self;
        // Opened first, so that a wrong path costs no training.
        let cannot_write = || format!("cannot write {}", self.output.display());
        let mut output = AtomicWriteFile::open(&self.output).with_context(cannot_write)?;
        let engine = Engine::new(EngineOptions::default())?;
        let by_year = self.read_games()?;

        let mut fame = Fame::default();
        let mut years = Vec::new();
        for (&year, records) in by_year.range(..=until) {
            if year >= since {
                let lessons = lessons_of(&engine, records);
                eprintln!("{year}: {} turns of {} games", lessons.len(), records.len());
                // As in real use, a year's players know only the games of the years before.
                years.push(Year { ago: (until - year).into(), familiar: fame.entries(), lessons });
            }
            fame.add_year(records);
        }
        ensure!(
            years.iter().any(|year| !year.lessons.is_empty()),
            "{} holds no game of people that is dated from {since} to {until}",
            self.games.display()
        );

        let file = [fit(&years, seed), fame.entries().into_flattened()].concat();
        output.write_all(&file).and_then(|()| output.commit()).with_context(cannot_write)?;
        if let Some(records) = until.checked_add(1).and_then(|next| by_year.get(&next)) {
            let named = moves_named(People::new(&file), &lessons_of(&engine, records));
            eprintln!(
                "{}: the largest share is the move played in {:.1}% of the turns",
                until + 1,
                100.0 * named
            );
        }
        eprintln!("done: copy {} to src/eval/weights/people.bin", self.output.display());
        Ok(())
    }

    fn read_games(&self) -> anyhow::Result<BTreeMap<u16, Vec<Record>>> {
        let mut by_year = BTreeMap::<_, Vec<_>>::new();
        for path in files_in([&self.games])? {
            let mut read = || {
                for record in Records::open(fs::read(&path)?)?.with_names_beside(&path)?.games() {
                    let record = record?;
                    by_year.entry(record.date()[0]).or_default().push(record);
                }
                anyhow::Ok(())
            };
            read().with_context(|| format!("cannot read {}", path.display()))?;
        }
        Ok(by_year)
    }
}

/// The part of the `lessons` in which the move with most appeal was played.
pub fn moves_named(people: People<'_>, lessons: &[Lesson]) -> f64 {
    let is_named = |lesson: &&Lesson| {
        let appeals = people.appeals(lesson.sides, &lesson.prospects, [Form::UNKNOWN]);
        (0..appeals.len()).max_by_key(|&place| appeals[place]) == Some(lesson.played)
    };
    lessons.iter().filter(is_named).count() as f64 / lessons.len().max(1) as f64
}
