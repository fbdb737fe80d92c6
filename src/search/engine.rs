use std::{
    fmt, io,
    ops::{Deref, RangeInclusive},
    sync::{Arc, Mutex, TryLockError, atomic::Ordering::Relaxed},
};

use super::{
    Analysis, EngineOptions, Level, Limits, Notebook, Outcome, Review, Scope, ScoredMove, Solution, Stopped,
    shared::Shared, tables::proven_bounds, tree::Searcher, tuning::Tuning,
};
use crate::{
    book::Book,
    eval::Evaluator,
    rules::{Color, Game, Move, Position, Status},
};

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
pub struct Engine {
    shared: Arc<Shared>,
    /// Only in a [`Series`].
    kept: Option<Arc<Mutex<Searcher>>>,
    /// In the order in which they are asked.
    books: Arc<[Arc<Book>]>,
    notebook: Option<Notebook>,
}

impl Engine {
    /// Reserves the tables. Their pages cost no time or memory until a search touches them.
    ///
    /// # Errors
    /// If the system refuses that much memory.
    pub fn new(options: EngineOptions) -> Result<Self, EngineError> {
        let engine = Self::with_parts(options, Evaluator::embedded().map_err(EngineError)?, Tuning::TUNED)?;
        Ok(engine.with_book(Book::embedded()))
    }

    /// Asks `book` before those that it has. A new engine has the [embedded](Book::embedded) one.
    #[must_use]
    pub fn with_book(self, book: impl Into<Arc<Book>>) -> Self {
        Self { books: [book.into()].into_iter().chain(self.books.iter().cloned()).collect(), ..self }
    }

    /// The same tables and threads, for searching every position.
    #[must_use]
    pub fn without_books(&self) -> Self {
        Self { kept: self.kept.clone(), books: Arc::default(), ..self.clone() }
    }

    /// The same tables and threads, with the work of every [`solve`](Self::solve) and [`outcome`](Self::outcome) kept
    /// in `notebook`.
    #[must_use]
    pub fn with_notebook(self, notebook: &Notebook) -> Self {
        Self { notebook: Some(notebook.clone()), ..self }
    }

    /// In the order in which they are asked.
    pub fn books(&self) -> &[Arc<Book>] {
        &self.books
    }

    pub(crate) fn with_parts(
        options: EngineOptions,
        evaluator: Arc<Evaluator>,
        tuning: Tuning,
    ) -> Result<Self, EngineError> {
        Ok(Self {
            shared: Shared::new(options, evaluator, tuning).map_err(EngineError)?.into(),
            kept: None,
            books: Arc::default(),
            notebook: None,
        })
    }

    /// Proves the score of `position` and finds a complete best line.
    ///
    /// # Errors
    /// If `limits` are reached first. The engine stays sound, and keeps what it had proven.
    pub fn solve(&self, position: Position, limits: &Limits) -> Result<Solution, Stopped> {
        self.search(|searcher| searcher.solve(position, limits, self.notebook.as_ref()))
    }

    /// Proves who wins with perfect play, which is quicker than proving by how much. `None` is a draw.
    ///
    /// # Errors
    /// If `limits` are reached first.
    pub fn winner(&self, position: Position, limits: &Limits) -> Result<Option<Color>, Stopped> {
        self.outcome(position, limits).map(|outcome| outcome.winner)
    }

    /// [`winner`](Self::winner), with a move that keeps the outcome.
    ///
    /// # Errors
    /// If `limits` are reached first.
    pub fn outcome(&self, position: Position, limits: &Limits) -> Result<Outcome, Stopped> {
        self.outcome_with_komi(position, 0, limits)
    }

    /// The [`outcome`](Self::outcome) when `komi`, from -64 to 64, is taken from the score of the player to move.
    /// So it tells whether the score is above, at or below `komi`.
    ///
    /// # Errors
    /// If `limits` are reached first.
    pub fn outcome_with_komi(
        &self,
        position: Position,
        komi: i32,
        limits: &Limits,
    ) -> Result<Outcome, Stopped> {
        self.search(|searcher| {
            searcher.outcome(position, komi.clamp(-64, 64), limits, self.notebook.as_ref())
        })
    }

    /// The proven score, if there are at most 12 empty squares. That is so quick that it waits for no thread.
    pub fn solve_if_small(&self, position: Position) -> Option<i32> {
        self.searcher().solve_if_small(position)
    }

