//! What both protocols keep: a game, its clocks, and how hard to think.

use std::time::{Duration, Instant};

use super::clock::Clock;
use crate::{
    rules::{ByColor, Color, Game, Move, Position},
    search::{Analysis, Engine, Level, Limits, Review, Scope, ScoredMove, StopSignal},
};

/// For a search that nothing else limits.
const USUAL_TIME: Duration = Duration::from_secs(1);
/// The same, for a whole game's analysis.
const REVIEW_TIME: Duration = Duration::from_secs(10);
/// The end of the game is this many moves further than a midgame search of the same cost sees.
const ENDGAME_BONUS: u32 = 6;

/// Black's score with best play from a position, and the best move there.
pub type Verdict = (i32, Option<Move>);

pub struct Thinker {
    engine: Engine,
    pub level: Level,
    seed: Option<u64>,
    most_time: Option<Duration>,
    pub depth: Option<u32>,
    pub game: Game,
    pub clocks: ByColor<Option<Clock>>,
}

impl Thinker {
    pub fn new(engine: Engine, level: Level, seed: Option<u64>, most_time: Option<Duration>) -> Self {
        Self {
            engine,
            level,
            seed,
            most_time,
            depth: None,
            game: Game::default(),
            clocks: ByColor::both(None),
        }
    }

    /// Takes the time of a move off its player's clock, if there is one.
    pub fn charge(&mut self, color: Color, time: Duration) {
        if let Some(clock) = &mut self.clocks[color] {
            clock.spend(time);
        }
    }

    pub fn nodes(&self) -> u64 {
        self.engine.nodes()
    }

    /// The move to play in `position`, within its player's clock counted from `asked`.
    pub fn choose(&self, position: Position, asked: Instant, stop: &StopSignal) -> Option<ScoredMove> {
        // On a clock, the time since the move was asked for is already spent.
        let allowance = self.clocks[position.to_move]
            .map(|clock| clock.allowance(position.board.empties().len()).saturating_sub(asked.elapsed()));
        let time =
            allowance.into_iter().chain(self.most_time).min().unwrap_or(self.time_off_the_clock(USUAL_TIME));
        let limits = Limits::within(time).stopped_by(stop);
        match self.depth_in(position).filter(|_| {
            self.level == Level::STRONGEST
                && position.legal_moves().len() > 1
                && self.engine.book_moves(position).is_empty()
        }) {
            Some(depth) => self
                .engine
                .analyze_with(position, Scope::default().top(1).depth(depth), &limits, |_| ())
                .ranking
                .pop(),
            None => self.engine.move_at(
                self.level,
                self.seed.unwrap_or_else(|| fastrand::u64(..)),
                position,
                &limits,
            ),
        }
    }

    /// The `top` best moves of the game's position, at full strength and off the clock.
    pub fn hint(&self, top: usize, stop: &StopSignal, progress: impl FnMut(&Analysis)) -> Analysis {
        let position = self.game.position();
        let scope = Scope::default().top(top);
        // A GUI always sets a depth, and still expects the book.
        if let Some(known) = self.engine.look_up(position, scope) {
            return known;
        }
        let limits = Limits::within(self.time_off_the_clock(USUAL_TIME)).stopped_by(stop);
        self.engine.analyze_with(
            position,
            self.depth_in(position).map_or(scope, |depth| scope.depth(depth)),
            &limits,
            progress,
        )
    }

    /// The game's verdicts. `progress` sees them whenever they have improved.
    pub fn review(&self, stop: &StopSignal, mut progress: impl FnMut(Vec<Verdict>)) -> Vec<Verdict> {
        if self.game.turns().is_empty() {
            return vec![(for_black(self.game.position().to_move, self.hint(1, stop, |_| ()).score), None)];
        }
        let limits = Limits::within(self.time_off_the_clock(REVIEW_TIME)).stopped_by(stop);
        verdicts(
            &self.engine.review_with(&self.game, self.depth, &limits, |so_far| progress(verdicts(so_far))),
        )
    }

    /// A depth takes the place of the `usual` time.
    fn time_off_the_clock(&self, usual: Duration) -> Duration {
        self.most_time.unwrap_or(if self.depth.is_some() { Duration::MAX } else { usual })
    }

    /// `None` where the search may go to the end.
    fn depth_in(&self, position: Position) -> Option<u32> {
        self.depth.filter(|depth| depth.saturating_add(ENDGAME_BONUS) < position.board.empties().len() as u32)
    }
}

/// One for the start, and one for after each turn.
fn verdicts(review: &Review) -> Vec<Verdict> {
    let before_each =
        review.turns.iter().map(|turn| (for_black(turn.turn.player, turn.best_score), Some(turn.best_move)));
    let at_end = review.turns.last().map(|last| (for_black(last.turn.player, last.score), None));
    before_each.chain(at_end).collect()
}

fn for_black(player: Color, score: i32) -> i32 {
    if player == Color::Black { score } else { -score }
}
