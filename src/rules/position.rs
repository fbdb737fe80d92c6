use super::{
    Board, Color, IllegalMove, Move, Played, Sides, Square, SquareSet, Turn,
    kernel::{Backend, Kernel, Portable, enter, with_backend},
};

/// A board and the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The discs.
    pub board: Board,
    /// Whose turn it is, even if all they can do is pass.
    pub to_move: Color,
}

/// What can happen next in a [`Position`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The player to move can place a disc.
    Playing,
    /// Only the opponent can place a disc.
    MustPass,
    /// Nobody can place a disc.
    GameOver,
}

impl Position {
    /// The four centre discs, black to move.
    pub const START: Self = Self { board: Board::START, to_move: Color::Black };

    /// The squares that the player to move can take.
    pub fn legal_moves(self) -> SquareSet {
        SquareSet::from_bits(Portable.moves(self.sides()))
    }

    /// The discs that a move on `square` would turn over; empty if the move is illegal.
    pub fn flips(self, square: Square) -> SquareSet {
        let is_free = self.board.empties().contains(square);
        SquareSet::from_bits(if is_free { Portable.flips(self.sides(), square) } else { 0 })
    }

    /// Whether the game goes on, and who can move.
    pub fn status(self) -> Status {
        if !self.legal_moves().is_empty() {
            Status::Playing
        } else if !self.passed().legal_moves().is_empty() {
            Status::MustPass
        } else {
            Status::GameOver
        }
    }

    /// The score of `player` if the game ended here: the lead in discs, the empties going to the leader.
    pub fn score_for(self, player: Color) -> i32 {
        Self { to_move: player, ..self }.sides().final_score()
    }

    /// Who has more discs, which in a finished game is the winner. `None` is a draw.
    pub fn leader(self) -> Option<Color> {
        self.to_move.winner_at(self.sides().final_score())
    }

    /// Makes one move for the player to move.
    ///
    /// # Errors
    /// If the move is illegal; the position is then unchanged.
    pub fn play(&mut self, action: Move) -> Result<Turn, IllegalMove> {
        let flips = action.square().map_or(SquareSet::EMPTY, |square| self.flips(square));
        if flips.is_empty() && !(action == Move::Pass && self.status() == Status::MustPass) {
            return Err(self.refusal(action));
        }
        let turn = Turn { player: self.to_move, action, flips };
        *self = self.after(turn);
        Ok(turn)
    }

    /// Like [`play`](Self::play), but a forced pass may be left out: if only the opponent can place a
    /// disc, a square is the opponent's move.
    ///
    /// # Errors
    /// If the move is illegal; the position is then unchanged.
    pub fn play_or_pass(&mut self, action: Move) -> Result<Played, IllegalMove> {
        let refusal = match self.play(action) {
            Ok(turn) => return Ok(Played { forced_pass: None, turn }),
            Err(refusal) => refusal,
        };
        let mut next = *self;
        let pass = next.play(Move::Pass).map_err(|_| refusal)?;
        let turn = next.play(action)?;
        *self = next;
        Ok(Played { forced_pass: Some(pass), turn })
    }

    /// After a move that is known to be legal.
    #[cfg(feature = "api")]
    pub(crate) fn after_legal(mut self, action: Move) -> Self {
        self.play(action).expect("the move is legal");
        self
    }

    /// After a turn that was made here.
    pub(super) fn after(self, turn: Turn) -> Self {
        let placed = |square| Self::from_sides(self.sides().after(square, turn.flips.bits()), !self.to_move);
        turn.action.square().map_or(self.passed(), placed)
    }

    /// Puts a disc on an empty `square` and flips what it outflanks, even if that is nothing.
    #[cfg(feature = "search")]
    pub(crate) fn drop_disc(&mut self, square: Square) -> Turn {
        let turn = Turn { player: self.to_move, action: Move::Place(square), flips: self.flips(square) };
        *self = self.after(turn);
        turn
    }

    pub(crate) fn passed(self) -> Self {
        Self { to_move: !self.to_move, ..self }
    }

    pub(crate) fn sides(self) -> Sides {
        Sides {
            player: self.board.discs(self.to_move).bits(),
            opponent: self.board.discs(!self.to_move).bits(),
        }
    }

    pub(crate) fn from_sides(sides: Sides, to_move: Color) -> Self {
        let Sides { player: black, opponent: white } =
            if to_move == Color::Black { sides } else { sides.passed() };
        Self { board: Board { black, white }, to_move }
    }

    fn refusal(self, attempt: Move) -> IllegalMove {
        let player = self.to_move;
        let legal = self.legal_moves();
        match attempt {
            _ if self.status() == Status::GameOver => IllegalMove::GameOver { attempt },
            Move::Pass => IllegalMove::NeedlessPass { player, legal },
            Move::Place(square) if self.board.get(square).is_some() => {
                IllegalMove::Occupied { square, player, legal }
            }
            Move::Place(square) => IllegalMove::FlipsNothing { square, player, legal },
        }
    }
}

impl Kernel {
    /// [`Position::legal_moves`], computed by this kernel.
    pub fn legal_moves(self, position: Position) -> SquareSet {
        SquareSet::from_bits(with_backend!(self, |k| enter!(k, { k.moves(position.sides()) })))
    }

    /// [`Position::flips`], computed by this kernel.
    pub fn flips(self, position: Position, square: Square) -> SquareSet {
        if !position.board.empties().contains(square) {
            return SquareSet::EMPTY;
        }
        SquareSet::from_bits(with_backend!(self, |k| enter!(k, { k.flips(position.sides(), square) })))
    }
}
