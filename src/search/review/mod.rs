//! A game with every turn judged.

mod hindsight;
mod judgement;
mod verdict;

pub use self::{
    judgement::{Judgement, winning_chances},
    verdict::{Review, ReviewedTurn},
};
