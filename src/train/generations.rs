//! The training loop. Each generation plays games with the last one's network, and learns from them.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use atomic_write_file::AtomicWriteFile;
use fastrand::Rng;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::{
    fit::fit,
    model::Model,
    samples::{self, Sample},
    self_play::{SelfPlay, Skill, engine},
    sketch,
};
use crate::eval::{Evaluator, network};

/// The generation that the embedded weights come from.
pub const EMBEDDED_GENERATION: u16 = 33;
/// A generation's games are played in this many parts, each with its own seed, tables and file.
const PARTS: u64 = 16;
/// The finished network has gone once more, and gently, through the games of this many generations.
const POLISH_MEMORY: usize = 20;
const POLISH_PACE: f32 = 0.3;

/// What one generation does.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub games: u64,
    pub skill: Skill,
    /// The fit sees the games of this many generations, the latest.
    pub memory: usize,
    /// The share of the usual learning rates that the fit starts with.
    pub pace: f32,
}

impl Plan {
    /// Knowledge moves from the end of the game towards its start by some plies a generation, so the
    /// first ones are many and cheap. The later ones refine.
    pub fn of(generation: u16) -> Self {
        let skill = |depth, solves_from| Skill { depth, solves_from };
        match generation {
            ..=3 => Self { games: 4_000, skill: skill(1, 10), memory: 1, pace: 1.0 },
            4..=9 => Self { games: 12_000, skill: skill(2, 11), memory: 2, pace: 1.0 },
            10..=15 => Self { games: 32_000, skill: skill(3, 12), memory: 2, pace: 1.0 },
            16..=26 => Self { games: 64_000, skill: skill(4, 13), memory: 3, pace: 0.8 },
            27..=32 => Self { games: 64_000, skill: skill(6, 14), memory: 2, pace: 0.3 },
            _ => Self { games: 900_000, skill: skill(4, 14), memory: 1, pace: 0.25 },
        }
    }
}

pub struct Run {
    pub folder: PathBuf,
    pub seed: u32,
    /// Whether to carry on from the embedded network.
    pub from_embedded: bool,
    pub plan: fn(u16) -> Plan,
}

impl Run {
    /// Goes on to generation `last` from whatever the folder holds, and returns the two weights files.
    pub fn train(&self, last: u16) -> anyhow::Result<[PathBuf; 2]> {
        anyhow::ensure!(
            last >= self.first(),
            "--generations must be at least {}, the first of this run",
            self.first()
        );
        fs::create_dir_all(&self.folder)
            .with_context(|| format!("cannot create {}", self.folder.display()))?;
        let done = (self.first()..=last).rev().find(|&generation| self.checkpoint(generation).exists());
        let mut model = match done.map(|generation| self.checkpoint(generation)) {
            Some(path) => Model::from_checkpoint(&fs::read(&path)?)
                .with_context(|| format!("cannot resume from {}", path.display()))?,
            None if self.from_embedded => Model::from_weights(network::EMBEDDED)?,
            None => Model::random(&mut Rng::with_seed(self.seed.into()))?,
        };
        for generation in done.map_or(self.first(), |done| done + 1)..=last {
            let plan = (self.plan)(generation);
            eprintln!(
                "generation {generation} of {last}: {} games at depth {}",
                plan.games, plan.skill.depth
            );
            self.play(generation, plan, &Arc::new(Evaluator::new(&*model.weights()?)?))?;
            fit(&mut model, &self.recall(generation, plan.memory)?, plan.pace);
            write_whole(&self.checkpoint(generation), &model.checkpoint())?;
        }
        self.finish(model, last)
    }

    /// This changes no checkpoint, so stopping here and going on later gives the same as going straight on.
    fn finish(&self, mut model: Model, last: u16) -> anyhow::Result<[PathBuf; 2]> {
        eprintln!("polishing the network, and fitting the sketch");
        // Until the plan has settled, older games were played by much weaker networks.
        let is_alike = |&generation: &u16| (self.plan)(generation).games == (self.plan)(last).games;
        let samples = self.recall(last, (1..=last).rev().take(POLISH_MEMORY).take_while(is_alike).count())?;
        let dice = &mut Rng::with_seed(self.seed.into());
        let ((), sketch) =
            rayon::join(|| fit(&mut model, &samples, POLISH_PACE), || sketch::fit(&samples, dice));
        let files = ["network.bin", "sketch.bin"].map(|name| self.folder.join(name));
        write_whole(&files[0], &*model.weights()?)?;
        write_whole(&files[1], &sketch)?;
        Ok(files)
    }

    /// Parts share nothing, so neither threads nor resuming change their games.
    fn play(&self, generation: u16, plan: Plan, evaluator: &Arc<Evaluator>) -> anyhow::Result<()> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} parts, {eta} left")?;
        let progress = ProgressBar::new(PARTS).with_style(style);
        (0..PARTS).into_par_iter().try_for_each(|part| {
            let file = self.samples_file(generation, part);
            if !file.exists() {
                let mut player =
                    SelfPlay::new(&engine(evaluator.clone())?, plan.skill, self.seed_of(generation, part));
                let mut samples = Vec::new();
                (0..plan.games / PARTS).try_for_each(|_| player.play_game(&mut samples))?;
                write_whole(&file, &samples::encode(&samples))?;
            }
            progress.inc(1);
            anyhow::Ok(())
        })?;
        progress.finish_and_clear();
        Ok(())
    }

    /// The samples of so many generations up to `last`, shuffled.
    fn recall(&self, last: u16, memory: usize) -> anyhow::Result<Vec<Sample>> {
        let mut samples = Vec::new();
        for generation in (self.first()..=last).rev().take(memory) {
            for part in 0..PARTS {
                samples.extend(samples::read(&self.samples_file(generation, part))?);
            }
        }
        eprintln!("  learning from {} positions", samples.len());
        Rng::with_seed(self.seed_of(last, PARTS)).shuffle(&mut samples);
        Ok(samples)
    }

    fn first(&self) -> u16 {
        if self.from_embedded { EMBEDDED_GENERATION + 1 } else { 1 }
    }

    fn seed_of(&self, generation: u16, part: u64) -> u64 {
        (u64::from(self.seed) << 16 | u64::from(generation)) << 8 | part
    }

    fn checkpoint(&self, generation: u16) -> PathBuf {
        self.folder.join(format!("model-{generation}.bin"))
    }

    fn samples_file(&self, generation: u16, part: u64) -> PathBuf {
        self.folder.join(format!("samples-{generation}-{part}.bin"))
    }
}

/// A file appears under its name only when complete, which is what makes resuming safe.
fn write_whole(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let write = || {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
