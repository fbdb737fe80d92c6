//! Every tuned constant of the search. None can change a proven score; they decide only how soon it comes.
//!
//! Those of the solver were tuned on the time of proofs, and those in [`Tuning`] by matches. "Empties" is the number of
//! empty squares.

use crate::eval::Value;

// Layers of the endgame search, by empties.

/// Up to here, moves are tried fastest first, with the private cache, and only with null windows. The shared table
/// starts above.
pub const FASTEST_FIRST_MAX: i32 = 10;
/// From here, all children are looked up before any is searched.
pub const TRANSPOSITION_CUTOFF_MIN: i32 = 13;
/// And from here, in the private cache.
pub const CACHE_CUTOFF_MIN: i32 = 9;
/// Stable discs are counted when the bound exceeds twice the empties by this much.
pub const STABILITY_MARGIN: i32 = 0;
/// And only if the opponent has discs to spare, worth this many points, beyond those the cutoff needs.
pub const STABILITY_SPARE: i32 = 22;
/// The size of a thread's private caches. They should fit the CPU's second-level cache.
pub const CACHE_KIB: i32 = 384;

// Fastest-first ordering.

pub const FAST_REPLY: i32 = 64;
/// Added for a reply that takes a corner.
pub const FAST_CORNER_REPLY: i32 = 48;
/// Added for a reply on a square that touches no other empty one, since it cannot be answered nearby.
pub const FAST_LONE_REPLY: i32 = 24;
/// For leaving no reply: the mover then has to go on, and open up moves for the opponent.
pub const FAST_PASS: i32 = 128;
pub const FAST_ODD_QUADRANT: i32 = 16;
pub const FAST_CORNER: i32 = 32;

// Evaluated ordering.

/// For each disc of a move's estimated value.
pub const ORDER_VALUE: i32 = 30;
/// Added to that for each empty square.
pub const ORDER_VALUE_PER_EMPTY: i32 = 2;
/// A move this far above the bound wins anyway, and is better cheap than good.
pub const SAFE_MARGIN: Value = Value::from_discs(13);
/// The eighths of any further value that do not count.
pub const SURPLUS_DISCOUNT: i32 = 5;
pub const ORDER_REPLY: i32 = 136;
pub const ORDER_CORNER_REPLY: i32 = 58;
/// For each empty square that touches the mover's discs, less one for each empty square.
pub const ORDER_FRONTIER: i32 = 50;
/// From these empties, children are valued by the network rather than by the sketch.
pub const ORDER_NETWORK_MIN: i32 = 14;
/// And from these, by a search.
pub const ORDER_SEARCH_MIN: i32 = 20;
/// That search is one move deeper for every so many more empties.
pub const ORDER_SEARCH_STEP: i32 = 2;
/// It does not resolve scores further than this many discs below the bound.
pub const ORDER_WINDOW_BELOW: i32 = 8;
/// Or further than this many above it.
pub const ORDER_WINDOW_ABOVE: i32 = 24;
/// It is not made where the static value is this many discs below the bound: every move will fail.
pub const ORDER_HOPELESS: i32 = 8;

// Ordering by the size of the proof.

/// The fewest empties at which it pays for its evaluations.
pub const PROOF_SIZE_MIN: i32 = 16;
/// It is left out where the best move is this far below the bound: every move will be searched anyway.
pub const PROOF_SIZE_SHORTFALL: Value = Value::from_discs(2);
/// Only moves whose priority is within this of the highest are looked into.
pub const CONTENDER_GAP: i32 = 280;
/// The 64ths of that priority that still count afterwards.
pub const PRIOR_SHARE: i32 = 10;
/// The ease that is lost when a proof becomes twice as large.
pub const DOUBLE_SIZE: i32 = 208;
/// For each disc by which an answer is above the bound.
pub const ANSWER_VALUE: i32 = 28;
/// For each empty square that touches the discs of the player who answers.
pub const ANSWER_FRONTIER: i32 = 21;
/// The cost of an answer that has to be a pass.
pub const ANSWER_BY_PASS: i32 = 800;
/// For each disc that is left above the bound after the most dangerous reply.
pub const LEAST_MARGIN_VALUE: i32 = 20;
/// Beyond this, no reply is a danger.
pub const SURE_MARGIN: Value = Value::from_discs(14);
/// A move's remaining replies are skipped once it is this far behind the best.
pub const ABANDON_GAP: i32 = 145;
/// What they are then taken to cost.
pub const UNSEEN_REPLIES: i32 = 200;

// The way to an exact score.

/// The first guess looks this many moves short of the end, halved. The smallest endgames do without.
pub const GUESS_SHORT_OF_END: i32 = 6;
/// The empties from which each selective pass pays for itself.
pub const LOW_PASS_MIN: i32 = 14;
pub const MEDIUM_PASS_MIN: i32 = 18;
pub const HIGH_PASS_MIN: i32 = 26;

// Notes, from which a proof can be resumed.

/// The fewest empties of a position that gets one.
pub const NOTE_MIN: i32 = 16;
/// The most that a proof keeps. This many just fit a hash table of 2^17 slots, and are 2.2 MiB in a file.
pub const MOST_NOTES: usize = 114_000;

