use fastrand::Rng;

/// Each game or round has dice of its own, so that neither the threads nor the number of the others changes it.
pub fn dice_for(seed: u32, number: u64) -> Rng {
    Rng::with_seed(u64::from(seed) << 32 ^ number).fork()
}
