//! The one rule by which work gets a thread or memory: no kind of work may hold more than three times what it
//! leaves free. So one kind alone stops at three quarters, and some is always left for another.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::api::{Code, Cost, Problem, batch::Meter};

const SHARE: usize = 3;

/// Requests of one kind stand in each other's way, and in nobody else's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kind {
    pub route: &'static str,
    /// How many hexadecimal digits the length of the body has.
    pub size: u32,
    /// Once the request has been read.
    pub cost: Option<Cost>,
}

impl Kind {
    pub fn new(route: &'static str, body_bytes: u64) -> Self {
        Self { route, size: body_bytes.max(255).ilog(16), cost: None }
    }
}

/// So many places, or so many bytes.
pub struct Pool {
    pub size: usize,
    /// What they are for, and the limit that sets their number.
    purpose: &'static str,
    limit: &'static str,
    held: Mutex<HashMap<Kind, usize>>,
}

/// A part of a pool, which goes back when this is dropped.
pub struct Claim {
    pool: &'static Pool,
    kind: Kind,
    amount: usize,
}

impl Pool {
    pub fn new(size: usize, purpose: &'static str, limit: &'static str) -> Self {
        Self { size, purpose, limit, held: Mutex::default() }
    }

    /// Of nothing, so far.
    pub fn claim(&'static self, kind: Kind) -> Claim {
        Claim { pool: self, kind, amount: 0 }
    }

    pub fn take(&'static self, kind: Kind, amount: usize) -> Result<Claim, Problem> {
        let mut claim = self.claim(kind);
        claim.raise_to(amount).map(|()| claim)
    }

    pub fn used(&self) -> usize {
        self.held().values().sum()
    }

    fn held(&self) -> MutexGuard<'_, HashMap<Kind, usize>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Claim {
    pub fn add(&mut self, amount: usize) -> Result<(), Problem> {
        self.raise_to(self.amount + amount)
    }
}

impl Meter for Claim {
    /// However much it needs, work that is alone gets in.
    fn raise_to(&mut self, amount: usize) -> Result<(), Problem> {
        let Some(more @ 1..) = amount.checked_sub(self.amount) else { return Ok(()) };
        let Pool { size, purpose, limit, .. } = *self.pool;
        let mut held = self.pool.held();
        let used: usize = held.values().sum();
        let own = held.entry(self.kind).or_default();
        if used > self.amount
            && size.checked_sub(used + more).is_none_or(|free| *own + more > SHARE * (free + 1))
        {
            let detail = format!(
                "requests like this one have their share of the room for {purpose}; try again shortly"
            );
            return Err(Code::Overloaded.because(detail).past_limit(limit));
        }
        (*own, self.amount) = (*own + more, amount);
        Ok(())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if self.amount > 0 {
            self.pool.held().entry(self.kind).and_modify(|own| *own -= self.amount);
        }
    }
}
