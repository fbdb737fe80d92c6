//! The one rule by which work gets a thread or memory: an eighth of the room is kept for each of small, medium and
//! large work, and the rest goes to whoever comes first.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::api::{Code, Length, Problem, batch::Meter};

/// How much some work takes, in time or in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    Small,
    Medium,
    Large,
}

impl Size {
    const ALL: [Self; 3] = [Self::Small, Self::Medium, Self::Large];

    /// That of holding so many bytes. The buffers for sending a long reply still count as small.
    pub fn of_memory(bytes: usize) -> Self {
        Self::between(bytes, 512 << 10, 4 << 20)
    }

    /// That of work whose time grows with a body of so many bytes.
    pub fn of_reading(bytes: usize) -> Self {
        Self::between(bytes, 64 << 10, 1 << 20)
    }

    fn between(amount: usize, most_small: usize, most_medium: usize) -> Self {
        if amount <= most_small {
            Self::Small
        } else if amount <= most_medium {
            Self::Medium
        } else {
            Self::Large
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Small => "small",
            Self::Medium => "medium",
            Self::Large => "large",
        }
    }
}

impl From<Length> for Size {
    fn from(length: Length) -> Self {
        match length {
            Length::Brief => Self::Small,
            Length::Usual => Self::Medium,
            Length::Long => Self::Large,
        }
    }
}

/// So many places, or so many bytes.
pub struct Pool {
    pub room: usize,
    /// What they are for, and the limit that sets their number.
    purpose: &'static str,
    limit: &'static str,
    held: Mutex<Held>,
}

/// What each size of work holds.
#[derive(Clone, Copy, Default)]
struct Held([usize; 3]);

impl Held {
    fn of(&mut self, size: Size) -> &mut usize {
        &mut self.0[size as usize]
    }

    fn total(self) -> usize {
        self.0.iter().sum()
    }

    /// The part of the `room` that work of this `size` may not have: what the others hold, or what is kept for them.
    fn closed_to(self, size: Size, room: usize) -> usize {
        let others = Size::ALL.into_iter().filter(|&other| other != size);
        others.map(|other| self.0[other as usize].max(room / 8)).sum()
    }
}

/// A part of a pool, which goes back when this is dropped.
pub struct Claim {
    pool: &'static Pool,
    size: Size,
    amount: usize,
}

impl Pool {
    pub fn new(room: usize, purpose: &'static str, limit: &'static str) -> Self {
        Self { room, purpose, limit, held: Mutex::default() }
    }

    /// A place for one piece of work.
    pub fn place(&'static self, size: Size) -> Result<Claim, Problem> {
        let mut claim = Claim { pool: self, size, amount: 0 };
        claim.change(size, 1)?;
        Ok(claim)
    }

    /// A claim on no bytes so far, which is `expected` to grow to so many.
    pub fn bytes(&'static self, expected: usize) -> Claim {
        Claim { pool: self, size: Size::of_memory(expected), amount: 0 }
    }

    pub fn used(&self) -> usize {
        self.held().total()
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn refusal(&self, size: Size) -> Problem {
        let detail = format!("{} work has all its room for {}; try again shortly", size.name(), self.purpose);
        Code::Overloaded.because(detail).past_limit(self.limit)
    }
}

impl Claim {
    pub fn add(&mut self, bytes: usize) -> Result<(), Problem> {
        self.raise_to(self.amount + bytes)
    }

    /// However much it needs, work that is alone gets in.
    fn change(&mut self, size: Size, amount: usize) -> Result<(), Problem> {
        let mut held = self.pool.held();
        let mut after = *held;
        *after.of(self.size) -= self.amount;
        let is_alone = after.total() == 0;
        *after.of(size) += amount;
        let fits = *after.of(size) + after.closed_to(size, self.pool.room) <= self.pool.room;
        if !fits && !is_alone {
            return Err(self.pool.refusal(size));
        }
        *held = after;
        self.size = size;
        self.amount = amount;
        Ok(())
    }
}

impl Meter for Claim {
    fn raise_to(&mut self, bytes: usize) -> Result<(), Problem> {
        if bytes <= self.amount {
            return Ok(());
        }
        self.change(self.size.max(Size::of_memory(bytes)), bytes)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if self.amount > 0 {
            *self.pool.held().of(self.size) -= self.amount;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::iter;

    use super::*;

    fn fill(pool: &'static Pool, size: Size) -> Vec<Claim> {
        iter::from_fn(|| pool.place(size).ok()).collect()
    }

    #[test]
    fn whichever_size_comes_first_leaves_an_eighth_for_each_other() {
        let pool: &Pool = Box::leak(Box::new(Pool::new(80, "tests", "none")));
        let mut sizes = Size::ALL;
        for _ in 0..3 {
            let claims = sizes.map(|size| fill(pool, size));
            assert_eq!(claims.each_ref().map(Vec::len), [60, 10, 10]);
            sizes.rotate_left(1);
        }
        assert_eq!(pool.used(), 0);
    }

    #[test]
    fn a_claim_that_grows_leaves_the_room_of_small_work() {
        let pool: &Pool = Box::leak(Box::new(Pool::new(8 << 20, "tests", "none")));
        let mut growing = pool.bytes(0);
        growing.raise_to(500 << 10).unwrap();
        growing.raise_to(6 << 20).unwrap();
        let mut small = [pool.bytes(0), pool.bytes(0), pool.bytes(0)];
        assert_eq!(small.each_mut().map(|claim| claim.raise_to(500 << 10).is_ok()), [true, true, false]);
    }
}
