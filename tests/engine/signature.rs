//! The search's signature. A refactoring must leave these counts alone, and a change to play must pass its match
//! before they are updated.

use othello::{
    Kernel,
    search::{Limits, Scope},
};

use crate::{engines::engine, reference::played};

#[test]
fn a_fixed_search_visits_a_fixed_number_of_positions() {
    for kernel in Kernel::available() {
        let engine = engine(1, 4 << 20, kernel);
        let limits = Limits::default();
        let analyze = |empties| {
            engine.analyze_with(played(empties, 1), Scope::default().top(2).depth(16), &limits, |_| ())
        };
        let midgames: u64 = [50, 42, 34, 26].map(|empties| analyze(empties).nodes).iter().sum();
        let endgames: u64 =
            [12, 16, 20].map(|empties| engine.solve(played(empties, 1), &limits).unwrap().nodes).iter().sum();
        assert_eq!((midgames, endgames), (241_400, 2_500_041), "with {kernel}");
    }
}
