//! The engine as a GUI or a match runner sees it: two text protocols over one [`Player`], which knows only the
//! library's public interface.

mod clock;
pub mod gtp;
mod lines;
pub mod nboard;
mod player;

pub use player::Player;
