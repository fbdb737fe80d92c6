use std::{
    collections::HashMap,
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{Answer, Goal, Page, Progress};
use crate::rules::{Color, Position};

/// The work of proofs, for watching them and for taking them up again.
///
/// An engine [with a notebook](crate::search::Engine::with_notebook) writes in it as it proves a score or an outcome,
/// and starts from what it finds there. A proof under way takes a few megabytes at most, and a finished one about
/// a hundred bytes. Clones share one notebook, so another thread can look at it or save it at any moment.
///
/// ```
/// use std::time::Duration;
/// use othello::{Position, search::{Engine, EngineOptions, Limits, Notebook}};
///
/// let notebook = Notebook::default();
/// let engine = Engine::new(EngineOptions::default())?.with_notebook(&notebook);
/// assert!(engine.solve(Position::START, &Limits::within(Duration::from_millis(50))).is_err());
/// if let Some(known) = notebook.progress() {
///     println!("{} is likely to score {:+}", known.best_move, known.likely_score);
/// }
///
/// // Another process can go on from these bytes.
/// let saved = notebook.to_bytes();
/// let engine = Engine::new(EngineOptions::default())?.with_notebook(&Notebook::read(&saved[..])?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Notebook(Arc<Mutex<Contents>>);

#[derive(Default)]
pub(super) struct Contents {
    pub answers: HashMap<Goal, Answer>,
    pub pages: HashMap<Goal, Arc<Page>>,
    /// The proof that was begun last.
    latest: Option<(Position, Goal)>,
}

impl Notebook {
    /// What is known of the proof that was begun last. There is nothing once it has ended, or in its first moment.
    pub fn progress(&self) -> Option<Progress> {
        let contents = self.contents();
        let (position, goal) = contents.latest?;
        Progress::of(position, goal.range, contents.pages.get(&goal)?)
    }

    /// Who wins `position`, if [`Engine::winner`](crate::search::Engine::winner) has proven that. `Some(None)` is a draw.
    pub fn winner(&self, position: Position) -> Option<Option<Color>> {
        let answer = self.answer(Goal::outcome(position.sides(), 0))?;
        Some(position.to_move.winner_at(answer.score))
    }

    pub(in crate::search) fn answer(&self, goal: Goal) -> Option<Answer> {
        self.contents().answers.get(&goal).cloned()
    }

    /// The page for a `goal` in `position`, with any earlier work on it.
    pub(in crate::search) fn begin(&self, position: Position, goal: Goal) -> Arc<Page> {
        let mut contents = self.contents();
        contents.latest = Some((position, goal));
        contents.pages.entry(goal).or_insert_with(|| Page::new().into()).clone()
    }

    pub(in crate::search) fn finish(&self, goal: Goal, answer: Answer) {
        let mut contents = self.contents();
        contents.pages.remove(&goal);
        contents.answers.insert(goal, answer);
    }

    pub(super) fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Notebook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let contents = self.contents();
        f.debug_struct("Notebook")
            .field("finished", &contents.answers.len())
            .field("under_way", &contents.pages.len())
            .finish()
    }
}