    /// What the table holds of the score, with no further search. A proof that ran out of time may have left some.
    pub fn proven_bounds(&self, position: Position) -> RangeInclusive<i32> {
        let bounds = proven_bounds(position.sides(), 2, &|sides| self.shared.endgames.get(sides));
        bounds.least..=bounds.most
    }

    /// Scores every move, looking deeper until all are proven, `limits` are reached, or the look-ahead
    /// is `max_depth` moves. There is always an answer, however tight the limits. With no `max_depth`, the
    /// answer may come from a book.
    pub fn analyze(&self, position: Position, max_depth: Option<u32>, limits: &Limits) -> Analysis {
        let scope = max_depth.map_or(Scope::default(), |depth| Scope::default().depth(depth));
        self.ask_books(position, scope)
            .unwrap_or_else(|| self.search(|searcher| searcher.analyze(position, scope, limits, None)))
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
        let known = self.ask_books(position, scope).inspect(&mut progress);
        known.unwrap_or_else(|| {
            self.search(|searcher| searcher.analyze(position, scope, limits, Some(&mut progress)))
        })
    }

    /// The best move and its score, for a data set: the same on every machine, whatever the options and the load,
    /// unless `limits` cut it short. It looks `depth` moves ahead, and proves the last 12 to 22 moves of a game.
    pub fn label(&self, position: Position, depth: u32, limits: &Limits) -> Analysis {
        self.search(|searcher| searcher.label(position, Scope::default().top(1), depth.clamp(1, 64), limits))
    }

    /// Like [`label`](Self::label), with a score for every move.
    pub fn label_every_move(&self, position: Position, depth: u32, limits: &Limits) -> Analysis {
        self.search(|searcher| searcher.label(position, Scope::default(), depth.clamp(1, 64), limits))
    }

    /// The strongest move that can be found within `limits`, with no time spent on scoring the others.
    /// It returns as soon as the move is proven, and at once if there is no choice. A finished game has
    /// no move.
    pub fn best_move(&self, position: Position, limits: &Limits) -> Option<ScoredMove> {
        let search = || self.search(|searcher| searcher.choose(position, limits)).ranking.first().copied();
        self.book_moves(position).first().copied().or_else(search)
    }

