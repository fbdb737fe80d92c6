//! The levels in the places of people.

use std::collections::HashMap;

use othello::{
    Move,
    search::{Engine, Level, Limits},
};
use rayon::prelude::*;

use crate::turns::{Turn, percent_of};

/// With fewer turns, which is about five games, too little is known of a player.
const FEWEST_TURNS: usize = 130;
/// Levels 8 and 9 take too long to try on every turn.
const HIGHEST_TRIED: u8 = 7;

pub fn report(engine: &Engine, turns: &[Turn]) {
    let free_corners: Vec<_> = turns.iter().filter(|turn| has_free_corner(turn)).collect();
    let mut players = HashMap::<_, Vec<_>>::new();
    for (number, turn) in turns.iter().enumerate() {
        players.entry(&*turn.player).or_default().push(number);
    }
    players.retain(|name, numbers| !name.is_empty() && numbers.len() >= FEWEST_TURNS);

    println!(
        "{} free corners; {} players of {FEWEST_TURNS} turns or more",
        free_corners.len(),
        players.len()
    );
    println!(
        " level  takes the corner  the person's move  discs lost a move  loses less than, of the players"
    );
    let taken = percent_of(&free_corners, |_, turn| turn.played == turn.ranking[0].action);
    let lost = turns.iter().map(|turn| turn.loss(turn.played)).sum::<f64>() / turns.len() as f64;
    println!("people  {taken:15.1}%  {:17}  {lost:17.2}", "");

    for level in (1..=9).filter_map(Level::new) {
        let choose = |seed: usize, turn: &Turn| {
            let chosen = engine.move_at(level, seed as u64, turn.position, &Limits::default());
            chosen.expect("the game is not over").action
        };
        let taken = percent_of(&free_corners, |seed, turn| choose(seed, turn) == turn.ranking[0].action);
        print!("{level:6}  {taken:15.1}%");
        if level.number() <= HIGHEST_TRIED {
            let chosen: Vec<Move> =
                turns.par_iter().enumerate().map(|(seed, turn)| choose(seed, turn)).collect();
            let same = turns.iter().zip(&chosen).filter(|(turn, action)| turn.played == **action).count();
            let same = 100.0 * same as f64 / turns.len() as f64;
            let loss = |number: usize| turns[number].loss(chosen[number]);
            let lost = (0..turns.len()).map(loss).sum::<f64>() / turns.len() as f64;
            // Each player is compared with the level in their own positions.
            let gain = |&number: &usize| turns[number].loss(turns[number].played) - loss(number);
            let outdone =
                players.values().filter(|numbers| numbers.iter().map(gain).sum::<f64>() > 0.0).count();
            print!("  {same:16.1}%  {lost:17.2}  {:30.1}%", 100.0 * outdone as f64 / players.len() as f64);
        }
        println!();
    }
    println!();
}

/// Whether a corner is the best move by 6 discs.
fn has_free_corner(turn: &Turn) -> bool {
    ["a1", "h1", "a8", "h8"].contains(&turn.ranking[0].action.name())
        && turn.loss(turn.ranking[1].action) >= 6.0
}
