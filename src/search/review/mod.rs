//! A game with every turn judged.

mod fork;
mod hindsight;
mod judgement;
mod story;
mod verdict;

pub use self::{
    judgement::{Judgement, winning_chances},
    verdict::{Review, ReviewedTurn},
};
