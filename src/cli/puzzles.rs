//! `othello puzzles`: the endgames in which exactly one move is proven to win.

use std::{
    collections::HashSet,
    io::{self, Write},
};

use serde::Serialize;

use super::{arguments::Puzzles, error::Error, progress, records::Shelf};
use crate::{
    api::{Setup, output::write_json},
    notation::Record,
    rules::{Move, Square},
    study::{Puzzle, puzzles_in},
    workers,
};

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    setup: Setup,
    solution: Square,
    score: i32,
    played: Move,
    game: usize,
    turn: usize,
}

pub fn run(plan: &Puzzles, output: &mut impl Write) -> Result<(), Error> {
    if plan.min_empties > plan.max_empties {
        let detail = format!(
            "--min-empties is {}, which is more than the {} of --max-empties",
            plan.min_empties, plan.max_empties
        );
        return Err(io::Error::other(detail).into());
    }
    let mut shelf = Shelf::new(&plan.records)?.keeping(plan.choice.filter());
    let engine = plan.engine.start()?;
    let bar = progress::unless_seen(progress::games);
    let mut seen = HashSet::new();
    let is_wanted = |puzzle: &Puzzle| !plan.missed || puzzle.played != puzzle.solution.into();
    let find = |(game, record): (usize, Record)| {
        let puzzles = puzzles_in(&record.game, plan.min_empties.into()..=plan.max_empties.into(), &engine);
        (game, Vec::from_iter(puzzles.filter(is_wanted)))
    };
    shelf.go_through(|_, games| {
        workers::in_order(engine.options().threads.get(), games, find, |(game, puzzles)| {
            bar.inc(1);
            for Puzzle { position, solution, score, played, turn } in puzzles {
                match plan.json {
                    _ if !seen.insert(position.canonical().0) => {}
                    true => write_json(
                        output,
                        &Row { setup: position.into(), solution, score, played, game, turn },
                    )?,
                    false => writeln!(
                        output,
                        "{position}; {solution}:{score:+}; % game {game}, turn {turn}, played {played}"
                    )?,
                }
            }
            Ok(output.flush()?)
        })
    })?;
    shelf.finish()
}