// ProbCut. Margins are in hundredths of a standard deviation.

pub const LOW_MARGIN: i32 = 82;
pub const MEDIUM_MARGIN: i32 = 170;
pub const HIGH_MARGIN: i32 = 250;
/// The fewest empties at which a search to the end is cut short.
pub const PROBCUT_MIN: i32 = 12;
/// Its probe is two moves deeper for every so many empties above [`PROBE_BASE`].
pub const PROBE_STEP: i32 = 4;
pub const PROBE_BASE: i32 = 6;
/// Deeper probes give better moves, but no quicker proofs.
pub const PROBE_BASE_BEFORE_PROOF: i32 = 12;
/// A side with no more discs than this may lose them all, which the evaluation does not foresee.
pub const FEW_DISCS: u32 = 5;

// Depth-limited search.

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $tuned:expr, step $step:literal;)*) => {
        /// The constants that `othello-train tune` tunes together.
        #[derive(Clone, Copy, Debug)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: $type,)*
        }

        impl Tuning {
            pub const TUNED: Self = Self { $($name: $tuned,)* };

            #[cfg(any(feature = "train", all(test, feature = "server")))]
            pub fn knobs(&mut self) -> Vec<knob::Knob<'_>> {
                vec![$(knob::Knob { name: stringify!($name), setting: &mut self.$name, step: $step },)*]
            }
        }
    };
}

/// How the tuner sees a constant: as a plain number, whatever its type.
#[cfg(any(feature = "train", all(test, feature = "server")))]
mod knob {
    use crate::eval::Value;

    pub struct Knob<'a> {
        pub name: &'static str,
        pub setting: &'a mut dyn Setting,
        /// A change that is large enough to show in a match.
        pub step: i32,
    }

    pub trait Setting {
        fn get(&self) -> i32;

        fn set(&mut self, number: i32);
    }

    impl Setting for i32 {
        fn get(&self) -> i32 {
            *self
        }

        fn set(&mut self, number: i32) {
            *self = number;
        }
    }

    impl Setting for Value {
        fn get(&self) -> i32 {
            self.to_32nds()
        }

        fn set(&mut self, number: i32) {
            *self = Self::from_32nds(number);
        }
    }
}

tuning! {
    /// Half the width of the first aspiration window.
    aspiration: Value = Value::from_32nds(40), step 12;
    /// At the last ply, the 64ths that the best move's value counts. The rest is the position's own.
    last_ply_weight: i32 = 48, step 10;
    /// Moves are evaluated in the order of their history, until one is this far above the window.
    likely_cutoff: Value = Value::from_32nds(28), step 24;
    /// The greatest depth at which the static value alone may cut.
    static_cut_max: i32 = 5, step 1;
    /// Its margin, in hundredths of the deviation of one ply.
    static_margin: i32 = 70, step 30;
    static_margin_per_ply: i32 = 60, step 20;
    /// What a search tends to add to the static value.
    tempo: Value = Value::from_32nds(8), step 16;
    /// ProbCut's margins for failing low and for failing high, in hundredths of a standard deviation.
    margin_below: i32 = 235, step 45;
    margin_above: i32 = 120, step 30;
    /// A probe is made only if the static value is at most this far short of its target.
    probe_reach: Value = Value::from_32nds(12), step 24;
    probe_reach_per_ply: Value = Value::from_32nds(16), step 8;
    /// The least depth at which a move that will probably fail is searched less deep.
    reduction_min: i32 = 4, step 1;
    /// By so many 64ths of a ply for each doubling of the depth: for each doubling of the moves tried,
    reduction_if_late: i32 = 25, step 10;
    /// and for each disc by which its static value is further below the window than `usual_shortfall`.
    reduction_if_short: i32 = 6, step 4;
    usual_shortfall: Value = Value::from_32nds(80), step 40;
    /// Analysis turns to the endgame search when its depth is within this of the empties.
    handover: i32 = 6, step 2;
}

// Analysis.

/// Up to this depth every move is scored, even if only the best is wanted, to put the rest in order.
pub const RANK_ALL_MAX: i32 = 2;
/// The other moves are searched to this share of the depth of the best.
pub const RUNNER_UP_PERCENT: i32 = 70;
/// A review does so within this, since it has many positions to get through.
pub const REVIEW_HANDOVER: i32 = 13;

// Threads.

/// The fewest empties at which the moves of a node are shared.
pub const SPLIT_MIN: i32 = 12;
/// The least depth, for a depth-limited search.
pub const MIDGAME_SPLIT_MIN: i32 = 7;
/// The same, while a thread is idle.
pub const IDLE_SPLIT_MIN: i32 = 4;
/// While the best move is searched, helpers refute the others against its last value plus this. A higher bound is
/// quicker to stay below, and the search for it usually shows more than it was asked.
pub const SPECULATION_MARGIN: Value = Value::from_32nds(16);
/// A search borrows threads only after this many nodes, about a millisecond's worth.
pub const BORROW_AFTER_NODES: i32 = 10_000;
/// How often a search looks at its deadline, its stop signal and its team.
pub const POLL_EVERY_NODES: i32 = 512;