    /// The move of a player at `level`, and the score that this player expects of it. Below level 10, the same
    /// `seed` gives the same move, unless `limits` cut the search short. Only level 10 uses the book, where `seed`
    /// chooses among the moves within half a disc of the best. A finished game has no move.
    ///
    /// ```
    /// use othello::{Game, search::{Engine, EngineOptions, Level, Limits}};
    ///
    /// let engine = Engine::new(EngineOptions::default())?;
    /// let mut game = Game::default();
    /// while let Some(chosen) = engine.move_at(Level::WEAKEST, 7, game.position(), &Limits::default()) {
    ///     game.play(chosen.action)?;
    /// }
    /// assert!(game.turns().len() >= 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn move_at(
        &self,
        level: Level,
        seed: u64,
        position: Position,
        limits: &Limits,
    ) -> Option<ScoredMove> {
        if level == Level::STRONGEST {
            return self.vary(position, seed).or_else(|| self.best_move(position, limits));
        }
        let choose = |sides| self.search(|searcher| searcher.choose_as(level, sides, seed, limits));
        match position.status() {
            Status::Playing => Some(choose(position.sides())),
            Status::MustPass => Some(choose(position.sides().passed()).pass_before()),
            Status::GameOver => None,
        }
    }

    /// How often tournament players would choose each legal move, from 0 to 1, in the order of the squares. It
    /// depends on the position alone, and is so quick that it waits for no thread. A forced pass has it all, and a
    /// finished game has no move.
    ///
    /// ```
    /// use othello::{Position, search::{Engine, EngineOptions}};
    ///
    /// let shares = Engine::new(EngineOptions::default())?.shares(Position::START);
    /// assert_eq!(shares[0], ("d3".parse()?, 0.25));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shares(&self, position: Position) -> Vec<(Move, f64)> {
        match position.status() {
            Status::Playing => self.searcher().shares(position.sides()),
            Status::MustPass => vec![(Move::Pass, 1.0)],
            Status::GameOver => Vec::new(),
        }
    }

    /// Compares every turn of `game` with the best move: proven as far back from the end as `limits` allow,
    /// and estimated before that. There is always an answer. Give it a time limit, since it goes on until
    /// every turn is proven.
    pub fn review(&self, game: &Game, limits: &Limits) -> Review {
        self.search(|searcher| searcher.review(game, None, &self.book_turns(game, None), limits, None))
    }

    /// Like [`review`](Self::review), with a fixed amount of work: estimates that look `depth` moves ahead, from 1
    /// to 20, and proofs of the last 10 to 22 moves. Unless `limits` cut it short, it is the same every time.
    pub fn review_to_depth(&self, game: &Game, depth: u32, limits: &Limits) -> Review {
        self.search(|searcher| searcher.review(game, Some(depth), &[], limits, None))
    }

    /// Either kind of review. `progress` sees it whenever it has improved, and the search waits for that.
    pub fn review_with(
        &self,
        game: &Game,
        depth: Option<u32>,
        limits: &Limits,
        mut progress: impl FnMut(&Review),
    ) -> Review {
        self.search(|searcher| {
            searcher.review(game, depth, &self.book_turns(game, depth), limits, Some(&mut progress))
        })
    }

    /// Like [`review_with`](Self::review_with), with no book, but the last move is compared only with `rival`, which
    /// is legal in its place.
    #[cfg(feature = "api")]
    pub(crate) fn review_against(
        &self,
        game: &Game,
        rival: crate::rules::Square,
        depth: Option<u32>,
        limits: &Limits,
    ) -> Review {
        self.search(|searcher| searcher.review_against(game, rival, depth, limits))
    }

    /// The final disc difference that the player to move can expect, judged without looking ahead. It takes
    /// under a microsecond, and is exact only for a finished game.
    pub fn static_value(&self, position: Position) -> f64 {
        self.searcher().static_score(position.sides()).to_discs()
    }

    /// This engine, for many small searches in a row. One that is in a series already stays in that.
    pub fn series(&self) -> Series {
        let kept = self.kept.clone().unwrap_or_else(|| Arc::new(self.searcher().into()));
        Series(Self { kept: Some(kept), ..self.clone() })
    }

    /// The options that the engine was made with.
    pub fn options(&self) -> EngineOptions {
        self.shared.options
    }

    /// How many positions all searches have visited so far.
    pub fn nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed)
    }

    /// How many threads are searching now.
    pub fn running(&self) -> usize {
        self.shared.options.threads.get() - self.shared.scheduler.free()
    }

    /// How many searches are waiting for a thread now.
    pub fn waiting(&self) -> usize {
        self.shared.scheduler.waiting()
    }

    /// Claims the tables' pages now, so that the first searches do not spend their time on that.
    pub fn warm_up(&self) {
        self.shared.midgames.touch_pages();
        self.shared.endgames.touch_pages();
    }

    pub(crate) fn searcher(&self) -> Searcher {
        Searcher::new(self.shared.clone())
    }

    fn ask_books(&self, position: Position, scope: Scope) -> Option<Analysis> {
        scope.depth.is_none().then(|| self.look_up(position, scope))?
    }

    /// What the books say of each position of `game`, unless the review has a depth.
    fn book_turns(&self, game: &Game, depth: Option<u32>) -> Vec<Option<Analysis>> {
        game.positions()
            .map(|position| depth.is_none().then(|| self.look_up(position, Scope::default()))?)
            .collect()
    }

    fn search<T>(&self, work: impl FnOnce(&mut Searcher) -> T) -> T {
        let mut kept = self.kept.as_ref().and_then(|kept| match kept.try_lock() {
            Ok(searcher) => Some(searcher),
            // A panic leaves a searcher fit to begin again.
            Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        });
        match &mut kept {
            Some(searcher) => {
                let outcome = work(searcher);
                searcher.report_nodes();
                outcome
            }
            None => work(&mut self.searcher()),
        }
    }
}

impl Clone for Engine {
    fn clone(&self) -> Self {
        Self {
            shared: self.shared.clone(),
            kept: None,
            books: self.books.clone(),
            notebook: self.notebook.clone(),
        }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Engine").field(&self.shared.options).finish()
    }
}

/// An [`Engine`] whose searches take their turns as one.
///
/// On a busy engine each search waits for a thread, and that can take far longer than a small search does.
/// A series keeps its thread from one search to the next, so drop it before waiting for anything else.
#[derive(Debug)]
pub struct Series(Engine);

impl Series {
    /// Waits until the series may run, so that the time limit of the next search need not allow for that.
    ///
    /// # Errors
    /// If `limits` are reached first.
    pub fn await_turn(&self, limits: &Limits) -> Result<(), Stopped> {
        self.search(|searcher| {
            searcher.begin(limits);
            searcher.check()
        })
    }
}

impl Deref for Series {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        &self.0
    }
}
