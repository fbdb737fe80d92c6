//! Move generation, flips and perft with each kernel that this CPU runs: `cargo bench --bench kernels`.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use othello::{Kernel, Move, Position, perft};

/// Every position of 50 random games.
fn positions() -> Vec<Position> {
    let mut dice = fastrand::Rng::with_seed(1);
    let mut next = |position: &Position| {
        let mut next = *position;
        next.play(dice.choice(position.legal_moves()).map_or(Move::Pass, Move::Place)).ok().map(|_| next)
    };
    (0..50)
        .flat_map(|_| std::iter::successors(Some(Position::START), &mut next).collect::<Vec<_>>())
        .collect()
}

/// Times `work` with each kernel, once it has given the `expected` total.
fn compare(
    criterion: &mut Criterion,
    name: &str,
    elements: u64,
    expected: u64,
    work: impl Fn(Kernel) -> u64,
) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(elements));
    for kernel in Kernel::available() {
        assert_eq!(work(kernel), expected);
        group.bench_function(kernel.name(), |bencher| bencher.iter(|| work(black_box(kernel))));
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let positions = positions();
    let moves: Vec<_> =
        positions.iter().flat_map(|&at| at.legal_moves().iter().map(move |square| (at, square))).collect();
    let flips = moves.iter().map(|&(at, square)| at.flips(square).len() as u64).sum();

    compare(&mut criterion, "legal moves", positions.len() as u64, moves.len() as u64, |kernel| {
        positions.iter().map(|&at| kernel.legal_moves(at).len() as u64).sum()
    });
    compare(&mut criterion, "flips", moves.len() as u64, flips, |kernel| {
        moves.iter().map(|&(at, square)| kernel.flips(at, square).len() as u64).sum()
    });
    compare(&mut criterion, "perft 9", 3_005_288, 3_005_288, |kernel| perft(Position::START, 9, kernel));
    criterion.final_summary();
}
