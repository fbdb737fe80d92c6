//! A move of the position in question, and what is known of it so far.

use std::cmp::Reverse;

use crate::{
    eval::Value,
    rules::{
        Move, Position, Sides, Square, Status,
        kernel::{Backend, Portable},
    },
    search::{
        Stopped,
        tree::{Searcher, Victim},
        vocabulary::{Child, Horizon, Node},
    },
};

/// No wipeout within this many moves is missed by a search of that depth or more.
const SURE_DEPTH: i32 = 8;

/// What a line rests on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Backing {
    /// What a search this far left in the tables. The line may stop early, or stray.
    Hints(Horizon),
    /// It is best play to the end of the game.
    Proof,
}

pub struct Candidate {
    pub square: Square,
    /// The opponent's view afterwards.
    pub after: Sides,
    pub value: Value,
    /// How far the search that gave `value` looked.
    pub horizon: Horizon,
    /// The expected play, starting with `square`.
    pub line: Vec<Move>,
    pub backing: Backing,
    /// Within so many moves there is no wipeout, by [`Victim`].
    cleared: [i32; 2],
}

impl Candidate {
    /// Lower is better. The square decides between equals, so that the order of finding them does not.
    pub fn rank(&self) -> impl Ord + use<> {
        (Reverse(self.value), self.square)
    }

    /// No evaluation and no cut gives the greatest value or the least, so those are proven at any horizon.
    pub fn is_wipeout(&self) -> bool {
        self.value.is_wipeout()
    }

    /// Whether its value and its line are both proven.
    pub fn is_exact(&self) -> bool {
        self.backing == Backing::Proof
    }

    pub fn child(&self, priority: i32) -> Child {
        Child { node: Node::new(Portable, self.after), square: self.square, priority }
    }

    pub fn record(&mut self, value: Value, horizon: Horizon, line: Vec<Move>) {
        self.value = value;
        self.line = line;
        self.horizon = if self.is_wipeout() { Horizon::PROOF } else { horizon };
        let ends_the_game = self.horizon == Horizon::PROOF && Portable.is_over(self.after);
        self.backing = if ends_the_game { Backing::Proof } else { Backing::Hints(horizon) };
    }

    pub fn record_proof(&mut self, value: Value, line: Vec<Move>) {
        self.record(value, Horizon::PROOF, line);
        self.backing = Backing::Proof;
    }
}

impl Searcher {
    /// Looks one move ahead, which needs no seat.
    pub fn candidate(&mut self, sides: Sides, square: Square) -> Candidate {
        let after = Portable.play(sides, square);
        let value = -self.static_score(after);
        let horizon = Horizon::Depth(1);
        let mut candidate = Candidate {
            square,
            after,
            value,
            horizon,
            line: Vec::new(),
            backing: Backing::Hints(horizon),
            cleared: [1; 2],
        };
        candidate.record(value, horizon, vec![square.into()]);
        candidate
    }

    /// Whether the move takes every disc by force, as far as `horizon` is sure to see. That becomes its value.
    pub fn wins_outright(&mut self, candidate: &mut Candidate, horizon: Horizon) -> Result<bool, Stopped> {
        self.find_wipeout(candidate, Victim::Player, horizon)
    }

    /// The same, for losing every disc.
    pub fn loses_outright(&mut self, candidate: &mut Candidate, horizon: Horizon) -> Result<bool, Stopped> {
        self.find_wipeout(candidate, Victim::Opponent, horizon)
    }

    fn find_wipeout(
        &mut self,
        candidate: &mut Candidate,
        victim: Victim,
        horizon: Horizon,
    ) -> Result<bool, Stopped> {
        let value = if victim == Victim::Player { Value::MAX } else { Value::MIN };
        let moves = horizon.depth(candidate.after.empty_count() + 1).min(SURE_DEPTH);
        if !candidate.is_wipeout() && moves > candidate.cleared[victim as usize] {
            match self.wipeout(candidate.after, victim, moves - 1)? {
                Some(line) => candidate.record_proof(value, [vec![candidate.square.into()], line].concat()),
                None => candidate.cleared[victim as usize] = moves,
            }
        }
        Ok(candidate.value == value)
    }

    /// If the value of this `candidate` of `position` is proven, gives it a proven line to the end of the game.
    pub fn prove_line(&mut self, position: Position, candidate: &mut Candidate) -> Result<(), Stopped> {
        if candidate.horizon == Horizon::PROOF
            && let Backing::Hints(horizon) = candidate.backing
        {
            let line =
                self.best_line(position, candidate.value.floor_to_discs(), Some(candidate.square), horizon)?;
            candidate.record_proof(candidate.value, line.turns.iter().map(|turn| turn.action).collect());
        }
        Ok(())
    }

    /// Follows the tables' hints from `first` up to the `horizon`.
    pub fn expected_line(&self, mut position: Position, first: Square, horizon: Horizon) -> Vec<Move> {
        let mut line = Vec::new();
        let mut next = Some(first);
        for _ in 0..horizon.depth(position.sides().empty_count()) {
            let Some(Ok(played)) = next.map(|square| position.play_or_pass(square.into())) else { break };
            line.extend(played.into_iter().map(|turn| turn.action));
            let mover = if position.status() == Status::MustPass { position.passed() } else { position };
            next = self.hint(mover.sides());
        }
        line
    }
}
