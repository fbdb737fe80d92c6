use super::Square;

/// A position as the player to move sees it, which is all that a search needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sides {
    pub player: u64,
    pub opponent: u64,
}

impl Sides {
    #[inline(always)]
    pub const fn empties(self) -> u64 {
        !(self.player | self.opponent)
    }

    #[inline(always)]
    pub const fn empty_count(self) -> i32 {
        self.empties().count_ones() as i32
    }

    /// The opponent's view after the player takes `square` and turns `flips` over.
    #[inline(always)]
    pub const fn after(self, square: Square, flips: u64) -> Self {
        Self { player: self.opponent ^ flips, opponent: self.player ^ flips | square.bit() }
    }

    /// The opponent's view after a pass.
    #[inline(always)]
    pub const fn passed(self) -> Self {
        Self { player: self.opponent, opponent: self.player }
    }

    /// The player's score if the game ends here: the lead in discs, with the empties going to the leader.
    #[inline(always)]
    pub const fn final_score(self) -> i32 {
        let lead = self.player.count_ones() as i32 - self.opponent.count_ones() as i32;
        lead + lead.signum() * self.empty_count()
    }
}
