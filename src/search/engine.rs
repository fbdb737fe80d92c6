use std::{
    fmt, io,
    num::NonZeroUsize,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use super::{
    Analysis, Limits, Scope, ScoredMove, Searcher, Solution, Stopped,
    cache::Seat,
    scheduler::Scheduler,
    table::{Scores, Table, Values},
    tuning,
};
use crate::{
    eval::Evaluator,
    rules::{Color, Kernel, Position},
};

/// What an [`Engine`] may use, over all its searches together.
///
/// ```
/// let mut options = othello::search::EngineOptions::default();
/// options.table_bytes = 256 << 20;
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EngineOptions {
    /// The most threads that search at any moment. The default is the number of cores available.
    pub threads: NonZeroUsize,
    /// The most memory for tables, in bytes. The default is 64 MiB.
    pub table_bytes: usize,
    /// The default is the fastest.
    pub kernel: Kernel,
}

impl Default for EngineOptions {
    fn default() -> Self {
        Self {
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            table_bytes: 64 << 20,
            kernel: Kernel::fastest(),
        }
    }
}

/// The system would not give the memory for the tables.
#[derive(Debug, thiserror::Error)]
#[error("cannot reserve memory for the search tables")]
pub struct EngineError(#[source] io::Error);

/// The exact solver and the analyser.
///
/// Make one and share it: clones use the same tables and the same allowance of threads. A search runs on
/// the calling thread, pauses while more deserving ones use up the allowance, and borrows any that is
/// idle. What earlier searches left in the tables changes the speed of a proof, never its score.
///
/// ```
/// use std::time::Duration;
/// use othello::{Position, search::{Engine, EngineOptions, Limits, greedy}};
///
/// // Any endgame will do: this one is greedy play, cut short at 12 empty squares.
/// let mut position = Position::START;
/// for turn in greedy(position).turns {
///     if position.board.empties().len() > 12 {
///         position.play(turn.action)?;
///     }
/// }
///
/// let engine = Engine::new(EngineOptions::default())?;
/// let solution = engine.solve(position, &Limits::within(Duration::from_secs(10)))?;
/// assert_eq!(solution.line.end.score_for(position.to_move), solution.score);
///
/// // The whole game is out of reach, so that search stops at its deadline.
/// assert!(engine.solve(Position::START, &Limits::within(Duration::from_millis(5))).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Engine(pub(super) Arc<Shared>);

pub(super) struct Shared {
    pub options: EngineOptions,
    pub evaluator: Arc<Evaluator>,
    /// Searches to the end of the game.
    pub endgames: Table<Scores>,
    /// Depth-limited searches. They have their own table so that they cannot displace proofs.
    pub midgames: Table<Values>,
    pub scheduler: Scheduler,
    pub nodes: AtomicU64,
}

impl Engine {
    /// Reserves the tables. Their pages cost no time or memory until a search touches them.
    ///
    /// # Errors
    /// If the system refuses that much memory.
    pub fn new(options: EngineOptions) -> Result<Self, EngineError> {
        Self::with_evaluator(options, Evaluator::embedded().map_err(EngineError)?)
    }

    pub(crate) fn with_evaluator(
        options: EngineOptions,
        evaluator: Arc<Evaluator>,
    ) -> Result<Self, EngineError> {
        let threads = options.threads.get();
        let cache_bytes = (options.table_bytes / 4 / threads).min(tuning::CACHE_KIB as usize * 1024);
        let table_bytes = options.table_bytes - threads * cache_bytes;
        Ok(Self(Arc::new(Shared {
            options,
            evaluator,
            endgames: Table::new(table_bytes / 4 * 3).map_err(EngineError)?,
            midgames: Table::new(table_bytes / 4).map_err(EngineError)?,
            scheduler: Scheduler::new((0..threads).map(|_| Seat::new(cache_bytes)).collect()),
            nodes: AtomicU64::new(0),
        })))
    }

    /// Proves the score of `position` and finds a complete best line.
    ///
    /// # Errors
    /// If `limits` are reached first. The engine stays sound, and keeps what it had proven.
    pub fn solve(&self, position: Position, limits: &Limits) -> Result<Solution, Stopped> {
        self.searcher().solve(position, limits)
    }

    /// Proves who wins with perfect play, which is quicker than proving by how much. `None` is a draw.
    ///
    /// # Errors
    /// If `limits` are reached first.
    pub fn winner(&self, position: Position, limits: &Limits) -> Result<Option<Color>, Stopped> {
        self.searcher().winner(position, limits)
    }

    /// Scores every move, looking deeper until all are proven, `limits` are reached, or the look-ahead
    /// is `max_depth` moves. There is always an answer, however tight the limits.
    pub fn analyze(&self, position: Position, max_depth: Option<u32>, limits: &Limits) -> Analysis {
        let scope = max_depth.map_or(Scope::default(), |depth| Scope::default().depth(depth));
        self.analyze_with(position, scope, limits, |_| ())
    }

    /// [`analyze`](Self::analyze), for the moves and the depth in `scope`.
    ///
    /// `progress` sees the analysis whenever it has improved, first within microseconds. The search waits
    /// for it, so it should be quick.
    ///
    /// ```
    /// use othello::{Position, search::{Engine, EngineOptions, Limits, Scope}};
    ///
    /// let engine = Engine::new(EngineOptions::default())?;
    /// let scope = Scope::default().top(2).depth(6);
    /// let analysis = engine.analyze_with(Position::START, scope, &Limits::default(), |so_far| {
    ///     println!("depth {}: {:+.2}", so_far.depth, so_far.ranking[0].estimate());
    /// });
    /// assert_eq!((analysis.ranking.len(), analysis.depth), (2, 6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze_with(
        &self,
        position: Position,
        scope: Scope,
        limits: &Limits,
        mut progress: impl FnMut(&Analysis),
    ) -> Analysis {
        self.searcher().analyze(position, scope, limits, &mut progress)
    }

    /// The strongest move that can be found within `limits`, with no time spent on scoring the others.
    /// It returns as soon as the move is proven, and at once if there is no choice. A finished game has
    /// no move.
    pub fn best_move(&self, position: Position, limits: &Limits) -> Option<ScoredMove> {
        self.searcher().choose(position, limits).ranking.first().copied()
    }

    /// The options that the engine was made with.
    pub fn options(&self) -> EngineOptions {
        self.0.options
    }

    /// How many positions all searches have visited so far.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    /// How many threads are searching now.
    pub fn running(&self) -> usize {
        self.0.options.threads.get() - self.0.scheduler.free()
    }

    /// How many searches are waiting for a thread now.
    pub fn waiting(&self) -> usize {
        self.0.scheduler.waiting()
    }

    /// Claims the tables' pages now, so that the first searches do not spend their time on that.
    pub(crate) fn warm_up(&self) {
        self.0.midgames.touch_pages();
        self.0.endgames.touch_pages();
    }

    pub(crate) fn searcher(&self) -> Searcher {
        Searcher::new(self.0.clone())
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Engine").field(&self.0.options).finish()
    }
}
