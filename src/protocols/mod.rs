//! The engine as a GUI or a match runner sees it: two text protocols over one [`Thinker`], which knows only the
//! library's public interface.

mod clock;
pub mod gtp;
pub mod lines;
pub mod nboard;
mod thinker;

pub use clock::Clock;
pub use thinker::Thinker;
