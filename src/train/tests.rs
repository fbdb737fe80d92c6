use std::{fs, path::Path};

use super::{
    fit::fit,
    generations::{Plan, Run},
    model::{Active, Model},
    samples::Sample,
    self_play::{SelfPlay, Skill, engine},
};
use crate::{
    eval::{
        Evaluator, Value,
        network::{self, inputs::Inputs},
    },
    rules::{
        Kernel,
        kernel::{Backend, Portable},
    },
    search::vocabulary::{Horizon, Range},
};

const SKILL: Skill = Skill { depth: 1, solves_from: 9 };

fn games(count: usize, seed: u64) -> Vec<Sample> {
    let mut player = SelfPlay::new(&engine(Evaluator::embedded().unwrap()).unwrap(), SKILL, seed);
    let mut samples = Vec::new();
    (0..count).for_each(|_| player.play_game(&mut samples).unwrap());
    fastrand::Rng::with_seed(seed).shuffle(&mut samples);
    samples
}

fn value(evaluator: &Evaluator, sample: &Sample) -> f32 {
    evaluator.value(Kernel::fastest(), sample.sides(), Portable.moves(sample.sides())).to_discs() as f32
}

fn error(model: &Model, samples: &[Sample]) -> f32 {
    let evaluator = Evaluator::new(&model.weights().unwrap()).unwrap();
    let squares: f32 =
        samples.iter().map(|sample| (value(&evaluator, sample) - sample.discs()).powi(2)).sum();
    (squares / samples.len() as f32).sqrt()
}

#[test]
fn the_model_is_the_network_that_the_engine_runs() {
    let model = Model::from_weights(network::EMBEDDED).unwrap();
    let evaluator = Evaluator::embedded().unwrap();
    assert!(*model.weights().unwrap() == *network::EMBEDDED);
    let mut active = Active::default();
    for sample in games(20, 1) {
        model.look_up(&Inputs::new(Portable, sample.sides(), Portable.moves(sample.sides())), &mut active);
        let predicted = model.predict(&active).discs.clamp(-63.0, 63.0);
        let value = value(&evaluator, &sample);
        assert!((predicted - value).abs() < 0.2, "{predicted} and {value} for {sample:?}");
    }
}

#[test]
fn fitting_lowers_the_error_on_games_that_it_has_not_seen() {
    let seen = games(600, 2);
    let unseen = games(50, 3);
    let mut model = Model::random(&mut fastrand::Rng::with_seed(4)).unwrap();
    let before = error(&model, &unseen);
    fit(&mut model, &seen, 1.0);
    let after = error(&model, &unseen);
    assert!(after < 0.7 * before, "from {before} to {after}");
}

#[test]
fn labels_near_the_end_are_exact() {
    let mut searcher = engine(Evaluator::embedded().unwrap()).unwrap().searcher();
    let mut samples = games(40, 5);
    samples.retain(|sample| sample.sides().empty_count() <= SKILL.solves_from);
    assert!(samples.len() > 40);
    for sample in samples {
        let exact = searcher.score(sample.sides(), Horizon::PROOF, Value::ZERO, Range::all()).unwrap();
        assert_eq!(sample.discs(), exact.to_discs() as f32);
    }
}

#[test]
fn the_seed_decides_the_weights_whatever_the_threads_and_interruptions() {
    let train = |folder: &Path, seed, threads, last| {
        let plan = |_| Plan { games: 16, skill: SKILL, memory: 2, pace: 1.0 };
        let run = Run { folder: folder.into(), seed, from_embedded: false, plan };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| run.train(last)).unwrap().map(|file| fs::read(file).unwrap())
    };
    let [straight, resumed, other] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let expected = train(straight.path(), 1, 1, 2);
    assert!(train(resumed.path(), 1, 2, 1) != expected);
    // As if it had been stopped while playing the second generation.
    fs::copy(straight.path().join("samples-2-3.bin"), resumed.path().join("samples-2-3.bin")).unwrap();
    assert!(train(resumed.path(), 1, 3, 2) == expected);
    assert!(train(other.path(), 2, 2, 2) != expected);
}
