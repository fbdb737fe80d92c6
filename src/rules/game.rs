use super::{IllegalMove, Move, Played, Position, Square, Turn};

/// A start position and the legal turns made from it. It may be unfinished.
///
/// ```
/// use othello::{Game, Position};
///
/// let mut game = Game::default();
/// for name in ["f5", "d6", "c3"] {
///     game.play(name.parse()?)?;
/// }
/// game.undo();
/// assert_eq!(game.transcript(), "f5d6");
/// assert_eq!(game.positions().next(), Some(Position::START));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    turns: Vec<Turn>,
    position: Position,
}

impl Game {
    /// A game with no turns yet.
    pub const fn new(start: Position) -> Self {
        Self { start, turns: Vec::new(), position: start }
    }

    /// The position before the first turn.
    pub const fn start(&self) -> Position {
        self.start
    }

    /// The position after the last turn.
    pub const fn position(&self) -> Position {
        self.position
    }

    /// Every move and pass, in playing order.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The start, and then the position after each turn.
    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone {
        let after_each = self.turns.iter().scan(self.start, |position, &turn| {
            *position = position.after(turn);
            Some(*position)
        });
        [self.start].into_iter().chain(after_each)
    }

    /// The squares played, as in `f5d6c3`, without the passes.
    pub fn transcript(&self) -> String {
        self.turns.iter().filter_map(|turn| turn.action.square()).map(Square::name).collect()
    }

    /// Makes a move. A forced pass may be left out, as for [`Position::play_or_pass`].
    ///
    /// # Errors
    /// If the move is illegal; the game is then unchanged.
    pub fn play(&mut self, action: Move) -> Result<Played, IllegalMove> {
        self.position.play_or_pass(action).inspect(|&played| self.turns.extend(played))
    }

    /// Takes back the last move or pass.
    pub fn undo(&mut self) -> Option<Turn> {
        let turn = self.turns.pop()?;
        self.position = self.positions().last().unwrap_or(self.start);
        Some(turn)
    }
}

impl Default for Game {
    /// From the usual start.
    fn default() -> Self {
        Self::new(Position::START)
    }
}
