//! One file for each operation: its options, its reply, and its work.

mod analyze;
mod choose;
mod explain;
mod explore;
mod games;
mod legal_moves;
mod opening;
mod outcome;
mod play;
#[cfg(feature = "server")]
mod png;
mod positions;
mod puzzle;
mod replay;
mod review;
mod script;
mod solve;
mod svg;
mod winners;

use super::entry::Entry;

/// Makes each file's types public, and lists its operation.
macro_rules! operations {
    ($($(#[$when:meta])* $file:ident::$Options:ident $(with files for $other_file:ident::$Other:ident)?,)*) => {
        $(
            $(#[$when])*
            pub use $file::*;
            $(pub use $other_file::*;)?
        )*

        /// The routes, the `op`s of a batch, the subcommands and the packages' methods are all made from this.
        pub(crate) const OPERATIONS: &[Entry] = &[
            $($(#[$when])* Entry::of::<$Options>()$(.with_files_for::<$Other>())?,)*
        ];
    };
}

operations! {
    legal_moves::LegalMoves,
    play::Play,
    script::RunScript,
    solve::Solve with files for winners::Winners,
    analyze::Analyze,
    choose::Choose,
    outcome::Outcome,
    opening::Opening,
    explain::Explain,
    puzzle::SetPuzzle,
    replay::Replay,
    games::ListGames,
    review::Review,
    positions::Positions,
    explore::Explore,
    svg::Svg,
    #[cfg(feature = "server")]
    png::Png,
}
